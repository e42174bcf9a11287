// Runs the debug build of rulec, and makes the data that the tests share.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/rulec");

export const scratch = mkdtempSync(join(tmpdir(), "rulec-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const BESTIARY = ["data/archetypes", "data/monsters", "data/srd51/archetypes", "data/srd51/monsters"];
export const REGENT = "tests/export/ash_regent.ron";
export const CHOSEN = "tests/export/chosen.ron";
export const HOSTILE = JSON.parse(readFileSync(join(root, "tests/export/hostile.json"), "utf8"));

export const rulec = (...words) => execFileSync(binary, [...words, "--root", root], { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
export const exported = (template, ...files) => rulec("eval", ...files, "--template", template);
export const results = (...files) => rulec("eval", ...files, "--format", "json").trim().split("\n").map((line) => JSON.parse(line));

/** A folder of creatures with prose and placeholders: these, printed and then imported. */
export function imported(...files) {
  const [page, folder] = [join(scratch, "printed.md"), join(scratch, "imported")];
  writeFileSync(page, exported("markdown", ...files));
  rulec("import", page, "-o", folder);
  return folder;
}

/** A folder with a creature for each text, which fills every field that takes one. */
export function creaturesOf(name, texts) {
  const model = readFileSync(join(root, "tests/export/everywhere.ron"), "utf8");
  const ron = (text) => `"${[...text].map((letter) => `\\u{${letter.codePointAt(0).toString(16)}}`).join("")}"`;
  const folder = join(scratch, name);
  mkdirSync(folder);
  for (const [index, text] of texts.entries()) {
    const data = model.replaceAll("TEXT", ron(text)).replaceAll("PROSE", ron(text.replace(/[{}]/g, "$&$&")));
    writeFileSync(join(folder, `${String(index).padStart(2, "0")}.ron`), data);
  }
  return folder;
}

/** How a text should read once shown: on one line, with its controls spelt out. */
export function asShown(text) {
  const spelt = (control) => (control === "\r" ? "\\r" : `\\u{${control.codePointAt(0).toString(16)}}`);
  return text.replace(/\r?\n|\t/g, " ").replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069\u{10fff0}]/gu, spelt).trim();
}

export function withoutEntities(html) {
  const named = { lt: "<", gt: ">", amp: "&", quot: '"' };
  return html.replace(/&(?:#(\d+)|(lt|gt|amp|quot));/g, (_, code, name) => named[name] ?? String.fromCodePoint(code));
}
