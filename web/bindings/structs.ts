// For each struct, its types, and the functions that move it in and out of the module's memory.
import { extent, scalars, type Api, type Declared, type Field, type Struct } from './headers.js';
import { bare, camel, doc, listName, typeName } from './names.js';
import * as rules from './rules.js';

/** How one C value crosses. `read` and `write` give code, for an address and a value that are code too. */
export interface Crossing {
  output: string;
  input: string;
  read: (at: string) => string;
  write: (at: string, value: string) => string;
}

const pointerAt = (at: string): string => `m.view().getUint32(${at}, true)`;
const setPointer = (at: string, value: string): string => `m.setPointer(${at}, ${value})`;

export function inputName(api: Api, name: string): string {
  const onlyIn = /_(desc|options)$/.test(name) || !isRead(api, name);
  return typeName(name) + (rules.values.has(bare(name)) || onlyIn ? '' : 'Input');
}

function reaches(api: Api, from: string, name: string): boolean {
  return from === name || (api.structs.get(from)?.fields.some((f) => reaches(api, f.type, name)) ?? false);
}

export function isRead(api: Api, name: string): boolean {
  const roots = api.functions
    .filter((f) => !/_defaults$|_riding$|pose_many$/.test(f.name) || f.name.includes('_get_'))
    .flatMap((f) => [f, ...f.parameters.filter((p) => p.pointers && !p.isConst)]);
  return [...roots.map((root) => root.type), 'amble_muscle', 'amble_hit'].some((root) =>
    reaches(api, root, name),
  );
}

export function isWritten(api: Api, name: string): boolean {
  const roots = api.functions.flatMap((f) => f.parameters.filter((p) => !p.pointers || p.isConst));
  return [...roots.map((root) => root.type), 'amble_hit'].some((root) => reaches(api, root, name));
}

function scalarCrossing(type: string, meaning: string | undefined, key: string): Crossing {
  const [size, kind] = scalars[type] ?? [4, 'Int32'];
  const order = size > 1 ? ', true' : '';
  const get = (at: string): string => `m.view().get${kind}(${at}${order})`;
  const crossing = (
    name: string,
    read: (at: string) => string,
    check: (value: string) => string,
  ): Crossing => ({
    output: name,
    input: name,
    read,
    write: (at, value) => `m.view().set${kind}(${at}, ${check(value)}${order})`,
  });
  const what = `'${camel(key.replace(/.*\./, ''))}'`;
  if (type === 'bool' || meaning === 'bool') {
    return crossing(
      'boolean',
      (at) => `${get(at)} > 0`,
      (value) => `m.flag(${value}, ${what})`,
    );
  }
  if (meaning) {
    const list = `t.${listName(meaning)}`;
    const isNullable = rules.nullable.has(key);
    return crossing(
      typeName(meaning) + (isNullable ? ' | null' : key === 'prop.index' ? ' | number' : ''),
      (at) => (isNullable ? `${list}[${get(at)}] ?? null` : `m.item(${list}, ${get(at)})`),
      (value) => `m.numberOf(${list}, ${value}, ${what})`,
    );
  }
  const check = kind.startsWith('Float')
    ? 'real'
    : size === 8
      ? 'id'
      : kind === 'Int32'
        ? 'integer'
        : 'natural';
  return crossing(check === 'id' ? 'bigint' : 'number', get, (value) => `m.${check}(${value}, ${what})`);
}

/** Of one element, which may be a pointer to a string, a handle or a struct. */
export function crossingOf(api: Api, each: Declared, key: string): Crossing {
  const name = typeName(each.type);
  if (each.pointers && each.type === 'char') {
    return {
      output: key === 'rig_info.not_humanoid' ? 'string | null' : 'string',
      input: 'string',
      read: (at) => `m.readText(${pointerAt(at)})${key === 'rig_info.not_humanoid' ? ' || null' : ''}`,
      write: (at, value) => setPointer(at, `m.text(${value})`),
    };
  }
  if (rules.handles.has(bare(each.type))) {
    const write = (at: string, value: string): string => setPointer(at, `addressOf(${value}, '${name}')`);
    return { output: name, input: name, read: pointerAt, write };
  }
  if (api.structs.has(each.type)) {
    return {
      output: name,
      input: inputName(api, each.type),
      read: (at) => `read${name}(${each.pointers ? pointerAt(at) : at})`,
      write: (at, value) =>
        each.pointers ? setPointer(at, `put${name}(${value})`) : `write${name}(${at}, ${value})`,
    };
  }
  const named = each.comment.match(/amble_\w+/g)?.find((word) => api.enums.has(word));
  const isInteger = each.type === 'int32_t' || each.type === 'uint8_t';
  const meaning = rules.integers[key] ?? (isInteger && !rules.keyed[key] ? named : undefined);
  return scalarCrossing(each.type, meaning, key);
}

