// Expected figures are the book's, or are worked out beside them.

import { BLESSED, OWN_GAME, SERGEANT } from "./samples";
import { expect, test } from "./workbench";

test("a first visit opens on the guard, whose numbers follow the form and explain themselves @phone", async ({
  bench,
  page,
}) => {
  await bench.open();
  await expect(bench.book).toContainText("AC 16");
  await bench.expectUsable();

  await bench.box("Dexterity").fill("14");
  await expect(bench.book).toContainText("AC 17");
  await expect(bench.box("Dexterity")).toBeFocused();

  await bench.book.locator('[data-why="ac"]').press("Enter");
  await expect(bench.dialog).toContainText("17 = 13 chain shirt + 2 Dexterity + 2 shield");
  await bench.dialog.getByText("The formulas").click();
  await bench.dialog.getByText("shield_bonus = 2").click();
  await expect(bench.dialog.getByText("shield = true given")).toBeVisible();
  await bench.expectUsable();
  await page.keyboard.press("Escape");
  await expect(bench.dialog).toBeHidden();

  await page.reload();
  await expect(bench.box("Dexterity")).toHaveValue("14");
  await expect(bench.book).toContainText("AC 17");
});

test("a legendary spellcaster is built from the form alone @phone", async ({ bench, page }) => {
  await bench.open();
  await bench.create("Creature", "Ash Witch");
  await bench.box("Challenge rating").fill("10");
  await bench.box("Hit dice").fill("12");
  await bench.box("Constitution").fill("14");
  await bench.box("Intelligence").fill("18");

  const attacks = await bench.unfold("Attacks");
  await bench.button("Add to Other attacks").click();
  await expect(bench.box("Name", attacks)).toBeFocused();
  await page.keyboard.type("Cinder Bolt");
  await bench.box("Damage dice").fill("2d10");
  await bench.box("Damage type").fill("fire");
  await bench.menu("Ability").selectOption({ label: "Intelligence" });
  await bench.box("Range").fill("120");
  await bench.button("Add to Multiattack").click();
  await bench.part("Multiattack 1").getByLabel("Attack", { exact: true }).fill("Cinder Bolt");
  await bench.box("How many").fill("2");

  await bench.unfold("Spells");
  await bench.button("Add to Spellcasting").click();
  await bench.menu("Spellcasting ability").selectOption({ label: "Intelligence" });
  await bench.box("At will 1").pressSequentially("Light\nMage Hand");
  await bench.button("Add to Spells a day").click();
  await bench.box("Spells a day 1 1").fill("Fireball");

  await bench.unfold("Legendary");
  await bench.box("Legendary actions a round").fill("3");
  await bench.box("Legendary Resistances a day").fill("2");
  const features = await bench.unfold("Traits and actions");
  await bench.button("Add to Features").click();
  await bench.box("Name", features).fill("Ash Cloud");
  await bench.menu("Section").selectOption({ label: "Legendary action" });
  await bench.menu("Saving throw").selectOption({ label: "Dexterity" });
  await bench.menu("Area").selectOption({ label: "Emanation" });
  await expect(bench.box("Distance")).toHaveValue("10");
  await bench.box("Distance").fill("15");
  await bench.button("Add to Damage").click();
  await bench.box("Dice", features).fill("3d6");

  // CR 10 has proficiency +4. Intelligence adds 4, and Constitution 2.
  for (const words of [
    "78 (12d8 + 24)",
    "two Cinder Bolt attacks",
    "+8, range 120 ft. Hit: 15 (2d10 + 4) Fire",
    "save DC 16",
    "Light, Mage Hand",
    /1\/Day.*Fireball/,
    "Legendary Resistance (2/Day)",
    /Legendary Actions.*Ash Cloud.*DC 14.*15-foot Emanation.*10 \(3d6\)/s,
  ]) {
    await expect(bench.book).toContainText(words);
  }
  expect(await page.locator(".form").innerText()).not.toMatch(/\w_\w|[a-z][A-Z]|[{}]/);
  await bench.expectUsable();
});

test("an error shows at its field, the last good block stays, and undo mends it @phone", async ({ bench, page }) => {
  await bench.openWith({ "data/sergeant.ron": SERGEANT }, "#sheet/data/sergeant.ron");
  await expect(bench.book).toContainText("22 (4d8 + 4)");
  await bench.box("Hit dice").fill("many");
  await expect(bench.box("Hit dice")).toHaveAttribute("aria-invalid", "true");
  await expect(bench.box("Hit dice")).toHaveAccessibleDescription(/whole number.*the number alone/);
  await expect(bench.result).toContainText("last version that worked");
  await expect(bench.book).toContainText("22 (4d8 + 4)");
  await bench.expectUsable();

  await page.keyboard.press("Control+z");
  await expect(bench.box("Hit dice")).toHaveValue("4");
  await expect(bench.result).not.toContainText("last version that worked");
  await bench.button("Redo").click();
  await expect(bench.box("Hit dice")).toHaveValue("many");
});

