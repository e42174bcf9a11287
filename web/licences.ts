// The page travels alone, so it carries the licences of the npm packages and the crates that are in it.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";

/** Where Vite is to gather those of the npm packages. */
export const NPM_LICENCES = "licences.md";

const WASM = "wasm32-unknown-unknown";

interface Crate {
  name: string;
  version: string;
  license: string;
  /** Our own crates have none. */
  source: string | null;
  manifest_path: string;
}

function cargo(...words: string[]): string {
  return execFileSync("cargo", [...words, "--locked"], { cwd: "engine", encoding: "utf8", maxBuffer: Infinity });
}

/** Only `cargo tree` leaves out what just helps to build, and only `cargo metadata` tells where a crate's files are. */
function cratesInEngine(): Crate[] {
  const tree = cargo("tree", "--target", WASM, "--edges", "normal,no-proc-macro", "--prefix", "none");
  const linked = new Set(tree.split("\n"));
  const metadata = cargo("metadata", "--format-version", "1", "--filter-platform", WASM);
  const { packages } = JSON.parse(metadata) as { packages: Crate[] };
  return packages.filter((crate) => crate.source !== null && linked.has(`${crate.name} v${crate.version}`));
}

function crateLicences(): string {
  const list: string[] = [];
  // Many crates share a text, which is given once.
  const cratesByText = new Map<string, string[]>();
  for (const crate of cratesInEngine()) {
    list.push(`- ${crate.name} ${crate.version} (${crate.license})`);
    const folder = dirname(crate.manifest_path);
    for (const file of readdirSync(folder).filter((name) => /^(licen[cs]e|copyright|notice)/i.test(name))) {
      const text = readFileSync(join(folder, file), "utf8").trim();
      cratesByText.set(text, [...(cratesByText.get(text) ?? []), crate.name]);
    }
  }
  const texts = [...cratesByText].map(([text, crates]) => `## ${crates.join(", ")}\n\n${text}`);
  return ["# The engine's crates", list.join("\n"), ...texts].join("\n\n");
}

export function licences(): Plugin {
  return {
    name: "licences",
    writeBundle({ dir = "dist" }) {
      const [page, gathered] = [join(dir, "index.html"), join(dir, NPM_LICENCES)];
      const text = `${readFileSync(gathered, "utf8")}\n${crateLicences()}`;
      const element = `<pre id="licences" hidden>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`;
      writeFileSync(
        page,
        readFileSync(page, "utf8").replace("<!-- licences -->", () => element),
      );
      rmSync(gathered);
    },
  };
}
