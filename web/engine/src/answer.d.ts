/** What a tool found. */
export interface Report {
  /** As the command prints it. */
  text: string;
  /** The command's JSON. */
  data: unknown;
  /** The same as text, in which a whole number past 2^53 keeps its digits. */
  json: string;
  /** The warnings; for `lock`, its mismatches. */
  diagnostics: Diagnostic[];
}

/** What a method throws for a fault in the files. After any other error, load the module again. */
export interface RulecError extends Error {
  name: "RulecError";
  diagnostics: Diagnostic[];
}

export interface Diagnostic {
  code: string;
  severity: "error" | "warning";
  message: string;
  help: string | null;
  /** The first is the place of the problem. */
  places: Place[];
}

export interface Place {
  file: string;
  /** Counted from 0, in UTF-16 units. */
  range: Record<"start" | "end", { line: number; character: number }>;
  label: string;
  /** In a data file, the value that is written there. */
  path: (string | number)[] | null;
}
