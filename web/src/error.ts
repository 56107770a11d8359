import type { Status } from './generated/types.js';

/** What Amble refused, and why. An argument of the wrong type or shape gives a TypeError instead. */
export class AmbleError extends Error {
  override readonly name = 'AmbleError';

  constructor(
    readonly status: Status,
    message: string,
  ) {
    super(message);
  }
}
