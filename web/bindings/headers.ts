// Reads Amble's public headers. They keep to plain structs, enums and functions, so this is no C parser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A field or a parameter. */
export interface Declared {
  name: string;
  type: string;
  pointers: number;
  isConst: boolean;
  isCallback: boolean;
  /** Of an array that is held in place. */
  length?: number;
  comment: string;
}

export interface Field extends Declared {
  offset: number;
}

export interface Struct {
  name: string;
  comment: string;
  fields: Field[];
  size: number;
  alignment: number;
}

export interface Enum {
  name: string;
  comment: string;
  values: { name: string; comment: string }[];
}

export interface Func extends Declared {
  parameters: Declared[];
}

export interface Api {
  structs: Map<string, Struct>;
  enums: Map<string, Enum>;
  functions: Func[];
  constants: Map<string, number>;
}

/** The bytes of each in wasm32, and its name in a DataView. */
export const scalars: Record<string, [number, string] | undefined> = {
  bool: [1, 'Uint8'],
  char: [1, 'Uint8'],
  uint8_t: [1, 'Uint8'],
  uint16_t: [2, 'Uint16'],
  int32_t: [4, 'Int32'],
  uint32_t: [4, 'Uint32'],
  size_t: [4, 'Uint32'],
  float: [4, 'Float32'],
  double: [8, 'Float64'],
  uint64_t: [8, 'BigUint64'],
  amble_id: [8, 'BigUint64'],
  amble_solid: [8, 'BigUint64'],
  amble_ragdoll: [8, 'BigUint64'],
};

const comment = String.raw`\/\*(?:[^*]|\*(?!\/))*\*\/`;

function plain(text = ''): string {
  return text
    .replace(/^\s*\/\*|\*\/\s*$/g, '')
    .replace(/\s*\n\s*\*?/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
}

/** The items of a body, each with the comment on the lines before it and the one after it on its own. */
function items(body: string, end: string): { text: string; comment: string }[] {
  const item = new RegExp(`\\s*(${comment})?\\s*([^${end}/]+)(?:${end}|(?=/)|$) *(${comment})?`, 'gy');
  return [...body.matchAll(item)]
    .map(([, before, text = '', after]) => ({
      text: text.trim(),
      comment: `${plain(before)} ${plain(after)}`.trim(),
    }))
    .filter(({ text }) => text);
}

function declare(api: Api, text: string, note: string): Declared[] {
  const callback = /\(\*(\w+)\)/.exec(text);
  const [, isConst, type = '', names = ''] = /^(const\s+)?(\w+)\s*([^]*)$/.exec(text.trim()) ?? [];
  const isCallback = callback !== null || type === 'amble_parallel_for';
  return (callback?.[1] ?? names).split(',').map((each) => {
    const [, name = '', length] = /(\w+)(?:\[(\w+)\])?\s*$/.exec(each) ?? [];
    return {
      name,
      type,
      isCallback,
      isConst: isConst !== undefined,
      pointers: isCallback ? 1 : each.split('*').length - 1,
      length: length === undefined ? undefined : (api.constants.get(length) ?? Number(length)),
      comment: note,
    };
  });
}

/** The size and the alignment of one element. */
export function extent(api: Api, field: Pick<Declared, 'type' | 'pointers'>): [number, number] {
  const struct = field.pointers ? undefined : api.structs.get(field.type);
  const size = field.pointers ? 4 : (struct?.size ?? scalars[field.type]?.[0]);
  if (size === undefined) {
    throw new Error(`The size of ${field.type} is not known.`);
  }
  return [size, struct?.alignment ?? size];
}

function readStruct(api: Api, name: string, body: string, note: string): void {
  let size = 0;
  let alignment = 1;
  const fields = items(body, ';')
    .flatMap((item) => declare(api, item.text, item.comment))
    .map((field) => {
      const [each, aligned] = extent(api, field);
      const offset = Math.ceil(size / aligned) * aligned;
      size = offset + each * (field.length ?? 1);
      alignment = Math.max(alignment, aligned);
      return { ...field, offset };
    });
  size = Math.ceil(size / alignment) * alignment;
  api.structs.set(name, { name, comment: note, fields, size, alignment });
}

function readEnum(api: Api, name: string | undefined, body: string, note: string): void {
  let next = 0;
  const values = items(body, ',').map((item) => {
    const [constant = '', sum] = item.text.split(/\s*=\s*/);
    const terms = sum?.split(' + ').map((term) => api.constants.get(term) ?? Number(term));
    next = terms?.reduce((a, b) => a + b) ?? next;
    api.constants.set(constant, next++);
    return { name: constant, comment: item.comment };
  });
  if (name) {
    api.enums.set(name, { name, comment: note, values: values.filter((v) => !v.name.endsWith('_COUNT')) });
  }
}

function readHeader(api: Api, folder: string, file: string, seen: Set<string>): void {
  if (seen.has(file)) {
    return;
  }
  seen.add(file);
  const text = readFileSync(join(folder, file), 'utf8');
  for (const [, included = ''] of text.matchAll(/^#include "(.*)"/gm)) {
    readHeader(api, folder, included, seen);
  }
  const types = String.raw`(?:typedef )?(struct|enum) (\w+ )?\{((?:${comment}|[^}])*)\}`;
  const functions = String.raw`(?!typedef)([a-z][\w *]*amble_\w+)\(([^)]*)\);`;
  const declaration = new RegExp(`^(?:(${comment})\n)?(?:${types}|${functions})`, 'gm');
  for (const [, note, kind, name, body = '', head, list = ''] of text.matchAll(declaration)) {
    if (head) {
      const parameters = list === 'void' ? [] : list.split(',').flatMap((each) => declare(api, each, ''));
      api.functions.push(...declare(api, head, plain(note)).map((result) => ({ ...result, parameters })));
    } else if (kind === 'enum') {
      readEnum(api, name?.trim(), body, plain(note));
    } else {
      readStruct(api, name?.trim() ?? '', body, plain(note));
    }
  }
}

export function readApi(folder: string): Api {
  const api: Api = { structs: new Map(), enums: new Map(), functions: [], constants: new Map() };
  readHeader(api, folder, 'amble.h', new Set());
  return api;
}

/** C that compiles for wasm32 only if every offset and size that was worked out here is the compiler's. */
export function layoutCheck(api: Api): string {
  const lines = [...api.structs.values()].flatMap(({ name, size, fields }) => [
    `sizeof(${name}) == ${size}`,
    ...fields.map((field) => `offsetof(${name}, ${field.name}) == ${field.offset}`),
  ]);
  const values = [...api.constants].map(([name, value]) => `${name} == ${value}`);
  const checks = [...lines, ...values].map((claim) => `_Static_assert(${claim}, "");\n`);
  return `#include <amble/amble.h>\n${checks.join('')}`;
}
