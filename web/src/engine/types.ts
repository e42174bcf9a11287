// What the application asks of the engine.
//
// Each call takes the whole project, so an answer never depends on an earlier call. The rules are compiled again only when
// they change. A fault in the user's files is part of an answer. A promise rejects only with an `EngineFailure`, or with the
// signal's reason when it is cancelled.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** The user's files by path (`data/ann.ron`, `rules/tough.rules`), over the built-in ones. */
export interface Project {
  readonly files: Readonly<Record<string, string>>;
  /** Switched on for every file, as by `--with`. One that is not for a file's sheet is passed over there. */
  readonly houseRules: readonly string[];
}

/** What the name of each built-in file starts with. Such a name serves wherever a file is asked for. */
export const BUILT_IN = "<built-in>/";

/** The way to a value: an input's name, then fields, map keys and list positions. */
export type Path = readonly (string | number)[];

/** As in the Language Server Protocol: counted from 0, in UTF-16 units. */
export interface Position {
  line: number;
  character: number;
}
export interface Range {
  start: Position;
  end: Position;
}

export interface Place {
  file: string;
  range: Range;
  label: string;
  /** In a data file, the value that is written there. For the file that `evaluate` was given, it counts in the form's `values`. */
  path: Path | null;
}

export interface Diagnostic {
  code: string;
  severity: "error" | "warning";
  message: string;
  help: string | null;
  /** The first is the place of the problem. A broken `require` points at the rule and at the data. */
  places: Place[];
}

/** `value` is null if an error stopped the work. Warnings may come with a value. */
export interface Outcome<T> {
  value: T | null;
  diagnostics: Diagnostic[];
}

// Forms

/**
 * In JSON a `num` and `dice` are text (`"1/8"`, `"2d6"`), a plain case is its name, a case with a payload is `{Cone: [30]}`, a
 * record has only the fields that were written, and a member is a file's name or an object of the inputs written in place,
 * with the name of its sheet, if it gives one, under `$sheet`.
 */
export type FieldType =
  | { kind: "int" | "num" | "real"; min: string | null; max: string | null }
  | { kind: "bool" | "text" | "dice" | "odds" }
  | { kind: "optional" | "list" | "set"; item: FieldType }
  | { kind: "map"; key: FieldType; item: FieldType }
  /** An enum or a table, in `Form.choices`. */
  | { kind: "choice"; name: string }
  /** In `Form.records`. */
  | { kind: "record"; name: string }
  | { kind: "member"; sheet: string };

export interface Field {
  name: string;
  title: string;
  /** Plain words, which may hold `code` in backticks. */
  doc: string | null;
  type: FieldType;
  required: boolean;
  /** Left out if it is required, or if a formula works it out: `evaluate` then has the value. */
  default?: Json;
  /** Whether it belongs behind "more". */
  rare: boolean;
  /** Whether its text runs to sentences. */
  long: boolean;
}

export interface Case {
  name: string;
  title: string;
  doc: string | null;
  payload: FieldType[];
  /** A title for each part of the payload, or none at all. */
  labels: string[];
}

export interface Form {
  sheet: string;
  doc: string | null;
  /** The inputs, those of house rules too, in the order in which to show them. */
  groups: { title: string; fields: Field[] }[];
  /** A value of the kind `odds` is a map from each outcome to its chance. */
  outputs: Field[];
  records: Record<string, Field[]>;
  choices: Record<string, Case[]>;
}

/** A data file as a form shows it. A value of the wrong type is given as it was written. */
export interface FilledForm {
  form: Form;
  /** The inputs that this file writes. */
  given: JsonObject;
  /** What its parents give, after `without`. */
  inherited: JsonObject;
  /** Both, merged: what the form shows, and what the paths of `edit` count in. */
  values: JsonObject;
  extends: string | null;
  with: string[];
  without: string[];
}

export type Edit =
  /** The position one past a list's end appends. `["extends"]`, `["with"]` and `["without"]` are paths too. */
  | { set: Path; to: Json }
  /** Takes away an input, a field, a key or an item, even an inherited one. */
  | { remove: Path }
  /** Takes back all that this file says of an input, so that it is inherited again, or has its default. */
  | { reset: string };

// The library

export interface DataEntry {
  file: string;
  /** Its sheet, and then each that the sheet extends. Empty if that is not known. */
  sheets: string[];
  /** The columns asked for that its sheet has. If it has errors, only those that it writes. */
  values: JsonObject;
  broken: boolean;
}

export interface RulesEntry {
  file: string;
  /** A sheet has `sheet`, a house rule has only `extends`, and a part of either has neither. */
  sheet: string | null;
  extends: string | null;
  /** Its opening comment. */
  doc: string | null;
}

export interface Catalogue {
  rules: RulesEntry[];
  /** `{name: "homebrewery", extension: "md"}`. */
  templates: { name: string; extension: string }[];
}

// Reports

export interface Block {
  /** The `<main>` of the HTML export, with all of the user's text escaped. Each number is a `<span data-why="PATH">`, for `explain`. */
  html: string;
  /** The export's style sheet. */
  css: string;
  /** Whether the HTML template does not know the sheet. `html` is then the sheet's plain text, in a `<pre>`. */
  isPlain: boolean;
}

