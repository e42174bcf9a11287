// Zips and links, and the frozen ones of each release.

import { unzipSync, zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pack } from "../src/share/link";
import { ROOT, RULEC } from "./programs";
import { BLESSED, OWN_GAME, SERGEANT } from "./samples";
import { expect, test } from "./workbench";

const MIB = 1024 * 1024;
const frozen = (name: string) => readFileSync(join(ROOT, "tests/compatibility/workbench", name));

/** The guard's AC of 16, blessed by 2. */
const FILES = {
  "data/sergeant.ron": SERGEANT,
  "data/chaplain.ron": `Creature(extends: "sergeant.ron", name: "Chaplain", with: ["blessed"], blessing: 2)\n`,
  "rules/blessed.rules": BLESSED,
};

test("a downloaded project passes `rulec check`, and opens again @phone", async ({ bench, page }, info) => {
  await bench.openWith({ "data/sergeant.ron": SERGEANT }, "#sheet/<built-in>/data/encounters/toll_bridge.ron");
  await bench.box("Name").fill("The Other Bridge");
  await expect(bench.book).toContainText("The Other Bridge");
  await bench.goTo("Library");
  const { bytes } = await bench.download(bench.button("Download my work"));

  const folder = info.outputPath("project");
  for (const [path, content] of Object.entries(unzipSync(bytes))) {
    mkdirSync(dirname(join(folder, `${path}x`)), { recursive: true });
    if (!path.endsWith("/")) writeFileSync(join(folder, path), content);
  }
  const rulec = (...words: string[]) => String(execFileSync(RULEC, words, { cwd: folder, stdio: "pipe" }));
  rulec("check");
  expect(rulec("calc", "hp", "sergeant.ron")).toBe("22\n");
  // Two ogres and a troll.
  expect(rulec("calc", "xp", "my_toll_bridge.ron")).toBe("2700\n");

  const before = await bench.storedFiles();
  await bench.button("Undo").click();
  await bench.goTo("Library");
  await bench.upload("mine.zip", bytes);
  await expect(page.getByRole("link", { name: "The Other Bridge" })).toBeVisible();
  expect(await bench.storedFiles()).toEqual(before);
});

test("a zip of a folder opens, and asks before it replaces a file", async ({ bench, page }) => {
  const theirs = SERGEANT.replace("4", "9");
  const bytes = zipSync({
    "campaign/data/sergeant.ron": Buffer.from(theirs),
    "campaign/rules/sailor.rules": Buffer.from(`\ufeff${OWN_GAME["rules/sailor.rules"]}`, "utf16le"),
    "campaign/data/../../escape.ron": Buffer.from("()"),
    "campaign/map.png": Buffer.from([137, 80]),
    "__MACOSX/campaign/data/._sergeant.ron": Buffer.from([0, 255]),
  });
  await bench.openWith({ "data/sergeant.ron": SERGEANT }, "#library");
  await bench.upload("campaign.zip", bytes);
  await bench.button("Keep mine").click();
  await expect(page.getByText(/Left out.*escape\.ron.*map\.png/)).toBeVisible();
  expect(await bench.storedFiles()).toEqual({ ...OWN_GAME, "data/sergeant.ron": SERGEANT });

  await bench.upload("campaign.zip", bytes);
  await bench.button("Use the zip's").click();
  expect(await bench.storedFiles()).toEqual({ ...OWN_GAME, "data/sergeant.ron": theirs });
});

test("a link brings a creature with its parent and house rule, and replaces nothing @phone", async ({
  bench,
  page,
}) => {
  await bench.openWith(
    { ...FILES, ...OWN_GAME, "data/templates/mine.md.j2": "{{ name }}" },
    "#sheet/data/chaplain.ron",
  );
  await bench.button("Share").click();
  const link = await bench.box("Link").inputValue();
  await bench.expectUsable();

  // The reader has other files of the same names.
  const own = { "data/sergeant.ron": SERGEANT.replace("4", "9"), "rules/blessed.rules": "extends Creature\n" };
  await page.evaluate((own) => {
    localStorage.clear();
    for (const [path, text] of Object.entries(own)) localStorage.setItem(`rulec/file/${path}`, text);
  }, own);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(bench.book).toContainText(/Chaplain.*AC 18.*22 \(4d8 \+ 4\)/s);
  expect(await bench.storedFiles()).toEqual(own);

  await bench.button("Add to my work").click();
  await expect(bench.box("Name")).toHaveValue("Chaplain");
  await expect(bench.book).toContainText(/AC 18.*22 \(4d8 \+ 4\)/s);
  const after = await bench.storedFiles();
  expect(after).toMatchObject(own);
  expect(Object.keys(after).sort()).toEqual([
    "data/chaplain.ron",
    "data/sergeant.ron",
    "data/sergeant_2.ron",
    "rules/blessed.rules",
    "rules/blessed_2.rules",
  ]);
});

