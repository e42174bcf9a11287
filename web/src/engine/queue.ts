// Hands the engine one question at a time. So when one is cancelled, or makes the engine fail, no other is lost with it.

import type { answers } from "./answers";
import { startThread, type Thread } from "./thread";
import { EngineFailure, type Options } from "./types";

type Answers = typeof answers;

/** A cancelled question has this long to finish by itself, which is cheaper than starting afresh. */
const GRACE_MS = 200;

let thread: Promise<Thread> | null = null;
let last: Promise<unknown> = Promise.resolve();

export function ask<Name extends keyof Answers>(
  name: Name,
  parameters: Parameters<Answers[Name]>,
  { signal }: Options = {},
): Promise<ReturnType<Answers[Name]>> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(signal?.reason as Error);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", cancel);
    last = last
      .then(() => run(name, parameters, signal))
      .then((answer) => resolve(answer as ReturnType<Answers[Name]>), reject)
      .finally(() => signal?.removeEventListener("abort", cancel));
  });
}

async function run(name: keyof Answers, parameters: unknown[], signal: AbortSignal | undefined): Promise<unknown> {
  let running: Thread | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stopSoon = (): void => {
    timer = setTimeout(() => running?.stop(), GRACE_MS);
  };
  try {
    running = await (thread ??= startThread());
    if (signal?.aborted) return null;
    signal?.addEventListener("abort", stopSoon);
    return await running.answer({ name, parameters });
  } catch (error) {
    running?.stop();
    thread = null;
    throw new EngineFailure(error instanceof Error ? error.message : String(error));
  } finally {
    signal?.removeEventListener("abort", stopSoon);
    clearTimeout(timer);
  }
}