export interface Evaluation {
  /** As `rulec eval --format json` prints them. */
  values: JsonObject;
  block: Block;
}

export interface Step {
  name: string;
  kind: "formula" | "input" | "default" | "table";
  shown: string;
  value?: Json;
  doc?: string;
  formula?: string;
  filled?: string;
  because?: string[];
  place?: string;
  changed_by?: "house_rule" | "set";
  /** Positions in `steps`. */
  from?: number[];
  cut?: boolean;
}

export interface Explanation {
  name: string;
  value: Json;
  /** `AC 16 = 13 chain shirt + 1 Dexterity + 2 shield`, if the value is a labelled sum. */
  sum?: string | null;
  terms?: { label: string | null; value: number | string }[];
  /** The first is the value asked for. */
  steps: Step[];
}

/** Chances are exact fractions, such as `"1/36"`, whose parts may be too long for a `number`. */
export interface Odds {
  dice: string;
  mean?: string;
  spread?: number;
  percentiles?: Record<string, Json>;
  chance?: string;
  outcomes: { total?: number; outcome?: Json; probability: string; at_least: string }[];
}

export interface Change {
  file: string;
  path: string;
  /** The path without its positions: `attacks[].damage`. */
  output: string;
  before?: Json;
  after?: Json;
  change?: number | string;
}

export interface Diff {
  compared: number;
  changes: Change[];
  /** The files that are invalid with the house rules on, and valid without them. */
  broken: { file: string; diagnostics: Diagnostic[] }[];
}

export interface Finding {
  field: string;
  printed: number | string;
  derived: number | string;
  reason: string;
  hint?: string;
  consequences?: Omit<Finding, "line" | "column">[];
  /** Counted from 1. */
  line: number;
  column: number;
}

export interface AuditedBlock {
  name: string;
  line: number;
  read: boolean;
  sheet: string;
  checked: number;
  findings: Finding[];
  unread: { field: string; reason: string; line: number; column: number }[];
}

/** Pasted or dropped text. Its name may be any, such as `pasted.md`. */
export interface Printed {
  name: string;
  text: string;
}

export interface Imported {
  /** `file` is a bare name, such as `bog_wyrm.ron`. */
  drafts: { file: string; text: string }[];
  notes: string[];
}

export interface Options {
  /** Cancels the call. One that is running is stopped, by starting the engine afresh. */
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

/** The engine stopped, or could not start. The next call starts it afresh. */
export class EngineFailure extends Error {
  override name = "EngineFailure";
}

export interface Engine {
  /** Every data file of a sheet, the user's first. It works in pieces, between which other calls are answered. */
  library(project: Project, columns: string[], options?: Options): Promise<DataEntry[]>;
  catalogue(project: Project): Promise<Catalogue>;
  /** The text of any file, built-in or not. */
  read(project: Project, file: string): Promise<string | null>;

  /** It has a value so long as the file parses and its sheet compiles. */
  form(project: Project, file: string): Promise<Outcome<FilledForm>>;
  /** For a new file, or a member that is written in place. */
  blankForm(project: Project, sheet: string): Promise<Outcome<Form>>;
  /** The file's new text, with its comments. The values are not checked: `evaluate` does that. */
  edit(project: Project, file: string, edits: Edit[]): Promise<Outcome<string>>;
  format(project: Project, file: string): Promise<Outcome<string>>;

  evaluate(project: Project, file: string, options?: Options): Promise<Outcome<Evaluation>>;
  /** Through a template of the catalogue. `json` gives the values, and `text` the sheet's own text. */
  render(project: Project, files: string[], template: string, options?: Options): Promise<Outcome<string>>;
  explain(project: Project, file: string, path: string, options?: Options): Promise<Outcome<Explanation>>;
  /** With a file, the expressions may read its names. */
  odds(project: Project, expressions: string[], file: string | null, options?: Options): Promise<Outcome<Odds[]>>;
  /** What the project's house rules move in these files. It works in pieces, as `library` does. */
  diff(project: Project, files: string[], options?: Options): Promise<Outcome<Diff>>;
  audit(project: Project, printed: Printed, options?: Options): Promise<Outcome<AuditedBlock[]>>;
  /** With `keep`, a printed figure that the rules do not give is kept as chosen. */
  import(project: Project, printed: Printed, keep: boolean, options?: Options): Promise<Outcome<Imported>>;
  /** The user's files that this one needs, itself first: parents, members, rules and tables, and never a template. */
  dependencies(project: Project, file: string): Promise<Outcome<string[]>>;
  /** As `rulec check` on the whole project. */
  check(project: Project, options?: Options): Promise<Diagnostic[]>;

  /** An editor's questions, about rules or data. The last two answer as the Language Server Protocol does. */
  diagnose(project: Project, file: string, options?: Options): Promise<Diagnostic[]>;
  hover(project: Project, file: string, at: Position): Promise<Json>;
  complete(project: Project, file: string, at: Position): Promise<Json>;
}
