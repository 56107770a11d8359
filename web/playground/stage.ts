// The renderer, the light, and a camera that follows.
import type { Level } from 'amble';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const SKY = 0xdfe6ee;
const TO_SUN = new THREE.Vector3(11, 15, -6);
const SHADOW_METRES = 13;

export function castShadows(object: THREE.Object3D): void {
  object.traverse((each) => (each.castShadow = each.receiveShadow = true));
}

export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(42, 1, 0.1, 400);
  readonly #renderer: THREE.WebGLRenderer;
  readonly #orbit: OrbitControls;
  readonly #sun = new THREE.DirectionalLight(0xfff4e4, 2.3);

  constructor(
    canvas: HTMLCanvasElement,
    readonly level: Level,
  ) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    this.scene.background = new THREE.Color(SKY);
    this.scene.fog = new THREE.Fog(SKY, 25, 110);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.normalBias = 0.03;
    this.#sun.shadow.radius = 2;
    const half = SHADOW_METRES;
    Object.assign(this.#sun.shadow.camera, { left: -half, right: half, top: half, bottom: -half, far: 50 });
    this.scene.add(this.#sun, this.#sun.target, new THREE.HemisphereLight(0xe8f0ff, 0xa39c92, 1.5));
    this.#orbit = new OrbitControls(this.camera, canvas);
    Object.assign(this.#orbit, { enablePan: false, minDistance: 1.5, maxDistance: 45, maxPolarAngle: 1.65 });
    this.reset();
  }

  reset(): void {
    this.#orbit.target.set(0, 1, 0);
    this.camera.position.set(-0.9, 2.3, -5.4);
    this.#orbit.update();
  }

  /** The facing that it looks along. */
  get heading(): number {
    return this.#orbit.getAzimuthalAngle() + Math.PI;
  }

  turn(left: number, up = 0): void {
    this.#orbit.rotateLeft(-left);
    this.#orbit.rotateUp(-up);
  }

  follow(point: THREE.Vector3Like, seconds: number): void {
    const way = new THREE.Vector3().subVectors(point, this.#orbit.target);
    const share = (lag: number): number => 1 - Math.exp(-seconds / lag);
    way.multiply({ x: share(0.06), y: share(0.25), z: share(0.06) });
    this.#orbit.target.add(way);
    this.camera.position.add(way);
    this.#orbit.update();
  }

  /** The ray under a point of the screen. */
  rayAt({ clientX, clientY }: MouseEvent): THREE.Ray {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(
      new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight),
      this.camera,
    );
    return caster.ray;
  }

  #fit(covered: number): void {
    const ratio = Math.min(devicePixelRatio, 2);
    const { width, height } = this.#renderer.domElement;
    if (width !== Math.floor(innerWidth * ratio) || height !== Math.floor(innerHeight * ratio)) {
      this.#renderer.setDrawingBufferSize(innerWidth, innerHeight, ratio);
      this.camera.fov = innerWidth < innerHeight ? 58 : 42;
    }
    // The middle of the view is the middle of what the panel leaves.
    this.camera.setViewOffset(innerWidth, innerHeight, covered / 2, 0, innerWidth, innerHeight);
  }

  /** `covered` is the pixels at the right that are hidden. */
  render(covered: number): void {
    this.#fit(covered);
    const { target } = this.#orbit;
    this.#sun.target.position.copy(target).round();
    this.#sun.position.addVectors(this.#sun.target.position, TO_SUN);
    // For this frame alone, the camera comes in before whatever would hide its target.
    const way = this.camera.position.clone().sub(target);
    const hit = this.level.sweepSphere(target, 0.15, way);
    this.camera.position.copy(target).addScaledVector(way, hit && !hit.depth ? Math.max(hit.share, 0.2) : 1);
    this.#renderer.render(this.scene, this.camera);
    this.camera.position.addVectors(target, way);
  }
}
