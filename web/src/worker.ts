// The slow work, on a thread and in a memory of its own.
import { Bake, type PlainSource } from './bake.js';
import { AmbleError } from './error.js';
import type { BakeDesc, MachineDesc, RigDesc } from './generated/types.js';
import type { Reply, Request } from './jobs.js';
import { Machine } from './machine.js';
import * as m from './memory.js';
import { compiled, init, instantiate, node } from './module.js';
import { Rig } from './rig.js';

const PAGE_BYTES = 1 << 16;
const port = node?.getBuiltinModule('node:worker_threads').parentPort;

function reply(message: Reply, transfer: ArrayBuffer[] = []): void {
  if (port) {
    port.postMessage(message, transfer);
  } else {
    postMessage(message, { transfer });
  }
}

let setFile: Uint8Array = new Uint8Array(0);
let setRoom = 0;

/**
 * A loaded set is full of pointers. So it is built at the addresses that it will have in the caller's memory, in
 * an instance that has nothing else there: see wasm/host.c. With no `region`, any will do, to find its size.
 */
async function layOutSet(region?: number): Promise<{ image: Uint8Array<ArrayBuffer>; set: number }> {
  const { memory, hostLoadSet } = await instantiate(await compiled());
  const error = region === undefined ? memory.buffer.byteLength : region + setRoom;
  const file = error + m.ERROR_BYTES;
  const pages = Math.ceil((file + setFile.length) / PAGE_BYTES);
  memory.grow(pages + 1 - memory.buffer.byteLength / PAGE_BYTES);
  new Uint8Array(memory.buffer).set(setFile, file);
  const start = region ?? pages * PAGE_BYTES;
  const set = hostLoadSet(start, file, setFile.length, error) >>> 0;
  m.bytes().set(new Uint8Array(memory.buffer, error, m.ERROR_BYTES), m.error);
  setRoom = new DataView(memory.buffer).getUint32(start, true);
  return { set: m.made(set), image: new Uint8Array(memory.buffer, start, setRoom).slice() };
}

const jobs = {
  layOutSet,

  async measureSet(file: Uint8Array): Promise<number> {
    setFile = file;
    return (await layOutSet()).image.length;
  },

  bakeSet({
    sources,
    starter,
    ...desc
  }: BakeDesc & { sources: readonly PlainSource[]; starter?: boolean }): Uint8Array<ArrayBuffer> {
    const bake = new Bake({
      ...desc,
      onProgress: (stage, done): void => {
        reply({ kind: 'progress', stage, done });
      },
      onNote: (sentence): void => {
        reply({ kind: 'note', sentence });
      },
    });
    const rigs = new Map<RigDesc, Rig>();
    for (const source of sources) {
      const rig = rigs.get(source.rig) ?? Rig.create(source.rig);
      rigs.set(source.rig, rig);
      bake.add({ ...source, rig });
    }
    if (starter) {
      bake.addStarterSet();
    }
    return bake.finish().bytes;
  },

  bakeMachine: (desc: MachineDesc): Uint8Array<ArrayBuffer> => Machine.create(desc).getInfo().bytes,
};

export type Jobs = typeof jobs;

async function serve({ module, job, argument }: Request): Promise<void> {
  try {
    await init(module);
    const result = await jobs[job](argument as never);
    reply(
      { kind: 'done', result },
      typeof result === 'object' && 'image' in result ? [result.image.buffer] : [],
    );
  } catch (cause) {
    const status = cause instanceof AmbleError ? cause.status : undefined;
    reply({ kind: 'failed', status, message: cause instanceof Error ? cause.message : 'The worker failed.' });
  }
}

if (port) {
  port.on('message', (request: Request) => void serve(request));
} else {
  onmessage = (event: MessageEvent<Request>): void => void serve(event.data);
}
