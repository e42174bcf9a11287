// The list of every data file, which the library and each search box share.

import { signal } from "@preact/signals";
import { engine } from "../engine";
import type { DataEntry, Json } from "../engine/types";
import { COLUMNS, STARTERS } from "../examples";
import { useAnswer, type Answer } from "../parts/useAnswer";
import { inWords, stem } from "./names";
import { work } from "./work";

const ASKED = ["name", ...COLUMNS.flatMap((column) => [column.name, ...(column.unless ? [column.unless] : [])])];

/** The last list that was made, which serves until the next is ready. */
export const entries = signal<DataEntry[]>([]);

export function useLibrary(): Answer<void> {
  const project = work.project.value;
  return useAnswer(async (options) => void (entries.value = await engine.library(project, ASKED, options)), [project]);
}

export function asText(value: Json | undefined): string {
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** A file's `name`, or else its own name in words. */
export function titleOf(file: string, name?: Json): string {
  return asText(name).trim() || inWords(stem(file));
}

export function entryTitle(entry: DataEntry): string {
  return titleOf(entry.file, entry.values.name);
}

export function sheetTitle(sheet: string): string {
  return STARTERS.get(sheet)?.title ?? inWords(sheet);
}

export function cell(entry: DataEntry, column: (typeof COLUMNS)[number]): string {
  const isMeaningless = column.unless !== undefined && entry.values[column.unless] === false;
  return isMeaningless ? "" : asText(entry.values[column.name]).toLowerCase();
}

/** Such as "CR 2 · giant". */
export function summaryOf(entry: DataEntry): string {
  const shown = COLUMNS.filter((column) => cell(entry, column) !== "");
  return shown.map((column) => column.short + cell(entry, column)).join(" · ");
}

const folded = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The entries that hold every word of the query. Those whose names start with it come first. */
export function search(among: DataEntry[], query: string): DataEntry[] {
  // A column's short title and a number, as `summaryOf` writes them, ask for just that value.
  let wanted = folded(query).trim();
  let fitting = among;
  for (const column of COLUMNS.filter(({ short }) => short !== "")) {
    const [phrase, value] = new RegExp(`\\b${folded(column.short).trim()}\\s*(\\d[\\d./]*)`).exec(wanted) ?? [];
    if (!phrase) continue;
    wanted = wanted.replace(phrase, "").trim();
    fitting = fitting.filter((entry) => cell(entry, column) === value);
  }
  const words = wanted.split(/\s+/);
  const rank = (entry: DataEntry): number => {
    const title = folded(entryTitle(entry));
    return title === wanted ? 0 : title.startsWith(wanted) ? 1 : 2;
  };
  return fitting
    .filter((entry) => {
      const text = folded([entryTitle(entry), ...COLUMNS.map((column) => cell(entry, column))].join(" "));
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => rank(a) - rank(b));
}
