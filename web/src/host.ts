// The caller's own functions, as the module calls them. Each `user` is a key of `users`.
import * as s from './generated/structs.js';
import { RAGDOLL_MODES } from './generated/types.js';
import type { BodyPlan, HitInput, Muscle, PartState, Point, RagdollMode, Vec3 } from './generated/types.js';
import * as m from './memory.js';

/** A ragdoll in the game's own physics. */
export interface PhysicsRagdoll {
  put(origin: Point, parts: PartState[], mode: RagdollMode): void;
  /** Before each step of a loose one; the last was `seconds` long. */
  drive(muscles: Muscle[], seconds: number): void;
  /** Its parts about `origin`, or null while it sleeps. */
  read(origin: Point): readonly PartState[] | null;
  remove(): void;
}

/** The game's own physics, under the rules of `amble/physics.h`. Each query gives null for a miss. */
export interface Physics {
  castRay(from: Point, travel: Vec3): HitInput | null;
  sweepSphere?(centre: Point, radius: number, travel: Vec3): HitInput | null;
  sweepCapsule?(centre: Point, length: number, radius: number, travel: Vec3): HitInput | null;
  /** Null if there is no room. Leave it out to have Amble's own ragdolls. */
  addRagdoll?(plan: BodyPlan, owner: bigint, layer: number): PhysicsRagdoll | null;
}

export interface BakeCallbacks {
  /** With the stage's name and the share of all work done. */
  onProgress?: (stage: string, done: number) => void;
  /** With a sentence for each thing that the bake trimmed, mended or doubts. */
  onNote?: (sentence: string) => void;
}

const users = new Map<number, Partial<Physics> & BakeCallbacks>();
const ragdolls = new Map<number, { ragdoll: PhysicsRagdoll; count: number }>();
let lastKey = 0;

export function addUser(user: Physics | BakeCallbacks): number {
  users.set(++lastKey, user);
  return lastKey;
}

export function removeUser(key: number): void {
  users.delete(key);
}

function answer(at: number, ask: () => HitInput | null | undefined): boolean {
  return m.callBack(() => {
    const hit = ask();
    if (hit) {
      s.writeHit(at, hit);
    }
    return Boolean(hit);
  }, false);
}

function withRagdoll(key: number, work: (ragdoll: PhysicsRagdoll, count: number) => unknown): boolean {
  const entry = ragdolls.get(key);
  return entry !== undefined && m.callBack(() => Boolean(work(entry.ragdoll, entry.count)), false);
}

export const host = {
  castRay: (user: number, from: number, travel: number, hit: number): boolean =>
    answer(hit, () => users.get(user)?.castRay?.(s.readPoint(from), s.readVec3(travel))),
  sweepSphere: (user: number, centre: number, radius: number, travel: number, hit: number): boolean =>
    answer(hit, () => users.get(user)?.sweepSphere?.(s.readPoint(centre), radius, s.readVec3(travel))),
  sweepCapsule: (
    user: number,
    at: number,
    length: number,
    radius: number,
    travel: number,
    hit: number,
  ): boolean =>
    answer(hit, () => users.get(user)?.sweepCapsule?.(s.readPoint(at), length, radius, s.readVec3(travel))),
  addRagdoll: (user: number, planAt: number, owner: bigint, layer: number): number =>
    m.callBack(() => {
      const plan = s.readBodyPlan(planAt >>> 0);
      const ragdoll = users.get(user)?.addRagdoll?.(plan, BigInt.asUintN(64, owner), layer >>> 0);
      if (!ragdoll) {
        return 0;
      }
      ragdolls.set(++lastKey, { ragdoll, count: plan.parts.length });
      return lastKey;
    }, 0),
  removeRagdoll: (_: number, key: number): boolean =>
    withRagdoll(key, (ragdoll) => {
      ragdolls.delete(key);
      ragdoll.remove();
    }),
  putRagdoll: (_: number, key: number, origin: number, parts: number, mode: number): boolean =>
    withRagdoll(key, (ragdoll, count) => {
      const states = m.readList(parts >>> 0, s.SIZE.PartState, count, s.readPartState);
      ragdoll.put(s.readPoint(origin), states, m.item(RAGDOLL_MODES, mode));
    }),
  driveRagdoll: (_: number, key: number, muscles: number, seconds: number): boolean =>
    withRagdoll(key, (ragdoll, count) => {
      ragdoll.drive(m.readList(muscles >>> 0, s.SIZE.Muscle, count, s.readMuscle), seconds);
    }),
  readRagdoll: (_: number, key: number, origin: number, parts: number): boolean =>
    withRagdoll(key, (ragdoll, count) => {
      const states = ragdoll.read(s.readPoint(origin));
      m.writeList(parts >>> 0, s.SIZE.PartState, states ?? [], count, 'parts', s.writePartState);
      return states;
    }),
  progress: (user: number, stage: number, done: number): boolean =>
    m.callBack(() => {
      users.get(user)?.onProgress?.(m.readText(stage), done);
      return true;
    }, false),
  note: (user: number, sentence: number): void => {
    m.callBack(() => users.get(user)?.onNote?.(m.readText(sentence)), undefined);
  },
};
