import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Diagnostic, Edit, FieldType, Form, Json, Path } from "../engine/types";

/** One place in a data file, and what a control needs to know to fill it. */
export interface Slot {
  path: Path;
  type: FieldType;
  value: Json | undefined;
  title: string;
  /** What counts while nothing is written. */
  fallback?: Json;
  required?: boolean;
  long?: boolean;
  /** For an item of a list, which must not vanish while it is retyped. */
  staysWhenEmpty?: boolean;
  /** The element that describes it. */
  describedBy?: string;
}

export interface Fault {
  path: Path;
  diagnostic: Diagnostic;
}

export interface Filling {
  form: Form;
  faults: Fault[];
  /** Titles by the names that messages use. */
  titles: ReadonlyMap<string, string>;
  isInherited: (path: Path) => boolean;
  /** Keys typed into one box pass `isTyping`, and are undone together. */
  edit: (edits: Edit[], isTyping?: boolean) => void;
}

export const FillingContext = createContext<Filling | null>(null);

export function useFilling(): Filling {
  const filling = useContext(FillingContext);
  if (!filling) throw new Error("a control is outside any form");
  return filling;
}

export function idOf(path: Path): string {
  return `field-${path.map((step) => encodeURIComponent(step)).join("/")}`;
}
