// Records, and lists of anything larger than a word.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isObject } from "../engine/paths";
import type { Field, FieldType, Form, Json } from "../engine/types";
import { Icon, IconButton } from "../parts/Icon";
import { asText } from "../store/library";
import { caseTitle } from "./Choices";
import { idOf, useFilling, type Slot } from "./context";
import { Faults, faultsWithin } from "./Faults";
import { Control, Fields, hasOwnFaults } from "./Field";
import { MemberSearch } from "./Member";
import { asList, blankOf, fieldOf, withoutOptional } from "./values";

/** A record of more fields than this folds into one line. */
const FEW_FIELDS = 4;

export function RecordControl({ slot, fields }: { slot: Slot; fields: Field[] }): JSX.Element {
  const { edit } = useFilling();
  const isOptional = slot.type.kind === "optional";
  if (isOptional && !isObject(slot.value)) {
    return <AddButton label={`Add ${slot.title}`} onClick={() => edit([{ set: slot.path, to: {} }])} />;
  }
  return (
    <div class="record-row">
      <Fields path={slot.path} fields={fields} value={slot.value} />
      {isOptional && (
        <IconButton icon="close" label={`Remove ${slot.title}`} onClick={() => edit([{ remove: slot.path }])} />
      )}
    </div>
  );
}

function AddButton({ label, onClick }: { label: string; onClick: () => void }): JSX.Element {
  return (
    <button class="add" aria-label={label} onClick={onClick}>
      <Icon name="add" /> Add
    </button>
  );
}

/** The first few words and choices of a record, by which to know it when it is folded. */
function summarise(value: Json | undefined, fields: Field[], form: Form): string[] {
  const parts = fields.flatMap((field) => {
    const type = withoutOptional(field.type);
    const own = fieldOf(value, field.name);
    if (type.kind === "choice") return caseTitle(form.choices[type.name] ?? [], own);
    if (type.kind === "text" || type.kind === "dice") return asText(own);
    const isChoiceList = type.kind === "list" && type.item.kind === "choice";
    return isChoiceList ? asList(own).map(asText) : [];
  });
  return parts.filter((part) => part !== "").slice(0, 3);
}

export function ItemList({ slot, item }: { slot: Slot; item: FieldType }): JSX.Element {
  const { edit, form } = useFilling();
  const items = asList(slot.value);
  const fields = item.kind === "record" ? (form.records[item.name] ?? []) : [];
  const [open, setOpen] = useState<number | null>(null);

  const list = useRef<HTMLDivElement>(null);
  const wantsFocus = useRef(false);
  useLayoutEffect(() => {
    if (!wantsFocus.current) return;
    wantsFocus.current = false;
    const newest = list.current?.querySelector(":scope > .card:nth-last-child(2)");
    newest?.querySelector<HTMLElement>("input, select, textarea")?.focus();
  });

  const append = (to: Json): void => edit([{ set: [...slot.path, items.length], to }]);
  const appendBlank = (): void => {
    append(blankOf(item, form));
    setOpen(items.length);
    wantsFocus.current = true;
  };

  // Where an item is a member, or needs nothing else, finding the member is what adds it.
  const [needed, ...alsoNeeded] = fields.filter((field) => field.required);
  const label = `Add to ${slot.title}`;
  let adder = <AddButton label={label} onClick={appendBlank} />;
  if (item.kind === "member") adder = <MemberSearch label={label} sheet={item.sheet} onChoose={append} />;
  if (needed?.type.kind === "member" && alsoNeeded.length === 0) {
    adder = (
      <MemberSearch label={label} sheet={needed.type.sheet} onChoose={(file) => append({ [needed.name]: file })} />
    );
  }

  return (
    <div class="cards" ref={list}>
      {items.map((value, index) => (
        <Card
          key={index}
          slot={{
            path: [...slot.path, index],
            type: item,
            value,
            title: `${slot.title} ${index + 1}`,
            staysWhenEmpty: true,
          }}
          summary={fields.length > FEW_FIELDS ? summarise(value, fields, form) : null}
          isOpen={open === index}
          onOpen={(isOpen) => setOpen(isOpen ? index : null)}
          onRaise={
            index > 0
              ? () => {
                  edit([{ set: slot.path, to: items.toSpliced(index, 1).toSpliced(index - 1, 0, value) }]);
                  setOpen(null);
                }
              : null
          }
        />
      ))}
      {adder}
    </div>
  );
}

interface CardProps {
  slot: Slot;
  /** Null for an item that is too small to fold. */
  summary: string[] | null;
  isOpen: boolean;
  onOpen: (isOpen: boolean) => void;
  onRaise: (() => void) | null;
}

function Card({ slot, summary, isOpen, onOpen, onRaise }: CardProps): JSX.Element {
  const { edit, form, faults, isInherited } = useFilling();
  const name = summary?.[0] ?? slot.title;
  const hasFaults = faultsWithin(faults, slot.path).length > 0;
  const remove = (): void => {
    edit([{ remove: slot.path }]);
    onOpen(false);
  };
  const body = (
    <div class="card-body">
      <Control slot={slot} />
      <Faults path={slot.path} deep={!hasOwnFaults(slot.type, form)} />
    </div>
  );
  return (
    <div id={`${idOf(slot.path)}-place`} class={summary ? "card folding" : "card"} role="group" aria-label={slot.title}>
      {summary ? (
        <button class="fold" aria-expanded={isOpen} onClick={() => onOpen(!isOpen)}>
          <b>{summary[0] ?? "New"}</b> <span class="faint">{summary.slice(1).join(" · ")}</span>
          {hasFaults && <span class="badge error">check this</span>}
          {isInherited(slot.path) && <span class="badge">inherited</span>}
        </button>
      ) : (
        body
      )}
      {summary && onRaise && <IconButton icon="up" label={`Move ${name} up`} onClick={onRaise} />}
      <IconButton icon="close" label={`Remove ${name}`} onClick={remove} />
      {summary && isOpen && body}
    </div>
  );
}
