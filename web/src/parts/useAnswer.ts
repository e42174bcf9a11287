import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Options } from "../engine/types";
import { messageOf } from "../store/notices";

export interface Answer<T> {
  /** The latest answer, which stays while the next is worked out. */
  value: T | undefined;
  state: "working" | "done" | "cancelled" | "failed";
  failure: string | null;
  progress: { done: number; total: number } | null;
  cancel: () => void;
  retry: () => void;
}

/** A question that has run this long is stopped when a newer one comes. Stopping restarts the engine, which is slow. */
const PATIENCE_MS = 3000;

/** One failure of the engine fails many questions, so trying one again tries them all. */
const retries = signal(0);

/** Asks the engine again whenever `inputs` change. While one question runs, only the newest of the others waits. */
export function useAnswer<T>(ask: (options: Options) => Promise<T>, inputs: unknown[]): Answer<T> {
  type Shown = Omit<Answer<T>, "cancel" | "retry">;
  const [shown, setShown] = useState<Shown>({ value: undefined, state: "working", failure: null, progress: null });
  const running = useRef<Promise<void>>(Promise.resolve());
  const newest = useRef(new AbortController());

  useLayoutEffect(() => {
    const controller = new AbortController();
    newest.current = controller;
    let isWanted = true;
    const show = (next: Partial<Shown>): void => {
      if (isWanted) setShown((last) => ({ ...last, ...next }));
    };
    show({ state: "working", failure: null, progress: null });

    const answered = running.current.then(async () => {
      if (!isWanted) return;
      try {
        const onProgress = (done: number, total: number): void => show({ progress: { done, total } });
        show({ value: await ask({ signal: controller.signal, onProgress }), state: "done" });
      } catch (error) {
        show(controller.signal.aborted ? { state: "cancelled" } : { state: "failed", failure: messageOf(error) });
      }
    });
    running.current = answered;

    return () => {
      isWanted = false;
      const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
      void answered.then(() => clearTimeout(timer));
    };
  }, [...inputs, retries.value]);

  return { ...shown, cancel: () => newest.current.abort(), retry: () => void retries.value++ };
}
