import { createHash } from "node:crypto";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { licences, NPM_LICENCES } from "./licences";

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

export default defineConfig({
  plugins: [viteSingleFile(), contentSecurityPolicy(), licences()],
  build: {
    target: "es2023",
    cssTarget: "chrome123",
    modulePreload: false,
    reportCompressedSize: false,
    license: { fileName: NPM_LICENCES },
  },
});
