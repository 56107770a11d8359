// For each function that keeps to the headers' conventions, a method or a function that calls it.
import { extent, scalars, type Api, type Declared, type Func } from './headers.js';
import { bare, camel, doc, listName, typeName } from './names.js';
import * as rules from './rules.js';
import { arrayCrossing, crossingOf } from './structs.js';

/** A call as it is put together, a parameter at a time. */
interface Call {
  parameters: string[];
  preparations: string[];
  operands: string[];
  results: { name: string; type: string; read: string }[];
  hasError: boolean;
}

/** The class whose method it is, or '', and the operands that its `this` gives. */
function receiverOf({ parameters: [first, second] }: Func): [owner: string, operands: string[]] {
  if (!first || !rules.handles.has(bare(first.type)) || second?.type === 'amble_clip_moment') {
    return ['', []];
  }
  const member = { amble_id: 'Character', amble_ragdoll: 'Ragdoll', amble_solid: 'Solid' }[
    second?.type ?? ''
  ];
  return member ? [member, ['this.owner.address', 'this.id']] : [typeName(first.type), ['this.address']];
}

function addScalar(api: Api, call: Call, parameter: Declared): void {
  const name = camel(parameter.name);
  const meaning = rules.parameterEnums.has(name) ? `amble_${name}` : parameter.type;
  const kind = scalars[parameter.type]?.[1] ?? '';
  const [type, operand] = api.enums.has(meaning)
    ? [typeName(meaning), `m.numberOf(t.${listName(meaning)}, ${name}, '${name}')`]
    : parameter.type === 'bool'
      ? ['boolean', `m.flag(${name}, '${name}')`]
      : kind === 'BigUint64'
        ? ['bigint', `m.id(${name}, '${name}')`]
        : ['number', `m.${kind === 'Int32' ? 'integer' : 'real'}(${name}, '${name}')`];
  const usual =
    { boolean: name === 'fill' ? '' : ' = false', bigint: ' = 0n' }[type] ??
    (name === 'fade' ? ' = m.UNSET' : '');
  call.parameters.push(`${name}: ${type}${usual}`);
  call.operands.push(operand);
}

function addArray(api: Api, call: Call, parameter: Declared): void {
  const name = camel(parameter.name);
  const count = `Math.floor(${name}.length / ${rules.flat[parameter.type]?.[1] ?? 1})`;
  const crossing = arrayCrossing(api, parameter, '', count);
  call.parameters.push(`${name}: ${parameter.type === 'void' ? 'Uint8Array' : crossing.input}`);
  call.preparations.push(`const ${name}At = m.take(4);`, `${crossing.write(`${name}At`, name)};`);
  call.operands.push(`m.view().getUint32(${name}At, true)`, count);
}

function addResult(api: Api, call: Call, parameter: Declared): void {
  const value = { ...parameter, pointers: 0, comment: '' };
  const crossing = crossingOf(api, value, '');
  const name = camel(parameter.name);
  call.preparations.push(`const ${name}At = m.take(${extent(api, value)[0]});`);
  call.operands.push(`${name}At`);
  call.results.push({ name, type: crossing.output, read: crossing.read(`${name}At`) });
}

function addInput(api: Api, call: Call, parameter: Declared, key: string): void {
  const name = camel(parameter.name);
  const type = typeName(parameter.type);
  const operand = rules.handles.has(bare(parameter.type))
    ? `addressOf(${name}, '${type}')`
    : parameter.type === 'char'
      ? `m.text(${name})`
      : `put${type}(${name})`;
  const { input } = crossingOf(api, parameter, key);
  const isOptional = rules.optional.has(key);
  const isNullable = rules.orNull.has(key);
  call.parameters.push(`${name}${isOptional ? '?' : ''}: ${input}${isNullable ? ' | null' : ''}`);
  call.operands.push(isOptional || isNullable ? `${name} ? ${operand} : 0` : operand);
}

