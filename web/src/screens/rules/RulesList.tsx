import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RulesEntry } from "../../engine/types";
import { inWords, isBuiltIn, stem } from "../../store/names";
import { addressOf } from "../../store/route";
import { work } from "../../store/work";
import { startHouseRule, startSheet } from "./starters";

interface Props {
  rules: RulesEntry[];
  open: string | undefined;
}

export function isHouseRule(entry: RulesEntry): boolean {
  return entry.extends !== null && entry.sheet === null;
}

export function RulesList({ rules, open }: Props): JSX.Element {
  const on = work.houseRules.value;
  // One that is on keeps its switch while its header is being retyped, and even if its file has gone.
  const missing = on.filter((file) => rules.length > 0 && !rules.some((entry) => entry.file === file));
  const houseRules = [
    ...rules.filter((entry) => isHouseRule(entry) || on.includes(entry.file)),
    ...missing.map((file) => ({ file, sheet: null, extends: null, doc: "This file is missing." })),
  ];
  const others = rules.filter((entry) => !houseRules.includes(entry));
  const own = others.filter((entry) => !isBuiltIn(entry.file));
  const link = ({ file }: RulesEntry, title = inWords(stem(file))): JSX.Element => (
    <a href={addressOf("rules", file)} aria-current={file === open ? "true" : undefined}>
      {title}
    </a>
  );
  const toggle = (file: string): void =>
    work.setHouseRules(on.includes(file) ? on.filter((other) => other !== file) : [...on, file]);

  return (
    <nav class="panel rules-list" aria-label="Rules files">
      <h2>House rules</h2>
      <ul>
        {houseRules.map((entry) => (
          <li key={entry.file} class="house-rule">
            <input
              type="checkbox"
              aria-label={`Switch on ${inWords(stem(entry.file))}`}
              checked={on.includes(entry.file)}
              onChange={() => toggle(entry.file)}
            />
            {link(entry)}
            <small class="faint">{gist(entry.doc)}</small>
          </li>
        ))}
      </ul>
      <Starter what="house rule" start={(name) => startHouseRule(name)} />

      <h2>Your own games</h2>
      <ul>
        {own.map((entry) => (
          <li key={entry.file}>{link(entry)}</li>
        ))}
      </ul>
      <Starter what="sheet" start={startSheet} />

      <details>
        <summary>The built-in rules</summary>
        <ul class="built-in">
          {others
            .filter((entry) => isBuiltIn(entry.file))
            .map((entry) => (
              <li key={entry.file}>
                {link(entry, stem(entry.file))} <small class="faint">{entry.sheet}</small>
              </li>
            ))}
        </ul>
      </details>
    </nav>
  );
}

/** The first sentence of an opening comment, without the words that say what kind of file it is. */
function gist(doc: string | null): string {
  const sentence = (doc ?? "").replace(/^An? [\w ]+: /, "").replace(/(?<=\.) \p{Lu}.*/su, "");
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

function Starter({ what, start }: { what: string; start: (name: string) => void }): JSX.Element {
  const [name, setName] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    start(name.trim() || `my ${what}`);
    setName("");
  };
  return (
    <form class="starter" onSubmit={submit}>
      <input
        type="text"
        aria-label={`Name of a new ${what}`}
        placeholder={`New ${what}`}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button aria-label={`Add a ${what}`}>Add</button>
    </form>
  );
}
