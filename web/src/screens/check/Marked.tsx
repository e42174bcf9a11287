// Printed text with each finding marked where it stands.

import type { ComponentChildren, JSX } from "preact";
import type { AuditedBlock } from "../../engine/types";
import { Words } from "../../parts/Problems";

interface Mark {
  line: number;
  column: number;
  severity: "error" | "warning";
  words: string[];
}

/** A longer text shows only the lines that are marked. */
const MOST_LINES = 200;
const MOST_MARKS = 500;
/** Of a longer line, only this much is shown on each side of a mark. */
const CONTEXT = 300;

/** A number, dice, or else a word. */
const FIGURE = /^(?:[+−–-]?\d+(?:[,/]\d+)*(?:d\d+(?: ?[+−–-] ?\d+)?)?|\S+)/;

function marksOf(blocks: AuditedBlock[]): Mark[] {
  const marks = blocks.flatMap((block): Mark[] => [
    ...block.findings.map(({ line, column, reason, hint, consequences = [] }): Mark => {
      const follows = consequences.map((one) => `So too: ${one.reason}`);
      return { line, column, severity: "error", words: [reason, ...(hint ? [hint] : []), ...follows] };
    }),
    ...block.unread.map(({ line, column, reason }): Mark => ({
      line,
      column,
      severity: "warning",
      words: [`Not checked: ${reason}`],
    })),
  ]);
  return marks.sort((a, b) => a.line - b.line || a.column - b.column);
}

const shortened = (text: string): string =>
  text.length > 2 * CONTEXT ? `${text.slice(0, CONTEXT)} … ${text.slice(-CONTEXT)}` : text;

function withMarks(line: string, marks: Mark[]): ComponentChildren[] {
  // Columns count characters, of which some take two places in a string.
  const characters = [...line];
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const { column, severity } of marks) {
    const start = column - 1;
    if (start < done) continue;
    const figure = FIGURE.exec(characters.slice(start, start + CONTEXT).join(""))?.[0] ?? "";
    pieces.push(shortened(characters.slice(done, start).join("")), <mark class={severity}>{figure}</mark>);
    done = start + [...figure].length;
  }
  return [...pieces, shortened(characters.slice(done).join(""))];
}

export function Marked({ text, blocks }: { text: string; blocks: AuditedBlock[] }): JSX.Element {
  const lines = text.trimEnd().split(/\r\n|\r|\n/);
  const all = marksOf(blocks);
  const marks = all.slice(0, MOST_MARKS);
  const isLong = lines.length > MOST_LINES;
  const numbers = isLong ? [...new Set(marks.map((mark) => mark.line))] : lines.map((_, index) => index + 1);
  return (
    <div class="marked">
      {numbers.map((number) => {
        const here = marks.filter((mark) => mark.line === number);
        return (
          <div key={number}>
            {isLong && (
              <small>
                {blocks.findLast((block) => block.line <= number)?.name}, line {number}
              </small>
            )}
            <p>{withMarks(lines[number - 1] ?? "", here)}</p>
            {here.length > 0 && (
              <ul class="problems">
                {here.map(({ severity, words: [first = "", ...rest] }, index) => (
                  <li key={index} class={severity}>
                    <span>
                      <Words text={first} />
                      {rest.map((more) => (
                        <small key={more}>
                          <Words text={more} />
                        </small>
                      ))}
                    </span>
                  </li>
                ))}
              </ul>
            )}
          </div>
        );
      })}
      {all.length > MOST_MARKS && <p class="faint">And {all.length - MOST_MARKS} more.</p>}
    </div>
  );
}
