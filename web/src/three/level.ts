import { Matrix4, Quaternion, Vector3, type InstancedMesh, type Mesh, type Object3D } from 'three';
import type { Triangles } from '../generated/types.js';
import { Level } from '../level.js';
import { indicesOf, isMesh } from './figure.js';

function copiesOf(mesh: Mesh): Matrix4[] {
  if (!('isInstancedMesh' in mesh)) {
    return [mesh.matrixWorld.clone()];
  }
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, i) =>
    new Matrix4().fromArray(instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld),
  );
}

/**
 * All the meshes of an object, where they are in the world. They are given about the object's own position and
 * rotation, so `Solid.move` takes those of a platform as it moves.
 */
export function trianglesOf(object: Object3D): Triangles {
  object.updateWorldMatrix(true, true);
  const position = object.getWorldPosition(new Vector3());
  const rotation = object.getWorldQuaternion(new Quaternion());
  const fromWorld = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)).invert();
  const vertices: number[] = [];
  const indices: number[] = [];
  const point = new Vector3();
  const meshes: Mesh[] = [];
  object.traverse((each) => isMesh(each) && meshes.push(each));
  for (const mesh of meshes) {
    for (const matrix of copiesOf(mesh)) {
      const first = vertices.length / 3;
      matrix.premultiply(fromWorld);
      for (let i = 0; i < (mesh.geometry.attributes.position?.count ?? 0); i++) {
        vertices.push(...mesh.getVertexPosition(i, point).applyMatrix4(matrix).toArray());
      }
      indicesOf(mesh.geometry).forEach((index) => indices.push(first + index));
    }
  }
  return { name: object.name, vertices, indices, position, rotation };
}

/** A level with a solid for each object. */
export function levelOf(...objects: Object3D[]): Level {
  const level = new Level();
  for (const object of objects) {
    level.add(trianglesOf(object));
  }
  return level;
}
