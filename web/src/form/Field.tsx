// Picks the control for a type, and gives it its title, its help and its messages.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Field, FieldType, Form, Json, Path } from "../engine/types";
import { Words } from "../parts/Problems";
import { Checkbox, Choice, ChoiceList, FEW_CASES, Toggles } from "./Choices";
import { idOf, useFilling, type Slot } from "./context";
import { Faults, faultsWithin } from "./Faults";
import { MapControl } from "./Maps";
import { Member } from "./Member";
import { ItemList, RecordControl } from "./Records";
import { Typed, TypedList } from "./Typed";
import { fieldOf, isPlainChoice, isTyped, withoutOptional } from "./values";

export function Control({ slot }: { slot: Slot }): JSX.Element {
  const { form } = useFilling();
  const type = withoutOptional(slot.type);
  if (type.kind === "bool") return <Checkbox slot={slot} />;
  if (type.kind === "choice") return <Choice slot={slot} cases={form.choices[type.name] ?? []} />;
  if (type.kind === "member") return <Member slot={slot} sheet={type.sheet} />;
  if (type.kind === "record") return <RecordControl slot={slot} fields={form.records[type.name] ?? []} />;
  if (type.kind === "map") return <MapControl slot={slot} keyType={type.key} item={type.item} />;
  if (type.kind !== "list" && type.kind !== "set") return <Typed slot={slot} />;

  if (isTyped(type.item)) return <TypedList slot={slot} item={type.item} />;
  if (type.item.kind !== "choice" || !isPlainChoice(type.item, form)) return <ItemList slot={slot} item={type.item} />;
  const cases = form.choices[type.item.name] ?? [];
  if (type.kind === "set" && cases.length <= FEW_CASES) return <Toggles slot={slot} cases={cases} />;
  return <ChoiceList slot={slot} cases={cases} isSet={type.kind === "set"} />;
}

/** Whether the parts of such a value show their own messages. */
export function hasOwnFaults(type: FieldType, form: Form): boolean {
  const inner = withoutOptional(type);
  if (inner.kind !== "list" && inner.kind !== "set") return inner.kind === "record";
  return !isTyped(inner.item) && !isPlainChoice(inner.item, form);
}

/** Text of more letters than this gets a wider box. */
const ROOMY_TEXT = 18;

interface LabelledProps {
  slot: Slot;
  doc?: string | null;
  /** What stands beside the title. */
  badge?: ComponentChildren;
}

export function Labelled({ slot, doc, badge }: LabelledProps): JSX.Element {
  const { form, titles } = useFilling();
  const type = withoutOptional(slot.type);
  const { kind } = type;
  const id = idOf(slot.path);
  const isOneControl = kind === "bool" || kind === "choice" || isTyped(slot.type);
  const control = <Control slot={{ ...slot, describedBy: `${id}-about` }} />;
  // Settled once, so that a box does not move while it is typed in.
  const [isRoomy] = useState(typeof slot.value === "string" && kind === "text" && slot.value.length > ROOMY_TEXT);
  const cases = type.kind === "choice" ? (form.choices[type.name] ?? []) : [];
  const hasLongCases = cases.filter(({ title }) => title.length > ROOMY_TEXT).length > cases.length / 3;
  const width = !isOneControl || slot.long ? "wide" : isRoomy || hasLongCases ? "roomy" : "";
  return (
    <div
      id={`${id}-place`}
      class={`field ${kind} ${width}`}
      role={isOneControl ? undefined : "group"}
      aria-label={isOneControl ? undefined : slot.title}
    >
      <div class="caption">
        {kind === "bool" && control}
        {isOneControl ? <label for={id}>{slot.title}</label> : <span>{slot.title}</span>}
        {badge}
      </div>
      {kind !== "bool" && control}
      <div id={`${id}-about`} class="about">
        <Faults path={slot.path} deep={!hasOwnFaults(slot.type, form)} />
        {doc && (
          <small class="doc">
            <Words text={doc} titles={titles} />
          </small>
        )}
      </div>
    </div>
  );
}

interface FieldsProps {
  path: Path;
  fields: Field[];
  value: Json | undefined;
  /** The values that formulas gave, for the fields that have no constant default. */
  worked?: Json;
  badge?: (field: Field) => ComponentChildren;
}

/** Some fields of a sheet or a record. A rare one waits behind "More" until it has a value. */
export function Fields({ path, fields, value, worked, badge }: FieldsProps): JSX.Element {
  const { faults } = useFilling();
  const [showsAll, setShowsAll] = useState(false);
  // A field that has been shown stays, or emptying it would take it from under the cursor.
  const [seen] = useState(() => new Set<string>());
  for (const { name, rare, required } of fields) {
    const matters = fieldOf(value, name) !== undefined || faultsWithin(faults, [...path, name]).length > 0;
    if (!rare || required || matters) seen.add(name);
  }
  const hidden = fields.filter((field) => !seen.has(field.name));
  // One field takes no more room than the button that would stand for it.
  const isAll = showsAll || hidden.length === 1;

  return (
    <div class="fields">
      {(isAll ? fields : fields.filter((field) => seen.has(field.name))).map((field) => {
        const { name, type, title, required, long } = field;
        const own = fieldOf(value, name);
        const isSimple = isTyped(type) || ["bool", "choice"].includes(withoutOptional(type).kind);
        const byFormula = isSimple && !required && own === undefined ? fieldOf(worked, name) : undefined;
        const slot = {
          path: [...path, name],
          type,
          title,
          required,
          long,
          value: own,
          fallback: field.default ?? byFormula,
        };
        return <Labelled key={name} slot={slot} doc={field.doc} badge={badge?.(field)} />;
      })}
      {hidden.length > 1 && (
        <button class="link more" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Fewer" : "More"}
          {!showsAll && <span>: {hidden.map((field) => field.title).join(", ")}</span>}
        </button>
      )}
    </div>
  );
}
