// Boxes that are typed into: numbers, dice and text.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { FieldType, Json } from "../engine/types";
import { IconButton } from "../parts/Icon";
import { asText } from "../store/library";
import { idOf, useFilling, type Slot } from "./context";
import { useIsInvalid } from "./Faults";
import { asList, withoutOptional } from "./values";

/** What is no whole number goes into the file as text, and the engine says what is wrong with it. */
function read(text: string, type: FieldType): Json {
  if (type.kind === "text") return text;
  const trimmed = text.trim().replace("−", "-");
  return "min" in type && /^[+-]?\d{1,15}$/.test(trimmed) ? Number(trimmed) : trimmed;
}

export function Typed({ slot, placeholder }: { slot: Slot; placeholder?: string }): JSX.Element {
  const { edit, isInherited } = useFilling();
  const type = withoutOptional(slot.type);
  const written = asText(slot.value);

  // "+3" is written as 3. The box keeps what was typed for as long as the file agrees with it.
  const typed = useRef("");
  const shown = asText(read(typed.current, type)) === written ? typed.current : written;

  const write = (text: string): void => {
    typed.current = text;
    const to = read(text, type);
    if (to !== "" || slot.staysWhenEmpty) edit([{ set: slot.path, to }], true);
    else edit([{ remove: slot.path }], true);
  };

  const stepByArrow = (event: KeyboardEvent): void => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const now = Number(written || asText(slot.fallback));
    if (!step || !("min" in type) || !Number.isInteger(now)) return;
    event.preventDefault();
    write(String(Math.min(Math.max(now + step, Number(type.min ?? -Infinity)), Number(type.max ?? Infinity))));
  };

  const shared = {
    id: idOf(slot.path),
    class: `typed ${type.kind} ${isInherited(slot.path) ? "inherited" : ""}`,
    value: shown,
    placeholder: placeholder ?? asText(slot.fallback),
    "aria-label": slot.title,
    "aria-describedby": slot.describedBy,
    "aria-invalid": useIsInvalid(slot.path),
    "aria-required": slot.required,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => write(currentTarget.value),
  };
  // An `input` would drop the line breaks.
  if (slot.long || written.includes("\n")) return <textarea {...shared} rows={2} />;

  const isCount = type.kind === "int" && type.min !== null && Number(type.min) >= 0;
  return <input {...shared} autocomplete="off" inputMode={isCount ? "numeric" : "text"} onKeyDown={stepByArrow} />;
}

/** A list of short values. Typing in the empty box at its end adds one, and Enter goes on to the next. */
export function TypedList({ slot, item }: { slot: Slot; item: FieldType }): JSX.Element {
  const { edit } = useFilling();
  const items = asList(slot.value ?? slot.fallback);
  return (
    <div class="typed-list">
      {[...items, undefined].map((value, index) => {
        const path = [...slot.path, index];
        const title = `${slot.title} ${index + 1}`;
        const goOn = (event: KeyboardEvent): void => {
          const isEnterInBox = event.key === "Enter" && event.target instanceof HTMLInputElement;
          if (isEnterInBox) document.getElementById(idOf([...slot.path, index + 1]))?.focus();
        };
        return (
          <span key={index} class={value === undefined ? "item blank" : "item"} onKeyDown={goOn}>
            <Typed
              slot={{ path, type: item, value, title, staysWhenEmpty: index < items.length - 1 }}
              placeholder={value === undefined ? "Add…" : ""}
            />
            {value !== undefined && (
              <IconButton icon="close" label={`Remove ${title}`} onClick={() => edit([{ remove: path }])} />
            )}
          </span>
        );
      })}
      {items.length > 1 && (
        <button class="link" aria-label={`Clear ${slot.title}`} onClick={() => edit([{ set: slot.path, to: [] }])}>
          Clear
        </button>
      )}
    </div>
  );
}
