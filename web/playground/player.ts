// What the user's intent comes to, on foot and on the bike.
import type { AmbleEvent, Character, Motion } from 'amble';
import type { SkinnedCharacter } from 'amble/three';
import { Vector3 } from 'three';
import type { Bike } from './bike.js';
import type { Command, Intent } from './input.js';
import { inWords, say } from './page.js';

const UP = new Vector3(0, 1, 0);
const KICKING_METRES = 2.5;
/** Metres a second: to get off any faster is to fall. */
const SLOWEST_FALL = 2;

const along = (facing: number): Vector3 => new Vector3(Math.sin(facing), 0, Math.cos(facing));

export class Player {
  #wantsToRide = false;
  #kicked: Character | undefined;
  #isWithBike = false;

  constructor(
    public body: SkinnedCharacter,
    readonly bike: Bike,
    readonly rivals: readonly Character[],
  ) {}

  get character(): Character {
    return this.body.character;
  }

  sendTo(spot: Vector3): void {
    const { position } = this.character.getMotion();
    const [walk, run] = [undefined, 3.2 * Math.sqrt(this.body.rig.getInfo().legLength / 0.85)];
    this.#wantsToRide = false;
    this.character.goTo(spot, { pace: spot.distanceTo(position) > 6 ? run : walk });
  }

  /** `heading` is the camera's. */
  step(intent: Intent, heading: number, seconds: number): void {
    const { character, bike } = this;
    const motion = character.getMotion();
    const isSeated = motion.state === 'seated';
    this.#isWithBike =
      isSeated || (this.#isWithBike && (bike.speed > 0 || bike.position.distanceTo(motion.position) < 1.3));
    bike.block(!this.#isWithBike && !this.#wantsToRide);
    const crashed = bike.step(isSeated && character.getRiding().seated === 1 ? intent.stick : null, seconds);
    if (isSeated && crashed) {
      character.fall();
    } else if (isSeated) {
      character.placeSeat(bike.seat());
    } else if (intent.stick.length() || character.getGoing().stage === 'none') {
      const stick = new Vector3(-intent.stick.x, 0, intent.stick.y).applyAxisAngle(UP, heading);
      if (intent.strafes) {
        character.moveStickFacing(stick, intent.gait, heading);
      } else {
        character.moveStick(stick, intent.gait);
      }
    }
    if (this.#kicked && isSeated) {
      character.seatMoveTarget(this.#kicked.getSegments().torso.from);
    }
  }

  obey(command: Command, heading: number): void {
    const motion = this.character.getMotion();
    if (command === 'jump' && motion.state !== 'seated') {
      this.character.jump(0.8 * this.body.rig.getInfo().legLength);
    } else if (command === 'vault') {
      this.#getOver();
    } else if (command === 'hit') {
      this.character.strike({ strength: 'big', direction: along(heading + 0.5) });
    } else if (command === 'ride') {
      this.#mount(motion);
    } else if (command === 'kick' && motion.state === 'seated') {
      this.#kick(motion);
    }
  }

  hear({ kind, name, reason, point }: AmbleEvent): void {
    if (kind === 'arrived' && this.#wantsToRide) {
      this.character.getOn(this.bike.seat(), this.bike.riding);
    } else if (kind === 'contact' && this.#kicked && reason === 'none') {
      const direction = new Vector3().subVectors(point, this.character.getMotion().position).setY(0);
      this.#kicked.strike({ strength: 'big', part: 'hips', direction });
    } else if (kind === 'failed' && reason !== 'replaced' && reason !== 'cancelled') {
      say(`It could not ${name}: ${inWords(reason)}.`);
    }
    this.#wantsToRide &&=
      kind !== 'arrived' &&
      !(kind === 'failed' && name === 'walk' && this.character.getGoing().stage === 'none');
    this.#kicked = kind === 'contact' || kind === 'fell' ? undefined : this.#kicked;
  }

  #getOver(): void {
    const obstacle = this.character.findObstacle(6);
    if (obstacle?.action) {
      this.character.do(obstacle.action, obstacle.object);
    } else {
      say(
        obstacle
          ? `It cannot get over that: ${inWords(obstacle.reason)}.`
          : 'Face one of the green obstacles, within 6 m.',
      );
    }
  }

  #mount(motion: Motion): void {
    if (motion.state !== 'seated') {
      const seat = this.bike.seat();
      const isLeft =
        along(this.bike.facing + Math.PI / 2).dot(new Vector3().subVectors(motion.position, seat.position)) >
        0;
      const { spot, facing } = this.character.getMountingSpot(
        seat,
        this.bike.riding,
        isLeft ? 'left' : 'right',
      );
      const isFar = new Vector3().subVectors(spot, motion.position).length() > 6;
      this.character.goTo(spot, { facing, pace: isFar ? 3.2 : undefined });
      this.#wantsToRide = true;
    } else if (this.bike.speed < SLOWEST_FALL) {
      this.character.getOff('left');
    } else {
      const direction = along(motion.facing + Math.PI / 2).setY(0.7);
      this.character.strike({ strength: 'impulse', impulse: 240, part: 'hips', direction });
    }
  }

  #kick({ position, facing }: Motion): void {
    const wayTo = (rival: Character): Vector3 =>
      new Vector3().subVectors(rival.getMotion().position, position);
    const rival = (this.#kicked = this.rivals.find((each) => wayTo(each).length() < KICKING_METRES));
    const side = rival && wayTo(rival).dot(along(facing + Math.PI / 2)) > 0 ? 'left' : 'right';
    this.character.seatMove({
      move: 'kick',
      side,
      hasTarget: rival !== undefined,
      target: rival?.getSegments().torso.from,
    });
  }
}