test("a message beside the form speaks of its fields, and never of the file's text", async ({ bench, page }) => {
  await bench.open();
  await bench.unfold("Attacks");
  await bench.button("Add to Multiattack").click();
  await expect(bench.box("Attack")).toHaveAccessibleDescription(/^Fill in Attack/);
  await bench.box("Attack").fill("Spear");

  await bench.menu("Race").selectOption("");
  await expect(bench.result.getByRole("listitem").locator("span")).toHaveText(
    "A creature needs a Race, or its own Size",
  );
  await expect(page.locator(".problems code")).toHaveCount(0);
});

test("Show unfolds the way to an error", async ({ bench }) => {
  const text = `(extends: "monsters/ogre.ron", own_attacks: [(name: "Stomp", dice: "2d")])`;
  await bench.openWith({ "data/stomper.ron": text }, "#sheet/data/stomper.ron");
  await bench.button("Show").click();
  await expect(bench.box("Damage dice")).toBeFocused();
  await bench.box("Damage dice").fill("2d6");
  await expect(bench.book).toContainText("11 (2d6 + 4)");
});

test("the text and the form follow each other, and comments survive", async ({ bench, page }) => {
  await bench.openWith({ "data/sergeant.ron": `// Sleeps on duty.\n${SERGEANT}` }, "#sheet/data/sergeant.ron");
  await bench.box("Hit dice").fill("6");
  await bench.button("Text").click();
  const editor = page.getByRole("textbox", { name: /The text of/ });
  await expect(editor).toContainText(/Sleeps on duty.*level: 6/s);

  await editor.fill(SERGEANT.replace("4)", "8"));
  await expect(bench.result).toContainText("last version that worked");
  await editor.fill(SERGEANT.replace("4", "8"));
  await expect(bench.book).toContainText("44 (8d8 + 8)");
  await bench.button("Form").click();
  await expect(bench.box("Hit dice")).toHaveValue("8");
});

test("a variant marks what it inherits, and takes a house rule", async ({ bench, page }) => {
  await bench.open();
  await bench.button("Variant").click();
  await bench.box("Name", bench.dialog).fill("Captain");
  await bench.button("Create").click();
  await expect(bench.part("Ability scores")).toContainText("inherited");

  await bench.box("Strength").fill("18");
  await expect(bench.book).toContainText("7 (1d6 + 4)");
  expect((await bench.storedFiles())["data/captain.ron"]).not.toContain("Dex");
  await bench.button("Reset Ability scores").click();
  await expect(bench.box("Strength")).toHaveValue("13");

  await bench.unfold("Defenses");
  await page.getByRole("checkbox", { name: "Shield" }).uncheck();
  await expect(bench.book).toContainText("AC 14");
  await bench.menu("Add to House rules").selectOption({ label: "Elite" });
  await expect(bench.book).toContainText("AC 15");
  await bench.button("Remove Elite").click();
  await expect(bench.book).toContainText("AC 14");
});

test("an encounter is built by searching for its foes @phone", async ({ bench, page }) => {
  await bench.open();
  await bench.create("Encounter", "Tonight");
  await bench.menu("Add to Foes").fill("ogre");
  await expect(page.getByRole("listbox").getByRole("option").first()).toContainText("Ogre");
  await bench.expectUsable();
  await page.keyboard.press("Enter");
  await bench.box("How many").fill("2");
  // Two ogres are 900 XP, which is the moderate budget of four characters of level 3.
  await expect(bench.book.locator(".answer")).toContainText(/900 XP.*moderate|moderate.*900 XP/is);
  await bench.button("Remove Party levels 4").click();
  await expect(bench.book.locator(".answer")).toContainText(/high/i);

  await page.reload();
  await bench.menu("Add to Foes").fill("goblin warrior");
  await page.getByRole("option", { name: /^Goblin Warrior/ }).click();
  await page.getByRole("article").filter({ hasText: "Goblin Warrior" }).locator('[data-why$="ac"]').click();
  await expect(bench.dialog).toContainText("15 = 11 leather armor + 2 Dexterity + 2 shield");
});

test("a duel's odds are drawn as charts", async ({ bench }) => {
  await bench.open();
  await bench.create("Duel", "Ogre against knight");
  await expect(bench.book).toContainText(/Ogre.*Knight/s);
  await expect(bench.result.getByRole("img", { name: /^Chart of/ })).toHaveCount(2);
});

