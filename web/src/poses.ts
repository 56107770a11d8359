import type { Character } from './character.js';
import { OFFSET, putPoseOptions, readPlacement, SIZE } from './generated/structs.js';
import type { Placement, PoseOptions } from './generated/types.js';
import { Handle } from './handle.js';
import * as m from './memory.js';

const field = OFFSET.PoseRequest;

/** The poses of many characters of one world, made by one call and read where they were made. */
export class Poses extends Handle {
  /** Where each character's numbers begin in what `update` gives. */
  readonly starts: readonly number[];
  readonly #characters: readonly Character[];
  readonly #length: number;

  /** `layout` is that of `Character.pose` or of `Character.poseMatrices`. */
  constructor(characters: readonly Character[], layout: 'joints' | 'matrices') {
    const numbers = m.numberOf(['joints', 'matrices'], layout, 'layout') ? 16 : 10;
    if (characters.some(({ owner }) => owner !== characters[0]?.owner)) {
      throw new TypeError('The characters must be of one world.');
    }
    let length = 0;
    const starts = characters.map(
      ({ jointCount }) => (length += numbers * jointCount) - numbers * jointCount,
    );
    const head = characters.length * SIZE.PoseRequest;
    const address = m.allocate(head + 4 * length);
    super('Poses', address, m.wasm.free);
    m.bytes().fill(0, address, address + head + 4 * length);
    characters.forEach(({ id, jointCount }, i) => {
      const at = address + i * SIZE.PoseRequest;
      m.view().setBigUint64(at + field.id, id, true);
      m.setPointer(at + field[layout], address + head + 4 * (starts[i] ?? 0));
      m.setPointer(at + field.count, jointCount);
    });
    this.starts = starts;
    this.#characters = [...characters];
    this.#length = length;
  }

  /**
   * Poses them all, and gives a view of the module's own memory. Use it before the next call that makes
   * anything: memory that grows leaves it empty. A character at the detail 'stepOnly' keeps its last pose.
   */
  update(options: PoseOptions = {}): Float32Array<ArrayBuffer> {
    const { length, 0: first } = this.#characters;
    m.scoped(() => {
      m.check(
        first
          ? m.wasm.amble_pose_many(first.owner.address, putPoseOptions(options), this.address, length)
          : 0,
      );
    });
    return new Float32Array(m.bytes().buffer, this.address + length * SIZE.PoseRequest, this.#length);
  }

  /** Of the character at this place in the list, as of the last `update`. */
  getPlacement(index: number): Placement {
    if (!this.#characters[index]) {
      throw new RangeError(`There is no character ${index} among ${this.#characters.length}.`);
    }
    return readPlacement(this.address + index * SIZE.PoseRequest + field.placement);
  }
}
