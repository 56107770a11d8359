// A machine is the game's to move. This one rolls, leans, and stops at a wall.
import {
  Machine,
  sportBikeModel,
  sportBikeRiding,
  sportBikeSeat,
  type RidingDesc,
  type Seat,
  type Solid,
} from 'amble';
import { objectOf, place, trianglesOf } from 'amble/three';
import * as THREE from 'three';
import type { Course } from './course.js';
import { castShadows } from './stage.js';

const { clamp, damp, lerp } = THREE.MathUtils;
const GRAVITY = 9.81;
const WHEELBASE = 1.38;
const FURTHEST_LEAN = 0.73;
/** Metres a second. Below the second it steers by its bars, and leans less. */
const [TOP_SPEED, STEERING_SPEED, THROWING_SPEED] = [40, 5, 3];
const [PULLING, BRAKING, COASTING] = [6, 10, 0.6];

const parked = { x: -2.2, y: 0, z: 1.2, facing: -1.9, pitch: 0, lean: 0, bars: 0, dive: 0 };

export class Bike extends THREE.Group {
  readonly riding: RidingDesc = { ...sportBikeRiding(), machine: Machine.sportBike() };
  speed = 0;
  #now = { ...parked };
  #before = { ...parked };
  #steering = 0;
  #turning = 0;
  readonly #parts: THREE.Object3D[];
  readonly #solid: Solid;

  constructor(readonly course: Course) {
    super();
    const model = sportBikeModel();
    this.add(objectOf(model));
    this.#parts = model.skeleton.names.flatMap((name) => this.getObjectByName(name) ?? []);
    castShadows(this);
    this.#solid = course.level.add(
      trianglesOf(new THREE.Mesh(new THREE.BoxGeometry(0.3, 0.9, 1.8).translate(0, 0.45, 0))),
    );
  }

  get facing(): number {
    return this.#now.facing;
  }

  /** Whether walkers meet it. To one that does not, it is far under the floor. */
  block(blocks: boolean): void {
    const { x, y, z, facing } = this.#now;
    const rotation = new THREE.Quaternion().setFromAxisAngle({ x: 0, y: 1, z: 0 }, facing);
    this.#solid.move({ x, y: blocks ? y : -100, z }, rotation, 0);
  }

  reset(): void {
    this.#before = this.#now = { ...parked };
    this.speed = this.#steering = this.#turning = 0;
  }

  /** `stick` is the throttle and the lean, or null with no rider. True if it ran into something at speed. */
  step(stick: THREE.Vector2Like | null, seconds: number): boolean {
    const now = (this.#now = { ...(this.#before = this.#now) });
    const throttle = stick?.y ?? -0.7;
    const speed = clamp(
      this.speed + (throttle > 0 ? PULLING * throttle : BRAKING * throttle - COASTING) * seconds,
      0,
      TOP_SPEED,
    );
    now.dive = damp(now.dive, clamp((0.008 * (this.speed - speed)) / seconds, 0, 0.09), 9, seconds);
    this.speed = speed;
    this.#steering = damp(this.#steering, -FURTHEST_LEAN * (stick?.x ?? 0), 7, seconds);
    this.#turning = damp(this.#turning, this.#steering, 7, seconds);
    const curve = (GRAVITY * Math.tan(this.#turning)) / Math.max(speed, STEERING_SPEED) ** 2;
    now.lean = Math.atan((curve * speed ** 2) / GRAVITY);
    now.bars = clamp(Math.atan(WHEELBASE * curve), -0.4, 0.4);
    now.facing += curve * speed * seconds;
    const ahead = new THREE.Vector3(Math.sin(now.facing), 0, Math.cos(now.facing));
    const hit = this.course.level.castRay(
      { ...now, y: now.y + 0.5 },
      ahead.clone().multiplyScalar(1 + speed * seconds),
    );
    if (hit && hit.normal.y < 0.7) {
      this.speed = 0;
      now.facing += speed > THROWING_SPEED ? 0 : 2 * this.#turning * seconds;
      return speed > THROWING_SPEED;
    }
    now.x += ahead.x * speed * seconds;
    now.z += ahead.z * speed * seconds;
    const [front = 0, rear = 0] = [WHEELBASE / 2, -WHEELBASE / 2].map((way) => {
      const wheel = ahead.clone().setY(-now.pitch).multiplyScalar(way).add(now);
      return this.course.groundAt(wheel, 0.4).y;
    });
    now.y = damp(now.y, (front + rear) / 2, 30, seconds);
    now.pitch = damp(now.pitch, Math.atan2(rear - front, WHEELBASE), 20, seconds);
    return false;
  }

  seat(between = 1): Seat {
    const at = (key: keyof typeof parked): number => lerp(this.#before[key], this.#now[key], between);
    // It dives about its rear wheel.
    const angles = new THREE.Euler(
      at('pitch') + (0.9 * at('dive')) / WHEELBASE,
      at('facing'),
      -at('lean'),
      'YZX',
    );
    const rotation = new THREE.Quaternion().setFromEuler(angles);
    const position = new THREE.Vector3(0, -0.45 * at('dive'), 0)
      .applyQuaternion(rotation)
      .add({ x: at('x'), y: at('y'), z: at('z') });
    return { ...sportBikeSeat(at('bars'), at('dive')), position, rotation };
  }

  draw(between: number): void {
    const seat = this.seat(between);
    place(this, { ...seat, scale: 1 });
    this.#parts.forEach((part, i) => {
      const shift = seat.parts[i];
      if (shift) {
        place(part, { position: shift.translation, rotation: shift.rotation, scale: 1 });
      }
    });
  }
}
