import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const PAGE = join(ROOT, "web/dist/index.html");
export const RULEC = process.env.RULEC ?? join(ROOT, "target/debug/rulec");

export function onPath(program: string): string {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  if (!found) throw new Error(`${program} is not on the PATH`);
  return found;
}
