// The course of `amble view`, as meshes and as a level.
import { Level, type Solid } from 'amble';
import { trianglesOf } from 'amble/three';
import * as THREE from 'three';
import course from '../../scenarios/course.json';
import { castShadows } from './stage.js';

const { lerp, smoothstep } = THREE.MathUtils;
const FLOOR_METRES = 4000;
const STONE = [0.5, 0.42, 0.32];
const LINES = new THREE.LineBasicMaterial({ color: 0x1d2530, transparent: true, opacity: 0.22 });

function meshOf(geometry: THREE.BufferGeometry, color: number[], outlined = true): THREE.Mesh {
  const material = new THREE.MeshLambertMaterial({
    color: new THREE.Color().fromArray(color),
    polygonOffset: true,
    polygonOffsetFactor: 1,
  });
  const mesh = new THREE.Mesh(geometry, material);
  castShadows(mesh);
  return outlined ? mesh.add(new THREE.LineSegments(new THREE.EdgesGeometry(geometry), LINES)) : mesh;
}

function spanOf({ min: [left = 0, near = 0], max: [right = 0, far = 0] }: { min: number[]; max: number[] }): {
  width: number;
  depth: number;
  middle: THREE.Vector3;
} {
  return {
    width: right - left,
    depth: far - near,
    middle: new THREE.Vector3((left + right) / 2, 0, (near + far) / 2),
  };
}

/** Its outline from the side, drawn out across its width. */
function blockOf(block: (typeof course.blocks)[number]): THREE.Mesh {
  const { width, depth, middle } = spanOf(block);
  const [first = 0, last = 0] = block.top;
  const steps = block.steps ?? 0;
  const side = new THREE.Shape().moveTo(depth, 0).lineTo(0, 0);
  for (let step = 0; step < steps; step++) {
    const tread = Math.max(lerp(first, last, step / steps), lerp(first, last, (step + 1) / steps));
    side.lineTo((depth * step) / steps, tread).lineTo((depth * (step + 1)) / steps, tread);
  }
  if (!steps) {
    side.lineTo(0, first).lineTo(depth, last);
  }
  const geometry = new THREE.ExtrudeGeometry(side, { depth: width, bevelEnabled: false });
  const mesh = meshOf(
    geometry.translate(-depth / 2, 0, -width / 2).rotateY(-Math.PI / 2),
    block.color ?? STONE,
  );
  mesh.position.copy(middle);
  mesh.rotation.y = block.yaw ?? 0;
  return mesh;
}

function roughOf(rough: (typeof course.rough)[number]): THREE.Mesh {
  const { width, depth, middle } = spanOf(rough);
  const geometry = new THREE.PlaneGeometry(width, depth, 40, 52).rotateX(-Math.PI / 2);
  const points = geometry.getAttribute('position');
  const wave = Math.PI / rough.spacing;
  for (let i = 0; i < points.count; i++) {
    const [x, z] = [points.getX(i), points.getZ(i)];
    const bump = 0.5 + 0.25 * (Math.sin(wave * x + Math.sin(z)) + Math.sin(0.8 * wave * z + 0.7 * x));
    const rim = Math.min(width / 2 - Math.abs(x), depth / 2 - Math.abs(z));
    points.setY(i, 0.002 + rough.height * bump * smoothstep(rim, 0, rough.spacing));
  }
  geometry.computeVertexNormals();
  const mesh = meshOf(geometry, [0.27, 0.36, 0.17], false);
  mesh.position.copy(middle);
  return mesh;
}

/** A line for each metre. It is only as wide as the fog lets one see, and goes with the camera. */
function floorOf(): THREE.Mesh {
  const size = 64;
  const pixels = new Uint8Array(4 * size * size).map((_, i) =>
    (i >> 2) % size === 0 || i >> 2 < size ? 205 : 255,
  );
  const map = new THREE.DataTexture(pixels, size, size);
  const settings = {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    anisotropy: 8,
    generateMipmaps: true,
  };
  Object.assign(map, settings, {
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    needsUpdate: true,
  });
  map.repeat.setScalar(240);
  const geometry = new THREE.PlaneGeometry(240, 240, 12, 12).rotateX(-Math.PI / 2);
  const floor = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color: 0xc4c9cf, map }));
  floor.receiveShadow = true;
  return floor;
}

interface Platform {
  plan: (typeof course.platforms)[number];
  mesh: THREE.Mesh;
  solid: Solid;
}

/** It goes along its path and back, and comes gently to rest at each point. */
function pose({ plan, mesh }: Platform, clock: number): void {
  const points = [{ seconds: 0, at: plan.at }, ...(plan.path ?? [])];
  const seconds = THREE.MathUtils.pingpong(clock, points.at(-1)?.seconds ?? 0);
  mesh.position.fromArray(plan.at);
  points.slice(1).forEach((point, i) => {
    const share = smoothstep(seconds, points[i]?.seconds ?? 0, point.seconds);
    mesh.position.lerp(new THREE.Vector3().fromArray(point.at), share);
  });
  mesh.rotation.y = (plan.spin ?? 0) * clock;
}

export class Course extends THREE.Group {
  readonly level = new Level();
  readonly #floor = floorOf();
  readonly #platforms: Platform[];

  constructor() {
    super();
    this.level.add(
      trianglesOf(
        new THREE.Mesh(new THREE.PlaneGeometry(FLOOR_METRES, FLOOR_METRES, 8, 8).rotateX(-Math.PI / 2)),
      ),
    );
    const still = new THREE.Group().add(...course.blocks.map(blockOf), ...course.rough.map(roughOf));
    this.level.add(trianglesOf(still));
    this.#platforms = course.platforms.map((plan) => {
      const [x, y = 0, z] = plan.size;
      const mesh = meshOf(
        new THREE.BoxGeometry(x, y, z).translate(0, -y / 2, 0),
        plan.color ?? [0.55, 0.25, 0.08],
      );
      mesh.position.fromArray(plan.at);
      return { plan, mesh, solid: this.level.add(trianglesOf(mesh)) };
    });
    this.add(this.#floor, still, ...this.#platforms.map(({ mesh }) => mesh));
  }

  /** The top of whatever is under a place, from `reach` above it. */
  groundAt({ x, y, z }: THREE.Vector3Like, reach: number): THREE.Vector3 {
    const share = this.level.castRay({ x, y: y + reach, z }, { x: 0, y: -20, z: 0 })?.share;
    return new THREE.Vector3(x, share === undefined ? y : y + reach - 20 * share, z);
  }

  /** Before a step of `seconds` that ends at `clock`. */
  step(clock: number, seconds: number): void {
    for (const platform of this.#platforms) {
      pose(platform, clock);
      platform.solid.move(platform.mesh.position, platform.mesh.quaternion, seconds);
    }
  }

  draw(clock: number, middle: THREE.Vector3Like): void {
    this.#floor.position.set(Math.round(middle.x), 0, Math.round(middle.z));
    for (const platform of this.#platforms) {
      pose(platform, clock);
    }
  }
}
