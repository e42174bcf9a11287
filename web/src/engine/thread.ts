// Where the engine runs: in a worker, or on the page's own thread where the browser will not start one.

import packedModule from "../../engine/pkg/rulec_bg.wasm.txt?raw";
import { answer, load, reset, type Question, type Reply } from "./runtime";
import EngineWorker from "./worker?worker&inline";

export interface Thread {
  /** Rejects if the engine fails, or is stopped. */
  answer(question: Question): Promise<unknown>;
  stop(): void;
}

export async function startThread(): Promise<Thread> {
  return inWorker().catch(inPage);
}

async function inWorker(): Promise<Thread> {
  const worker = new EngineWorker();
  let fail: (error: Error) => void = () => {};
  const send = (message: string | Question): Promise<unknown> =>
    new Promise((resolve, reject) => {
      fail = reject;
      worker.onmessage = ({ data }: MessageEvent<Reply>) =>
        "failure" in data ? reject(new Error(data.failure)) : resolve(data.answer);
      worker.postMessage(message);
    });
  const stop = (): void => {
    worker.terminate();
    fail(new Error("the worker has stopped"));
  };
  worker.onerror = (event) => {
    event.preventDefault();
    stop();
  };
  await send(packedModule).catch((error: unknown) => {
    stop();
    throw error;
  });
  return { answer: send, stop };
}

async function inPage(): Promise<Thread> {
  await load(packedModule);
  return {
    async answer(question) {
      // The page is drawn, and a click on Cancel is heard, between the pieces of long work.
      await new Promise((resolve) => setTimeout(resolve));
      return answer(question);
    },
    stop: reset,
  };
}
