import { BakeMethods } from './generated/methods.js';
import { putBakeDesc } from './generated/structs.js';
import type { BakeDesc, MachineDesc, RigDesc, Source } from './generated/types.js';
import { addUser, removeUser, type BakeCallbacks } from './host.js';
import { withWorker } from './jobs.js';
import * as m from './memory.js';

/** Turns clips into the bytes of a .amble file, on this thread. To stop it, throw from `onProgress`. */
export class Bake extends BakeMethods {
  constructor({ onProgress, onNote, ...desc }: BakeDesc & BakeCallbacks = {}) {
    const [address, user] = m.scoped(() => {
      const at = putBakeDesc(desc);
      const key = addUser({ onProgress, onNote });
      m.wasm.hostBake(at, key);
      return [m.made(m.wasm.amble_bake_create(at, m.error)), key];
    });
    super('Bake', address, () => {
      m.wasm.amble_bake_destroy(address);
      removeUser(user);
    });
  }
}

/** A source that can be sent to a worker. Clips of one skeleton should share one `rig` object. */
export interface PlainSource extends Omit<Source, 'rig'> {
  rig: RigDesc;
}

export interface BakeOptions extends BakeDesc, BakeCallbacks {
  /** Add all of the starter set's clips. */
  starter?: boolean;
  signal?: AbortSignal;
}

/** Bakes in a worker. The bytes are for `MotionSet.load` or a file. */
export function bakeSet(
  sources: readonly PlainSource[],
  options: BakeOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const { signal, onProgress, onNote, ...settings } = options;
  return withWorker({ signal, onProgress, onNote }, (run) => run('bakeSet', { sources, ...settings }));
}

/** `Machine.create` in a worker. The bytes are for `Machine.load` or a file. */
export function bakeMachine(
  desc: MachineDesc,
  options: { signal?: AbortSignal } = {},
): Promise<Uint8Array<ArrayBuffer>> {
  return withWorker(options, (run) => run('bakeMachine', desc));
}
