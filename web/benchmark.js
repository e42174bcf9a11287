// Times the built page in Chromium, and the native engine at the same work. Run `npm run benchmark` after `web/build`.
// Each time is a median, up to the frame that shows the new hit points. Further arguments go to `cargo bench`.

/* global console, process, URL, window, localStorage, performance, requestAnimationFrame, setTimeout */
/* global Element, MutationObserver, Event, StorageEvent */

import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";

const PAGE = new URL("dist/index.html", import.meta.url).href;
const RULE = "rulec/file/rules/tough.rules";
const [OPENINGS, EDITS] = [7, 21];

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const run = (program, ...rest) => execFileSync(program, rest, { stdio: ["ignore", "pipe", "inherit"] }).toString();

/** In the page: `shown(hp)` gives the time at which the block first has these hit points. */
function watch() {
  let block;
  let onChange = () => {};
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    block = attachShadow.call(this, options);
    new MutationObserver(() => onChange()).observe(block, { childList: true });
    return block;
  };
  window.shown = (hp) =>
    new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`the block never showed ${hp} hit points`)), 30_000);
      onChange = () => {
        if (block.querySelector('[data-why="hp"]')?.textContent !== String(hp)) return;
        // A task that a frame's callback starts runs once that frame has been laid out and painted.
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      };
    });
  window.opened = window.shown(11);
  window.pause = () => new Promise((resolve) => setTimeout(resolve, 300));
}

/** A first visit, so nothing is cached. */
async function open(browser) {
  const page = await browser.newPage();
  await page.addInitScript(watch);
  // The browser is still busy with the new window, which is none of the page's work.
  await page.waitForTimeout(1500);
  await page.goto(PAGE);
  return [page, await page.evaluate(() => window.opened)];
}

async function opening(browser) {
  const times = [];
  while (times.length < OPENINGS) {
    const [page, time] = await open(browser);
    times.push(time);
    await page.close();
  }
  return median(times);
}

async function field(browser) {
  const [page] = await open(browser);
  const times = [];
  for (let level = 3; times.length < EDITS; level++) {
    const change = async (input, level) => {
      await window.pause();
      // The guard has a d8 and +1 Constitution.
      const [shown, start] = [window.shown(Math.floor(5.5 * level)), performance.now()];
      input.value = level;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      return (await shown) - start;
    };
    times.push(await page.getByLabel("Hit dice", { exact: true }).evaluate(change, level));
  }
  await page.close();
  return median(times);
}

/** The rule changes as when it is typed in another tab, so that the block is in view. */
async function rule(browser) {
  const tough = (bonus) => `extends Creature\noverride hp = base + ${bonus}\n`;
  const [page] = await open(browser);
  const stored = { [RULE]: tough(0), "rulec/house-rules": "rules/tough.rules" };
  await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await page.reload();
  await page.evaluate(() => window.opened);
  const times = [];
  for (let bonus = 1; times.length < EDITS; bonus++) {
    const change = async ([key, newValue, hp]) => {
      await window.pause();
      const [shown, start] = [window.shown(hp), performance.now()];
      localStorage.setItem(key, newValue);
      window.dispatchEvent(new StorageEvent("storage", { key, newValue, storageArea: localStorage }));
      return (await shown) - start;
    };
    times.push(await page.evaluate(change, [RULE, tough(bonus), 11 + bonus]));
  }
  await page.close();
  return median(times);
}

const native = JSON.parse(run("cargo", "bench", "--quiet", "--bench", "workbench", ...process.argv.slice(2)));
const browser = await chromium.launch({ executablePath: run("which", "chromium").trim() });
console.log("| Shown | Page, ms | Aim, ms | Native engine, ms | Ratio |\n|---|--:|--:|--:|--:|");
for (const [title, measure, aim] of [
  ["The guard, on opening", opening, 1000],
  ["A changed field", field, 50],
  ["A changed rule", rule, 200],
]) {
  const [page, engine] = [await measure(browser), native[measure.name]];
  console.log(`| ${title} | ${page.toFixed(0)} | ${aim} | ${engine.toFixed(1)} | ${(page / engine).toFixed(1)} |`);
}
await browser.close();
