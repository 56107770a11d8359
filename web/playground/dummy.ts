// A figure of a rig's eighteen parts, which is light enough for a crowd.
import { skeletonMatrices, type Part, type Rig } from 'amble';
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

function shapeOf({ shape, half, radius, turn, centre }: Part): THREE.BufferGeometry {
  const geometry =
    shape === 'capsule'
      ? new THREE.CapsuleGeometry(radius, 2 * half.y, 2, 7)
      : new RoundedBoxGeometry(2 * half.x, 2 * half.y, 2 * half.z, 1, Math.max(radius, 0.01));
  geometry.deleteAttribute('uv');
  return mergeVertices(geometry)
    .applyQuaternion(new THREE.Quaternion(turn.x, turn.y, turn.z, turn.w))
    .translate(centre.x, centre.y, centre.z);
}

/** For a rig that rests in a T-pose, in metres. Each vertex is in the axes of its `joint`. */
export function dummyOf(rig: Rig): THREE.BufferGeometry {
  const { skeleton } = rig.getInfo();
  const rest = skeletonMatrices(skeleton, skeleton.rest);
  const shapes = rig.getPlan().parts.map((part) => {
    const matrix = new THREE.Matrix4().fromArray(rest, 16 * part.rigJoint);
    const shape = shapeOf(part).applyMatrix4(new THREE.Matrix4().extractRotation(matrix).invert());
    return shape.setAttribute(
      'joint',
      new THREE.BufferAttribute(
        new Float32Array(shape.getAttribute('position').count).fill(part.rigJoint),
        1,
      ),
    );
  });
  return mergeGeometries(shapes);
}
