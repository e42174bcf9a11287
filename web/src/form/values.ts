// The values of a data file, as JSON.

import { isObject, withPart } from "../engine/paths";
import type { Edit, FieldType, Form, Json, JsonObject, Path } from "../engine/types";

export const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

/** A field may be named `constructor`, which every object would otherwise seem to have. */
export function fieldOf(value: Json | undefined, name: string): Json | undefined {
  return isObject(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

export function startsWith(path: Path, start: Path): boolean {
  return start.length <= path.length && start.every((step, index) => String(step) === String(path[index]));
}

/** What a value will be after these edits. `depth` is the length of its own path. */
export function withEdits(values: Json, edits: Edit[], depth = 0): Json {
  let result: Json | undefined = values;
  for (const edit of edits) {
    if ("set" in edit) result = withPart(result, edit.set.slice(depth), edit.to);
    if ("remove" in edit) result = withPart(result, edit.remove.slice(depth), undefined);
  }
  return result ?? null;
}

export function withoutOptional(type: FieldType): FieldType {
  return type.kind === "optional" ? withoutOptional(type.item) : type;
}

/** Whether a value of this type is typed into one box. */
export function isTyped(type: FieldType): boolean {
  return ["int", "num", "real", "text", "dice", "odds"].includes(withoutOptional(type).kind);
}

/** Whether this is a choice whose cases hold nothing. */
export function isPlainChoice(type: FieldType, form: Form): boolean {
  return type.kind === "choice" && (form.choices[type.name] ?? []).every((one) => one.payload.length === 0);
}

/** What a new item starts as. A record leaves what it needs to the user. */
export function blankOf(type: FieldType, form: Form): Json {
  switch (type.kind) {
    case "int":
    case "num":
    case "real":
      return Math.ceil(Number(type.min ?? 0)) || 0;
    case "text":
    case "member":
      return "";
    case "dice":
    case "odds":
      return "1d6";
    case "bool":
      return false;
    case "optional":
      return null;
    case "list":
    case "set":
      return [];
    case "map":
    case "record":
      return {};
    case "choice":
      return form.choices[type.name]?.find((one) => one.payload.length === 0)?.name ?? null;
  }
}
