// The world and all that is in it.
import {
  AmbleError,
  mannequinModel,
  World,
  type Blow,
  type MotionSet,
  type Rig,
  type RigInfo,
  type StyleDesc,
} from 'amble';
import { objectOf, SkinnedCharacter, type Figure } from 'amble/three';
import * as THREE from 'three';
import { Bike } from './bike.js';
import { Course } from './course.js';
import { Crowd } from './crowd.js';
import type { Intent } from './input.js';
import { Overlays } from './overlays.js';
import { element, say } from './page.js';
import { Player } from './player.js';
import { castShadows, Stage } from './stage.js';

export const TICK = 1 / 60;
const LYING_SECONDS = 0.6;
const BYSTANDERS = [
  { position: { x: 2.5, y: 0, z: 1.2 }, facing: -2.4, color: 0x7ea3d6 },
  { position: { x: -7, y: 0, z: 0.6 }, facing: 2.1, color: 0x8fc29a },
];

/** Does what the user asked, or says why Amble would not. */
export function attempt(work: () => void): void {
  try {
    work();
  } catch (cause) {
    if (!(cause instanceof AmbleError)) {
      throw cause;
    }
    say(cause.message, true);
  }
}

function mannequin(color?: number): THREE.Group {
  const figure = objectOf(mannequinModel());
  if (color) {
    figure.traverse(
      (each) =>
        each instanceof THREE.SkinnedMesh &&
        Object.assign(each.material as THREE.Material, {
          vertexColors: false,
          color: new THREE.Color(color),
        }),
    );
  }
  return figure;
}

export class Game {
  readonly course = new Course();
  readonly stage = new Stage(element('view', HTMLCanvasElement), this.course.level);
  readonly world = new World({ physics: this.course.level });
  readonly player: Player;
  readonly crowd: Crowd;
  readonly #bike = new Bike(this.course);
  readonly #overlays = new Overlays();
  readonly #bystanders: SkinnedCharacter[];
  #style: StyleDesc = {};
  #info: RigInfo;

  constructor(set: MotionSet) {
    this.#bystanders = BYSTANDERS.map(({ color, ...desc }) =>
      this.#spawn(mannequin(color), { set, ...desc }),
    );
    const rivals = this.#bystanders.map(({ character }) => character);
    this.player = new Player(this.#spawn(mannequin(), { set }), this.#bike, rivals);
    this.#info = this.player.body.rig.getInfo();
    this.crowd = new Crowd(this.course, set);
    this.stage.scene.add(this.course, this.#bike, this.crowd.mesh, this.#overlays);
  }

  get isHumanoid(): boolean {
    return !this.#info.notHumanoid;
  }

  #spawn(figure: Figure, desc: ConstructorParameters<typeof SkinnedCharacter>[2]): SkinnedCharacter {
    const body = new SkinnedCharacter(this.world, figure, {
      seed: 0,
      tuning: { walker: { solid: true } },
      ...desc,
    });
    castShadows(body);
    this.stage.scene.add(body);
    return body;
  }

  replaceHero(figure: Figure | null, rig?: Rig, set?: MotionSet): void {
    const { position, facing } = this.player.character.getMotion();
    const body = this.#spawn(figure ?? mannequin(), {
      rig,
      set,
      facing,
      position: this.course.groundAt(position, 0.5),
    });
    this.player.body.despawn();
    this.player.body = body;
    this.#info = body.rig.getInfo();
    this.setStyle(this.#style);
  }

  setStyle(style: StyleDesc): void {
    this.player.character.setStyle((this.#style = style));
  }

  /** To all but the hero. */
  giveSet(set: MotionSet): void {
    this.crowd.giveSet(set);
    for (const { character } of this.#bystanders) {
      character.giveSets(set);
    }
  }

  /** Strikes the body under the pointer, or sends the hero to the ground there. */
  click(event: MouseEvent, blow: Blow): void {
    const { origin, direction } = this.stage.rayAt(event);
    const travel = direction.clone().multiplyScalar(120);
    const ground = this.course.level.castRay(origin, travel);
    const struck = this.world.castAtBodies(origin, travel.multiplyScalar(ground?.share ?? 1));
    if (struck) {
      this.world.character(struck.owner)?.strike({ ...blow, at: struck.point, direction });
    } else if (ground) {
      this.player.sendTo(
        this.course.groundAt(
          travel.add(origin).addScaledVector(new THREE.Vector3().copy(ground.normal), 0.35),
          0,
        ),
      );
    }
  }

  #reset(): void {
    this.player.character.teleport({ x: 0, y: 0, z: 0 }, 0);
    BYSTANDERS.forEach(({ position, facing }, i) =>
      this.#bystanders[i]?.character.teleport(position, facing),
    );
    this.#bike.reset();
    this.stage.reset();
  }

  obey({ commands }: Intent): void {
    for (const command of commands) {
      attempt(() => {
        if (command === 'reset') {
          this.#reset();
        }
        this.player.obey(command, this.stage.heading);
      });
    }
  }

  step(intent: Intent): void {
    this.course.step(this.world.getClock() + TICK, TICK);
    this.player.step(intent, this.stage.heading, TICK);
    const head = this.isHumanoid ? this.player.character.getSegments().head.from : undefined;
    for (const { character, position } of this.#bystanders) {
      if (head && position.distanceTo(head) < 5) {
        character.look({ target: { point: head, isPoint: true } });
      } else {
        character.stopLook();
      }
    }
    for (const { character } of this.isHumanoid
      ? [this.player.body, ...this.#bystanders]
      : this.#bystanders) {
      const { phase, seconds } = character.getBody();
      if (phase === 'down' && seconds > LYING_SECONDS) {
        character.recover('getUp');
      }
    }
    this.world.step(TICK);
    this.crowd.step(this.stage.camera.position, TICK);
    for (const event of this.world
      .getEvents()
      .items.filter(({ character }) => character === this.player.character.id)) {
      this.#overlays.hear(event);
      attempt(() => {
        this.player.hear(event);
      });
    }
  }

  draw(between: number, seconds: number, look: THREE.Vector2): void {
    const { body, character } = this.player;
    for (const each of [body, ...this.#bystanders]) {
      each.update(between);
    }
    this.#bike.draw(between);
    const [hero] = character.getProps([{ on: 'character' }], { between });
    const height = character.getMotion().state === 'down' ? 0.25 : 0.62;
    const middle = new THREE.Vector3(0, height * this.#info.height, 0).add(hero?.position ?? body.position);
    // The camera comes round behind a bike that moves.
    const owed =
      THREE.MathUtils.euclideanModulo(this.#bike.facing - this.stage.heading + Math.PI, 2 * Math.PI) -
      Math.PI;
    const chase =
      character.getMotion().state === 'seated' ? THREE.MathUtils.smoothstep(this.#bike.speed, 0, 5) : 0;
    this.stage.turn((2 * chase * owed - 2.5 * look.x) * seconds, -1.5 * look.y * seconds);
    this.stage.follow(middle, seconds);
    this.course.draw(this.world.getClock() - (1 - between) * TICK, middle);
    this.#overlays.draw(character, this.isHumanoid, between);
    this.crowd.draw(between);
    this.stage.render(innerWidth >= 900 && element('panel', HTMLDetailsElement).open ? 300 : 0);
  }
}
