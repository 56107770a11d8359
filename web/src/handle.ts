import { AmbleError } from './error.js';
import { refuseInCallback } from './memory.js';

const forgotten = new FinalizationRegistry<() => void>((release) => {
  release();
});

/** A thing in the module's memory. One that is not disposed is freed when the garbage collector gets to it. */
export abstract class Handle {
  #address: number;
  readonly #release: () => void;
  /** @internal */
  readonly kind: string;

  /** `release` must not refer to the handle. @internal */
  protected constructor(kind: string, address: number, release: (address: number) => void) {
    this.kind = kind;
    this.#address = address >>> 0;
    this.#release = release.bind(null, address);
    forgotten.register(this, this.#release, this);
  }

  /** @internal */
  get address(): number {
    if (!this.#address) {
      throw new AmbleError('staleId', `This ${this.kind} was disposed.`);
    }
    return this.#address;
  }

  /** Lets it go. Whatever is using it keeps it for as long as it needs it. */
  dispose(): void {
    if (this.#address) {
      refuseInCallback(`A ${this.kind} cannot be disposed`);
      this.#address = 0;
      forgotten.unregister(this);
      this.#release();
    }
  }
}

/** A thing that a world or a level knows by an id. */
export abstract class Member {
  /** @internal */
  readonly owner: Handle;
  readonly id: bigint;

  /** @internal */
  constructor(owner: Handle, id: bigint) {
    this.owner = owner;
    this.id = BigInt.asUintN(64, id);
  }
}

export function addressOf(handle: unknown, kind: string): number {
  if (!(handle instanceof Handle) || handle.kind !== kind) {
    throw new TypeError(
      `A ${kind} is needed${handle instanceof Promise ? ', and not a promise: await it' : ''}.`,
    );
  }
  return handle.address;
}
