import { Group, Vector3, type Object3D } from 'three';
import type { Character } from '../character.js';
import type { CharacterDesc, Placement } from '../generated/types.js';
import { Rig } from '../rig.js';
import type { World } from '../world.js';
import { isSkinned, jointsOf, rigOf, rootOf, type Figure } from './figure.js';

/** Puts an object where Amble says: a character, or a prop from `Character.getProps`. */
export function place(object: Object3D, { position, rotation, scale }: Placement): void {
  object.position.copy(position);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  object.scale.setScalar(scale);
}

/** A loaded figure that Amble moves. It takes the figure as its child, and belongs directly in the scene. */
export class SkinnedCharacter extends Group {
  readonly character: Character;
  readonly rig: Rig;
  /** The object of each of the rig's joints. */
  readonly joints: readonly Object3D[];
  readonly #ownsRig: boolean;

  /** It starts where the figure is, unless `desc` says. Give copies of one figure one `rig`. */
  constructor(world: World, figure: Figure, desc: Partial<CharacterDesc> = {}) {
    super();
    const root = rootOf(figure);
    if ('isScene' in root) {
      throw new TypeError("The figure's bones are loose in a scene. Put them in one group with its meshes.");
    }
    const ahead = root.getWorldDirection(new Vector3());
    const start =
      'isBone' in root
        ? {}
        : { position: root.getWorldPosition(new Vector3()), facing: Math.atan2(ahead.x, ahead.z) };
    this.joints = jointsOf(figure);
    this.#ownsRig = !desc.rig;
    this.rig = desc.rig ?? Rig.create(rigOf(figure));
    if (this.rig.jointCount !== this.joints.length) {
      throw new TypeError(
        `The rig has ${this.rig.jointCount} joints, and the figure ${this.joints.length}. Make it with \`rigOf\`.`,
      );
    }
    this.character = world.spawn({ ...start, ...desc, rig: this.rig });
    for (const joint of this.joints) {
      joint.matrixAutoUpdate = true;
      // A skinned mesh's bounds are those of its first pose.
      joint.frustumCulled &&= !isSkinned(joint);
    }
    root.parent?.add(this);
    this.add(root);
    this.update();
  }

  /** Call it before each render. `between` is 0 for the step before the last, and 1 for the last. */
  update(between = 1): void {
    const pose = this.character.pose({ between });
    this.joints.forEach(({ position, quaternion, scale }, i) => {
      position.fromArray(pose, 10 * i);
      quaternion.fromArray(pose, 10 * i + 3);
      scale.fromArray(pose, 10 * i + 7);
    });
    place(this, this.character.getPlacement({ between }));
  }

  /** Takes it out of the world and the scene. Its geometry and materials are still yours. */
  despawn(): void {
    this.character.despawn();
    this.removeFromParent();
    if (this.#ownsRig) {
      this.rig.dispose();
    }
  }
}
