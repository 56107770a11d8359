// Fetching the module, and starting it.
import { AmbleError } from './error.js';
import { host } from './host.js';
import { attach, type Instance } from './memory.js';

/** Bytes, or where to fetch them. In node a `file:` URL or a plain path is read from the disk. */
export type Bytes = Uint8Array | ArrayBuffer | URL | string;

/** Node's own modules, asked for in a way that bundlers leave alone. @internal */
export const node = typeof process === 'object' && 'getBuiltinModule' in process ? process : undefined;

export async function bytesOf(source: Bytes): Promise<Uint8Array<ArrayBuffer>> {
  if (typeof source !== 'string' && !(source instanceof URL)) {
    return ArrayBuffer.isView(source) ? (source as Uint8Array<ArrayBuffer>) : new Uint8Array(source);
  }
  const name = source.toString();
  try {
    if (node && !/^(https?|data|blob):/.test(name)) {
      return await node
        .getBuiltinModule('node:fs/promises')
        .readFile(name.startsWith('file:') ? new URL(name) : name);
    }
    const response = await fetch(source);
    if (!response.ok) {
      throw new Error(`the server said ${response.status}`);
    }
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new AmbleError(
      'file',
      `${name} cannot be read: ${cause instanceof Error ? cause.message : 'unknown cause'}.`,
    );
  }
}

export async function instantiate(module: WebAssembly.Module): Promise<Instance> {
  // snprintf brings these along with it. Nothing calls them.
  const noFile = (): number => 8;
  const files = { fd_close: noFile, fd_seek: noFile, fd_write: noFile };
  const { exports } = await WebAssembly.instantiate(module, { host, wasi_snapshot_preview1: files });
  return exports as unknown as Instance;
}

let started: Promise<WebAssembly.Module> | undefined;

async function start(source: Bytes | WebAssembly.Module): Promise<WebAssembly.Module> {
  const module =
    source instanceof WebAssembly.Module ? source : await WebAssembly.compile(await bytesOf(source));
  attach(await instantiate(module));
  return module;
}

export function compiled(source?: Bytes | WebAssembly.Module): Promise<WebAssembly.Module> {
  started ??= start(source ?? new URL('./amble.wasm', import.meta.url)).catch((cause: unknown) => {
    started = undefined;
    throw cause;
  });
  return started;
}

/** Makes Amble ready. `source` is amble.wasm, if it is not beside this file. Later calls do nothing more. */
export async function init(source?: Bytes | WebAssembly.Module): Promise<void> {
  await compiled(source);
}
