import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';
import { AmbleError, Level, type AmbleEvent, type Status, type World } from 'amble';

export const TICK = 1 / 60;
export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
export const BUILD = resolve(ROOT, process.env.AMBLE_BUILD ?? 'build');

/** The hash that the native tests hold the self-check to. */
export function nativeHash(): bigint {
  return BigInt(/0x[0-9a-f]{16}/.exec(readFileSync(`${ROOT}src/check/check.c`, 'utf8'))?.[0] ?? 0);
}

/** Null, and the test is skipped, if it is not there and need not be. */
export function needFile(test: TestContext, path: string): string | null {
  if (existsSync(path)) {
    return path;
  }
  assert(!process.env.AMBLE_REQUIRE_DATA, `${path} is missing`);
  test.skip(`${path} is missing`);
  return null;
}

export function dataFile(test: TestContext, name: string): string | null {
  return needFile(test, resolve(ROOT, process.env.AMBLE_DATA ?? '../shared/data', name));
}

export function play(world: World, seconds: number, each?: () => void): AmbleEvent[] {
  return Array.from({ length: Math.round(seconds / TICK) }).flatMap(() => {
    each?.();
    world.step(TICK);
    return world.getEvents().items;
  });
}

export function floor(): Level {
  const level = new Level();
  level.add({ vertices: [-500, 0, -500, 500, 0, -500, 0, 0, 500], indices: [0, 1, 2] });
  return level;
}

export function refusal(status: Status, words = /./): (cause: unknown) => boolean {
  return (cause) => cause instanceof AmbleError && cause.status === status && words.test(cause.message);
}

export function assertNear(value: number | undefined, wanted: number, within: number): void {
  assert(Math.abs((value ?? NaN) - wanted) <= within, `${value} is not within ${within} of ${wanted}`);
}
