import type { JSX } from "preact";
import type { Case, FieldType, Form } from "../engine/types";
import { Icon, IconButton } from "../parts/Icon";
import { caseTitle, Chips, FEW_CASES } from "./Choices";
import { idOf, useFilling, type Slot } from "./context";
import { Control } from "./Field";
import { Typed } from "./Typed";
import { asObject, blankOf, fieldOf, isTyped } from "./values";

/** A range of no more whole numbers than this is offered like an enum. */
const FEW_NUMBERS = 10;

/** Every key that a map can have, if they can be listed. */
function keysOf(type: FieldType, form: Form): Case[] | null {
  if (type.kind === "choice") return form.choices[type.name] ?? [];
  if (type.kind !== "int" || type.min === null || type.max === null) return null;
  const length = Number(type.max) - Number(type.min) + 1;
  if (length > FEW_NUMBERS) return null;
  const names = Array.from({ length }, (_, index) => String(Number(type.min) + index));
  return names.map((name) => ({ name, title: name, doc: null, payload: [], labels: [] }));
}

interface Props {
  slot: Slot;
  keyType: FieldType;
  item: FieldType;
}

export function MapControl(props: Props): JSX.Element {
  const { slot, keyType, item } = props;
  const keys = keysOf(keyType, useFilling().form);
  const isFew = keys && (keyType.kind === "int" || keys.length <= FEW_CASES);
  if (!isFew || !isTyped(item) || item.kind === "text") return <Rows {...props} keys={keys} />;
  return (
    <div class="cells">
      {keys.map(({ name, title }) => {
        const path = [...slot.path, name];
        const [value, fallback] = [fieldOf(slot.value, name), fieldOf(slot.fallback, name)];
        return (
          <div key={name}>
            <label for={idOf(path)}>{title}</label>
            <Typed slot={{ path, type: item, value, fallback, title }} />
          </div>
        );
      })}
    </div>
  );
}

function Rows({ slot, keyType, item, keys }: Props & { keys: Case[] | null }): JSX.Element {
  const { edit, form } = useFilling();
  const map = asObject(slot.value);
  const add = (key: string): void => edit([{ set: [...slot.path, key], to: blankOf(item, form) }]);

  const addNext = (): void => {
    let number = Math.max(Number(blankOf(keyType, form)) || 0, 1);
    while (Object.hasOwn(map, number)) number++;
    add(String(number));
  };

  const rename = (key: string, box: HTMLInputElement): void => {
    const next = box.value.trim();
    if (next === "" || Object.hasOwn(map, next)) box.value = key;
    else edit([{ set: [...slot.path, next], to: map[key] ?? null }, { remove: [...slot.path, key] }]);
  };

  return (
    <div class="map-rows">
      {Object.entries(map).map(([key, value]) => {
        const path = [...slot.path, key];
        const keyTitle = caseTitle(keys ?? [], key);
        const title = `${slot.title} ${keyTitle}`;
        return (
          <div key={key} class="map-row">
            {keys ? (
              <span class="key">{keyTitle}</span>
            ) : (
              <input
                class={`typed ${keyType.kind}`}
                aria-label={slot.title}
                defaultValue={key}
                onChange={({ currentTarget }) => rename(key, currentTarget)}
              />
            )}
            <div>
              <Control slot={{ path, type: item, value, title, staysWhenEmpty: true }} />
            </div>
            <IconButton icon="close" label={`Remove ${title}`} onClick={() => edit([{ remove: path }])} />
          </div>
        );
      })}
      {keys ? (
        <Chips
          title={slot.title}
          chosen={[]}
          offered={keys.filter((key) => !Object.hasOwn(map, key.name))}
          onAdd={add}
          onRemove={() => undefined}
        />
      ) : (
        <button class="add" aria-label={`Add to ${slot.title}`} onClick={addNext}>
          <Icon name="add" /> Add
        </button>
      )}
    </div>
  );
}
