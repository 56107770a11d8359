import { RagdollMethods } from './generated/methods.js';
import * as s from './generated/structs.js';
import type { BodyPlanInput, Muscle, PartsInput, Placement } from './generated/types.js';
import { addressOf } from './handle.js';
import * as m from './memory.js';
import type { Rig } from './rig.js';

/** A ragdoll that is no character's: a creature's or a prop's. */
export class Ragdoll extends RagdollMethods {
  /** One muscle for each part, until the next such call; the first is not read. Null slackens them all. */
  drive(muscles: readonly Muscle[] | null): void {
    m.scoped(() => {
      const at = muscles ? m.putList(s.SIZE.Muscle, muscles, muscles.length, 'muscles', s.writeMuscle) : 0;
      m.check(m.wasm.amble_drive_ragdoll(this.owner.address, this.id, at, muscles?.length ?? 0));
    });
  }

  remove(): void {
    m.scoped(() => {
      m.check(m.wasm.amble_remove_ragdoll(this.owner.address, this.id));
    });
  }
}

/** Changes `joints` in place to lie as the parts do, and gives the placement that carries them. */
export function partsToPose(
  plan: BodyPlanInput,
  rig: Rig,
  parts: PartsInput,
  joints: Float32Array,
  placement: Placement,
): Placement {
  return m.scoped(() => {
    const address = addressOf(rig, 'Rig');
    const at = m.flat(Float32Array, joints, 10 * rig.jointCount, 'joints');
    const placed = s.putPlacement(placement);
    m.check(
      m.wasm.amble_parts_to_pose(
        s.putBodyPlan(plan),
        address,
        s.putParts(parts),
        at,
        rig.jointCount,
        placed,
        m.error,
      ),
      m.error,
    );
    joints.set(new Float32Array(m.bytes().buffer, at, joints.length));
    return s.readPlacement(placed);
  });
}