function keyedCrossing(api: Api, field: Field, key: string, by: string): Crossing {
  const each = crossingOf(api, field, key);
  const list = `t.${listName(by)}.slice(0, ${field.length ?? 0})`;
  const place = (at: string): string => `${at} + ${extent(api, field)[0]} * i`;
  return {
    output: `Record<${typeName(by)}, ${each.output}>`,
    input: `Partial<Record<${typeName(by)}, ${each.input}>>`,
    read: (at) => `m.readKeyed(${list}, (i) => ${each.read(place(at))})`,
    write: (at, value) =>
      `m.writeKeyed(${list}, ${value}, (i, each) => { ${each.write(place(at), 'each')}; })`,
  };
}

/** `count` is code for how many elements it has. */
export function arrayCrossing(api: Api, field: Declared, key: string, count: string): Crossing {
  const inPlace = field.length !== undefined;
  const element = { ...field, pointers: field.pointers - (inPlace ? 0 : 1) };
  const flat = inPlace || element.pointers ? undefined : rules.flat[field.type];
  const what = `'${camel(field.name)}'`;
  if (flat) {
    const [array, numbers] = flat;
    return {
      output: `${array}<ArrayBuffer>`,
      input: 'ArrayLike<number>',
      read: (at) => `m.readFlat(${array}, ${pointerAt(at)}, ${count} * ${numbers})`,
      write: (at, value) => setPointer(at, `m.flat(${array}, ${value}, ${count} * ${numbers}, ${what})`),
    };
  }
  const each = crossingOf(api, element, key);
  const [size] = extent(api, element);
  const defaults =
    !inPlace && !element.pointers && api.structs.has(field.type) ? defaultsOf(api, field.type) : '';
  const body = `(place, each) => { ${defaults.replace('@', 'place')}${each.write('place', 'each')}; }`;
  return {
    output: `${each.output}[]`,
    input: `readonly (${each.input}${inPlace && !rules.counts[key] ? ' | undefined' : ''})[]`,
    read: (at) =>
      `m.readList(${inPlace ? at : pointerAt(at)}, ${size}, ${count}, (place) => ${each.read('place')})`,
    write: (at, value) =>
      inPlace
        ? `m.writeList(${at}, ${size}, ${value}, ${field.length ?? 0}, ${what}, ${body})`
        : setPointer(at, `m.putList(${size}, ${value}, ${count}, ${what}, ${body})`),
  };
}

/** A statement that gives the struct at `@` its defaults. */
function defaultsOf(api: Api, name: string): string {
  const struct = api.structs.get(name);
  const fill = api.functions.find((f) => f.name.endsWith('_defaults') && f.parameters[0]?.type === name);
  if (fill) {
    return `m.wasm.${fill.name}(@, ${struct?.size ?? 0}); `;
  }
  const isSized = struct?.fields[0]?.name === 'size';
  return name === 'amble_seat_pose'
    ? 'm.wasm.amble_seat_pose_plain(@); '
    : isSized
      ? `m.setPointer(@, ${struct.size}); `
      : '';
}

interface Member {
  name: string;
  field: Field;
  isNeeded: boolean;
  reading: Crossing;
  /** Statements. */
  writing: string;
}

function countWriting(struct: Struct, key: string, field: Field): [count: string, statement: string] {
  const [by, each = 1] = rules.counts[key] ?? [];
  const counter = struct.fields.find((other) => other.name === by);
  if (!counter) {
    return [`(${rules.lengths[key] ?? ''})`, ''];
  }
  const siblings = struct.fields.filter((f) => rules.counts[`${bare(struct.name)}.${f.name}`]?.[0] === by);
  const first = siblings.find((f) => rules.needed.has(`${bare(struct.name)}.${f.name}`)) ?? field;
  const numbers = first.length === undefined && first.pointers === 1 ? (rules.flat[first.type]?.[1] ?? 1) : 1;
  const count = `Math.floor(value.${camel(first.name)}.length / ${numbers})`;
  return [`${count} * ${each}`, first === field ? `m.setPointer(at + ${counter.offset}, ${count}); ` : ''];
}

