// The module's instance, and the way that values go in and out of its memory.
import { AmbleError } from './error.js';
import type { Exports } from './generated/exports.js';
import { STATUSES } from './generated/types.js';
import { array, item, string } from './values.js';

export * from './values.js';

/** What wasm/host.c and libc add to the API. */
export interface Instance extends Exports {
  memory: WebAssembly.Memory;
  malloc: (size: number) => number;
  free: (address: number) => void;
  hostPhysics: (physics: number, user: number, spheres: number, capsules: number, ragdolls: number) => void;
  hostBake: (desc: number, user: number) => void;
  hostJointCount: (world: number, id: bigint) => number;
  hostQuery: (
    level: number,
    from: number,
    length: number,
    radius: number,
    travel: number,
    hit: number,
  ) => number;
  hostLoadSet: (region: number, bytes: number, size: number, error: number) => number;
}

interface FlatType<T> {
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}
type Flat =
  | Float32Array<ArrayBuffer>
  | Int32Array<ArrayBuffer>
  | Uint32Array<ArrayBuffer>
  | Uint16Array<ArrayBuffer>
  | Uint8Array<ArrayBuffer>;

/** For a setting that is left to Amble, as `AMBLE_UNSET` is read back. */
export const UNSET = Math.fround(1e30);

const STACK_BYTES = 1 << 16;
export const ERROR_BYTES = 1024;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export let wasm = new Proxy({} as Instance, {
  get() {
    throw new AmbleError('order', 'Amble is not ready. First `await init()`.');
  },
});
/** The amble_error that every call is given. */
export let error = 0;

let allBytes = new Uint8Array(0);
let allValues = new DataView(allBytes.buffer);
let stack = 0;
let top = 0;
/** What did not fit on the stack, with the `top` that each was taken at. */
const spilled: { top: number; address: number }[] = [];
let callbacks = 0;
let thrown: { cause: unknown } | undefined;

export function attach(instance: Instance): void {
  wasm = instance;
  error = allocate(ERROR_BYTES + STACK_BYTES);
  stack = error + ERROR_BYTES;
}

/** Memory that grows leaves its views empty, so ask again after any call. */
export function bytes(): Uint8Array<ArrayBuffer> {
  if (allBytes.length === 0) {
    allBytes = new Uint8Array(wasm.memory.buffer);
    allValues = new DataView(wasm.memory.buffer);
  }
  return allBytes;
}

export function view(): DataView {
  bytes();
  return allValues;
}

export function allocate(size: number): number {
  const address = size < 2 ** 31 ? wasm.malloc(Math.max(size, 1)) >>> 0 : 0;
  if (!address) {
    throw new AmbleError('memory', `WebAssembly has no room for ${size} bytes more.`);
  }
  return address;
}

export function enter(): number {
  return top;
}

/** Gives back all that was taken since `enter`, and throws what a callback threw meanwhile. */
export function leave(mark: number): void {
  top = mark;
  while ((spilled.at(-1)?.top ?? -1) >= mark) {
    wasm.free(spilled.pop()?.address ?? 0);
  }
  if (thrown) {
    const { cause } = thrown;
    thrown = undefined;
    throw cause;
  }
}

export function scoped<T>(work: () => T): T {
  const mark = enter();
  try {
    return work();
  } finally {
    leave(mark);
  }
}

/** Runs a caller's function for the module. An exception cannot pass through C, so it waits for `leave`. */
export function callBack<T>(work: () => T, failure: T): T {
  if (thrown) {
    return failure;
  }
  callbacks++;
  try {
    return scoped(work);
  } catch (cause) {
    thrown = { cause };
    return failure;
  } finally {
    callbacks--;
  }
}

export function refuseInCallback(what: string): void {
  if (callbacks) {
    throw new AmbleError('order', `${what} in a callback, while Amble is at work.`);
  }
}

/** Zeroed bytes that last until `leave`. */
export function take(size: number): number {
  const rounded = Math.ceil(size / 16) * 16;
  let address = stack + top;
  if (top + rounded > STACK_BYTES) {
    address = allocate(size);
    spilled.push({ top, address });
  }
  top += rounded;
  bytes().fill(0, address, address + size);
  return address;
}

export function setPointer(at: number, value: number): void {
  view().setUint32(at, value, true);
}

export function text(value: string): number {
  const room = 3 * string(value).length;
  const address = take(room + 1);
  encoder.encodeInto(value, bytes().subarray(address, address + room));
  return address;
}

export function readText(pointer: number): string {
  const at = pointer >>> 0;
  return at ? decoder.decode(bytes().subarray(at, bytes().indexOf(0, at))) : '';
}

export function flat(type: FlatType<Flat>, values: ArrayLike<number>, count: number, what: string): number {
  if (array(values, what).length !== count) {
    throw new TypeError(`\`${what}\` must have ${count} numbers, and has ${values.length}.`);
  }
  const address = take(count * type.BYTES_PER_ELEMENT);
  new type(bytes().buffer, address, count).set(values);
  return address;
}

export function readFlat<T extends Flat>(type: FlatType<T>, at: number, count: number): T {
  return new type(bytes().buffer, at, at ? count : 0).slice() as T;
}

export function readList<T>(at: number, size: number, count: number, read: (place: number) => T): T[] {
  const list: T[] = [];
  for (let i = 0; at && i < count; i++) {
    list.push(read(at + i * size));
  }
  return list;
}

type Writer<T> = (place: number, value: T) => void;

export function writeList<T>(
  at: number,
  size: number,
  values: ArrayLike<T | undefined>,
  most: number,
  what: string,
  write: Writer<T>,
): void {
  if (array(values, what).length > most) {
    throw new TypeError(`\`${what}\` has room for ${most}, and was given ${values.length}.`);
  }
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value !== undefined) {
      write(at + i * size, value);
    }
  }
}

export function putList<T>(
  size: number,
  values: ArrayLike<T>,
  count: number,
  what: string,
  write: Writer<T>,
): number {
  if (array(values, what).length !== count) {
    throw new TypeError(`\`${what}\` must have ${count} items, and has ${values.length}.`);
  }
  const address = take(count * size);
  writeList(address, size, values, count, what, write);
  return address;
}

/** `said` is the amble_error that the call was given, if it takes one. */
export function check(status: number, said = 0): void {
  if (status) {
    throw new AmbleError(item(STATUSES, status), readText(said ? said + 4 : wasm.amble_status_text(status)));
  }
}

/** For a call that makes something, or gives zero and fills the error. */
export function made<T extends number | bigint>(result: T): T {
  check(result ? 0 : view().getInt32(error, true), error);
  return result;
}

export function notBelowZero(result: number): number {
  made(Number(result >= 0));
  return result;
}

export function found(status: number): boolean {
  check(STATUSES[status] === 'notFound' ? 0 : status);
  return !status;
}
