// The engine, as the application calls it. See types.ts for what each call gives.

import { ask } from "./queue";
import { BUILT_IN, type DataEntry, type Diff, type Engine, type Options, type Project } from "./types";

/** Long work is asked for this many files at a time, so that a keystroke never waits long behind it. */
const PIECE = 24;

async function inPieces(files: string[], options: Options, work: (piece: string[]) => Promise<void>): Promise<void> {
  for (let done = 0; done < files.length; done += PIECE) {
    options.signal?.throwIfAborted();
    options.onProgress?.(done, files.length);
    await work(files.slice(done, done + PIECE));
  }
  options.onProgress?.(files.length, files.length);
}

async function summarise(project: Project, files: string[], columns: string[], options: Options): Promise<DataEntry[]> {
  const entries: DataEntry[] = [];
  await inPieces(files, options, async (piece) => {
    entries.push(...(await ask("summarise", [project, piece, columns], options)));
  });
  return entries;
}

/** The built-in files' entries, by the columns asked for. Only a sheet of the user's could change them. */
const builtInEntries = new Map<string, { sheets: string; entries: DataEntry[] }>();

export const engine: Engine = {
  async library(project, columns, options = {}) {
    const { data, rules } = await ask("contents", [project], options);
    const own = data.filter((file) => !file.startsWith(BUILT_IN));
    const ownSheets = rules.filter((entry) => entry.file in project.files && (entry.sheet || !entry.extends));
    const sheets = JSON.stringify(ownSheets.map((entry) => project.files[entry.file]));

    let builtIn = builtInEntries.get(columns.join());
    if (builtIn?.sheets !== sheets) {
      builtIn = { sheets, entries: await summarise(project, data.slice(own.length), columns, options) };
      builtInEntries.set(columns.join(), builtIn);
    }
    return [...(await summarise(project, own, columns, { signal: options.signal })), ...builtIn.entries];
  },

  async diff(project, files, options = {}) {
    // A broken house rule is reported once, and not as the breaking of every file.
    const diagnostics = await ask("checkHouseRules", [project], options);
    if (diagnostics.length > 0) return { value: null, diagnostics };
    const diff: Diff = { compared: 0, changes: [], broken: [] };
    await inPieces(files, options, async (piece) => {
      const { compared, changes, broken } = await ask("diff", [project, piece], options);
      diff.compared += compared;
      diff.changes.push(...changes);
      diff.broken.push(...broken);
    });
    return { value: diff, diagnostics };
  },

  catalogue: (project) => ask("catalogue", [project]),
  read: (project, file) => ask("read", [project, file]),
  form: (project, file) => ask("form", [project, file]),
  blankForm: (project, sheet) => ask("blankForm", [project, sheet]),
  edit: (project, file, edits) => ask("edit", [project, file, edits]),
  format: (project, file) => ask("format", [project, file]),
  evaluate: (project, file, options) => ask("evaluate", [project, file], options),
  render: (project, files, template, options) => ask("render", [project, files, template], options),
  explain: (project, file, path, options) => ask("explain", [project, file, path], options),
  odds: (project, expressions, file, options) => ask("odds", [project, expressions, file], options),
  audit: (project, printed, options) => ask("audit", [project, printed], options),
  import: (project, printed, keep, options) => ask("import", [project, printed, keep], options),
  dependencies: (project, file) => ask("dependencies", [project, file]),
  check: (project, options) => ask("check", [project], options),
  diagnose: (project, file, options) => ask("diagnose", [project, file], options),
  hover: (project, file, at) => ask("hover", [project, file, at]),
  complete: (project, file, at) => ask("complete", [project, file, at]),
};
