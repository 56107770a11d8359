// C's names and comments as TypeScript's.
import type { Api, Enum } from './headers.js';
import { typeNames } from './rules.js';

export function bare(name: string): string {
  return name.replace(/^amble_/, '');
}

export function camel(name: string): string {
  return name.toLowerCase().replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function typeName(name: string): string {
  return typeNames[bare(name)] ?? camel(`_${bare(name)}`);
}

/** The constant that lists an enum's names, such as BODY_PARTS. */
export function listName(name: string): string {
  return `${bare(name)}s`
    .replace(/ys$/, 'ies')
    .replace(/^axiss/, 'axes')
    .replace(/ss$/, 'ses')
    .toUpperCase();
}

/** Each value without the words that all of them begin with. */
export function valueNames({ values }: Enum): string[] {
  const parts = values.map(({ name }) => name.replace('_ERROR_', '_').split('_'));
  const shared = parts[0]?.findIndex((word, i) => parts.some((other) => other[i] !== word));
  return parts.map((each) => camel(each.slice(shared).join('_')));
}

function nameInProse(api: Api, name: string): string {
  for (const each of api.enums.values()) {
    const value = valueNames(each)[each.values.findIndex((other) => other.name === name)];
    if (value !== undefined) {
      return `'${value}'`;
    }
  }
  const isType = api.structs.has(name) || api.enums.has(name);
  const value = api.constants.get(name)?.toString() ?? name.replace('AMBLE_', '');
  return isType ? typeName(name) : name.startsWith('amble') ? `\`${camel(bare(name))}\`` : value;
}

export function doc(api: Api, comment: string): string {
  const text = comment
    .replace(/^amble_\w+([;:,] |$)/, '')
    .replace(/`(\w+_\w+)`/g, (_, name: string) => `\`${camel(name)}\``)
    .replace(/\bamble_\w+/gi, (name) => nameInProse(api, name));
  return text && `/** ${text} */\n`;
}
