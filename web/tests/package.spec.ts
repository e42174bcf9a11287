// The WebAssembly package alone, under Node, against the books and the command line.

import { expect, test } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { initSync, Workspace } from "../engine/pkg/rulec.js";
import { ROOT, RULEC } from "./programs";

const PACKAGE = join(ROOT, "web/engine/pkg");
const rulec = (...words: string[]) => execFileSync(RULEC, words, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 });

test.beforeAll(() => initSync({ module: readFileSync(join(PACKAGE, "rulec_bg.wasm")) }));

test("it passes the whole lock", () => {
  const lock = new Workspace({}).lock(readdirSync(join(ROOT, "expected")));
  expect(lock.diagnostics).toEqual([]);
  expect(lock.data).toMatchObject({ failed: 0 });
  expect(lock.data).toEqual(JSON.parse(rulec("lock", "--format", "json")));
});

test("it gives the command line's JSON for all 647 creatures", () => {
  const workspace = new Workspace({});
  const { data } = workspace.contents().data as { data: string[] };
  const files = data.filter((file) => /\/(monsters|archetypes)\//.test(file));
  expect(files).toHaveLength(647);
  const lines = rulec("eval", "--format", "json", ...files.map((file) => file.replace("<built-in>/", ""))).split("\n");
  expect(files.filter((file, position) => workspace.eval(file).json !== lines[position])).toEqual([]);
});

test("a fault in the files is thrown with its place, and the workspace goes on", () => {
  const workspace = new Workspace({ "data/x.ron": '(extends: "guard", level: 0)' });
  const place = expect.objectContaining({ file: "data/x.ron", path: ["level"] });
  const diagnostic = expect.objectContaining({ code: "out_of_domain", places: expect.arrayContaining([place]) });
  expect(() => workspace.eval("x.ron")).toThrow(expect.objectContaining({ diagnostics: [diagnostic] }));
  workspace.setSource("data/x.ron", '(extends: "guard", level: 4)');
  expect(workspace.eval("x.ron").data).toMatchObject({ hp: 22 });
});

test("nesting is refused at its limit, and does not overflow the stack before that", () => {
  const workspace = new Workspace({});
  const nested = (depth: number) => workspace.calc(`${"(1 + ".repeat(depth)}1${")".repeat(depth)}`).data;
  let depth = 0;
  expect(() => {
    while (++depth < 5000) expect(nested(depth)).toBe(depth + 1);
  }).toThrow(/past the limit/);
});

test("the manual's example runs, and its types check", () => {
  const manual = readFileSync(join(ROOT, "docs/embedding.md"), "utf8");
  const [, code = "", printed] = /```js\n(.*?)```\s+```text\n(.*?)```/s.exec(manual) ?? [];
  const cwd = test.info().outputPath();
  cpSync(PACKAGE, join(cwd, "node_modules/rulec"), { recursive: true });
  writeFileSync(join(cwd, "example.mjs"), code);
  const output = execFileSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8" });
  expect(stripVTControlCharacters(output)).toBe(printed);

  const options = "--noEmit --strict --checkJs --allowJs --skipLibCheck --module nodenext --types node example.mjs";
  execFileSync(join(ROOT, "web/node_modules/.bin/tsc"), options.split(" "), { cwd, stdio: "inherit" });
});
