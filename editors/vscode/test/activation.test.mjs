// The packaged extension in code-server, which is VS Code served to a browser, driven by Chromium as a user would.
// It needs `code-server`, `chromium` and `rulec` on the PATH, and `rulec.vsix` built.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE = 180_000;
const which = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
const scratch = mkdtempSync(join(tmpdir(), "rulec-vscode-"));
const project = join(scratch, "my game");

function save(path, text) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), text);
}

const saveSettings = (settings) => save("user/Machine/settings.json", JSON.stringify(settings));

/** Serves VS Code on this machine alone, with the extension installed and no `rulec` on its PATH. */
async function serve(context) {
  const env = {
    ...process.env,
    PATH: [dirname(which("code-server")), "/usr/bin", "/bin"].join(delimiter),
    XDG_CONFIG_HOME: scratch,
    XDG_DATA_HOME: scratch,
    EXTENSIONS_GALLERY: "{}",
  };
  const folders = ["--user-data-dir", join(scratch, "user"), "--extensions-dir", join(scratch, "extensions")];
  const vsix = fileURLToPath(new URL("../rulec.vsix", import.meta.url));
  execFileSync("code-server", [...folders, "--install-extension", vsix], { env });

  const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const options = [...folders, ...offline, "--disable-workspace-trust", "--auth", "none", "--bind-addr", "127.0.0.1:0"];
  const server = spawn("code-server", options, { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => process.kill(-server.pid, "SIGKILL"));
  for await (const line of createInterface(server.stdout)) {
    const address = line.match(/http:\/\/127\.0\.0\.1:\d+/);
    if (address) {
      server.stdout.resume();
      return address[0];
    }
  }
  assert.fail("code-server did not start");
}

async function open(context, address, file) {
  const browser = await chromium.launch({ executablePath: which("chromium") });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.route((url) => url.origin !== address, (route) => route.abort());
  const payload = JSON.stringify([["openFile", `vscode-remote://${new URL(address).host}${join(project, file)}`]]);
  await page.goto(`${address}/?folder=${encodeURIComponent(project)}&payload=${encodeURIComponent(payload)}`);
  return page;
}

async function awaitFile(path, text) {
  const read = () => readFileSync(join(project, path), "utf8");
  for (let waited = 0; read() !== text && waited < PATIENCE; waited += 100) await sleep(100);
  assert.equal(read(), text);
}

test("it says that rulec is missing, starts it once it is named, and renames across files", async (context) => {
  save("my game/rules/hero.rules", "sheet Hero\ninput level: Int\noutput hp = 5 * level\n");
  save("my game/data/ann.ron", "Hero(level: 3)\n");
  save("user/User/settings.json", JSON.stringify({ "workbench.startupEditor": "none", "chat.disableAIFeatures": true }));
  saveSettings({});
  const page = await open(context, await serve(context), "rules/hero.rules");
  context.after(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

  await page.locator(".notification-toast", { hasText: "rulec is not installed" }).waitFor();
  saveSettings({ "rulec.path": which("rulec") });
  // The hint is Ann's hit points, so the server has read both files.
  await page.locator(".view-line", { hasText: /5\s\*\slevel.*→\s15/ }).waitFor();

  await page.locator(".view-line", { hasText: "input" }).getByText("level").click();
  await page.keyboard.press("F2");
  await page.locator(".rename-input:focus").fill("rank");
  await page.keyboard.press("Enter");
  await awaitFile("data/ann.ron", "Hero(rank: 3)\n");
  await awaitFile("rules/hero.rules", "sheet Hero\ninput rank: Int\noutput hp = 5 * rank\n");
});
