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
const SCREENS = { desktop: { viewport: { width: 1280, height: 800 } }, phone: PHONE };
const DRAGON = "data/monsters/adult_red_dragon.ron";
const FEW = ["data/monsters/troll.ron", DRAGON, "data/monsters/will_o_wisp.ron", "data/archetypes/mage.ron", GUARD];
const file = join(scratch, "page.html");

const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

const pages = new Map();

/** The test fails if the page throws, opens a dialog or asks for anything but itself. */
async function open(context, files, options = {}, hash = "") {
  if (!pages.has(files)) pages.set(files, exported("html", ...files));
  writeFileSync(file, pages.get(files));
  const [page, url, faults] = [await browser.newPage({ offline: true, ...options }), pathToFileURL(file).href, []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => request.url().split("#")[0] !== url && faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + hash);
  return page;
}

const panelOf = (page) => page.getByRole("complementary", { name: "Derivation" });
const focused = (page) => page.evaluate(() => document.activeElement.textContent);
const shown = (page) => page.locator("article:not([hidden]) h2").allTextContents();
const figure = (page, text) => page.getByRole("button", { name: text, exact: true }).first();
const sumOf = (page) => page.locator("#why .sum").innerText();
const untilShown = (page, count) =>
  page.waitForFunction((count) => document.querySelectorAll("article:not([hidden])").length === count, count);

test("clicking the guard's AC shows its derivation", async (context) => {
  const page = await open(context, [GUARD]);
  const panel = panelOf(page);
  assert.ok(await panel.isHidden());
  await page.getByRole("button", { name: "16", exact: true }).click();

  // A chain shirt gives 13 plus Dexterity (+1, at most +2), and a shield 2.
  await panel.getByText("Formulas").click();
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
  assert.match(await panel.innerText(), /^Armor Class/);
  await page.keyboard.press("Enter");
  assert.equal(await focused(page), "Formulas");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.match(await focused(page), /^base_ac = 14/);
  await page.keyboard.press("Escape");
  assert.ok(await panel.isHidden());
  assert.equal(await focused(page), "16");
  await page.keyboard.press("Tab");
  assert.equal(await sumOf(page), "+1 = 1 Dexterity");
});

test("a number in the author's prose explains itself", async (context) => {
  const page = await open(context, [REGENT]);
  await page.locator("p", { hasText: "branded" }).getByRole("button", { name: "+8" }).click();
  // Strength 18 gives +4, and so does CR 9.
  assert.equal(await sumOf(page), "+8 = 4 Strength + 4 proficiency");
});

test("the whole bestiary is one small page that filters by name and CR", async (context) => {
  const [page, creatures] = [await open(context, BESTIARY), results(...BESTIARY)];
  assert.ok(statSync(file).size < 6000 * creatures.length, `${statSync(file).size} bytes`);
  const byAlphabet = (a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1);
  const named = (wanted) => creatures.filter(wanted).map((creature) => creature.name).sort(byAlphabet);
  assert.deepEqual(await shown(page), named(() => true));
  assert.deepEqual((await page.locator("option").allTextContents()).slice(0, 7), ["Any", "0", "1/8", "1/4", "1/2", "1", "2"]);

  await page.locator("#name").fill(" dragon RED");
  assert.deepEqual(await shown(page), named(({ name }) => name.includes("Red Dragon")));
  await page.locator("#cr").selectOption("17");
  assert.deepEqual(await shown(page), ["Adult Red Dragon", "Adult Red Dragon"]);
  assert.equal(await page.locator("output").textContent(), `2 of ${creatures.length}`);
  await page.locator("article:not([hidden]) [role=button]", { hasText: "256" }).last().click();
  assert.equal(await sumOf(page), "256 = 123 from hit dice + 133 Constitution");
  await page.locator("#name").fill("");
  assert.deepEqual(await shown(page), named(({ cr }) => cr === "17"));
});

test("hostile text is only text, in the page and in a derivation", async (context) => {
  const page = await open(context, [creaturesOf("hostile", HOSTILE)]);
  assert.deepEqual((await page.locator("h2").allTextContents()).map((name) => name.trim()).sort(), HOSTILE.map(asShown).sort());
  const article = page.locator("article", { has: page.locator("h2", { hasText: "<img src>" }) }).first();
  await article.locator("p", { hasText: "Bite" }).getByRole("button").nth(1).click();
  await panelOf(page).getByText("Formulas").click();
  assert.match(await panelOf(page).innerText(), /<img src>/);
  assert.equal(await page.locator("img, a:not([href^='#'], footer a), [onfocus], article script").count(), 0);
  assert.equal(await page.locator("script").count(), 2);
});

