// Turns an edit of a form into edits of its file's text. They are as small as they can be, so that comments survive.
//
// A form shows a file's own values merged with its parents'. To change a list that would be merged, the file takes the whole
// list over, with `without`. Were it merged by name, an item would jump or vanish while its name was being typed.

import { folded, inputsOf, isObject, partOf, present, typeOfPart, withPart } from "./paths";
import { toRon, type FormFinder } from "./ron";
import type { Edit, FieldType, FilledForm, Form, Json, Path } from "./types";

export interface TextEdit {
  /** As `--set` takes it. */
  path: string;
  /** Null removes. */
  ron: string | null;
}

export function textEdits(filled: FilledForm, edit: Edit, findForm: FormFinder): TextEdit[] {
  if ("reset" in edit) return [{ path: edit.reset, ron: null }, ...setWithout(filled, edit.reset, [])];
  const { form } = filled;
  const [path, to] = "set" in edit ? [edit.set, edit.to] : [edit.remove, undefined];
  const [input, inside] = [String(path[0]), path.slice(1)];
  const field = inputsOf(form).find((field) => field.name === input);
  const directives = { extends: filled.extends, with: filled.with, without: filled.without };
  const shown = partOf(filled.values, input) ?? (field ? field.default : partOf(directives, input));
  const changed = withPart(shown, inside, to);

  /** Writes the changed value's part at these steps. */
  const write = (steps: Path): TextEdit => {
    const value = steps.reduce(partOf, changed);
    const type = steps.reduce((whole, step) => typeOfPart(form, whole, step), field?.type);
    const isRemoved = value === undefined || (to === undefined && steps.length === inside.length);
    return { path: spell(input, steps), ron: isRemoved ? null : toRon(value, type, form, findForm) };
  };

  const [inherited, type, key] = [partOf(filled.inherited, input), present(field?.type), inside[0]];
  if (inherited === undefined || (changed !== undefined && !isMerged(form, type))) {
    return [write(writtenPart(form, field?.type, partOf(filled.given, input), inside))];
  }
  if (type?.kind === "map" && key !== undefined && !isMerged(form, type.item)) {
    const isDropped = partOf(changed, key) === undefined && partOf(inherited, key) !== undefined;
    const without = [...filled.without, spell(input, [key])];
    return [write([key]), ...(isDropped ? [{ path: "without", ron: listOf(without) }] : [])];
  }
  return [write([]), ...setWithout(filled, input, [input])];
}

function isMerged(form: Form, declared: FieldType | undefined): boolean {
  const type = present(declared);
  if (type?.kind !== "list") return type?.kind === "map";
  return type.item.kind === "record" && typeOfPart(form, type.item, "name") !== undefined;
}

/** The start of the path that leads through lists, maps and records which the file has written. */
function writtenPart(form: Form, type: FieldType | undefined, given: Json | undefined, path: Path): Path {
  const [step, ...rest] = path;
  const isWritten = present(type)?.kind === "list" ? Array.isArray(given) : isObject(given);
  const inner = step === undefined ? undefined : typeOfPart(form, type, step);
  return step !== undefined && inner && isWritten ? [step, ...writtenPart(form, inner, partOf(given, step), rest)] : [];
}

function spell(input: string, steps: Path): string {
  const spelt = steps.map(String).map((step) => {
    if (/^\p{L}[\p{L}\p{N}_]*$/u.test(step)) return `.${step}`;
    return /^\d+$/.test(step) ? `[${step}]` : `[${JSON.stringify(step)}]`;
  });
  return input + spelt.join("");
}

/** Makes `dropped` all that `without` says of this input. */
function setWithout(filled: FilledForm, input: string, dropped: string[]): TextEdit[] {
  const others = filled.without.filter((path) => folded(path.replace(/[.[].*/s, "")) !== folded(input));
  if (dropped.length === 0 && others.length === filled.without.length) return [];
  return [{ path: "without", ron: listOf([...others, ...dropped]) }];
}

function listOf(paths: string[]): string | null {
  return paths.length > 0 ? `[${paths.map((path) => JSON.stringify(path)).join(", ")}]` : null;
}
