// Models as plain arrays: the generated ones, and what can be worked out from any.
import * as s from './generated/structs.js';
import { POSTURES } from './generated/types.js';
import type { ClipInput, MeshInput, Model, RidingDesc, SkeletonInput } from './generated/types.js';
import * as m from './memory.js';

function takeModel(address: number, destroy: (address: number) => void): Model {
  const model = s.readModel(m.made(address) >>> 0);
  destroy(address);
  return model;
}

/** A skinned figure about 1.75 m tall in a T-pose, with joints named for their roles. */
export function mannequinModel(): Model {
  return takeModel(m.wasm.amble_mannequin_create(0, m.error), m.wasm.amble_mannequin_destroy);
}

/** A sport bike 2 m long. Each of its three joints takes the shift of that index in a seat's `parts`. */
export function sportBikeModel(): Model {
  return takeModel(m.wasm.amble_sport_bike_create(0, m.error), m.wasm.amble_sport_bike_destroy);
}

/** Five poses for it, which were keyed by a model. Add `machine` yourself. */
export function sportBikeRiding(): RidingDesc {
  return m.scoped(() => {
    const at = m.take(s.SIZE.RidingDesc);
    m.wasm.amble_sport_bike_riding(at, s.SIZE.RidingDesc);
    const { poses, leanFull } = s.OFFSET.RidingDesc;
    return {
      poses: m.readKeyed(POSTURES, (i) => s.readSeatPose(m.view().getUint32(at + poses + 4 * i, true))),
      leanFull: m.view().getFloat32(at + leanFull, true),
    };
  });
}

/** The C calls below trust their arrays, so each is checked first. */
function putChecked(skeleton: SkeletonInput): number {
  const at = s.putSkeleton(skeleton);
  m.check(m.wasm.amble_skeleton_check(at, m.error), m.error);
  return at;
}

/** Each joint's local transform at a time in the clip, laid out as `Character.pose` is. */
export function clipSample(
  clip: ClipInput,
  skeleton: SkeletonInput,
  seconds: number,
): Float32Array<ArrayBuffer> {
  return m.scoped(() => {
    const [clipAt, skeletonAt] = [s.putClip(clip), putChecked(skeleton)];
    m.check(m.wasm.amble_clip_check(clipAt, skeletonAt, m.error), m.error);
    const at = m.take(skeleton.parents.length * s.SIZE.Transform);
    m.wasm.amble_clip_sample(clipAt, skeletonAt, m.real(seconds, 'seconds'), at);
    return m.readFlat(Float32Array, at, 10 * skeleton.parents.length);
  });
}

/** Local transforms as matrices in the skeleton's own space. */
export function skeletonMatrices(
  skeleton: SkeletonInput,
  joints: ArrayLike<number>,
): Float32Array<ArrayBuffer> {
  return m.scoped(() => {
    const count = skeleton.parents.length;
    const at = m.take(count * s.SIZE.Matrix);
    m.wasm.amble_skeleton_matrices(
      putChecked(skeleton),
      m.flat(Float32Array, joints, 10 * count, 'joints'),
      at,
    );
    return m.readFlat(Float32Array, at, 16 * count);
  });
}

/** The matrices that skin a mesh, one for each of its bones, from those of the skeleton's joints. */
export function skinningMatrices(
  mesh: Pick<MeshInput, 'boneJoints' | 'inverseBinds'>,
  jointMatrices: ArrayLike<number>,
): Float32Array<ArrayBuffer> {
  const { boneJoints, inverseBinds } = mesh;
  if (Array.from(boneJoints).some((joint) => joint < 0 || 16 * (joint + 1) > jointMatrices.length)) {
    throw new RangeError('The mesh has a bone whose joint has no matrix.');
  }
  return m.scoped(() => {
    const bones = s.putMesh({ boneJoints, inverseBinds, positions: [], indices: [], bones: [], weights: [] });
    const at = m.take(boneJoints.length * s.SIZE.Matrix);
    m.wasm.amble_skinning_matrices(
      bones,
      m.flat(Float32Array, jointMatrices, jointMatrices.length, 'jointMatrices'),
      at,
    );
    return m.readFlat(Float32Array, at, 16 * boneJoints.length);
  });
}
