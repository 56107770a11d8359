import type { Object3D } from 'three';
import { JOINT_NONE, ROLES, type Role } from '../generated/types.js';

/** What is read of GLTFLoader's parser. */
export interface GltfParser {
  json: unknown;
  associations: ReadonlyMap<object, { nodes?: number }>;
}

type Bones = { bone?: string; node?: number }[] | Record<string, { node?: number } | undefined>;
interface Document {
  extensions?: Record<string, { humanoid?: { humanBones?: Bones } } | undefined>;
}

/** VRM 0 has a list, and names a thumb's bones as it does a finger's. */
function nodeOf(bones: Bones, role: Role): number | undefined {
  if (!Array.isArray(bones)) {
    return bones[role]?.node;
  }
  const name = role.replace('ThumbProximal', 'ThumbIntermediate').replace('Metacarpal', 'Proximal');
  return bones.find(({ bone }) => bone === name)?.node;
}

/** A humanoid map is the author's whole answer: a role that it leaves out has no joint. */
export function vrmRoles(
  { json, associations }: GltfParser,
  joints: Object3D[],
): Partial<Record<Role, number>> | undefined {
  const { extensions = {} } = json as Document;
  const bones = (extensions.VRMC_vrm ?? extensions.VRMC_vrm_animation ?? extensions.VRM)?.humanoid
    ?.humanBones;
  if (!bones) {
    return undefined;
  }
  const nodes = joints.map((joint) => associations.get(joint)?.nodes);
  const jointOf = (node: number | undefined): number =>
    node === undefined ? JOINT_NONE : nodes.indexOf(node);
  return Object.fromEntries(ROLES.map((role) => [role, jointOf(nodeOf(bones, role))]));
}
