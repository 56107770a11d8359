// Checks of what a caller gives, for the mistakes that C's compiler would have caught.

function refuse(what: string, wanted: string, value: unknown): never {
  const isPlain = typeof value === 'number' || value === undefined || value === null;
  const given = typeof value === 'string' ? `'${value}'` : isPlain ? String(value) : `a ${typeof value}`;
  throw new TypeError(`\`${what}\` must be ${wanted}, and is ${given}.`);
}

export function flag(value: unknown, what: string): number {
  return typeof value === 'boolean' ? Number(value) : refuse(what, 'true or false', value);
}

export function real(value: unknown, what: string): number {
  return typeof value === 'number' ? value : refuse(what, 'a number', value);
}

export function integer(value: unknown, what: string): number {
  return typeof value === 'number' && (value | 0) === value ? value : refuse(what, 'a whole number', value);
}

export function natural(value: unknown, what: string): number {
  const fits = typeof value === 'number' && value >>> 0 === value;
  return fits ? value : refuse(what, 'a whole number from 0 to 4294967295', value);
}

export function id(value: unknown, what: string): bigint {
  return typeof value === 'bigint' ? value : refuse(what, 'an id, which is a bigint', value);
}

export function string(value: unknown): string {
  return typeof value === 'string' ? value : refuse('name', 'a string', value);
}

export function array<T>(value: ArrayLike<T>, what: string): ArrayLike<T> {
  return Array.isArray(value) || ArrayBuffer.isView(value) ? value : refuse(what, 'an array', value);
}

export function item<T>(list: readonly T[], index: number): T {
  const found = list[index];
  if (found === undefined) {
    throw new RangeError(
      `amble.wasm gave ${index}, which this package has no name for. They differ in version.`,
    );
  }
  return found;
}

/** The number of an enum's name. Null is -1, and a number is taken as it is. */
export function numberOf(names: readonly string[], value: string | number | null, what: string): number {
  if (value === null || typeof value === 'number') {
    return integer(value ?? -1, what);
  }
  const index = names.indexOf(value);
  return index >= 0 ? index : refuse(what, `one of '${names.join("', '")}'`, value);
}

/** `keys` is null for an object that may have others of its own. */
export function checkKeys(
  value: unknown,
  name: string,
  keys: readonly string[] | null,
  needed: string[],
): void {
  if (typeof value !== 'object' || value === null) {
    refuse(name, 'an object', value);
  }
  if (keys) {
    for (const key in value) {
      if (!keys.includes(key)) {
        throw new TypeError(`A ${name} has no \`${key}\`. It has ${keys.join(', ')}.`);
      }
    }
  }
  const lacking = needed.find((key) => (value as Record<string, unknown>)[key] == null);
  if (lacking) {
    throw new TypeError(`A ${name} needs \`${lacking}\`.`);
  }
}

export function readKeyed<K extends string, T>(names: readonly K[], read: (i: number) => T): Record<K, T> {
  return Object.fromEntries(names.map((name, i) => [name, read(i)])) as Record<K, T>;
}

export function writeKeyed<K extends string, T>(
  names: readonly K[],
  values: Partial<Record<K, T>>,
  write: (i: number, value: T) => void,
): void {
  checkKeys(values, 'table', names, []);
  names.forEach((name, i) => {
    const value = values[name];
    if (value !== undefined) {
      write(i, value);
    }
  });
}