test("a game of one's own, a house rule's input and d20 get forms", async ({ bench, page }) => {
  const monk = `Creature(extends: "archetypes/guard.ron", with: ["blessed.rules"])`;
  await bench.openWith({ ...OWN_GAME, "rules/blessed.rules": BLESSED, "data/monk.ron": monk }, "#sheet/data/monk.ron");
  await page.locator('[data-inputs~="blessing"][aria-expanded=false]').click();
  await bench.box("Blessing").fill("3");
  await expect(bench.book).toContainText("AC 19");

  await bench.create("Sailor", "Mara");
  await bench.box("Grit").fill("4");
  await bench.menu("Post").selectOption("Rigging");
  await bench.button("11", bench.result).click();
  await expect(bench.dialog).toContainText("11 = 8 grit + 3 rigging");
  await expect(bench.result.getByRole("img", { name: "Chart of Haul" })).toBeVisible();
  await bench.expectUsable();

  await bench.create("Character (d20)", "Porter");
  await bench.box("Strength").fill("14");
  // The book's heavy load for Strength 14.
  await expect(bench.result).toContainText("Heavy 175");
});

test("every export downloads, and printing leaves only the block and its credit", async ({ bench, page }) => {
  await bench.open();
  await bench.button("Export").click();
  const formats = bench.menu("Format");
  await expect(formats).toContainText("Homebrewery");
  await bench.expectUsable();
  const names = [];
  for (const label of await formats.getByRole("option").allTextContents()) {
    await formats.selectOption({ label });
    const { name, bytes } = await bench.download(bench.button("Download"));
    expect(String(bytes), label).toMatch(/Guard.*Spear/s);
    names.push(name);
  }
  expect(names).toEqual(expect.arrayContaining(["guard.md", "guard.json", "guard.html", "guard.txt"]));
  await bench.button("Close").click();

  const credit = page.locator(".book").getByText("material from the System Reference Document 5.2.1");
  await expect(credit).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(bench.book).toBeVisible();
  await expect(credit).toBeVisible();
  await expect(bench.box("Name")).toBeHidden();
  await expect(page.getByRole("navigation")).toBeHidden();
});

test("the dark theme is remembered, and every screen is readable in it", async ({ bench, page }) => {
  await bench.open();
  await bench.button("Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(bench.book).toContainText("AC 16");
  await bench.expectUsable();

  for (const [screen, words] of [
    ["Library", "Aboleth"],
    ["Rules", "override"],
    ["Dice", "Average 10.5"],
    ["Check a block", "The block will show here"],
  ] as const) {
    await bench.goTo(screen);
    await expect(page.getByRole("main")).toContainText(words);
    await bench.expectUsable();
  }
});

test("the page carries its credits and licences", async ({ bench }) => {
  await bench.open();
  await bench.button("About").click();
  const licences = bench.box("Credits and licences");
  await expect(licences).toHaveValue(/Creative Commons.*OPEN GAME LICENSE.*MIT.*preact/s);
  await expect(licences).toHaveValue(/- minijinja [\d.]+ \(Apache-2\.0\).*TERMS AND CONDITIONS FOR USE/s);
  await bench.expectUsable();
});

test("deleting a file that another uses asks first", async ({ bench }) => {
  const files = { "data/sergeant.ron": SERGEANT, "data/major.ron": `Creature(extends: "sergeant.ron")` };
  await bench.openWith(files, "#sheet/data/sergeant.ron");
  await bench.button("Delete").click();
  await expect(bench.dialog).toContainText("major.ron");
  await bench.button("Keep it").click();
  expect(await bench.storedFiles()).toEqual(files);
  await bench.button("Delete").click();
  await bench.button("Delete anyway").click();
  expect(Object.keys(await bench.storedFiles())).toEqual(["data/major.ron"]);
});

test("a list is cleared at once", async ({ bench }) => {
  const text = `Encounter(levels: [3, 3, 3, 3], party: ["archetypes/knight.ron"], foes: [(creature: "monsters/ogre.ron")])`;
  await bench.openWith({ "data/fight.ron": text }, "#sheet/data/fight.ron");
  await bench.button("Clear Party levels").click();
  await expect(bench.box("Party levels 1")).toHaveValue("");
  await expect(bench.book.locator(".answer").first()).toContainText("450 XP");
});

test("a new item prompts for what it needs, until something is typed", async ({ bench, page }) => {
  await bench.openWith({ "data/sergeant.ron": SERGEANT }, "#sheet/data/sergeant.ron");
  await expect(bench.book).toContainText("Sergeant");
  await bench.unfold("Attacks");
  await bench.button("Add to Other attacks").click();
  await expect(page.locator(".prompting .verdict")).toContainText("needs");
  await bench.box("Damage dice").fill("2d");
  await expect(page.locator(".prompting")).toHaveCount(0);
});
