import { MachineMethods } from './generated/methods.js';
import * as s from './generated/structs.js';
import { MOST_MACHINE_PARTS, type MachineDesc, type Shift, type Vec3 } from './generated/types.js';
import * as m from './memory.js';

/** A machine's shape, for a rider to rest on and keep out of. */
export class Machine extends MachineMethods {
  private constructor(address: number) {
    super('Machine', address, m.wasm.amble_machine_release);
  }

  /** From triangles or a model. `getInfo().bytes` saves it. */
  static create(desc: MachineDesc): Machine {
    return m.scoped(() => new Machine(m.made(m.wasm.amble_machine_create(s.putMachineDesc(desc), m.error))));
  }

  static load(bytes: Uint8Array): Machine {
    return m.scoped(() => {
      const at = m.flat(Uint8Array, bytes, bytes.length, 'bytes');
      return new Machine(m.made(m.wasm.amble_machine_load(at, bytes.length, 0, m.error)));
    });
  }

  /** The shape of `sportBikeModel`. */
  static sportBike(): Machine {
    return new Machine(m.made(m.wasm.amble_sport_bike_machine_create(0, m.error)));
  }

  /** Metres from a ball to the nearest triangle, and below 0 inside. `shifts` is as a seat's `parts`. */
  getGap(centre: Vec3, radius: number, shifts?: readonly Shift[]): number {
    return m.scoped(() => {
      const at = shifts ? m.putList(s.SIZE.Shift, shifts, MOST_MACHINE_PARTS, 'shifts', s.writeShift) : 0;
      const gap = m.take(4);
      m.check(
        m.wasm.amble_machine_get_gap(this.address, at, s.putVec3(centre), m.real(radius, 'radius'), gap),
      );
      return m.view().getFloat32(gap, true);
    });
  }
}
