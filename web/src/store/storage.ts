// The browser's storage. Each file has its own key, so a tab only ever writes what it changed.
//
// Work stored in format 1 must open in every later release: see tests/compatibility/workbench.

import { signal } from "@preact/signals";

const PREFIX = "rulec/";
const FORMAT = "1";

/** Why the work is not being saved, in words for the user. */
export const storageTrouble = signal<string | null>(null);

/** What could not be written. It is tried again with each later write. */
const unsaved = new Map<string, string | null>();

function open(): Storage | null {
  try {
    if ((localStorage.getItem(PREFIX + "format") ?? FORMAT) === FORMAT) return localStorage;
    storageTrouble.value = "This browser holds work from a newer workbench. It is left alone, and nothing is saved.";
  } catch {
    storageTrouble.value = "This browser does not let the page save anything.";
  }
  return null;
}

const storage = open();

export function load(key: string): string | null {
  return storage?.getItem(PREFIX + key) ?? null;
}

export function storedKeys(): string[] {
  return Object.keys(storage ?? {})
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
}

export function isUnsaved(key: string): boolean {
  return unsaved.has(key);
}

/** Null removes the key. */
export function save(key: string, text: string | null): void {
  unsaved.set(key, text);
  if (!storage) return;
  for (const [waitingKey, waitingText] of unsaved) {
    try {
      storage.setItem(PREFIX + "format", FORMAT);
      if (waitingText === null) storage.removeItem(PREFIX + waitingKey);
      else storage.setItem(PREFIX + waitingKey, waitingText);
      unsaved.delete(waitingKey);
    } catch {
      // It stays in `unsaved`, which is reported below.
    }
  }
  storageTrouble.value = unsaved.size > 0 ? "The browser's storage is full, so your last changes are not saved." : null;
}

export function onChangeInOtherTab(listener: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

addEventListener("beforeunload", (event) => {
  if ([...unsaved.keys()].some((key) => key.startsWith("file/"))) event.preventDefault();
});

/** Text that is no file of the project, such as the dice being compared. It outlives a reload, and tabs share it. */
export function remembered(name: string, initial: string): { readonly value: string; set(text: string): void } {
  const key = `note/${name}`;
  const text = signal(load(key) ?? initial);
  onChangeInOtherTab((changed) => {
    if (changed === key && !isUnsaved(key)) text.value = load(key) ?? initial;
  });
  return {
    get value() {
      return text.value;
    },
    set(next) {
      text.value = next;
      save(key, next);
    },
  };
}
