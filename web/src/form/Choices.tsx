// Controls for truths, enums and the rows of tables.

import type { JSX } from "preact";
import { isObject } from "../engine/paths";
import type { Case, Edit, Json } from "../engine/types";
import { FIRST_PAYLOADS } from "../examples";
import { IconButton } from "../parts/Icon";
import { asText } from "../store/library";
import { FillingContext, idOf, useFilling, type Slot } from "./context";
import { useIsInvalid } from "./Faults";
import { Labelled } from "./Field";
import { asList, asObject, blankOf, fieldOf, withEdits } from "./values";

/** A set of no more cases than this shows them all. */
export const FEW_CASES = 8;

const caseName = (value: Json | undefined): string => (isObject(value) ? (Object.keys(value)[0] ?? "") : asText(value));

export function caseTitle(cases: Case[], value: Json | undefined): string {
  return cases.find((one) => one.name === caseName(value))?.title ?? caseName(value);
}

export function Checkbox({ slot }: { slot: Slot }): JSX.Element {
  const { edit } = useFilling();
  return (
    <input
      type="checkbox"
      id={idOf(slot.path)}
      aria-label={slot.title}
      aria-describedby={slot.describedBy}
      checked={(slot.value ?? slot.fallback) === true}
      onChange={({ currentTarget }) => edit([{ set: slot.path, to: currentTarget.checked }])}
    />
  );
}

export function Choice({ slot, cases }: { slot: Slot; cases: Case[] }): JSX.Element {
  const { edit, form, isInherited } = useFilling();
  const name = caseName(slot.value);
  const chosen = cases.find((one) => one.name === name);

  const choose = (nextName: string): void => {
    const next = cases.find((one) => one.name === nextName);
    if (!next) return edit([{ remove: slot.path }]);
    const usual = FIRST_PAYLOADS.get(next.name) ?? [];
    const payload = next.payload.map(
      (type, index) => (type.kind === "int" ? usual[index] : null) ?? blankOf(type, form),
    );
    edit([{ set: slot.path, to: payload.length > 0 ? { [next.name]: payload } : next.name }]);
  };

  const fallback = caseTitle(cases, slot.fallback);
  const unset = fallback ? `(${fallback})` : slot.required ? "Choose…" : "—";
  return (
    <>
      <select
        id={idOf(slot.path)}
        class={name === "" || isInherited(slot.path) ? "inherited" : ""}
        aria-label={slot.title}
        aria-describedby={slot.describedBy}
        aria-invalid={useIsInvalid(slot.path)}
        value={name}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {!slot.staysWhenEmpty && <option value="">{unset}</option>}
        {name !== "" && !chosen && <option value={name}>{name}</option>}
        {cases.map((one) => (
          <option key={one.name} value={one.name}>
            {one.title}
          </option>
        ))}
      </select>
      {chosen && chosen.payload.length > 0 && <Payload slot={slot} chosen={chosen} />}
    </>
  );
}

/** What a case holds. No path leads into it, so each edit sets the whole case anew. */
function Payload({ slot, chosen }: { slot: Slot; chosen: Case }): JSX.Element {
  const filling = useFilling();
  const inner = [...slot.path, chosen.name];
  const edit = (edits: Edit[], isTyping?: boolean): void => {
    const to = withEdits(asObject(slot.value), edits, slot.path.length);
    filling.edit([{ set: slot.path, to }], isTyping);
  };
  return (
    <FillingContext.Provider value={{ ...filling, edit }}>
      <div class="payload">
        {chosen.payload.map((type, index) => {
          const value = asList(fieldOf(slot.value, chosen.name))[index];
          const title = chosen.labels[index] ?? chosen.title;
          return <Labelled key={index} slot={{ path: [...inner, index], type, value, title, staysWhenEmpty: true }} />;
        })}
      </div>
    </FillingContext.Provider>
  );
}

/** A set of a few cases, each switched on or off. */
export function Toggles({ slot, cases }: { slot: Slot; cases: Case[] }): JSX.Element {
  const { edit } = useFilling();
  const chosen = asList(slot.value ?? slot.fallback);
  const toggle = (name: string): void => {
    const to = chosen.includes(name) ? chosen.filter((one) => one !== name) : [...chosen, name];
    edit([{ set: slot.path, to }]);
  };
  return (
    <div class="chips">
      {cases.map(({ name, title }) => (
        <button key={name} class="toggle" aria-pressed={chosen.includes(name)} onClick={() => toggle(name)}>
          {title}
        </button>
      ))}
    </div>
  );
}

interface ChipsProps {
  title: string;
  chosen: string[];
  offered: { name: string; title: string }[];
  onAdd: (name: string) => void;
  onRemove: (index: number) => void;
}

/** What is chosen so far, and a menu of more. */
export function Chips({ title, chosen, offered, onAdd, onRemove }: ChipsProps): JSX.Element {
  const add = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    onAdd(currentTarget.value);
    currentTarget.value = "";
  };
  return (
    <div class="chips">
      {chosen.map((one, index) => (
        <span key={index} class="chip">
          {one}
          <IconButton icon="close" label={`Remove ${one}`} onClick={() => onRemove(index)} />
        </span>
      ))}
      {offered.length > 0 && (
        <select class="add" aria-label={`Add to ${title}`} onChange={add}>
          <option value="">Add…</option>
          {offered.map((one) => (
            <option key={one.name} value={one.name}>
              {one.title}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

export function ChoiceList({ slot, cases, isSet }: { slot: Slot; cases: Case[]; isSet: boolean }): JSX.Element {
  const { edit } = useFilling();
  const chosen = asList(slot.value ?? slot.fallback);
  return (
    <Chips
      title={slot.title}
      chosen={chosen.map((value) => caseTitle(cases, value))}
      offered={cases.filter((one) => !isSet || !chosen.includes(one.name))}
      onAdd={(name) => edit([{ set: slot.path, to: [...chosen, name] }])}
      onRemove={(index) => edit([{ set: slot.path, to: chosen.toSpliced(index, 1) }])}
    />
  );
}
