// Sending work to worker.ts, in a browser or in node.
import { AmbleError } from './error.js';
import type { Status } from './generated/types.js';
import type { BakeCallbacks } from './host.js';
import { compiled, node } from './module.js';
import type { Jobs } from './worker.js';

export interface Request {
  module: WebAssembly.Module;
  job: keyof Jobs;
  argument: unknown;
}

export type Reply =
  | { kind: 'progress'; stage: string; done: number }
  | { kind: 'note'; sentence: string }
  | { kind: 'done'; result: unknown }
  | { kind: 'failed'; status: Status | undefined; message: string };

type Run = <J extends keyof Jobs>(
  job: J,
  argument: Parameters<Jobs[J]>[0],
) => Promise<Awaited<ReturnType<Jobs[J]>>>;

interface Port {
  postMessage(request: Request): void;
  terminate(): unknown;
}

function startWorker(receive: (reply: Reply) => void, fail: (cause: Error) => void): Port {
  if (node) {
    // Bundlers must see the name only once, below.
    const file = './worker.js';
    const threads = node.getBuiltinModule('node:worker_threads');
    return new threads.Worker(new URL(file, import.meta.url), { execArgv: [] })
      .on('message', receive)
      .on('error', fail);
  }
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = (event: MessageEvent<Reply>): void => {
    receive(event.data);
  };
  worker.onerror = (event): void => {
    fail(
      new AmbleError('file', `Amble's worker.js did not run: ${event.message || 'it could not be loaded'}.`),
    );
  };
  return worker;
}

/** The worker ends with the work, which gives back all the memory that it used. */
export async function withWorker<T>(
  options: BakeCallbacks & { signal?: AbortSignal },
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const module = await compiled();
  let waiting: { resolve: (result: never) => void; reject: (cause: unknown) => void } | undefined;
  const fail = (cause: unknown): void => waiting?.reject(cause);
  const abort = (): void => {
    fail(options.signal?.reason);
  };
  const receive = (reply: Reply): void => {
    if (reply.kind === 'progress') {
      options.onProgress?.(reply.stage, reply.done);
    } else if (reply.kind === 'note') {
      options.onNote?.(reply.sentence);
    } else if (reply.kind === 'done') {
      waiting?.resolve(reply.result as never);
    } else {
      throw reply.status ? new AmbleError(reply.status, reply.message) : new TypeError(reply.message);
    }
  };
  const worker = startWorker((reply) => {
    try {
      receive(reply);
    } catch (cause) {
      fail(cause);
    }
  }, fail);
  options.signal?.addEventListener('abort', abort);
  try {
    return await work(
      (job, argument) =>
        new Promise((resolve, reject) => {
          options.signal?.throwIfAborted();
          waiting = { resolve, reject };
          worker.postMessage({ module, job, argument });
        }),
    );
  } finally {
    options.signal?.removeEventListener('abort', abort);
    worker.terminate();
  }
}
