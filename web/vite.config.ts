import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const LICENCES = "licences.md";

/** Forbids the network, and every script but the page's own. It runs last, once that script is in the page. */
function contentSecurityPolicy(): Plugin {
  return {
    name: "content-security-policy",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const page = bundle["index.html"];
        if (page?.type !== "asset") throw new Error("the build made no index.html");
        const html = String(page.source);
        const hashes = [...html.matchAll(/<script\b[^>]*>(.*?)<\/script>/gs)].map(
          ([, script = ""]) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`,
        );
        const policy = [
          "default-src 'none'",
          `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
          "worker-src blob: data:",
          "style-src 'unsafe-inline'",
          "img-src data:",
          "base-uri 'none'",
          "form-action 'none'",
        ].join("; ");
        page.source = html.replace(
          "<!-- policy -->",
          `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
        );
      },
    },
  };
}

/** Moves the licences of the bundled libraries, which Vite gathers, into the page. */
function licences(): Plugin {
  return {
    name: "licences",
    writeBundle({ dir = "dist" }) {
      const [page, gathered] = [join(dir, "index.html"), join(dir, LICENCES)];
      const text = readFileSync(gathered, "utf8").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      const element = `<pre id="licences" hidden>${text}</pre>`;
      writeFileSync(
        page,
        readFileSync(page, "utf8").replace("<!-- licences -->", () => element),
      );
      rmSync(gathered);
    },
  };
}

export default defineConfig({
  plugins: [viteSingleFile(), contentSecurityPolicy(), licences()],
  build: {
    target: "es2023",
    cssTarget: "chrome123",
    modulePreload: false,
    reportCompressedSize: false,
    license: { fileName: LICENCES },
  },
});
