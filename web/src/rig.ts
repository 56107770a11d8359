import { RigMethods } from './generated/methods.js';
import * as s from './generated/structs.js';
import type { ClipMoment, Ends, RigDesc, Segment, WarpDesc } from './generated/types.js';
import { SEGMENTS } from './generated/types.js';
import * as m from './memory.js';

/** Has `write` fill an amble_ends for each segment. */
export function readSegments(write: (at: number, count: number) => number): Record<Segment, Ends> {
  return m.scoped(() => {
    const at = m.take(SEGMENTS.length * s.SIZE.Ends);
    m.check(write(at, SEGMENTS.length));
    return m.readKeyed(SEGMENTS, (i) => s.readEnds(at + i * s.SIZE.Ends));
  });
}

/** The game's own skeleton, and which of its joints are which bones of a person. */
export class Rig extends RigMethods {
  readonly jointCount: number;

  /** @internal */
  constructor(address: number) {
    super('Rig', address, m.wasm.amble_rig_release);
    this.jointCount = this.getInfo().skeleton.parents.length;
  }

  /** Only `model.skeleton` is needed. */
  static create(desc: RigDesc): Rig {
    return m.scoped(() => new Rig(m.made(m.wasm.amble_rig_create(s.putRigDesc(desc), m.error))));
  }

  /** The rig of `mannequinModel`. */
  static mannequin(): Rig {
    return new Rig(m.made(m.wasm.amble_mannequin_rig_create(0, m.error)));
  }

  /** A clip alone on this rig, laid out as `Character.pose` is. */
  poseClip(moment: ClipMoment): Float32Array<ArrayBuffer> {
    return m.scoped(() => {
      const at = m.take(this.jointCount * s.SIZE.Transform);
      m.check(m.wasm.amble_pose_clip(this.address, s.putClipMoment(moment), at, this.jointCount));
      return m.readFlat(Float32Array, at, 10 * this.jointCount);
    });
  }

  /** The segments of that same pose, in the body's frame. */
  getClipSegments(moment: ClipMoment): Record<Segment, Ends> {
    return readSegments((at, count) =>
      m.wasm.amble_get_clip_segments(this.address, s.putClipMoment(moment), at, count),
    );
  }

  /** Warps a pose of the game's own, in place: the stride to the speed, and the legs to the direction. */
  warp(desc: WarpDesc, joints: Float32Array): void {
    m.scoped(() => {
      const at = m.flat(Float32Array, joints, 10 * this.jointCount, 'joints');
      m.check(m.wasm.amble_warp(this.address, s.putWarpDesc(desc), at, this.jointCount));
      joints.set(new Float32Array(m.bytes().buffer, at, joints.length));
    });
  }
}
