import { defineConfig } from "@playwright/test";
import { onPath } from "./tests/programs";

// One worker and long time-outs, since CI may be a small machine that is busy.
export default defineConfig<object, { served: boolean }>({
  testDir: "tests",
  testMatch: "*.spec.ts",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 90_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: { executablePath: onPath("chromium") }, actionTimeout: 90_000 },
  projects: [
    { name: "desktop, from a file", use: { viewport: { width: 1360, height: 900 } } },
    {
      name: "phone, over HTTP",
      grep: /@phone/,
      use: { viewport: { width: 375, height: 720 }, isMobile: true, hasTouch: true, served: true },
    },
  ],
});
