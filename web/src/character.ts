import { CharacterMethods } from './generated/methods.js';
import * as s from './generated/structs.js';
import { MOST_CHARACTER_SNAPSHOT, MOST_RECORD, STATUSES } from './generated/types.js';
import type {
  Ends,
  PathPoint,
  Placement,
  PoseOptions,
  Prop,
  Segment,
  SegmentOptions,
  TuningInput,
} from './generated/types.js';
import * as m from './memory.js';
import { readSegments, Rig } from './rig.js';

/** Has `write` fill a buffer, and copies out as much as it says that it wrote. */
export function written(
  room: number,
  write: (at: number, size: number, count: number) => number,
): Uint8Array<ArrayBuffer> {
  return m.scoped(() => {
    const count = m.take(4);
    const at = m.take(room);
    m.check(write(at, room, count));
    return m.readFlat(Uint8Array, at, m.view().getUint32(count, true));
  });
}

/** From `World.spawn`. After `despawn`, each call throws with the status 'staleId'. */
export class Character extends CharacterMethods {
  #joints = new Float32Array(0);
  #matrices = new Float32Array(0);

  get jointCount(): number {
    const count = m.wasm.hostJointCount(this.owner.address, this.id);
    m.check(count ? 0 : STATUSES.indexOf('staleId'));
    return count;
  }

  /** A new reference to its rig. */
  getRig(): Rig {
    const rig = m.wasm.amble_get_rig(this.owner.address, this.id);
    m.check(rig ? 0 : STATUSES.indexOf('staleId'));
    m.wasm.amble_rig_retain(rig);
    return new Rig(rig);
  }

  despawn(): void {
    m.scoped(() => {
      m.check(m.wasm.amble_despawn(this.owner.address, this.id));
    });
  }

  /** Changes what is given, and keeps the rest. */
  tune(changes: TuningInput): void {
    m.scoped(() => {
      const at = m.take(s.SIZE.Tuning);
      m.check(m.wasm.amble_get_tuning(this.owner.address, this.id, at));
      s.writeTuning(at, changes);
      m.check(m.wasm.amble_tune(this.owner.address, this.id, at));
    });
  }

  /**
   * Each joint's transform relative to its parent, in the rig's own order, axes and units: ten numbers a joint,
   * a translation, a rotation (x, y, z, w) and a scale. The next call fills the same array again.
   */
  pose(options?: PoseOptions): Float32Array<ArrayBuffer> {
    return (this.#joints = this.#fill(this.#joints, 10, m.wasm.amble_pose, options));
  }

  /** The same pose as matrices in the rig's own space: sixteen numbers a joint, column by column. */
  poseMatrices(options?: PoseOptions): Float32Array<ArrayBuffer> {
    return (this.#matrices = this.#fill(this.#matrices, 16, m.wasm.amble_pose_matrices, options));
  }

  #fill(
    last: Float32Array<ArrayBuffer>,
    numbers: number,
    pose: typeof m.wasm.amble_pose,
    options?: PoseOptions,
  ): Float32Array<ArrayBuffer> {
    return m.scoped(() => {
      const count = this.jointCount;
      const result = last.length === count * numbers ? last : new Float32Array(count * numbers);
      const at = m.take(result.byteLength);
      m.check(pose(this.owner.address, this.id, options ? s.putPoseOptions(options) : 0, at, count));
      result.set(new Float32Array(m.bytes().buffer, at, result.length));
      return result;
    });
  }

  /** Where it is expected to be at each of these seconds from now, 0 to 10. */
  getPath(seconds: readonly number[]): PathPoint[] {
    return m.scoped(() => {
      const at = m.putList(s.SIZE.PathPoint, seconds, seconds.length, 'seconds', (place, each) => {
        s.writePathPoint(place, { seconds: each, facing: 0, position: { x: 0, y: 0, z: 0 } });
      });
      m.check(m.wasm.amble_get_path(this.owner.address, this.id, at, seconds.length));
      return m.readList(at, s.SIZE.PathPoint, seconds.length, s.readPathPoint);
    });
  }

  /** Where each prop is in the world. It poses the character once, so ask for all of them in one call. */
  getProps(props: readonly Prop[], options?: PoseOptions): Placement[] {
    return m.scoped(() => {
      const given = m.putList(s.SIZE.Prop, props, props.length, 'props', s.writeProp);
      const at = m.take(props.length * s.SIZE.Placement);
      m.check(
        m.wasm.amble_get_props(
          this.owner.address,
          this.id,
          s.putPoseOptions(options ?? {}),
          given,
          at,
          props.length,
        ),
      );
      return m.readList(at, s.SIZE.Placement, props.length, s.readPlacement);
    });
  }

  /** The ends of its segments, for hit boxes. */
  getSegments(options: SegmentOptions = {}): Record<Segment, Ends> {
    return readSegments((at, count) =>
      m.wasm.amble_get_segments(this.owner.address, this.id, s.putSegmentOptions(options), at, count),
    );
  }

  /** For `restoreCharacter`, on any character of any world that keeps its rig and its sets. */
  snapshotCharacter(): Uint8Array<ArrayBuffer> {
    return written(
      MOST_CHARACTER_SNAPSHOT,
      m.wasm.amble_snapshot_character.bind(null, this.owner.address, this.id),
    );
  }

  /** How it is drawn now, for a replica's `readRecord`. */
  writeRecord(): Uint8Array<ArrayBuffer> {
    return written(MOST_RECORD, m.wasm.amble_write_record.bind(null, this.owner.address, this.id));
  }
}
