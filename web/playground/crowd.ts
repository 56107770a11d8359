// Many characters that wander, posed by one call and drawn by one.
import { Poses, Rig, World, type Character, type Detail, type MotionSet } from 'amble';
import { place } from 'amble/three';
import * as THREE from 'three';
import type { Course } from './course.js';
import { dummyOf } from './dummy.js';

export const MOST_CROWD = 2000;
const STYLES = ['neutral', 'neutral', 'neutral', 'cheerful', 'dejected', 'proud', 'heavy', 'elderly'];
/** The metres from the camera at which each begins. */
const DETAILS: [number, Detail][] = [
  [45, 'noFeet'],
  [14, 'fewerJoints'],
  [0, 'full'],
];
/** Steps between two thoughts of one walker. */
const THINKING_STEPS = 90;

const SKINNING = `
  ivec2 at = ivec2(4 * int(joint), gl_InstanceID);
  mat4 bone = mat4(texelFetch(poses, at, 0), texelFetch(poses, at + ivec2(1, 0), 0),
                   texelFetch(poses, at + ivec2(2, 0), 0), texelFetch(poses, at + ivec2(3, 0), 0));`;

/** Has a material carry each vertex by its joint's matrix, from a texture with a row for each instance. */
function skin<T extends THREE.Material>(material: T, poses: THREE.IUniform): T {
  material.onBeforeCompile = (shader): void => {
    shader.uniforms.poses = poses;
    shader.vertexShader = shader.vertexShader
      .replace(
        'void main() {',
        `uniform highp sampler2D poses; attribute float joint; void main() { ${SKINNING}`,
      )
      .replace('#include <beginnormal_vertex>', 'vec3 objectNormal = mat3(bone) * normal;')
      .replace('#include <begin_vertex>', 'vec3 transformed = (bone * vec4(position, 1.0)).xyz;');
  };
  return material;
}

export class Crowd {
  readonly mesh: THREE.InstancedMesh;
  /** Milliseconds that Amble takes for a step and for the poses, smoothed. */
  readonly cost = { step: 0, pose: 0 };
  readonly #world: World;
  readonly #rig = Rig.mannequin();
  readonly #walkers: { character: Character; heading: number }[] = [];
  readonly #texture = new THREE.Uniform(new THREE.DataTexture());
  #poses = new Poses([], 'matrices');
  #steps = 0;

  /** It has a world of its own, so that its cost can be told apart. */
  constructor(
    readonly course: Course,
    private set: MotionSet,
  ) {
    this.#world = new World({ capacity: MOST_CROWD, physics: course.level });
    this.mesh = new THREE.InstancedMesh(
      dummyOf(this.#rig),
      skin(new THREE.MeshLambertMaterial(), this.#texture),
      MOST_CROWD,
    );
    this.mesh.customDepthMaterial = skin(new THREE.MeshDepthMaterial(), this.#texture);
    Object.assign(this.mesh, { count: 0, frustumCulled: false, castShadow: true, receiveShadow: true });
    for (let i = 0; i < MOST_CROWD; i++) {
      this.mesh.setColorAt(i, new THREE.Color().setHSL((0.137 * i) % 1, 0.3, 0.36));
    }
  }

  get #radius(): number {
    return 9 + 1.3 * Math.sqrt(this.#walkers.length);
  }

  giveSet(set: MotionSet): void {
    this.set = set;
    for (const { character } of this.#walkers) {
      character.giveSets(set);
    }
  }

  resize(count: number): void {
    for (const { character } of this.#walkers.splice(count)) {
      character.despawn();
    }
    for (let i = this.#walkers.length; i < count; i++) {
      const spot = new THREE.Vector3().setFromCylindricalCoords(this.#radius - 4, 2.4 * i, 0);
      const heading = 2 * Math.PI * Math.random();
      const desc = {
        position: this.course.groundAt(spot, 5),
        facing: heading,
        tuning: { walker: { solid: true } },
      };
      const character = this.#world.spawn({ rig: this.#rig, set: this.set, ...desc });
      character.setStyle({ preset: STYLES[i % STYLES.length] });
      this.#walkers.push({ character, heading });
    }
    this.#poses.dispose();
    this.#poses = new Poses(
      this.#walkers.map(({ character }) => character),
      'matrices',
    );
    this.#texture.value.dispose();
    this.#texture.value = new THREE.DataTexture(
      null,
      4 * this.#rig.jointCount,
      count,
      THREE.RGBAFormat,
      THREE.FloatType,
    );
    this.mesh.count = count;
  }

  #time(kind: 'step' | 'pose', work: () => void): void {
    const start = performance.now();
    work();
    this.cost[kind] += 0.1 * (performance.now() - start - this.cost[kind]);
  }

  step(camera: THREE.Vector3, seconds: number): void {
    for (let i = this.#steps++ % THINKING_STEPS, walker; (walker = this.#walkers[i]); i += THINKING_STEPS) {
      const { position, speed } = walker.character.getMotion();
      const isOut = Math.hypot(position.x, position.z) > this.#radius;
      walker.heading =
        (isOut ? Math.atan2(-position.x, -position.z) : walker.heading) +
        (Math.random() - 0.5) * (speed < 0.3 ? 6 : 1.2);
      walker.character.moveStick(
        new THREE.Vector3().setFromCylindricalCoords(1, walker.heading, 0),
        i % 11 ? 'walk' : 'run',
      );
      walker.character.setDetail(
        DETAILS.find(([from]) => camera.distanceTo(position) >= from)?.[1] ?? 'full',
      );
    }
    this.#time('step', () => {
      this.#world.step(seconds);
    });
  }

  /** Call it last before a render: the texture's data is a view of Amble's own memory. */
  draw(between: number): void {
    this.mesh.visible = this.mesh.count > 0;
    this.#time('pose', () => (this.#texture.value.image.data = this.#poses.update({ between })));
    this.#texture.value.needsUpdate = true;
    const holder = new THREE.Object3D();
    for (let i = 0; i < this.mesh.count; i++) {
      place(holder, this.#poses.getPlacement(i));
      holder.updateMatrix();
      this.mesh.setMatrixAt(i, holder.matrix);
    }
    this.mesh.instanceMatrix.needsUpdate = true;
  }
}
