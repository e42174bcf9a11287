// What the engine's thread does for each question. A fault in the user's files is an answer; anything thrown is a failure.

import type { Report, RulecError, Workspace } from "../../engine/pkg/rulec";
import { blockOfPage, blockOfText, LIVE_TEMPLATE } from "./block";
import { textEdits } from "./edits";
import { pathInForm } from "./paths";
import { BUILT_IN } from "./types";
import type * as T from "./types";
import { briefly, withoutHouseRules, workspaceOf } from "./workspaces";

export interface Contents {
  rules: T.RulesEntry[];
  data: string[];
  templates: string[];
}

function isFault(error: unknown): error is RulecError {
  return error instanceof Error && error.name === "RulecError";
}

function attempt<Value>(work: () => T.Outcome<Value>): T.Outcome<Value> {
  try {
    return work();
  } catch (error) {
    if (isFault(error)) return { value: null, diagnostics: error.diagnostics };
    throw error;
  }
}

function outcome<Value>(work: () => Value): T.Outcome<Value> {
  return attempt(() => ({ value: work(), diagnostics: [] }));
}

function reported<Value>(work: () => Report): T.Outcome<Value> {
  return attempt(() => {
    const { data, diagnostics } = work();
    return { value: data as Value, diagnostics };
  });
}

function contents(project: T.Project): Contents {
  return withoutHouseRules(project).contents().data as Contents;
}

function form(project: T.Project, file: string): T.Outcome<T.FilledForm> {
  return reported(() => workspaceOf(project).form(file));
}

function blankForm(project: T.Project, sheet: string): T.Outcome<T.Form> {
  return reported(() => workspaceOf(project).blankForm(sheet));
}

function evaluate(project: T.Project, file: string): T.Outcome<T.Evaluation> {
  const through = (work: () => Report, draw: (text: string) => T.Block): T.Outcome<T.Evaluation> =>
    attempt(() => {
      const { text, data, diagnostics } = work();
      return { value: { values: data as T.JsonObject, block: draw(text) }, diagnostics };
    });
  const drawn = through(() => workspaceOf(project).evalThrough(file, LIVE_TEMPLATE.path), blockOfPage);
  const isRefusedByTemplate = drawn.diagnostics[0]?.places[0]?.file.endsWith(".j2");
  return isRefusedByTemplate ? through(() => workspaceOf(project).eval(file), blockOfText) : drawn;
}

/** The blocks are put in a copy of the workspace, since they are no part of the project. */
function withPrinted<Value>(
  project: T.Project,
  printed: T.Printed,
  work: (workspace: Workspace, files: string[]) => Value,
): T.Outcome<Value> {
  const file = printed.name.replace(/[/\\]|^[-.]*$/g, "_");
  return outcome(() => briefly(workspaceOf(project).withSource(file, printed.text), (copy) => work(copy, [file])));
}

/** A file with errors works out nothing, but is still known by what it writes, such as its name. */
function withWrittenValues(project: T.Project, entry: T.DataEntry, columns: string[]): T.DataEntry {
  if (!entry.broken) return entry;
  const written = reported<T.FilledForm>(() => withoutHouseRules(project).form(entry.file)).value?.values ?? {};
  return { ...entry, values: Object.fromEntries(Object.entries(written).filter(([name]) => columns.includes(name))) };
}

function worksWithoutHouseRules(project: T.Project, file: string): boolean {
  const [entry] = withoutHouseRules(project).summarise([file], []).data as T.DataEntry[];
  return entry?.broken === false;
}

