// Takes a link's files into the reader's work, and changes nothing that was there.

import { batch } from "@preact/signals";
import { engine } from "../../engine";
import type { Project } from "../../engine/types";
import type { Shared } from "../../share/link";
import { baseName, freePath, isBuiltIn, referenceTo, stem } from "../../store/names";
import { tell } from "../../store/notices";
import { go, route } from "../../store/route";
import { work } from "../../store/work";

const NOTHING: Project = { files: {}, houseRules: [] };
const INSTEAD = "Nothing was changed. You can still download it as a project of its own.";

/** Follows a file's new name wherever a text names it: in full, or without its extension as a parent or a house rule. */
function followRename(text: string, from: string, to: string): string {
  const rename = (literal: string, old: string, next: string): string =>
    literal === `"${old}"` || literal.endsWith(`/${old}"`) ? `${literal.slice(0, -old.length - 1)}${next}"` : literal;
  const literals = /"[^"\n]*"/g;
  return text
    .replace(literals, (literal) => rename(literal, baseName(from), baseName(to)))
    .replace(/\b(extends|with)\s*:\s*("[^"\n]*"|\[[^\]]*\])/g, (names) =>
      names.replace(literals, (literal) => rename(literal, stem(from), stem(to))),
    );
}

/** The link's files, under names that neither replace a file of the reader's nor hide one that is found by its name. */
function renamed(shared: Shared, own: Project, otherFiles: string[]): Shared {
  const taken = new Set([...Object.keys(own.files), ...otherFiles].map((file) => baseName(file).toLowerCase()));
  const incoming = new Set(Object.keys(shared.files).map((file) => baseName(file).toLowerCase()));
  const isTaken = (path: string): boolean => taken.has(baseName(path).toLowerCase());

  let { open, files, houseRules } = shared;
  // A rename changes the files that name the renamed one, so those may clash in their turn.
  for (;;) {
    const from = Object.keys(files).find((path) => isTaken(path) && own.files[path] !== files[path]);
    if (from === undefined) return { open, files, houseRules };
    const to = freePath(from, (path) => isTaken(path) || incoming.has(baseName(path).toLowerCase()));
    incoming.add(baseName(to).toLowerCase());
    const moved = Object.entries(files).map(([path, text]) =>
      path === from ? [to, text] : [path, followRename(text, from, to)],
    );
    files = Object.fromEntries(moved) as Record<string, string>;
    houseRules = houseRules.map((rule) => (rule === from ? to : rule));
    if (open === from) open = to;
  }
}

async function valuesOf(project: Project, file: string): Promise<string> {
  return JSON.stringify((await engine.evaluate(project, file)).value?.values);
}

/** The sender's house rules were on for all their files. Here they become this one file's own. */
async function withOwnHouseRules({ open, files, houseRules }: Shared, shown: string): Promise<Shared> {
  const plain = { open, files, houseRules: [] };
  if ((await valuesOf(plain, open)) === shown) return plain;

  const variant = `data/shared_${baseName(open)}`;
  const file = isBuiltIn(open) ? variant : open;
  const project = isBuiltIn(open)
    ? { ...plain, files: { ...files, [variant]: `(extends: ${JSON.stringify(referenceTo(open))})\n` } }
    : plain;
  for (const rule of houseRules) {
    const before = (await engine.form(project, file)).value?.with ?? [];
    const text = (await engine.edit(project, file, [{ set: ["with"], to: [...before, referenceTo(rule)] }])).value;
    const next = { ...project.files, [file]: text ?? "" };
    // One that is for another sheet did nothing for the sender, and would be an error here.
    if ((await engine.evaluate({ ...NOTHING, files: next }, file)).value) project.files = next;
  }
  return { ...project, open: file };
}

export async function keep(shared: Shared): Promise<void> {
  const own = work.project.value;
  const shown = await valuesOf(shared, shared.open);
  const [ours, theirs] = [(await engine.catalogue(own)).rules, (await engine.catalogue(shared)).rules];

  const isNew = (file: string): boolean => !isBuiltIn(file) && own.files[file] !== shared.files[file];
  const rival = theirs.find(({ file, sheet }) => sheet && isNew(file) && ours.some((entry) => entry.sheet === sheet));
  if (rival)
    throw new Error(`This link has its own rules for ${rival.sheet}, which would take the place of yours. ${INSTEAD}`);

  const builtIn = [...ours, ...(await engine.library(NOTHING, []))].map(({ file }) => file);
  const { open, files } = renamed(await withOwnHouseRules(shared, shown), own, builtIn);
  if ((await valuesOf({ files: { ...own.files, ...files }, houseRules: [] }, open)) !== shown) {
    throw new Error(`Among your own files this would come out with other numbers. ${INSTEAD}`);
  }
  if (work.project.value !== own) return keep(shared);

  batch(() => {
    work.change({ files });
    // The user may have gone elsewhere while this was worked out.
    if (route.value.screen === "link") go("sheet", open);
  });
  if (Object.keys(files).length > 0) tell("Added to your work.");
}
