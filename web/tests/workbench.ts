// What every test of the page shares. A test fails on any console error, dialog or request for anything but the page.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { pathToFileURL } from "node:url";
import { PAGE } from "./programs";

export { expect };

export type Texts = Record<string, string>;
type Scope = Page | Locator;

export class Bench {
  readonly result: Locator;
  /** The block as the book sets it. */
  readonly book: Locator;
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    readonly address: string,
  ) {
    this.result = page.getByRole("region", { name: "Result" });
    this.book = page.locator(".book > *").first();
    this.dialog = page.getByRole("dialog");
  }

  open(hash = "") {
    return this.page.goto(this.address + hash);
  }

  /** Opens the page in a browser that holds these files already. */
  async openWith(files: Texts, hash = "") {
    const entries = Object.entries(files).map(([path, text]) => [`rulec/file/${path}`, text]);
    await this.openWithStorage(Object.fromEntries(entries), hash);
  }

  /** An init script would be quicker. But if one touches a file's storage, Chromium at times gives the page an empty one. */
  async openWithStorage(entries: Texts, hash = "") {
    await this.open("#check");
    await this.page.evaluate((entries) => void Object.assign(localStorage, entries), entries);
    await this.page.goto("about:blank");
    await this.open(hash);
  }

  storedFiles(): Promise<Texts> {
    return this.page.evaluate(() => {
      const files = Object.entries(localStorage).filter(([key]) => key.startsWith("rulec/file/"));
      return Object.fromEntries(files.map(([key, text]) => [key.slice("rulec/file/".length), text]));
    });
  }

  goTo(screen: string) {
    return this.page.getByRole("navigation").getByRole("link", { name: screen }).click();
  }

  button(name: string, within: Scope = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  box(name: string, within: Scope = this.page) {
    return within.getByRole("textbox", { name, exact: true });
  }

  menu(name: string, within: Scope = this.page) {
    return within.getByRole("combobox", { name, exact: true });
  }

  part(name: string, within: Scope = this.page) {
    return within.getByRole("group", { name, exact: true });
  }

  async unfold(title: string) {
    const group = this.page.getByRole("region", { name: title, exact: true });
    const fold = group.getByRole("heading").getByRole("button");
    if ((await fold.getAttribute("aria-expanded")) === "false") await fold.click();
    return group;
  }

  async create(kind: string, name: string) {
    await this.goTo("Library");
    await this.button("New").click();
    await this.box("Name", this.dialog).fill(name);
    await this.dialog.getByText(kind, { exact: true }).click();
    await this.button("Create").click();
    await expect(this.page.getByRole("heading", { level: 1 }).first()).toHaveText(name);
  }

  async download(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  upload(name: string, bytes: string | Uint8Array) {
    return this.page
      .locator("input[type=file]")
      .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
  }

  /** axe finds no serious fault, and nothing runs off the side of the screen. */
  async expectUsable() {
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`)).toEqual([]);
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBeLessThanOrEqual(this.page.viewportSize()?.width ?? 0);
  }
}

export const test = base.extend<{ faults: string[]; bench: Bench }, { served: boolean; address: string }>({
  served: [false, { option: true, scope: "worker" }],

  address: [
    async ({ served }, use) => {
      if (!served) return use(pathToFileURL(PAGE).href);
      const html = readFileSync(PAGE);
      const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
      await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
      await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      server.close();
    },
    { scope: "worker" },
  ],

  faults: async ({ context, address }, use) => {
    const faults: string[] = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.type()}`) && dialog.dismiss());
    context.on("request", (request) => {
      const url = request.url().replace(/#.*/s, "");
      if (url !== address && !/^(blob|data):/.test(url)) faults.push(`a request: ${url}`);
    });
    await use(faults);
    expect(faults).toEqual([]);
  },

  bench: async ({ page, address, faults }, use) => {
    expect(faults).toEqual([]);
    await use(new Bench(page, address));
  },
});
