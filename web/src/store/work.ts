// The user's project: its files and house rules, saved as they change, with undo.

import { batch, computed, signal } from "@preact/signals";
import type { Project } from "../engine/types";
import { baseName, freePath } from "./names";
import { warn } from "./notices";
import { go, route, type Route } from "./route";
import { isUnsaved, load, onChangeInOtherTab, save, storedKeys } from "./storage";

/** Texts by their keys in storage. Null stands for none. */
type Texts = ReadonlyMap<string, string | null>;

interface Step {
  /** What to put back. */
  texts: Texts;
  route: Route;
}

export interface Change {
  /** Null removes a file. */
  files?: Readonly<Record<string, string | null>>;
  houseRules?: readonly string[];
  /** Changes that follow each other quickly under one name, such as the keys typed in a field, are undone together. */
  run?: string;
}

const FILE = "file/";
const HOUSE_RULES = "house-rules";
const MOST_STEPS = 200;
const RUN_MS = 1500;

const isWork = (key: string): boolean => key.startsWith(FILE) || key === HOUSE_RULES;

const texts = signal<Texts>(
  new Map(
    storedKeys()
      .filter(isWork)
      .map((key) => [key, load(key)]),
  ),
);
const past = signal<Step[]>([]);
const future = signal<Step[]>([]);
let lastRun: { name: string | undefined; time: number } | null = null;

const files = computed(() => {
  const found: Record<string, string> = {};
  for (const [key, text] of texts.value) {
    if (key.startsWith(FILE) && text !== null) found[key.slice(FILE.length)] = text;
  }
  return found;
});
const houseRuleLines = computed(() => texts.value.get(HOUSE_RULES) ?? "");
const houseRules = computed(() => houseRuleLines.value.split("\n").filter((line) => line !== ""));

/** Whether a file has this path. Letter case is ignored, as on many disks. */
function isTaken(path: string): boolean {
  const wanted = (FILE + path).toLowerCase();
  const keys = [...storedKeys(), ...Object.keys(files.value).map((file) => FILE + file)];
  return keys.some((key) => key.toLowerCase() === wanted);
}

/** Another tab may have saved this file so lately that we have not heard. Its version is then kept beside ours. */
function rescue(key: string, ours: string | null): [string, string] | null {
  const theirs = load(key);
  const known = texts.value.get(key) ?? null;
  if (!key.startsWith(FILE) || isUnsaved(key) || theirs === null || theirs === known || theirs === ours) return null;
  const copy = freePath(key.slice(FILE.length), isTaken);
  warn(`Another tab changed this file at the same time. Its version is kept as ${baseName(copy)}.`);
  return [FILE + copy, theirs];
}

/** Stores the texts, and gives the step that takes them back. */
function put(changed: Texts): Step {
  const before = new Map([...changed.keys()].map((key) => [key, texts.value.get(key) ?? null]));
  const rescued = [...changed].map(([key, text]) => rescue(key, text)).filter((copy) => copy !== null);
  for (const [key, text] of [...rescued, ...changed]) save(key, text);
  texts.value = new Map([...texts.value, ...rescued, ...changed]);
  return { texts: before, route: route.value };
}

function change({ files: changedFiles = {}, houseRules: rules, run }: Change): void {
  const changed = new Map(Object.entries(changedFiles).map(([path, text]) => [FILE + path, text]));
  if (rules) changed.set(HOUSE_RULES, rules.join("\n") || null);
  if ([...changed].every(([key, text]) => text === (texts.value.get(key) ?? null))) return;

  const continues = run !== undefined && run === lastRun?.name && Date.now() - lastRun.time < RUN_MS;
  lastRun = { name: run, time: Date.now() };
  batch(() => {
    const step = put(changed);
    const earlier = continues ? past.value.at(-1) : undefined;
    past.value = earlier
      ? past.value.with(-1, { texts: new Map([...step.texts, ...earlier.texts]), route: earlier.route })
      : [...past.value.slice(1 - MOST_STEPS), step];
    future.value = [];
  });
}

/** Undoes or redoes a step, and goes to where it was made so that the user sees it. */
function travel(from: typeof past, to: typeof past): void {
  const step = from.value.at(-1);
  if (!step) return;
  lastRun = null;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, put(step.texts)];
    go(step.route.screen, step.route.subject, "replace");
  });
}

onChangeInOtherTab((key) => {
  if (!isWork(key) || isUnsaved(key)) return;
  batch(() => {
    texts.value = new Map(texts.value).set(key, load(key));
    // Undoing our own older change would wipe out theirs.
    for (const steps of [past, future]) steps.value = steps.value.filter((step) => !step.texts.has(key));
    lastRun = null;
  });
});

export const work = {
  files,
  houseRules,
  /** What the engine's calls take. */
  project: computed<Project>(() => ({ files: files.value, houseRules: houseRules.value })),
  canUndo: computed(() => past.value.length > 0),
  canRedo: computed(() => future.value.length > 0),
  change,
  freePath: (path: string): string => freePath(path, isTaken),
  write: (path: string, text: string): void => change({ files: { [path]: text }, run: path }),
  remove: (path: string): void =>
    change({ files: { [path]: null }, houseRules: houseRules.value.filter((rule) => rule !== path) }),
  setHouseRules: (rules: readonly string[]): void => change({ houseRules: rules }),
  undo: (): void => travel(past, future),
  redo: (): void => travel(future, past),
};
