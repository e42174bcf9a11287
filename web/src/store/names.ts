// Names of files, and names for people.

import { BUILT_IN } from "../engine/types";

export function isBuiltIn(file: string): boolean {
  return file.startsWith(BUILT_IN);
}

/** Where a file is in its project, whether that is the user's or the built-in one. */
export function pathOf(file: string): string {
  return isBuiltIn(file) ? file.slice(BUILT_IN.length) : file;
}

export function baseName(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}

export function stem(file: string): string {
  return baseName(file).replace(/\.[^.]*$/, "");
}

/** How a data file names this one as its parent, member or house rule. */
export function referenceTo(file: string): string {
  return pathOf(file).replace(/^(data|rules)\//, "");
}

/** `bog_wyrm` for "Bog Wyrm": a name that every system takes for a file. */
export function slug(name: string): string {
  const joined = name
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("_");
  const short = [...(joined ?? "untitled")].slice(0, 60).join("");
  const isWindowsDevice = /^(con|prn|aux|nul|com\d|lpt\d)$/.test(short);
  return isWindowsDevice ? `${short}_` : short;
}

/** The path itself, or else the first of `name_2.ron`, `name_3.ron` and so on that is not taken. */
export function freePath(path: string, isTaken: (path: string) => boolean): string {
  let candidate = path;
  for (let number = 2; isTaken(candidate); number++) candidate = path.replace(/(\.[^./]*)?$/, `_${number}$1`);
  return candidate;
}

/** "Hit dice" for `hit_dice` or `HitDice`. */
export function inWords(identifier: string): string {
  const words = identifier.replace(
    /([a-z])([A-Z])/g,
    (_, end: string, start: string) => `${end} ${start.toLowerCase()}`,
  );
  return words.charAt(0).toUpperCase() + words.slice(1).replaceAll("_", " ");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
