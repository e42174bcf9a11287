// A sheet held by another: a file that is found by searching, or inputs written in place.

import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { engine } from "../engine";
import { isObject } from "../engine/paths";
import type { DataEntry, JsonObject } from "../engine/types";
import { Progress } from "../parts/Progress";
import { useAnswer } from "../parts/useAnswer";
import { asText, entries, entryTitle, search, summaryOf, titleOf, useLibrary } from "../store/library";
import { isBuiltIn, referenceTo } from "../store/names";
import { work } from "../store/work";
import { FillingContext, useFilling, type Slot } from "./context";
import { Fields } from "./Field";

const MOST_FOUND = 30;

export function Member({ slot, sheet }: { slot: Slot; sheet: string }): JSX.Element {
  const { edit } = useFilling();
  if (isObject(slot.value)) return <InPlace slot={slot} inputs={slot.value} sheet={sheet} />;
  const reference = asText(slot.value);
  const entry = entries.value.find(({ file }) => referenceTo(file) === reference);
  return (
    <MemberSearch
      label={slot.title}
      sheet={sheet}
      chosen={reference && titleOf(reference, entry?.values.name)}
      onChoose={(to) => edit([{ set: slot.path, to }])}
    />
  );
}

function InPlace({ slot, inputs, sheet }: { slot: Slot; inputs: JsonObject; sheet: string }): JSX.Element {
  const filling = useFilling();
  const ownSheet = asText(inputs.$sheet) || sheet;
  const project = work.project.value;
  const form = useAnswer(() => engine.blankForm(project, ownSheet), [project, ownSheet]).value?.value;
  if (!form) return <p class="faint">Written in this file.</p>;
  const fields = form.groups.flatMap((group) =>
    group.fields.map((field) => ({ ...field, rare: true, required: false })),
  );
  return (
    <FillingContext.Provider value={{ ...filling, form }}>
      {inputs.extends && <p class="faint">A variant of {titleOf(asText(inputs.extends))}</p>}
      <Fields path={slot.path} fields={fields} value={inputs} />
    </FillingContext.Provider>
  );
}

interface SearchProps {
  label: string;
  sheet: string;
  /** The title of the member that is there now. */
  chosen?: string;
  onChoose: (reference: string) => void;
}

export function MemberSearch({ label, sheet, chosen, onChoose }: SearchProps): JSX.Element {
  /** Null while the list is closed. */
  const [query, setQuery] = useState<string | null>(null);
  const [active, setActive] = useState(0);
  const id = useId();
  const fitting = query === null ? [] : entries.value.filter((entry) => entry.sheets.includes(sheet));
  const found = search(fitting, query ?? "").slice(0, MOST_FOUND);
  useEffect(
    () => void document.getElementById(id)?.parentElement?.scrollIntoView({ block: "nearest" }),
    [found.length > 0],
  );

  const look = (text: string): void => {
    setQuery(text);
    setActive(0);
  };
  const choose = (entry: DataEntry): void => {
    onChoose(referenceTo(entry.file));
    setQuery(null);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") setQuery(null);
    if (event.key === "Enter" && found[active]) choose(found[active]);
    if (!step) return;
    event.preventDefault();
    if (query === null) return look("");
    const next = Math.max(0, Math.min(found.length - 1, active + step));
    setActive(next);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
  };

  return (
    <div class="member">
      <input
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={found.length > 0}
        aria-controls={found.length > 0 ? id : undefined}
        aria-activedescendant={found[active] && `${id}-${active}`}
        autocomplete="off"
        placeholder={chosen || "Search by name to add…"}
        value={query ?? chosen ?? ""}
        onInput={({ currentTarget }) => look(currentTarget.value)}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onClick={() => look(query ?? "")}
        onBlur={() => setQuery(null)}
        onKeyDown={onKeyDown}
      />
      {query !== null && (
        // A press in the list must not take the focus, since that closes it.
        <div class="found" onMouseDown={(event) => event.preventDefault()}>
          <Searching isEmpty={found.length === 0} />
          {found.length > 0 && (
            <ul id={id} role="listbox" aria-label={label}>
              {found.map((entry, index) => (
                <li
                  key={entry.file}
                  id={`${id}-${index}`}
                  role="option"
                  aria-selected={index === active}
                  onClick={() => choose(entry)}
                >
                  <span>
                    {entryTitle(entry)} {!isBuiltIn(entry.file) && <span class="badge">yours</span>}
                  </span>{" "}
                  <small>{summaryOf(entry)}</small>
                </li>
              ))}
            </ul>
          )}
        </div>
      )}
    </div>
  );
}

/** Brings the list up to date while it is open. */
function Searching({ isEmpty }: { isEmpty: boolean }): JSX.Element | null {
  const library = useLibrary();
  if (!isEmpty) return null;
  if (library.state === "done") return <p class="faint">Nothing has that name.</p>;
  return <Progress answer={library} doing="Reading the library" />;
}
