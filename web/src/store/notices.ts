// Short messages about what just happened.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed. */
  isProblem: boolean;
}

const SHOWN_FOR_MS = 8000;

export const notice = signal<Notice | null>(null);

// News is about the screen that it was told on. The page's own moves fire no such event, so their news arrives.
addEventListener("hashchange", () => {
  if (!notice.value?.isProblem) notice.value = null;
});

export function tell(text: string): void {
  const told = { text, isProblem: false };
  notice.value = told;
  setTimeout(() => {
    if (notice.value === told) notice.value = null;
  }, SHOWN_FOR_MS);
}

export function warn(text: string): void {
  notice.value = { text, isProblem: true };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs what a click started, and shows its failure to the user. */
export function attempt(action: () => Promise<unknown>): void {
  action().catch((error: unknown) => warn(messageOf(error)));
}
