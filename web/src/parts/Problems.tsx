import type { ComponentChildren, JSX } from "preact";
import type { Diagnostic } from "../engine/types";

const MOST_SHOWN = 5;

type Titles = ReadonlyMap<string, string>;

/** The engine's words, which hold names in backticks. A name that has a title is shown by it, as is a `“Title”`. */
export function Words({ text, titles }: { text: string; titles?: Titles }): JSX.Element {
  const sentence = text.charAt(0).toUpperCase() + text.slice(1);
  const pieces = sentence.split("`").map((piece, index) => {
    if (index % 2 === 0) return piece;
    const title = titles?.get(piece) ?? /^“(.*)”$/.exec(piece)?.[1];
    return title ? <b>{title}</b> : <code>{piece}</code>;
  });
  return <>{pieces}</>;
}

interface Props {
  diagnostics: Diagnostic[];
  titles?: Titles;
  /** What follows each, such as a way to its place. */
  action?: (diagnostic: Diagnostic) => ComponentChildren;
}

export function Problems({ diagnostics, titles, action }: Props): JSX.Element | null {
  if (diagnostics.length === 0) return null;
  return (
    <ul class="problems">
      {diagnostics.slice(0, MOST_SHOWN).map((diagnostic, index) => (
        <li key={index} class={diagnostic.severity}>
          <span>
            <Words text={diagnostic.message} titles={titles} />
            {diagnostic.help && (
              <small>
                <Words text={diagnostic.help} titles={titles} />
              </small>
            )}
          </span>
          {action?.(diagnostic)}
        </li>
      ))}
      {diagnostics.length > MOST_SHOWN && <li>And {diagnostics.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}
