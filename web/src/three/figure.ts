// three.js's objects as Amble's arrays.
import {
  Matrix4,
  type AnimationClip,
  type BufferGeometry,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import type { PlainSource } from '../bake.js';
import type { MeshInput, ModelInput, RigDesc } from '../generated/types.js';
import { clipOf } from './clips.js';
import { vrmRoles, type GltfParser } from './vrm.js';

/** A loaded object, or one of its skinned meshes; or what GLTFLoader or BVHLoader gives. */
export type Figure =
  | Object3D
  | { scene: Object3D; animations?: AnimationClip[]; parser?: GltfParser }
  | { skeleton: { bones: Object3D[] }; clip: AnimationClip };

const isObject = (figure: Figure): figure is Object3D => 'isObject3D' in figure;
export const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;
export const isSkinned = (object: Object3D): object is SkinnedMesh => 'isSkinnedMesh' in object;

function isWithin(object: Object3D | null, root: Object3D): boolean {
  return object !== null && (object === root || isWithin(object.parent, root));
}

/** For a skinned mesh, the nearest object that holds its bones too. */
export function rootOf(figure: Figure): Object3D {
  let root = isObject(figure) ? figure : 'scene' in figure ? figure.scene : figure.skeleton.bones[0];
  const bones = root && isSkinned(root) ? root.skeleton.bones : [];
  while (root && !bones.every((bone) => isWithin(bone, root as Object3D))) {
    root = root.parent ?? undefined;
  }
  if (!root) {
    throw new TypeError('The figure has no object that holds all of its bones.');
  }
  return root;
}

/** The objects that are its joints, in Amble's order: the root, and all that is under it. */
export function jointsOf(figure: Figure): Object3D[] {
  const joints: Object3D[] = [];
  rootOf(figure).traverse((object) => joints.push(object));
  return joints;
}

export function numbersOf(geometry: BufferGeometry, name: string, each: number): Float32Array {
  const attribute = geometry.attributes[name];
  const numbers = new Float32Array((attribute?.count ?? 0) * each);
  return numbers.map((_, i) => attribute?.getComponent(Math.floor(i / each), i % each) ?? 0);
}

export function indicesOf({ index, attributes }: BufferGeometry): Uint32Array {
  const count = index?.count ?? attributes.position?.count ?? 0;
  return new Uint32Array(count - (count % 3)).map((_, i) => index?.getX(i) ?? i);
}

function meshOf(mesh: Mesh, joints: Object3D[]): MeshInput {
  const positions = numbersOf(mesh.geometry, 'position', 3);
  const shape = { name: mesh.name, positions, indices: indicesOf(mesh.geometry) };
  if (!isSkinned(mesh) || !mesh.geometry.hasAttribute('skinWeight')) {
    const weights = new Float32Array((positions.length / 3) * 4).map((_, i) => Number(i % 4 === 0));
    const bones = new Uint16Array(weights.length);
    return {
      ...shape,
      weights,
      bones,
      boneJoints: [joints.indexOf(mesh)],
      inverseBinds: new Matrix4().elements,
    };
  }
  const boneJoints = mesh.skeleton.bones.map((bone) => joints.indexOf(bone));
  if (boneJoints.includes(-1)) {
    throw new TypeError(
      `The mesh "${mesh.name}" has bones outside the figure. Copy one with SkeletonUtils.clone.`,
    );
  }
  return {
    ...shape,
    boneJoints,
    bones: numbersOf(mesh.geometry, 'skinIndex', 4),
    weights: numbersOf(mesh.geometry, 'skinWeight', 4),
    inverseBinds: mesh.skeleton.boneInverses.flatMap(
      (inverse) => inverse.clone().multiply(mesh.bindMatrix).elements,
    ),
  };
}

/** Loaders take dots, colons and spaces out of names, and those tell a left from a right. */
function nameOf({ name, userData }: Object3D): string {
  const original: unknown = userData.originalName ?? userData.name;
  return typeof original === 'string' ? original : name;
}

const rests = new WeakMap<Object3D, number[]>();

/** It is as the joint was when first seen. Where a group was put in the scene is no part of it. */
function restOf(joint: Object3D, index: number): number[] {
  const isPlaced = index === 0 && !('isBone' in joint);
  const pose = isPlaced
    ? [0, 0, 0, 0, 0, 0, 1]
    : [...joint.position.toArray(), ...joint.quaternion.toArray()];
  const rest = rests.get(joint) ?? [...pose, ...joint.scale.toArray()];
  rests.set(joint, rest);
  return rest;
}

function clipsOf(figure: Figure): AnimationClip[] {
  return isObject(figure)
    ? rootOf(figure).animations
    : 'clip' in figure
      ? [figure.clip]
      : (figure.animations ?? []);
}

/** Its skeleton, its meshes' shapes and its clips. The first call takes its pose as the rest pose. */
export function modelOf(figure: Figure, clips: readonly AnimationClip[] = clipsOf(figure)): ModelInput {
  const joints = jointsOf(figure);
  const indices = new Map<Object3D | null, number>(joints.map((joint, i) => [joint, i]));
  const parents = joints.map((joint) => indices.get(joint.parent) ?? -1);
  return {
    skeleton: { names: joints.map(nameOf), parents, rest: joints.flatMap(restOf) },
    meshes: joints.filter(isMesh).map((mesh) => meshOf(mesh, joints)),
    clips: clips.map((clip) => clipOf(clip, joints)),
  };
}

/** For `Rig.create`: its model, and a VRM's roles. */
export function rigOf(figure: Figure, clips?: readonly AnimationClip[]): RigDesc {
  const parser = 'parser' in figure ? figure.parser : undefined;
  return { model: modelOf(figure, clips), roles: parser && vrmRoles(parser, jointsOf(figure)) };
}

/** For `bakeSet`: a source for each of its clips, or of other clips that move it. */
export function sourcesOf(figure: Figure, clips?: readonly AnimationClip[]): PlainSource[] {
  const rig = rigOf(figure, clips);
  return (rig.model.clips ?? []).map((clip) => ({ rig, clip }));
}
