// Uses the HTML export in headless Chromium, as a reader would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { BESTIARY, HOSTILE, REGENT, asShown, creaturesOf, exported, results, scratch } from "./support.js";

const GUARD = "data/archetypes/guard.ron";
const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };
const file = join(scratch, "page.html");

const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** The test fails if the page throws, opens a dialog or asks for anything but itself. */
async function open(context, files, options = {}) {
  writeFileSync(file, exported("html", ...files));
  const [page, url, faults] = [await browser.newPage({ offline: true, ...options }), pathToFileURL(file).href, []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

const panelOf = (page) => page.getByRole("complementary", { name: "Derivation" });
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

test("clicking the guard's AC shows its derivation", async (context) => {
  const page = await open(context, [GUARD]);
  const panel = panelOf(page);
  assert.ok(await panel.isHidden());
  await page.getByRole("button", { name: "16", exact: true }).click();

  // A chain shirt gives 13 plus Dexterity (+1, at most +2), and a shield 2.
  const text = await panel.innerText();
  for (const part of ["ac = 16", "armor = ChainShirt", "abilities[Dex] = 12", "14 + 2", "13 + 1", "shield_bonus = 2"]) {
    assert.ok(text.includes(part), `${part} in ${text}`);
  }
  await panel.locator("summary", { hasText: "dexterity_bonus" }).click();
  await panel.getByText("min(1, 2)").waitFor();

  await page.getByRole("heading", { name: "Guard" }).click();
  assert.ok(await panel.isHidden());
});

test("the keyboard reaches a derivation, steps in, and comes back", async (context) => {
  const page = await open(context, [GUARD]);
  const panel = panelOf(page);
  await page.keyboard.press("Tab");
  assert.match(await panel.innerText(), /ac = 16/);
  await page.keyboard.press("Enter");
  assert.match(await focused(page), /^base_ac = 14/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await panel.getByText("min(1, 2)").waitFor();
  await page.keyboard.press("Escape");
  assert.ok(await panel.isHidden());
  assert.equal(await focused(page), "16");
  await page.keyboard.press("Tab");
  assert.match(await panel.innerText(), /initiative = 1/);
});

test("a number in the author's prose explains itself", async (context) => {
  const page = await open(context, [REGENT]);
  await page.locator("p", { hasText: "branded" }).getByRole("button", { name: "+8" }).click();
  // Strength 18 gives +4, and so does CR 9.
  assert.match(await panelOf(page).innerText(), /= 4 \+ 4/);
});

test("the whole bestiary is one small page that filters by name and CR", async (context) => {
  const [page, creatures] = [await open(context, BESTIARY), results(...BESTIARY)];
  assert.ok(statSync(file).size < 6000 * creatures.length, `${statSync(file).size} bytes`);
  const shown = () => page.locator("article:not([hidden]) h2").allTextContents();
  const named = (wanted) => creatures.filter(wanted).map((creature) => creature.name);
  assert.deepEqual(await shown(), named(() => true));
  assert.deepEqual((await page.locator("option").allTextContents()).slice(0, 7), ["Any", "0", "1/8", "1/4", "1/2", "1", "2"]);

  await page.locator("#name").fill(" dragon RED");
  assert.deepEqual(await shown(), named(({ name }) => name.includes("Red Dragon")));
  await page.locator("#cr").selectOption("17");
  assert.deepEqual(await shown(), ["Adult Red Dragon", "Adult Red Dragon"]);
  assert.equal(await page.locator("output").textContent(), `2 of ${creatures.length}`);
  await page.locator("article:not([hidden]) button", { hasText: "256" }).last().click();
  assert.match(await panelOf(page).innerText(), /hp = 256/);
  await page.locator("#name").fill("");
  assert.deepEqual(await shown(), named(({ cr }) => cr === "17"));
});

test("hostile text is only text, in the page and in a derivation", async (context) => {
  const page = await open(context, [creaturesOf("hostile", HOSTILE)]);
  assert.deepEqual((await page.locator("h2").allTextContents()).map((name) => name.trim()), HOSTILE.map(asShown));
  await page.locator("p", { hasText: "Bite" }).getByRole("button").nth(1).click();
  assert.match(await panelOf(page).innerText(), /<img src>/);
  assert.equal(await page.locator("img, a, [onfocus], article script").count(), 0);
  assert.equal(await page.locator("script").count(), 2);
});

test("a phone needs no sideways scrolling, and keeps a tapped number in sight", async (context) => {
  const page = await open(context, [REGENT, "data/srd51/monsters/tarrasque.ron"], PHONE);
  const number = page.locator("article").last().locator("button").last();
  await number.tap();
  const [box, panel] = [await number.boundingBox(), await panelOf(page).boundingBox()];
  assert.ok(box.y >= 0 && box.y + box.height <= panel.y, JSON.stringify([box, panel]));
  const overflowing = await page.evaluate(() =>
    [...document.querySelectorAll("html, header, article, td, #why")].filter((part) => part.scrollWidth > part.clientWidth + 1).length);
  assert.deepEqual([overflowing, await page.evaluate(() => innerWidth)], [0, 320]);
});

test("print shows the blocks and no controls", async (context) => {
  const page = await open(context, [GUARD, REGENT]);
  await page.getByRole("button", { name: "16", exact: true }).first().click();
  await page.emulateMedia({ media: "print" });
  assert.ok(await panelOf(page).isHidden());
  assert.ok(await page.locator("form").isHidden());
  assert.match(await page.locator("main").innerText(), /AC 16 \(chain shirt, shield\)/);
});

test("without scripts, the blocks can still be read", async (context) => {
  const page = await open(context, [GUARD, REGENT], { javaScriptEnabled: false });
  assert.ok(await page.getByText("It rules what is left.").isVisible());
  assert.ok(await page.locator("form").isHidden());
});
