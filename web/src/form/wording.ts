// The engine's messages speak of a file's text. Beside a form they must speak of its fields.

import { inputsOf, partOf, present, typeOfPart } from "../engine/paths";
import type { Diagnostic, Field, FieldType, FilledForm, Form, Json, Path } from "../engine/types";

/** The help of these is about how to write a file, or its rules. */
const HELP_FOR_TEXT = ["requirement", "out_of_domain", "missing_field", "missing_file"];

/** Such as ", such as `race: Human`". */
const EXAMPLE_IN_RON = /, (such )?as `[^`]*:[^`]*`/g;

/** How the help starts for what is no whole number. Its examples may be ones that the field refuses. */
const HELP_FOR_INT = "write one such as `3`";

/** The fields of the record at a path, or of the items of the list there. */
function fieldsAt(form: Form, [input, ...inside]: Path): Field[] {
  if (input === undefined) return inputsOf(form);
  const declared = inputsOf(form).find(({ name }) => name === input)?.type;
  const type = present(inside.reduce<FieldType | undefined>((whole, step) => typeOfPart(form, whole, step), declared));
  const record = type?.kind === "list" ? type.item : type;
  return record?.kind === "record" ? (form.records[record.name] ?? []) : [];
}

/** A record that lacks fields gives a message at each of them. */
export function inFormWords(diagnostic: Diagnostic, { form, values }: FilledForm, file: string): Diagnostic[] {
  const place = diagnostic.places.find((one) => one.file === file);
  if (!place?.path) return [diagnostic];
  const { path } = place;
  const fields = fieldsAt(form, path);

  if (diagnostic.code === "missing_field" && fields.length > 0) {
    const written = path.reduce<Json | undefined>(partOf, values);
    const missing = fields.filter(({ name, required }) => required && partOf(written, name) === undefined);
    // If none is missing, the user has just filled it in, and the engine has yet to hear.
    return missing.map(({ name, title }) => ({
      ...diagnostic,
      message: `fill in \`“${title}”\``,
      help: null,
      places: [{ ...place, path: [...path, name] }],
    }));
  }

  // Records share names such as `dice`, so the title is that of the nearest.
  const titled = (quoted: string, name: string): string => {
    const field = fields.find((one) => one.name === name);
    return field ? `\`“${field.title}”\`` : quoted;
  };
  const message = diagnostic.message.replace(EXAMPLE_IN_RON, "").replace(/`([^`]*)`/g, titled);
  if (diagnostic.help?.startsWith(HELP_FOR_INT))
    return [{ ...diagnostic, message, help: "type the number alone, with no words or units" }];
  const help = HELP_FOR_TEXT.includes(diagnostic.code) ? null : diagnostic.help;
  // What is typed into a box needs no quotes.
  return [{ ...diagnostic, message, help: help?.replace(/`"([^`]*)"`/g, "`$1`") ?? null }];
}