test("a phone needs no sideways scrolling, and keeps a tapped number in sight", async (context) => {
  const page = await open(context, [REGENT, "data/srd51/monsters/tarrasque.ron"], PHONE);
  const number = page.locator("article").last().locator("[role=button]").last();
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

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`${screen}: an explanation opens with the block's words and the plain sum`, async (context) => {
    const page = await open(context, FEW, options, "#guard");
    await figure(page, "16").click();
    assert.match(await panelOf(page).innerText(), /^Armor Class\s+×\s+16 = 13 chain shirt \+ 1 Dexterity \+ 2 shield\s+Formulas$/);

    await page.evaluate(() => (location.hash = "adult-red-dragon"));
    await page.locator("p", { hasText: "Fire Breath (" }).getByRole("button").first().click();
    assert.match(await panelOf(page).innerText(), /^Fire Breath: save DC\s+×\s+21 = 8 \+ 6 proficiency \+ 7 Constitution\s+Formulas$/);
  });

  test(`${screen}: a creature has a link, and prints alone`, async (context) => {
    const page = await open(context, FEW, options, "#Troll");
    assert.deepEqual([await shown(page), await page.title()], [["Troll"], "Troll"]);
    await page.getByRole("link", { name: "Show all" }).click();
    await untilShown(page, 5);
    await page.getByRole("link", { name: "Mage" }).click();
    await untilShown(page, 1);
    assert.match(page.url(), /#mage$/);
    await page.emulateMedia({ media: "print" });
    const printed = await page.locator("body").innerText();
    assert.match(printed, /^Mage/);
    assert.doesNotMatch(printed, /Troll|Show all|Skip/);
  });

  test(`${screen}: a filter outlives a reload and going back`, async (context) => {
    const page = await open(context, FEW, options);
    await page.locator("#name").fill("r");
    await page.locator("#cr").selectOption("17");
    const state = async () => [await shown(page), await page.locator("#name").inputValue(), await page.locator("#cr").inputValue()];
    await page.reload();
    assert.deepEqual(await state(), [["Adult Red Dragon"], "r", "17"]);

    await page.locator("#cr").selectOption("");
    await page.getByRole("link", { name: "Troll" }).click();
    await untilShown(page, 1);
    await page.goBack();
    await untilShown(page, 3);
    assert.deepEqual(await state(), [["Adult Red Dragon", "Guard", "Troll"], "r", ""]);

    await page.goto("about:blank");
    await page.goBack();
    assert.deepEqual(await state(), [["Adult Red Dragon", "Guard", "Troll"], "r", ""]);
  });

  test(`${screen}: an explanation opens at its top, and its × stays in view`, async (context) => {
    const page = await open(context, [GUARD], options);
    const steps = page.locator("#steps");
    await figure(page, "16").click();
    await panelOf(page).getByText("Formulas").click();
    assert.ok(await steps.evaluate((steps) => (steps.scrollBy(0, 999), steps.scrollTop)) > 0);
    const [close, panel] = [await page.getByRole("button", { name: "Close" }).boundingBox(), await panelOf(page).boundingBox()];
    assert.ok(close.y >= panel.y && close.y + close.height <= options.viewport.height, JSON.stringify(close));

    // A modifier has no sum, so its formulas start open.
    await page.locator("td [role=button]").first().dispatchEvent("click");
    assert.match(await panelOf(page).innerText(), /^Strength modifier[^]*floor/);
    assert.equal(await steps.evaluate((steps) => steps.scrollTop), 0);
  });

  test(`${screen}: filtering shows the first results`, async (context) => {
    const page = await open(context, FEW, options);
    await page.locator("footer").scrollIntoViewIfNeeded();
    assert.ok(await page.evaluate(() => scrollY) > 0);
    await page.locator("#name").fill("r");
    assert.equal(await page.evaluate(() => scrollY), 0);
  });

  test(`${screen}: Tab leaves an explanation for its number, and can skip a creature`, async (context) => {
    const page = await open(context, FEW, options);
    await page.getByRole("link", { name: "Guard" }).focus();
    for (const key of ["Tab", "Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    assert.deepEqual([await focused(page), await panelOf(page).isHidden()], ["16", true]);
    for (const key of ["Enter", "Shift+Tab", "Shift+Tab"]) await page.keyboard.press(key);
    assert.equal(await focused(page), "16");
    for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
    assert.equal(await focused(page), "Mage");
  });

  test(`${screen}: a first reader finds the hint, the alphabet and any name`, async (context) => {
    const page = await open(context, FEW, options);
    assert.ok((await page.locator("#hint").boundingBox()).y < options.viewport.height / 3);
    assert.deepEqual(await shown(page), ["Adult Red Dragon", "Guard", "Mage", "Troll", "Will-o'-Wisp"]);
    for (const typed of ["will-o’-wisp", "will o wisp"]) {
      await page.locator("#name").fill(typed);
      assert.deepEqual(await shown(page), ["Will-o'-Wisp"]);
    }
    assert.ok(await page.getByText("No creature matches.").isHidden());
    await page.locator("#name").fill("xorn");
    assert.ok(await page.getByText("No creature matches.").isVisible());
  });

  test(`${screen}: a number is a target of 24 pixels, and stays with its bracket`, async (context) => {
    const page = await open(context, [DRAGON], options);
    const boxes = await page.locator("[data-why]").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length > 30);
    assert.deepEqual(boxes.filter((box) => box.width < 24 || box.height < 24), []);

    // Each width breaks the lines in other places.
    const parted = await page.evaluate(() => {
      const [found, bracket] = [[], new Range()];
      document.querySelector(".columns").style.columns = "1";
      for (let width = 240; width < 320; width += 2) {
        document.querySelector("main").style.width = `${width}px`;
        for (const number of document.querySelectorAll("[data-why]")) {
          const before = number.previousSibling;
          if (!before?.textContent.endsWith("(")) continue;
          bracket.setStart(before, before.length - 1);
          bracket.setEnd(before, before.length);
          if (number.getBoundingClientRect().top > bracket.getBoundingClientRect().top + 8) found.push(number.textContent);
        }
      }
      return found;
    });
    assert.deepEqual(parted, []);
  });
}
