// Amble's arrays as three.js's objects.
import {
  Bone,
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  Matrix4,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
} from 'three';
import type { Mesh, Model } from '../generated/types.js';

function skinnedMeshOf(mesh: Mesh, joints: Bone[]): SkinnedMesh {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(mesh.indices, 1));
  const attributes = {
    position: mesh.positions,
    normal: mesh.normals,
    color: mesh.colors,
    skinIndex: mesh.bones,
    skinWeight: mesh.weights,
  };
  for (const [name, values] of Object.entries(attributes).filter(([, each]) => each.length)) {
    geometry.setAttribute(name, new BufferAttribute(values, (3 * values.length) / mesh.positions.length));
  }
  const color = new Color().fromArray(mesh.color);
  const made = new SkinnedMesh(
    geometry,
    new MeshStandardMaterial({ color, vertexColors: mesh.colors.length > 0, roughness: 0.55 }),
  );
  const bones = [...mesh.boneJoints].flatMap((joint) => joints[joint] ?? []);
  made.bind(
    new Skeleton(
      bones,
      bones.map((_, i) => new Matrix4().fromArray(mesh.inverseBinds, 16 * i)),
    ),
    new Matrix4(),
  );
  made.name = mesh.name;
  return made;
}

/** Something to draw, from `mannequinModel` or `sportBikeModel`. Each joint is a bone of its name. */
export function objectOf({ skeleton, meshes }: Model): Group {
  const group = new Group();
  const joints = [...skeleton.parents].map(() => new Bone());
  joints.forEach((joint, i) => {
    joint.name = skeleton.names[i] ?? '';
    joint.position.fromArray(skeleton.rest, 10 * i);
    joint.quaternion.fromArray(skeleton.rest, 10 * i + 3);
    joint.scale.fromArray(skeleton.rest, 10 * i + 7);
    (joints[skeleton.parents[i] ?? -1] ?? group).add(joint);
  });
  return group.add(...meshes.map((mesh) => skinnedMeshOf(mesh, joints)));
}
