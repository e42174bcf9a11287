// Loads the WebAssembly module on this thread, and answers questions with it.

import init, { __wbg_reset_state } from "../../engine/pkg/rulec";
import { answers } from "./answers";
import { forgetWorkspaces } from "./workspaces";

export interface Question {
  name: keyof typeof answers;
  parameters: unknown[];
}

export type Reply = { answer: unknown } | { failure: string };

/** `packed` is the module in gzip, and then in base64. */
export async function load(packed: string): Promise<void> {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const module = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  await init({ module_or_path: new Response(module, { headers: { "Content-Type": "application/wasm" } }) });
}

export function answer({ name, parameters }: Question): unknown {
  return (answers[name] as (...parameters: unknown[]) => unknown)(...parameters);
}

/** After a failure, the module's memory cannot be trusted. */
export function reset(): void {
  forgetWorkspaces();
  __wbg_reset_state();
}
