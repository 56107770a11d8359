import { SolidMethods } from './generated/methods.js';
import * as s from './generated/structs.js';
import { STATUSES, type Hit, type Point, type Triangles, type Vec3 } from './generated/types.js';
import { Handle } from './handle.js';
import * as m from './memory.js';

/** One mesh of a level. */
export class Solid extends SolidMethods {
  remove(): void {
    m.check(m.wasm.amble_level_remove(this.owner.address, this.id));
  }
}

/** The built-in physics: triangle meshes, still or moving. Give it to a world as its `physics`. */
export class Level extends Handle {
  readonly #share: { users: number; release: () => void };

  constructor() {
    const address = m.made(m.wasm.amble_level_create(0, m.error));
    const share = {
      users: 1,
      release: (): void => {
        m.wasm.amble_level_destroy(--share.users ? 0 : address);
      },
    };
    super('Level', address, share.release);
    this.#share = share;
  }

  /** Copies the triangles, which are in metres. */
  add(triangles: Triangles): Solid {
    return m.scoped(
      () => new Solid(this, m.made(m.wasm.amble_level_add(this.address, s.putTriangles(triangles), m.error))),
    );
  }

  /** The first thing met, or null. */
  castRay(from: Point, travel: Vec3): Hit | null {
    return this.#query(from, -1, -1, travel);
  }

  sweepSphere(centre: Point, radius: number, travel: Vec3): Hit | null {
    return this.#query(centre, -1, Math.max(radius, 0), travel);
  }

  /** An upright capsule: a sphere at `centre`, drawn out to another one `length` above it. */
  sweepCapsule(centre: Point, length: number, radius: number, travel: Vec3): Hit | null {
    return this.#query(centre, Math.max(length, 0), Math.max(radius, 0), travel);
  }

  #query(from: Point, length: number, radius: number, travel: Vec3): Hit | null {
    return m.scoped(() => {
      const [start, way, hit] = [s.putPoint(from), s.putVec3(travel), m.take(s.SIZE.Hit)];
      const sum = from.x + from.y + from.z + length + radius + travel.x + travel.y + travel.z;
      m.check(Number.isFinite(sum) ? 0 : STATUSES.indexOf('notFinite'));
      return m.wasm.hostQuery(this.address, start, length, radius, way, hit) ? s.readHit(hit) : null;
    });
  }

  /** Fills an amble_physics, and keeps the level until the function returned is called. @internal */
  lend(physics: number): () => void {
    m.wasm.amble_level_get_physics(this.address, physics, s.SIZE.Physics);
    this.#share.users++;
    return this.#share.release;
  }
}
