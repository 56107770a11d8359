import { Character, written } from './character.js';
import { WorldMethods } from './generated/methods.js';
import * as s from './generated/structs.js';
import type { CharacterDesc, RagdollDesc, WorldDesc } from './generated/types.js';
import { addUser, removeUser, type Physics } from './host.js';
import { Level } from './level.js';
import * as m from './memory.js';
import { Ragdoll } from './ragdoll.js';

export interface WorldOptions extends WorldDesc {
  /** Left out, the ground is open and level, at the height of each character's place. */
  physics?: Level | Physics;
}

/** Fills an amble_physics, and gives what is to be called when the world is gone. */
function connect(physics: Level | Physics, at: number): () => void {
  if (physics instanceof Level) {
    return physics.lend(at);
  }
  m.checkKeys(physics, 'Physics', null, ['castRay']);
  const user = addUser(physics);
  const has = (call: keyof Physics): number => Number(physics[call] !== undefined);
  m.wasm.hostPhysics(at, user, has('sweepSphere'), has('sweepCapsule'), has('addRagdoll'));
  return removeUser.bind(null, user);
}

/** Characters that step together, and what happened to them. */
export class World extends WorldMethods {
  readonly #characters = new Map<bigint, Character>();

  constructor({ physics, ...desc }: WorldOptions = {}) {
    const [address, disconnect] = m.scoped(() => {
      const at = s.putWorldDesc(desc);
      const calls = physics ? m.take(s.SIZE.Physics) : 0;
      const end = physics && connect(physics, calls);
      m.setPointer(at + s.OFFSET.WorldDesc.physics, calls);
      const world = m.wasm.amble_world_create(at, m.error);
      if (!world) {
        end?.();
      }
      return [m.made(world), end];
    });
    super('World', address, () => {
      m.scoped(m.wasm.amble_world_destroy.bind(null, address));
      disconnect?.();
    });
  }

  /** Only `rig` is needed. */
  spawn(desc: CharacterDesc): Character {
    return m.scoped(() =>
      this.#adopt(m.made(m.wasm.amble_spawn(this.address, s.putCharacterDesc(desc), m.error))),
    );
  }

  /** A character that is simulated elsewhere, and is drawn `delay` seconds (0 to 1) behind its newest record. */
  spawnReplica(desc: CharacterDesc, delay: number): Character {
    return m.scoped(() =>
      this.#adopt(
        m.made(
          m.wasm.amble_spawn_replica(this.address, s.putCharacterDesc(desc), m.real(delay, 'delay'), m.error),
        ),
      ),
    );
  }

  /** The character of an event's or a ray's id, or null if there is none now. */
  character(id: bigint): Character | null {
    const lives = m.wasm.amble_get_rig(this.address, m.id(id, 'id')) !== 0;
    return lives ? (this.#characters.get(id) ?? this.#adopt(id)) : null;
  }

  #sweepAt = 64;

  #adopt(id: bigint): Character {
    if (this.#characters.size >= this.#sweepAt) {
      for (const known of this.#characters.keys()) {
        if (!this.character(known)) {
          this.#characters.delete(known);
        }
      }
      this.#sweepAt = 2 * this.#characters.size + 64;
    }
    const character = new Character(this, id);
    this.#characters.set(character.id, character);
    return character;
  }

  /** The world must have physics. */
  addRagdoll(desc: RagdollDesc): Ragdoll {
    return m.scoped(
      () =>
        new Ragdoll(this, m.made(m.wasm.amble_add_ragdoll(this.address, s.putRagdollDesc(desc), m.error))),
    );
  }

  /** For `restore`, in this or any other build. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return written(m.wasm.amble_snapshot_size(this.address), m.wasm.amble_snapshot.bind(null, this.address));
  }

  /** The ten that are built in, and then those that were added. */
  getStylePresets(): string[] {
    const names: string[] = [];
    for (let name; (name = m.wasm.amble_style_preset_name(this.address, names.length));) {
      names.push(m.readText(name));
    }
    return names;
  }
}

/** Throws unless this engine gives the same bits as every other build of this version. It gives their hash. */
export function selfCheck(): bigint {
  return m.scoped(() => {
    const hash = m.take(8);
    m.check(m.wasm.amble_self_check(0, hash, m.error), m.error);
    return m.view().getBigUint64(hash, true);
  });
}
