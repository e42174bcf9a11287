// Nothing that goes wrong loses the user's work, and a stranger's text stays text.

import { zipSync } from "fflate";
import { pack } from "../src/share/link";
import { HOSTILE, SERGEANT } from "./samples";
import { Bench, expect, test } from "./workbench";

const FILES = { "data/sergeant.ron": SERGEANT };
const SHEET = "#sheet/data/sergeant.ron";

test("two tabs follow each other, and undo in one spares the other's change @phone", async ({ bench, context }) => {
  await bench.openWith(FILES, SHEET);
  const other = new Bench(await context.newPage(), bench.address);
  await other.open(SHEET);

  await bench.box("Strength").fill("18");
  await expect(other.box("Strength")).toHaveValue("18");
  await other.box("Hit dice").fill("9");
  await expect(bench.box("Hit dice")).toHaveValue("9");
  await expect(bench.button("Undo")).toBeDisabled();
  expect((await bench.storedFiles())["data/sergeant.ron"]).toMatch(/level: 9.*Str: 18/s);
});

test("a change that this tab has not heard of is kept beside its own", async ({ bench, page }) => {
  await bench.openWith(FILES, SHEET);
  await expect(bench.book).toContainText("Sergeant");
  // A tab gets no event for its own write, which is just how a late event looks.
  const theirs = SERGEANT.replace("4", "7");
  await page.evaluate((text) => localStorage.setItem("rulec/file/data/sergeant.ron", text), theirs);
  await bench.box("Hit dice").fill("5");
  await expect(page.getByText("Another tab changed this file")).toBeVisible();
  expect(await bench.storedFiles()).toEqual({
    "data/sergeant.ron": SERGEANT.replace("4", "5"),
    "data/sergeant_2.ron": theirs,
  });
});

test("full storage is said plainly, and the work is saved once there is room", async ({ bench, page }) => {
  await bench.openWith(FILES, SHEET);
  await page.evaluate(() => {
    for (let size = 1 << 23, count = 0; size > 0;) {
      try {
        localStorage.setItem(`filler${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  const name = "Sergeant of the very long watch on the northern wall";
  await bench.box("Name").fill(name);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(bench.book).toContainText(name);
  expect((await bench.download(bench.button("Download my work"))).name).toBe("rulec-project.zip");

  await page.evaluate(() =>
    Object.keys(localStorage).forEach((key) => key.startsWith("filler") && localStorage.removeItem(key)),
  );
  await bench.box("Hit dice").fill("5");
  await expect(page.getByRole("alert")).toBeHidden();
  expect((await bench.storedFiles())["data/sergeant.ron"]).toContain(name);
});

test("an engine that fails is said plainly, and what was typed is kept", async ({ bench, page }) => {
  await bench.openWith(FILES, SHEET);
  await expect(bench.book).toContainText("Sergeant");
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (this: Worker) {
      Worker.prototype.postMessage = postMessage;
      this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
    };
  });
  await bench.box("Name").fill("Corporal");
  await expect(page.getByRole("alert")).toContainText("The engine stopped");
  await expect(bench.box("Name")).toHaveValue("Corporal");
  await bench.button("Try again").click();
  await expect(bench.book).toContainText("Corporal");
});

test("work from a newer release is left alone", async ({ bench, page }) => {
  const stored = { "rulec/format": "2", "rulec/file/data/sergeant.ron": "in a later form" };
  await bench.openWithStorage(stored, "#dice");
  await expect(page.getByRole("alert")).toContainText("newer workbench");
  await bench.box("Roll 1").fill("1d4");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});

test("hostile names, prose, labels and docs stay text @phone", async ({ bench, page }) => {
  const text = JSON.stringify(HOSTILE);
  const files = {
    "rules/odd.rules": `// ${HOSTILE}\nextends Creature\n/// ${HOSTILE}\ninput odd: Int = 1\noverride ac = base + odd as ${text}\n`,
    "data/odd.ron": `Creature(extends: "archetypes/guard.ron", with: ["odd.rules"], name: ${text}, type: ${text}, entries: [(name: ${text}, text: ${text})])`,
  };
  const expectInert = () => expect(page.locator("body img, body script")).toHaveCount(0);

  await bench.open(`#link/${pack({ open: "data/odd.ron", files, houseRules: [] })}`);
  await expect(bench.book.getByRole("heading").first()).toHaveText(HOSTILE);
  await bench.book.locator('[data-why="ac"]').click();
  await expect(bench.dialog).toContainText(`1 ${HOSTILE}`);
  await expectInert();
  await page.keyboard.press("Escape");

  await bench.button("Add to my work").click();
  await page.locator('[data-inputs~="odd"]').click();
  await expect(bench.box("Odd")).toHaveAccessibleDescription(HOSTILE);
  await expectInert();
  await bench.goTo("Library");
  await expect(page.getByRole("link", { name: HOSTILE })).toBeVisible();
  await expectInert();

  await bench.goTo("Check a block");
  await bench.button("Try an example").click();
  await bench.box("Stat blocks").fill(`${await bench.box("Stat blocks").inputValue()}Jeer. ${HOSTILE}`);
  await expect(page.getByRole("region", { name: "Findings" })).toContainText(HOSTILE);
  await expectInert();
});

test("a zip's template is announced, and cannot act in the page", async ({ bench, page, faults }) => {
  const template = `{# escape: html #}<main><p>{{ instances[0].name }} was here</p>${HOSTILE}<a href="javascript:alert(3)">x</a></main>`;
  await bench.open("#library");
  await bench.upload("theirs.zip", zipSync({ "data/templates/html.html.j2": Buffer.from(template) }));
  await expect(page.getByText("It has templates")).toBeVisible();
  await bench.goTo("Sheet");
  await expect(bench.result).toContainText("Guard was here");
  await expect(page.locator(".book").locator("img, script, a")).toHaveCount(0);
  // Chromium reports a handler as it parses it, even in the inert document where the block is cleaned.
  await page.close();
  expect(faults.splice(0).filter((fault) => !fault.includes("inline event handler"))).toEqual([]);
});

test("the page's policy forbids the network", async ({ bench, page, faults }) => {
  await bench.open("#dice");
  // A page that may not even fetch itself may fetch nothing.
  const violated = await page.evaluate(() => {
    const refusal = new Promise((heard) =>
      addEventListener("securitypolicyviolation", (event) => heard(event.effectiveDirective)),
    );
    return fetch(location.href).then(
      () => "nothing",
      () => refusal,
    );
  });
  expect(violated).toBe("connect-src");
  await page.close();
  faults.length = 0;
});
