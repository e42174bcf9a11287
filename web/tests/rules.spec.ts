// The Rules screen and its editor, and the engine's thread behind them.

import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./workbench";

const TOUGH = "rules/tough.rules";
const editor = (page: Page) => page.getByRole("textbox", { name: /^The text of/ });
const moves = (page: Page) => page.getByRole("region", { name: "What the house rules move" });

async function retype(page: Page, text: string) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Points at a word, wherever the font has put it. A change to the editor drops a hover, so it points until one shows. */
async function hoverOver(page: Page, word: string): Promise<Locator> {
  const tooltip = page.locator(".cm-lsp-hover-tooltip");
  const middleOf = (line: Element, word: string): [number, number] => {
    const text = [...line.childNodes].find((node) => node.textContent?.includes(word)) as Text;
    const range = new Range();
    range.setStart(text, text.data.indexOf(word));
    range.setEnd(text, text.data.indexOf(word) + word.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  await expect(async () => {
    await page.mouse.move(0, 0);
    await page.mouse.move(...(await page.locator(".cm-line", { hasText: word }).evaluate(middleOf, word)));
    await expect(tooltip).toBeVisible({ timeout: 10_000 });
  }).toPass();
  return tooltip;
}

test("a house rule is written, compared, kept over a reload and switched off @phone", async ({ bench, page }) => {
  await bench.open("#rules");
  await bench.box("Name of a new house rule").fill("Tough");
  await bench.button("Add a house rule").click();
  await expect(page.getByRole("heading", { name: "tough.rules" })).toBeVisible();
  await expect(page.getByText("No problems.")).toBeVisible();
  await expect(page.getByRole("checkbox", { name: "Switch on Tough" })).not.toBeChecked();

  await retype(page, 'extends Creature\noverride hp = base + (if name == "Tarrasque" then 3 else 0)\n');
  await bench.button("Switch it on").click();
  await expect(moves(page).getByRole("status")).toHaveText(/^2 of \d+ files moved/);
  await expect(moves(page).getByRole("row").nth(1)).toHaveText(/Tarrasque.*697\s*700\s*\+3/);
  await bench.expectUsable();

  await page.reload();
  await expect(editor(page)).toContainText("Tarrasque");
  await page.getByRole("checkbox", { name: "Switch on Tough" }).uncheck();
  await expect(moves(page)).toContainText("Switch one on");
});

test("the editor marks an error, completes a name, explains it and formats", async ({ bench, page }) => {
  await bench.openWith({ [TOUGH]: "extends Creature\noverride   hp=base+levle" }, `#rules/${TOUGH}`);
  await expect(page.locator(".problem")).toHaveText(/Line 2.*levle.*did you mean level\?/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("levle");
  await bench.expectUsable();

  await editor(page).press("ControlOrMeta+End");
  for (let letters = 0; letters < 5; letters++) await page.keyboard.press("Backspace");
  await page.keyboard.type("passive_p");
  await page.getByRole("option", { name: /^passive_perception/ }).click();
  await expect(page.getByText("No problems.")).toBeVisible();

  await bench.button("Format").click();
  const formatted = "extends Creature\noverride hp = base + passive_perception\n";
  await expect.poll(async () => (await bench.storedFiles())[TOUGH]?.replace("\n\n", "\n")).toBe(formatted);

  await expect(await hoverOver(page, "passive_perception")).toContainText("passive_perception: Int");
});

test("a stranger's comment stays text in a hover and in the list", async ({ bench, page }) => {
  const hostile = '<img src="x.png" onerror="alert(1)"> ![a](y.png) [b](javascript:alert(1)) <form>c</form>';
  const text = `// ${hostile}\nextends Creature\n/// ${hostile}\noutput blessing = 1\n`;
  await bench.openWith({ [TOUGH]: text }, `#rules/${TOUGH}`);
  const hover = await hoverOver(page, "blessing");
  await expect(hover).toContainText("Int");
  await expect(hover.locator("img, a, form")).toHaveCount(0);
  await expect(page.getByRole("navigation", { name: "Rules files" })).toContainText('<img src="x.png"');
});

test("a built-in house rule is read only, and its copy brings its table", async ({ bench, page }) => {
  await bench.open("#rules");
  await page.getByRole("link", { name: "Species 2024" }).click();
  await expect(editor(page)).toContainText("extends Creature");
  await expect(editor(page)).toHaveAttribute("aria-readonly", "true");
  await bench.button("Change a copy").click();
  await expect(page.getByRole("checkbox", { name: "Switch on My species 2024" })).toBeChecked();
  await expect(page.getByText("No problems.")).toBeVisible();
});

test("a new sheet comes with a form", async ({ bench, page }) => {
  await bench.open("#rules");
  await bench.box("Name of a new sheet").fill("Dark tide");
  await bench.button("Add a sheet").click();
  await expect(page.getByText("No problems.")).toBeVisible();
  await bench.open("#sheet/data/dark_tide_example.ron");
  await page.getByLabel("Grit", { exact: true }).fill("5");
  await expect(bench.result).toContainText("25");
});

test("a long comparison is cancelled, and the engine goes on", async ({ bench, page }) => {
  const slow = "extends Creature\noverride hp = base + floor(avg(keep_highest(60 + level, 1d20, 30)))\n";
  await bench.openWithStorage({ [`rulec/file/${TOUGH}`]: slow, "rulec/house-rules": TOUGH }, `#rules/${TOUGH}`);
  await expect(page.getByText("No problems.")).toBeVisible();
  await bench.button("Cancel", moves(page)).click();
  await expect(moves(page)).toContainText("Cancelled");
  await retype(page, "extends Creature\noverride hp = nothing_at_all\n");
  await expect(page.locator(".problem")).toContainText("nothing_at_all");
  await expect(moves(page)).toContainText("Nothing can be compared until tough.rules is mended");
});

test("where there is no worker, the engine runs in the page", async ({ bench, page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "Worker"));
  await bench.openWith({ [TOUGH]: "extends Creature\noverride hp = levle\n" }, `#rules/${TOUGH}`);
  await expect(page.locator(".problem")).toContainText("did you mean level?");
});

test("when the engine fails, the page says so, keeps the text and starts it afresh", async ({ bench, page }) => {
  await bench.openWith({ [TOUGH]: "extends Creature\n" }, `#rules/${TOUGH}`);
  await expect(page.getByText("No problems.")).toBeVisible();
  const [worker] = page.workers();
  await worker?.evaluate(() => {
    const answer = self.onmessage as (event: { data: unknown }) => void;
    self.onmessage = (event) => answer(event.data.name === "diagnose" ? { data: { name: "no such question" } } : event);
  });
  await retype(page, "extends Creature\noverride hp = levle\n");
  await expect(page.getByRole("alert").filter({ hasText: "The engine stopped" })).toBeVisible();
  await expect(editor(page)).toContainText("levle");
  await bench.button("Try again").click();
  await expect(page.locator(".problem")).toContainText("did you mean level?");
  expect(page.workers()).not.toContain(worker);
});

test("a house rule is blamed only for the errors that it brings", async ({ bench, page }) => {
  await bench.openWithStorage(
    {
      [`rulec/file/${TOUGH}`]: 'extends Creature\nrequire name != "Sound" else "no such name"\n',
      "rulec/file/data/sound.ron": 'Creature(extends: "archetypes/guard.ron", name: "Sound")',
      "rulec/file/data/unsound.ron": 'Creature(extends: "archetypes/guard.ron", level: "many")',
      "rulec/house-rules": TOUGH,
    },
    `#rules/${TOUGH}`,
  );
  await expect(moves(page).locator("summary")).toHaveText("1 file would have errors");
});
