// The form of a data file, made from its sheet's description alone.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Field, FilledForm, Form, Json, Path } from "../engine/types";
import { FillingContext, idOf, useFilling, type Fault, type Filling } from "./context";
import { faultsWithin } from "./Faults";
import { Fields } from "./Field";
import { asList, fieldOf } from "./values";

/** Titles by name. An input's wins over that of a field or a case. */
export function titlesOf(form: Form): Map<string, string> {
  const named = [
    ...Object.values(form.choices).flat(),
    ...Object.values(form.records).flat(),
    ...form.outputs,
    ...form.groups.flatMap((group) => group.fields),
  ];
  return new Map(named.map(({ name, title }) => [name, title]));
}

function isInherited({ given, inherited, values }: FilledForm, [input, part]: Path): boolean {
  const name = String(input);
  const [own, parents] = [fieldOf(given, name), fieldOf(inherited, name)];
  if (parents === undefined || own === undefined) return parents !== undefined;
  if (typeof part === "string") return fieldOf(own, part) === undefined && fieldOf(parents, part) !== undefined;
  if (part === undefined) return false;
  const item = JSON.stringify(asList(fieldOf(values, name))[part]);
  return (
    !asList(own).some((one) => JSON.stringify(one) === item) &&
    asList(parents).some((one) => JSON.stringify(one) === item)
  );
}

/** Unfolds the way to a place, and puts the cursor there. */
export async function reveal(path: Path): Promise<void> {
  const unfold = async (button: Element | null | undefined): Promise<void> => {
    if (button instanceof HTMLElement && button.ariaExpanded === "false") button.click();
    await new Promise(requestAnimationFrame);
  };
  await unfold(document.querySelector(`[data-inputs~="${CSS.escape(String(path[0]))}"]`));
  let nearest: HTMLElement | null = null;
  for (let length = 1; length <= path.length; length++) {
    const id = idOf(path.slice(0, length));
    nearest = document.getElementById(`${id}-place`) ?? document.getElementById(id)?.parentElement ?? nearest;
    await unfold(nearest?.querySelector(":scope > .fold"));
  }
  nearest?.scrollIntoView({ block: "center" });
  nearest?.querySelector<HTMLElement>("input, select, textarea, button")?.focus();
}

interface Props {
  filled: FilledForm;
  /** The last good evaluation, which knows the defaults that formulas give. */
  worked: Json | undefined;
  faults: Fault[];
  titles: Filling["titles"];
  edit: Filling["edit"];
}

export function SheetForm({ filled, worked, faults, titles, edit }: Props): JSX.Element {
  const { form } = filled;
  return (
    <FillingContext.Provider value={{ form, faults, titles, edit, isInherited: (path) => isInherited(filled, path) }}>
      {form.groups.map((group, index) => (
        <Group
          key={group.title}
          {...group}
          filled={filled}
          worked={worked}
          startsOpen={index === 0 || form.groups.length < 3}
        />
      ))}
    </FillingContext.Provider>
  );
}

interface GroupProps extends Pick<Props, "filled" | "worked"> {
  title: string;
  fields: Field[];
  startsOpen: boolean;
}

function Group({ title, fields, filled, worked, startsOpen }: GroupProps): JSX.Element {
  const { faults } = useFilling();
  const [isOpen, setOpen] = useState(startsOpen);
  const written = fields.filter((field) => fieldOf(filled.values, field.name) !== undefined);
  const hasFaults = fields.some((field) => faultsWithin(faults, [field.name]).length > 0);
  return (
    <section class="group" aria-label={title}>
      <h2>
        <button
          class="fold"
          aria-expanded={isOpen}
          data-inputs={fields.map((field) => field.name).join(" ")}
          onClick={() => setOpen(!isOpen)}
        >
          <b>{title}</b>{" "}
          {!isOpen && (
            <span class="faint" aria-hidden="true">
              {written.map((field) => field.title).join(", ")}
            </span>
          )}
          {hasFaults && !isOpen && <span class="badge error">check this</span>}
        </button>
      </h2>
      {isOpen && (
        <Fields
          path={[]}
          fields={fields}
          value={filled.values}
          worked={worked}
          badge={(field) => <Origin field={field} filled={filled} />}
        />
      )}
    </section>
  );
}

/** In a variant, says that an input is its parent's, or offers to make it so again. */
function Origin({ field, filled }: { field: Field; filled: FilledForm }): JSX.Element | null {
  const { edit } = useFilling();
  if (filled.extends === null) return null;
  const isDropped = filled.without.some((path) => path.split(/[.[]/)[0] === field.name);
  if (isDropped || fieldOf(filled.given, field.name) !== undefined) {
    return (
      <button
        class="badge changed"
        aria-label={`Reset ${field.title}`}
        title="Go back to the inherited value"
        onClick={() => edit([{ reset: field.name }])}
      >
        reset
      </button>
    );
  }
  return fieldOf(filled.inherited, field.name) === undefined ? null : <span class="badge">inherited</span>;
}