export const answers = {
  contents,

  /** The built-in files need no house rule, so one that is half written does not empty the library. */
  summarise(project: T.Project, files: string[], columns: string[]): T.DataEntry[] {
    const own = files.filter((file) => !file.startsWith(BUILT_IN));
    const builtIn = files.filter((file) => file.startsWith(BUILT_IN));
    const ruled = outcome(() => workspaceOf(project)).value ?? withoutHouseRules(project);
    return [
      ...(ruled.summarise(own, columns).data as T.DataEntry[]).map((entry) => withWrittenValues(project, entry, columns)),
      ...(withoutHouseRules(project).summarise(builtIn, columns).data as T.DataEntry[]),
    ];
  },

  catalogue(project: T.Project): T.Catalogue {
    const { rules, templates } = contents(project);
    const byName = new Map<string, string>();
    for (const file of templates) {
      const [, name = "", extension = "txt"] = /([^/.]*)(?:\.([^/]*))?\.j2$/i.exec(file) ?? [];
      if (!byName.has(name)) byName.set(name, extension);
    }
    // A sheet's own text template is named for it, and `text` stands for all of those.
    for (const { sheet } of rules) if (sheet) byName.delete(sheet.toLowerCase());
    return { rules, templates: [...byName].map(([name, extension]) => ({ name, extension })) };
  },

  read: (project: T.Project, file: string): string | null =>
    outcome(() => withoutHouseRules(project).source(file)).value,

  form,
  blankForm,

  edit(project: T.Project, original: string, edits: T.Edit[]): T.Outcome<string> {
    return outcome(() => {
      let text = workspaceOf(project).source(original);
      // A built-in file cannot change, so a file of the project stands in for it between the edits.
      const file = original.replace(BUILT_IN, "");
      const edited = (): Workspace => workspaceOf({ ...project, files: { ...project.files, [file]: text } });
      // A file that is laid out as `rulec fmt` would have it stays so. Any other keeps its author's layout.
      const isFormatted = edited().format(file) === text;
      for (const edit of edits) {
        const filled = edited().form(file).data as T.FilledForm;
        for (const { path, ron } of textEdits(filled, edit, (sheet) => blankForm(project, sheet).value)) {
          text = edited().edit(file, path, ron);
        }
      }
      return isFormatted ? edited().format(file) : text;
    });
  },

  format: (project: T.Project, file: string): T.Outcome<string> =>
    outcome(() => withoutHouseRules(project).format(file)),

  evaluate(project: T.Project, file: string): T.Outcome<T.Evaluation> {
    const evaluated = evaluate(project, file);
    const places = evaluated.diagnostics.flatMap((diagnostic) => diagnostic.places);
    const filled = places.length > 0 ? form(project, file).value : null;
    for (const place of places) {
      if (filled && place.path && place.file === file) place.path = pathInForm(filled, place.path);
    }
    return evaluated;
  },

  render(project: T.Project, files: string[], template: string): T.Outcome<string> {
    return outcome(() => {
      const workspace = workspaceOf(project);
      if (template === "text") return files.map((file) => workspace.eval(file).text).join("\n");
      if (template === "json") return files.map((file) => `${workspace.eval(file).json}\n`).join("");
      return workspace.render(files, template);
    });
  },

  explain(project: T.Project, file: string, path: string): T.Outcome<T.Explanation> {
    return reported(() => workspaceOf(project).explain(file, path));
  },

  odds: (project: T.Project, expressions: string[], file: string | null): T.Outcome<T.Odds[]> =>
    reported(() => (file === null ? withoutHouseRules(project) : workspaceOf(project)).compareOdds(expressions, file)),

  checkHouseRules(project: T.Project): T.Diagnostic[] {
    const switchedOn = contents(project).rules.filter((rules) => project.houseRules.includes(rules.file));
    const sheets = new Set(switchedOn.flatMap((rules) => rules.extends ?? []));
    const found = [...sheets].flatMap((sheet) => blankForm(project, sheet).diagnostics);
    const errors = found.filter((diagnostic) => diagnostic.severity === "error");
    return errors.length > 0 ? errors : outcome(() => workspaceOf(project)).diagnostics;
  },

  diff(project: T.Project, files: string[]): T.Diff {
    const diff: T.Diff = { compared: files.length, changes: [], broken: [] };
    if (project.houseRules.length === 0) return diff;
    for (const file of files) {
      const moved = reported<T.Change[]>(() => workspaceOf(project).diffFrom(withoutHouseRules(project), file));
      if (moved.value) diff.changes.push(...moved.value);
      else if (worksWithoutHouseRules(project, file)) diff.broken.push({ file, diagnostics: moved.diagnostics });
    }
    return diff;
  },

  audit: (project: T.Project, printed: T.Printed): T.Outcome<T.AuditedBlock[]> =>
    withPrinted(project, printed, (workspace, files) => workspace.audit(files).data as T.AuditedBlock[]),

  import: (project: T.Project, printed: T.Printed, keep: boolean): T.Outcome<T.Imported> =>
    withPrinted(project, printed, (workspace, files) => ({
      drafts: workspace.import(files, keep).data as T.Imported["drafts"],
      notes: workspace.notes(),
    })),

  dependencies: (project: T.Project, file: string): T.Outcome<string[]> =>
    outcome(() => (workspaceOf(project).dependencies(file).data as string[]).filter((name) => name in project.files)),

  check: (project: T.Project): T.Diagnostic[] => reported(() => workspaceOf(project).check([])).diagnostics,

  diagnose(project: T.Project, file: string): T.Diagnostic[] {
    if (file.startsWith(BUILT_IN)) return [];
    return attempt(() => ({ value: null, diagnostics: workspaceOf(project).diagnose(file) })).diagnostics;
  },

  hover: (project: T.Project, file: string, at: T.Position): T.Json =>
    reported<T.Json>(() => workspaceOf(project).hover(file, at.line, at.character)).value,

  complete: (project: T.Project, file: string, at: T.Position): T.Json =>
    reported<T.Json>(() => workspaceOf(project).complete(file, at.line, at.character)).value,
};
