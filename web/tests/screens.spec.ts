// The library, dice, and checking a block.

import { DICE_EXAMPLES } from "../src/examples";
import { SERGEANT } from "./samples";
import { expect, test } from "./workbench";

test("the library finds by name, rating and type, and starts a variant @phone", async ({ bench, page }) => {
  await bench.openWith({ "data/sergeant.ron": SERGEANT }, "#library");
  const builtIn = page.getByRole("region", { name: "Built in" });
  await expect(page.getByRole("region", { name: "Yours" }).getByRole("link")).toHaveText(["Sergeant"]);

  await page.getByRole("searchbox").fill("dragon cr 10 srd 5.2.1");
  await expect(builtIn.getByRole("link")).toHaveText(["Young Gold Dragon", "Young Red Dragon"]);

  await page.getByRole("searchbox").fill("adult");
  await bench.menu("Challenge").selectOption("17");
  await bench.menu("Type").selectOption("dragon");
  await bench.menu("Edition").selectOption("5.2.1");
  await expect(builtIn.getByRole("link")).toHaveText(["Adult Gold Dragon", "Adult Red Dragon"]);
  await bench.expectUsable();

  await bench.button("Export these", builtIn).click();
  await expect(bench.box("Preview")).toHaveValue(/Adult Gold Dragon.*Adult Red Dragon/s);
  await bench.button("Close").click();

  await bench.button("Variant of Adult Red Dragon").click();
  await bench.button("Create").click();
  await expect(bench.book).toContainText(/Adult Red Dragon variant.*256 \(19d12 \+ 133\)/s);

  await bench.button("Delete").click();
  expect(Object.keys(await bench.storedFiles())).toEqual(["data/sergeant.ron"]);
  await bench.button("Undo").click();
  await expect(bench.book).toContainText("Adult Red Dragon variant");
});

test("dice are compared exactly and at least @phone", async ({ bench, page }) => {
  const row = (total: string) =>
    page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: total, exact: true }) });
  await bench.open("#dice");
  await bench.box("Roll 1").fill("1d20");
  await bench.box("Roll 2").fill("2d20kh1");
  // The better of two is 11 in 21 ways of 400, and 11 or more in 300.
  await expect(row("11").getByRole("cell")).toHaveText(["5%", "5.25%"]);
  await bench.button("At least").click();
  await expect(row("11").getByRole("cell")).toHaveText(["50%", "75%"]);
  await bench.expectUsable();

  await bench.button("Compare another").click();
  await bench.box("Roll 3").fill("2d");
  await expect(bench.box("Roll 3")).toHaveAttribute("aria-invalid", "true");
  await expect(row("11").getByRole("cell")).toHaveText(["50%", "75%"]);
  // It never gives 11, but gives 12 or more half of the time.
  await bench.box("Roll 3").fill("odds(2 * r for r in 1d10)");
  await expect(row("11").getByRole("cell")).toHaveText(["50%", "75%", "50%"]);

  await page.reload();
  await expect(bench.box("Roll 2")).toHaveValue("2d20kh1");
  const isDrawn = (canvas: HTMLCanvasElement) =>
    canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await expect.poll(() => page.getByRole("img", { name: /^Chart/ }).evaluate(isDrawn)).toBe(true);
});

test("each example of dice has an answer", async ({ bench, page }) => {
  await bench.open("#dice");
  for (const { title, expressions } of DICE_EXAMPLES) {
    await bench.button(title).click();
    await expect(page.getByRole("columnheader")).toHaveText(["Exactly", ...expressions]);
  }
  // The last needs 11 or more, on one die and on the better of two.
  await expect(page.getByRole("row", { name: /^yes/ }).getByRole("cell")).toHaveText(["50%", "75%"]);
});

test("a block's findings are marked in place, and it imports mended @phone", async ({ bench, page }) => {
  await bench.open("#check");
  await bench.button("Try an example").click();
  await page.reload();
  await expect(page.locator("mark")).toHaveText(["12", "+6"]);
  await expect(page.getByRole("region", { name: "Findings" })).toContainText("3d6 + 3 averages 13");
  await bench.expectUsable();

  await bench.button("Import into my work").click();
  await expect(bench.book).toContainText(/Lamp Lighter.*13 \(3d6 \+ 3\)/s);

  await bench.goTo("Check a block");
  await page.getByRole("checkbox").check();
  await bench.button("Import into my work").click();
  await expect(bench.book).toContainText("12 (3d6 + 3)");
  expect(Object.keys(await bench.storedFiles())).toHaveLength(2);
});

test("a file of blocks is read as Notepad saves it, and long work can be cancelled", async ({ bench, page }) => {
  await bench.open("#check");
  await bench.button("Try an example").click();
  const block = await bench.box("Stat blocks").inputValue();

  await bench.upload("huge.txt", Buffer.alloc(8 * 1024 * 1024 + 1, "a"));
  await expect(page.getByText("the limit is 8 MiB")).toBeVisible();
  await bench.upload("long.txt", `${block}\n`.repeat(20_000));
  await bench.button("Cancel").click();
  await expect(page.getByRole("alert")).toContainText("Cancelled");

  const saved = `\ufeff${block.replace("Points 12", "Points 15").replaceAll("\n", "\r\n")}`;
  await bench.upload("notepad.txt", Buffer.from(saved, "utf16le"));
  await expect(page.locator("mark")).toHaveText(["15", "+6"]);
});

test("a block is checked by the book, unless house rules are asked for", async ({ bench, page }) => {
  const rule = "extends Creature\noverride ac = base + 1\n";
  await bench.openWithStorage(
    { "rulec/file/rules/hard.rules": rule, "rulec/house-rules": "rules/hard.rules" },
    "#check",
  );
  await bench.button("Try an example").click();
  await expect(page.locator("mark")).toHaveText(["12", "+6"]);
  await page.getByRole("checkbox", { name: "Use my house rules" }).check();
  await expect(page.locator("mark")).toHaveText(["13", "12", "+6"]);
});

test("the library names a broken house rule and switches it off, and files keep their names", async ({
  bench,
  page,
}) => {
  await bench.openWithStorage(
    {
      "rulec/file/data/first.ron": SERGEANT,
      "rulec/file/rules/hard.rules": "extends Creature\noverride ac = levle\n",
      "rulec/house-rules": "rules/hard.rules",
    },
    "#library",
  );
  const yours = page.getByRole("region", { name: "Yours" }).getByRole("rowheader");
  await expect(page.getByRole("alert")).toContainText(/Hard has an error.*levle/);
  await expect(yours).toHaveText("Sergeant has errors");
  await bench.button("Switch it off").click();
  await expect(yours).toHaveText("Sergeant");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a comparison of dice is rewritten in one click", async ({ bench, page }) => {
  await bench.open("#dice");
  await bench.box("Roll 1").fill("1d20+5 >= 15");
  await bench.button("Use chance(r >= 15 for r in 1d20+5)").click();
  // It needs 10 or more on the die.
  await expect(page.getByText("55% chance")).toBeVisible();
});
