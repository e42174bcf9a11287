// Paths into a form's values, and into its types.

import type { Field, FieldType, FilledForm, Form, Json, JsonObject, Path } from "./types";

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function partOf(value: Json | undefined, step: string | number): Json | undefined {
  if (Array.isArray(value)) return value[Number(step)];
  return isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

/** A copy with `to` at the path; with undefined, without what is there. Missing places on the way are made. */
export function withPart(value: Json | undefined, path: Path, to: Json | undefined): Json | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return to;
  const part = withPart(partOf(value, step), rest, to);
  if (Array.isArray(value)) return value.toSpliced(Number(step), 1, ...(part === undefined ? [] : [part]));
  if (part !== undefined) return typeof step === "number" && !isObject(value) ? [part] : { ...objectOf(value), [step]: part };
  return isObject(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => key !== String(step))) : value;
}

function objectOf(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function inputsOf(form: Form): Field[] {
  return form.groups.flatMap((group) => group.fields);
}

export function present(type: FieldType | undefined): FieldType | undefined {
  return type?.kind === "optional" ? type.item : type;
}

/** The type of a list's item, a map's value or a record's field. */
export function typeOfPart(form: Form, type: FieldType | undefined, step: string | number): FieldType | undefined {
  const whole = present(type);
  if (whole?.kind === "list" || whole?.kind === "map") return whole.item;
  return whole?.kind === "record" ? form.records[whole.name]?.find((field) => field.name === step)?.type : undefined;
}

/** Data may spell a name as it likes: `ChainShirt`, `chain_shirt` or `chain shirt`. */
export function folded(name: string): string {
  return name.replace(/[_\- '’]/g, "").toLowerCase();
}

/** From a path as the file writes it, to the rules' spelling, and to positions among the inherited items too. */
export function pathInForm(filled: FilledForm, written: Path): Path {
  let [own, merged]: (Json | undefined)[] = [filled.given, filled.values];
  return written.map((step) => {
    const key = isObject(own) ? (Object.keys(own).find((key) => folded(key) === folded(String(step))) ?? step) : step;
    const isMergedList = Array.isArray(merged) && JSON.stringify(merged) !== JSON.stringify(own);
    own = partOf(own, key);
    const shown =
      isMergedList && Array.isArray(merged) ? merged.map((item) => JSON.stringify(item)).indexOf(JSON.stringify(own)) : key;
    merged = partOf(merged, shown);
    return shown;
  });
}