function addParameters(api: Api, func: Func, call: Call): void {
  const queue = func.parameters.slice(receiverOf(func)[1].length);
  for (let parameter = queue.shift(); parameter; parameter = queue.shift()) {
    const next = queue[0]?.name;
    if (parameter.type === 'amble_error') {
      call.hasError = true;
      call.operands.push('m.error');
    } else if (parameter.isConst && (next === 'count' || next === 'size')) {
      addArray(api, call, parameter);
      queue.shift();
    } else if (parameter.pointers && !parameter.isConst && !rules.handles.has(bare(parameter.type))) {
      if (next === 'count' || parameter.type === 'void') {
        throw new Error(`${func.name} writes an array: bind it in src/, and list it in rules.ts.`);
      }
      addResult(api, call, parameter);
      if (next === 'size') {
        call.operands.push(`${extent(api, { ...parameter, pointers: 0 })[0]}`);
        queue.shift();
      }
    } else if (parameter.pointers || api.structs.has(parameter.type)) {
      addInput(api, call, parameter, `${bare(func.name)}.${parameter.name}`);
    } else {
      addScalar(api, call, parameter);
    }
  }
}

/** Statements that make the call and return what came of it, and the type of that. */
function conclusion(func: Func, call: Call): [statements: string, type: string] {
  const made = `m.wasm.${func.name}(${call.operands.join(', ')})`;
  const [only] = call.results;
  const many = call.results.length > 1;
  const type = many
    ? `{ ${call.results.map((r) => `${r.name}: ${r.type}`).join('; ')} }`
    : (only?.type ?? 'void');
  const value = many ? `{ ${call.results.map((r) => `${r.name}: ${r.read}`).join(', ')} }` : only?.read;
  const ending = value ? `return ${value};` : '';
  if (rules.misses.has(bare(func.name))) {
    return [`if (!m.found(${made})) { return null; } ${ending}`, `${type} | null`];
  }
  if (func.type === 'amble_status') {
    return [`m.check(${made}${call.hasError ? ', m.error' : ''}); ${ending}`, type];
  }
  if (func.type === 'void' || only) {
    return [`${made}; ${ending}`, type];
  }
  const [result, resultType] = {
    bool: [`${made} !== 0`, 'boolean'],
    char: [`m.readText(${made})`, 'string'],
    uint64_t: [`BigInt.asUintN(64, ${made})`, 'bigint'],
  }[func.type] ?? [call.hasError ? `m.notBelowZero(${made})` : made];
  return [`return ${result ?? ''};`, resultType ?? 'number'];
}

export function bindCall(api: Api, func: Func): [owner: string, code: string] {
  const [owner, operands] = receiverOf(func);
  const call: Call = { parameters: [], preparations: [], operands: [], results: [], hasError: false };
  if (api.structs.has(func.type)) {
    addResult(api, call, { ...func, name: 'result' });
  }
  call.operands.push(...operands);
  addParameters(api, func, call);
  const [statements, type] = conclusion(func, call);
  const prefix =
    owner && owner !== 'World' && owner !== 'Character' ? /^(rig|set|machine|level|bake)_|_ragdoll$/ : /^$/;
  const name = rules.methodNames[bare(func.name)] ?? camel(bare(func.name).replace(prefix, ''));
  const head = `${owner ? '' : 'export function '}${name}(${call.parameters.join(', ')}): ${type}`;
  const body = `const mark = m.enter();\ntry {\n${call.preparations.join('\n')}\n${statements}\n} finally { m.leave(mark); }`;
  return [owner, `${doc(api, func.comment)}${head} {\n${body}\n}\n`];
}

/** Its line among the module's exports. A struct goes by its address, and one that is returned goes first. */
export function exportOf(api: Api, func: Func): string {
  const typeOf = (each: Declared): string =>
    !each.pointers && scalars[each.type]?.[1] === 'BigUint64' ? 'bigint' : 'number';
  const returnsStruct = !func.pointers && api.structs.has(func.type);
  const parameters = [...(returnsStruct ? [{ ...func, name: 'result' }] : []), ...func.parameters];
  const result = returnsStruct || func.type === 'void' ? 'void' : typeOf(func);
  return `${func.name}: (${parameters.map((each) => `${each.name}_: ${typeOf(each)}`).join(', ')}) => ${result};`;
}