test("a link whose rules would take the place of the reader's is shown, but not added", async ({ bench, page }) => {
  const files = { "rules/theirs.rules": "sheet Creature\noutput hp = 1\n", "data/blob.ron": "Creature()" };
  await bench.open(`#link/${pack({ open: "data/blob.ron", files, houseRules: [] })}`);
  await bench.button("Add to my work").click();
  await expect(page.getByText("would take the place of yours")).toBeVisible();
  expect(await bench.storedFiles()).toEqual({});
});

test("a link or a zip that is damaged, too large or too new is refused with the reason", async ({ bench, page }) => {
  const good = pack({ open: "data/sergeant.ron", files: FILES, houseRules: [] });
  const withFile = (path: string) =>
    pack({ open: "data/sergeant.ron", files: { ...FILES, [path]: "" }, houseRules: [] });
  for (const [packed, reason] of [
    [good.slice(0, -20), "cut short"],
    [good.replace(/\/\d+\//, `/${MIB + 1}/`), "too large"],
    [withFile("data/templates/html.html.j2"), "damaged"],
    [`2${good.slice(1)}`, "newer workbench"],
    [withFile("../outside.ron"), "damaged"],
    [good.padEnd(64 * 1024 + 1, "A"), "too large"],
  ] as const) {
    await bench.open(`#link/${packed}`);
    await expect(page.getByRole("alert")).toContainText(reason);
  }

  await bench.goTo("Library");
  const many = Object.fromEntries(
    Array.from({ length: 10_001 }, (_, index) => [`data/${index}.ron`, new Uint8Array()]),
  );
  for (const [bytes, reason] of [
    [Buffer.alloc(8 * MIB + 1), "the limit is 8 MiB"],
    [zipSync({ "data/big.ron": new Uint8Array(16 * MIB + 1) }), "may hold 16 MiB"],
    [zipSync(many, { level: 0 }), "more than 10,000 files"],
    [Buffer.from("no zip at all"), "no zip"],
    [zipSync({ "data/old.ron": Buffer.from([0xe9]) }), "not text in UTF-8"],
    [zipSync({ "data/a.ron": Buffer.from("()"), "workbench.json": Buffer.from('{"format": 2}') }), "newer workbench"],
  ] as const) {
    await bench.upload("theirs.zip", bytes);
    await expect(page.getByText(reason)).toBeVisible();
  }
  expect(await bench.storedFiles()).toEqual({});
});

test.describe("format 1, as frozen", () => {
  // Each holds the chaplain, with `elite` switched on for every file: 1 more AC, and 6 hit dice for 4.
  const CHAPLAIN = /Chaplain.*AC 19.*33 \(6d8 \+ 6\)/s;

  test("stored work opens", async ({ bench }) => {
    await bench.openWithStorage(JSON.parse(String(frozen("storage_1.json"))));
    await expect(bench.book).toContainText(CHAPLAIN);
    await bench.goTo("Dice");
    await expect(bench.box("Roll 2")).toHaveValue("2d20kh1");
  });

  test("a link opens, and keeps its house rules when it is added", async ({ bench }) => {
    await bench.open(String(frozen("link_1.txt")).trim());
    await expect(bench.book).toContainText(CHAPLAIN);
    await bench.button("Add to my work").click();
    await expect(bench.button("Remove Elite")).toBeVisible();
    await expect(bench.book).toContainText(CHAPLAIN);
  });

  test("a zip opens", async ({ bench, page }) => {
    await bench.open("#library");
    await bench.upload("project.zip", frozen("project_1.zip"));
    await page.getByRole("link", { name: "Chaplain" }).click();
    await expect(bench.book).toContainText(CHAPLAIN);
  });
});
