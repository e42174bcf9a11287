// The main path in Firefox. Playwright drives only its own build of that, so this uses Puppeteer, over WebDriver BiDi.

import { launch } from "puppeteer-core";
import { onPath } from "./programs";
import { expect, test } from "./workbench";

test("in Firefox, the guard changes, explains itself and outlives a reload", async ({ address }) => {
  const browser = await launch({ browser: "firefox", executablePath: onPath("firefox-esr"), timeout: 180_000 });
  try {
    const page = await browser.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.setDefaultTimeout(90_000);
    const block = () =>
      page.evaluate(() => document.querySelector(".book")?.shadowRoot?.textContent.replace(/\s+/g, " ") ?? "");

    await page.setViewport({ width: 1360, height: 900 });
    await page.goto(address);
    await expect.poll(block).toContain("AC 16");
    await page.locator('input[aria-label="Dexterity"]').click();
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowUp");
    await expect.poll(block).toContain("AC 17");

    await page.reload();
    await expect.poll(block).toContain("AC 17");
    await page.locator('.book >>> [data-why="ac"]').click();
    await page.waitForSelector("::-p-text(13 chain shirt + 2 Dexterity + 2 shield)");
    await page.keyboard.press("Escape");

    await page.locator('nav a[href="#dice"]').click();
    await page.waitForSelector("::-p-text(Average 10.5)");
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
