import { bakeSet } from './bake.js';
import { MotionSetMethods } from './generated/methods.js';
import { SIDES, type Side } from './generated/types.js';
import { withWorker } from './jobs.js';
import * as m from './memory.js';
import { bytesOf, type Bytes } from './module.js';

/** About a millisecond's copying. */
const SLICE_BYTES = 1 << 20;

/** Unlike a timer, this is not slowed down when nested or in a hidden tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

/** Baked clips that any number of characters share. */
export class MotionSet extends MotionSetMethods {
  private constructor(address: number) {
    super('MotionSet', address, m.wasm.amble_set_release);
  }

  /** Loads a .amble file in a worker, so no frame waits. `Character.giveSets` then blends to it. */
  static async load(source: Bytes): Promise<MotionSet> {
    const bytes = await bytesOf(source);
    return withWorker({}, async (run) => {
      const region = m.allocate(await run('measureSet', bytes));
      try {
        const { image, set } = await run('layOutSet', region);
        for (let done = 0; done < image.length; done += SLICE_BYTES) {
          await nextTask();
          m.bytes().set(image.subarray(done, done + SLICE_BYTES), region + done);
        }
        return new MotionSet(set);
      } catch (cause) {
        m.wasm.free(region);
        throw cause;
      }
    });
  }

  /** The same on this thread. */
  static loadSync(bytes: Uint8Array): MotionSet {
    return m.scoped(() => {
      const at = m.flat(Uint8Array, bytes, bytes.length, 'bytes');
      return new MotionSet(m.made(m.wasm.amble_set_load(at, bytes.length, 0, m.error)));
    });
  }

  /** The generated set for any humanoid, which needs no file. It is baked in a worker at each call. */
  static async starter(): Promise<MotionSet> {
    return MotionSet.load(await bakeSet([], { starter: true }));
  }

  /** The same on this thread. */
  static starterSync(): MotionSet {
    return new MotionSet(m.made(m.wasm.amble_starter_set_create(0, m.error)));
  }

  /** The seconds at which a foot lands in a clip. */
  getLandings(clip: number, side: Side): Float32Array<ArrayBuffer> {
    return m.scoped(() => {
      const get = m.wasm.amble_set_get_landings.bind(
        null,
        this.address,
        m.integer(clip, 'clip'),
        m.numberOf(SIDES, side, 'side'),
      );
      const count = get(0, 0);
      const at = m.take(4 * count);
      get(at, count);
      return m.readFlat(Float32Array, at, count);
    });
  }
}
