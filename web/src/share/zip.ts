// The user's work as a zip of an ordinary project.

import { strToU8, unzipSync, zipSync, type UnzipFileInfo } from "fflate";
import * as v from "valibot";
import type { Project } from "../engine/types";
import { decode, isRulesOrData, isSafePath, MIB } from "./files";

const LARGEST_ZIP = 8 * MIB;
const LARGEST_CONTENT = 16 * MIB;
const MOST_FILES = 10_000;

/** Holds what a project has no place for: which house rules are switched on. */
const SETTINGS_FILE = "workbench.json";
const FORMAT = 1;
const SETTINGS = v.object({ format: v.literal(FORMAT), houseRules: v.array(v.string()) });

export function zip({ files, houseRules }: Project): Uint8Array<ArrayBuffer> {
  const texts = { ...files, [SETTINGS_FILE]: `${JSON.stringify({ format: FORMAT, houseRules }, null, 2)}\n` };
  const contents = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, strToU8(text)]));
  // The command line knows a project by this folder, even if it is empty.
  return new Uint8Array(zipSync({ "rules/": new Uint8Array(), ...contents }));
}

export interface Unzipped extends Project {
  /** The files that are no part of a project. */
  leftOut: string[];
}

/** Some systems write a zip's paths with backslashes. */
const pathIn = (entry: { name: string }): string => entry.name.replaceAll("\\", "/");

/** Reads the zip's table of contents, and unpacks nothing. */
function list(bytes: Uint8Array): UnzipFileInfo[] {
  const listed: UnzipFileInfo[] = [];
  const note = (entry: UnzipFileInfo): boolean => {
    if (listed.push(entry) > MOST_FILES) throw new RangeError();
    return false;
  };
  try {
    unzipSync(bytes, { filter: note });
  } catch {
    throw new Error(
      listed.length > MOST_FILES ? "That zip holds more than 10,000 files." : "That file is no zip, or is damaged.",
    );
  }
  return listed.filter((entry) => !/(^|\/)(__MACOSX|\.[^./][^/]*)(\/|$)/.test(pathIn(entry)));
}

/** The folder that holds the project, since zipping a folder puts its name before every path. */
function rootOf(paths: string[]): string {
  const roots = paths.flatMap((path) => /^(|.*?\/)(?:rules|data)\//.exec(path)?.[1] ?? []);
  return roots.sort((a, b) => a.length - b.length)[0] ?? "";
}

export async function unzip(file: File): Promise<Unzipped> {
  if (file.size > LARGEST_ZIP) throw new Error("That zip is too large: the limit is 8 MiB.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const listed = list(bytes);
  const root = rootOf(listed.map(pathIn));

  const isWanted = (entry: UnzipFileInfo): boolean => {
    const path = pathIn(entry).slice(root.length);
    const belongs = isRulesOrData(path) || path === SETTINGS_FILE || /^(data\/templates|expected)\//.test(path);
    return pathIn(entry).startsWith(root) && belongs && isSafePath(path);
  };
  const wanted = listed.filter(isWanted);
  if (wanted.reduce((sum, entry) => sum + Math.max(entry.originalSize, entry.size), 0) > LARGEST_CONTENT) {
    throw new Error("That zip is too large: unpacked, it may hold 16 MiB.");
  }

  const names = new Set(wanted.map((entry) => entry.name));
  const unpacked = Object.entries(unzipSync(bytes, { filter: (entry) => names.has(entry.name) }));
  const texts = unpacked.map(
    ([name, content]) => [pathIn({ name }).slice(root.length), decode(name, content)] as const,
  );
  const { [SETTINGS_FILE]: settings, ...files } = Object.fromEntries(texts);
  if (Object.keys(files).length === 0) throw new Error("That zip holds no rules and no data files.");

  const leftOut = listed.filter((entry) => !isWanted(entry)).map(pathIn);
  return { files, houseRules: readHouseRules(settings), leftOut: leftOut.filter((path) => !path.endsWith("/")) };
}

function readHouseRules(settings: string | undefined): string[] {
  if (settings === undefined) return [];
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), SETTINGS), settings);
  if (!read.success) throw new Error(`That zip's ${SETTINGS_FILE} is damaged, or is from a newer workbench.`);
  return read.output.houseRules;
}