function memberOf(api: Api, struct: Struct, field: Field): Member {
  const key = `${bare(struct.name)}.${field.name}`;
  const name = camel(field.name);
  const isNeeded = rules.values.has(bare(struct.name)) || rules.needed.has(key);
  const by = rules.keyed[key];
  const [counter, each = 1] = rules.counts[key] ?? [];
  let reading: Crossing;
  let writing: Crossing;
  let counting = '';
  if (by) {
    reading = writing = keyedCrossing(api, field, key, by);
  } else if (field.type === 'char' && !field.pointers) {
    reading = writing = { output: 'string', input: '', read: (at) => `m.readText(${at})`, write: () => '' };
  } else if (counter !== undefined || rules.lengths[key] || field.length !== undefined) {
    const offset = struct.fields.find((other) => other.name === counter)?.offset;
    const held = offset === undefined ? (field.length ?? 0) : `${pointerAt(`at + ${offset}`)} * ${each}`;
    const [count, statement] = countWriting(struct, key, field);
    reading = arrayCrossing(api, field, key, `${held}`);
    writing = arrayCrossing(api, field, key, count);
    counting = statement;
  } else {
    reading = writing = crossingOf(api, field, key);
  }
  const statements = `${counting}${writing.write(`at + ${field.offset}`, `value.${name}`)};`;
  const isArray = field.pointers && !by && (counter !== undefined || rules.lengths[key]);
  const isGiven = isArray
    ? `value.${name}?.length`
    : field.pointers
      ? `value.${name} != null`
      : `value.${name} !== undefined`;
  return {
    name,
    field,
    isNeeded,
    reading,
    writing: isNeeded ? statements : `if (${isGiven}) { ${statements} }`,
  };
}

function membersOf(api: Api, struct: Struct): Member[] {
  const counters = struct.fields.map((field) => rules.counts[`${bare(struct.name)}.${field.name}`]?.[0]);
  return struct.fields
    .filter((field) => !rules.hidden.test(field.name) && !field.isCallback && !counters.includes(field.name))
    .map((field) => memberOf(api, struct, field));
}

/** The text of its interfaces, and that of its functions. */
export function bindStruct(api: Api, struct: Struct): [types: string, code: string] {
  const members = membersOf(api, struct);
  const name = typeName(struct.name);
  const input = inputName(api, struct.name);
  const declare = (title: string, line: (member: Member) => string): string =>
    `${doc(api, struct.comment)}export interface ${title} {\n` +
    `${members.map((member) => `${doc(api, member.field.comment)}${member.name}${line(member)};\n`).join('')}}\n`;
  let types = '';
  let code = '';
  if (isRead(api, struct.name) && !/_(desc|options)$/.test(struct.name)) {
    types += declare(name, (member) => `: ${member.reading.output}`);
    const reads = members.map(
      (member) => `${member.name}: ${member.reading.read(`at + ${member.field.offset}`)},`,
    );
    code += `export function read${name}(at: number): ${name} {\nreturn {\n${reads.join('\n')}\n};\n}\n`;
  }
  if (isWritten(api, struct.name)) {
    if (!types || input !== name) {
      types += declare(input, (member) => `${member.isNeeded ? '' : '?'}: ${member.reading.input}`);
    }
    const list = (some: Member[]): string => JSON.stringify(some.map((member) => member.name));
    const keys = rules.values.has(bare(struct.name))
      ? 'null, []'
      : `${list(members)}, ${list(members.filter((m) => m.isNeeded))}`;
    code +=
      `export function write${name}(at: number, value: ${input}): void {\n` +
      `m.checkKeys(value, '${name}', ${keys});\n${members.map((member) => member.writing).join('\n')}\n}\n` +
      `export function put${name}(value: ${input}): number {\nconst at = m.take(${struct.size});\n` +
      `${defaultsOf(api, struct.name).replace('@', 'at')}write${name}(at, value);\nreturn at;\n}\n`;
  }
  return [types, code];
}
