// Starts new data files.

import { batch } from "@preact/signals";
import { engine } from "../engine";
import { STARTERS } from "../examples";
import { referenceTo, slug } from "./names";
import { go } from "./route";
import { work } from "./work";

/** Writes a file of these lines, gives it the name if its sheet has one, and opens it. */
async function create(sheet: string, name: string, lines: string[]): Promise<void> {
  const file = work.freePath(`data/${slug(name)}.ron`);
  const unnamed = `${sheet}(\n${lines.map((line) => `    ${line},\n`).join("")})\n`;
  const form = (await engine.blankForm(work.project.value, sheet)).value;
  const hasName = form?.groups.some((group) => group.fields.some((field) => field.name === "name"));
  const text = hasName ? unnamed.replace("(\n", () => `(\n    name: ${JSON.stringify(name)},\n`) : unnamed;
  batch(() => {
    work.change({ files: { [file]: text } });
    go("sheet", file);
  });
}

export function createBlank(sheet: string, name: string): Promise<void> {
  return create(sheet, name, STARTERS.get(sheet)?.inputs ?? []);
}

export function createVariant(parent: string, sheet: string, name: string): Promise<void> {
  return create(sheet, name, [`extends: ${JSON.stringify(referenceTo(parent))}`]);
}
