// Writes a form's JSON as the RON that a person would have typed. What does not fit its type is written as it is.

import { inputsOf, isObject, present } from "./paths";
import type { Field, FieldType, Form, Json, JsonObject } from "./types";

/** Gives the form of a member's sheet. */
export type FormFinder = (sheet: string) => Form | null;

const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

export function toRon(value: Json, declared: FieldType | undefined, form: Form, findForm: FormFinder): string {
  const type = present(declared);
  const write = (part: Json, partType?: FieldType): string => toRon(part, partType, form, findForm);
  if (value === null) return "None";

  if (type?.kind === "choice") {
    const [name, payload] = isObject(value) ? (Object.entries(value)[0] ?? []) : [value];
    const known = form.choices[type.name]?.find((choice) => choice.name === name);
    if (known && NAME.test(known.name)) {
      if (!Array.isArray(payload)) return known.name;
      return `${known.name}(${payload.map((part, at) => write(part, known.payload[at])).join(", ")})`;
    }
  }
  if (Array.isArray(value)) {
    const item = type?.kind === "list" || type?.kind === "set" ? type.item : undefined;
    return `[${value.map((part) => write(part, item)).join(", ")}]`;
  }
  if (!isObject(value)) {
    const isNumeric = type?.kind === "int" || type?.kind === "num" || type?.kind === "real";
    return isNumeric && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(String(value)) ? String(value) : JSON.stringify(value);
  }

  if (type?.kind === "member") {
    const { $sheet, ...inputs } = value;
    const sheet = typeof $sheet === "string" && NAME.test($sheet) ? $sheet : "";
    const held = findForm(sheet || type.sheet);
    return sheet + fields(inputs, held ? inputsOf(held) : [], held ?? form, findForm);
  }
  if (type?.kind === "record") return fields(value, form.records[type.name] ?? [], form, findForm);
  const [key, item] = type?.kind === "map" ? [type.key, type.item] : [];
  const entries = Object.entries(value).map(([name, part]) => `${write(name, key)}: ${write(part, item)}`);
  return `{${entries.join(", ")}}`;
}

function fields(record: JsonObject, declared: Field[], form: Form, findForm: FormFinder): string {
  if (!Object.keys(record).every((name) => NAME.test(name))) return toRon(record, undefined, form, findForm);
  const written = Object.entries(record).map(([name, part]) => {
    return `${name}: ${toRon(part, declared.find((field) => field.name === name)?.type, form, findForm)}`;
  });
  return `(${written.join(", ")})`;
}
