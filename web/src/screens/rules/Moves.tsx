// What the house rules that are on move, across every file that they apply to.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { withCode } from "../../editor/TextEditor";
import { engine } from "../../engine";
import type { Change, DataEntry, Diff, Json, Options, RulesEntry } from "../../engine/types";
import { toNumber } from "../../parts/fractions";
import { Progress } from "../../parts/Progress";
import { useAnswer } from "../../parts/useAnswer";
import { sheetTitle, titleOf } from "../../store/library";
import { baseName, counted } from "../../store/names";
import { addressOf } from "../../store/route";
import { work } from "../../store/work";

/** The comparison waits for a pause in the typing. */
const PAUSE_MS = 400;
const FIRST_ROWS = 12;
const FIRST_OUTPUTS = 6;

export function Moves({ rules }: { rules: RulesEntry[] }): JSX.Element {
  const on = work.houseRules.value;
  const sheets = rules.flatMap((entry) => (on.includes(entry.file) && entry.extends) || []);
  return (
    <section class="panel moves" aria-labelledby="moves-title">
      <h2 id="moves-title">What the house rules move</h2>
      {on.length > 0 && rules.length > 0 ? (
        <Comparison sheets={sheets} />
      ) : (
        <p class="faint">Switch one on, and see here what it changes across the whole library.</p>
      )}
    </section>
  );
}

function Comparison({ sheets }: { sheets: string[] }): JSX.Element {
  const project = work.project.value;
  const library = useRef<DataEntry[] | null>(null);
  const outdated = new AbortController();
  useEffect(() => () => outdated.abort(), [project, sheets.join()]);

  const compare = async ({ signal: cancelled = outdated.signal, onProgress }: Options) => {
    const options = { signal: AbortSignal.any([cancelled, outdated.signal]), onProgress };
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    library.current ??= await engine.library(project, ["name"], options);
    const concerned = library.current.filter((entry) => entry.sheets.some((sheet) => sheets.includes(sheet)));
    const files = concerned.map((entry) => entry.file);
    return engine.diff(project, files, options);
  };
  const answer = useAnswer(compare, [project, sheets.join()]);
  const [diff, error] = [answer.value?.value, answer.value?.diagnostics[0]];

  const linkTo = (file: string): JSX.Element => {
    const entry = library.current?.find((one) => one.file === file);
    return (
      <>
        <a href={addressOf("sheet", file)}>{titleOf(file, entry?.values.name)}</a>{" "}
        <small class="faint">{sheetTitle(entry?.sheets[0] ?? "")}</small>
      </>
    );
  };

  return (
    <>
      <Progress answer={answer} doing="Comparing" />
      {error && (
        <p class="banner error">
          <span>
            Nothing can be compared until {error.places[0] ? baseName(error.places[0].file) : "this"} is mended:{" "}
            {withCode(error.message)}
          </span>
        </p>
      )}
      {diff && answer.state !== "cancelled" && <Result diff={diff} linkTo={linkTo} />}
    </>
  );
}

interface ResultProps {
  diff: Diff;
  linkTo: (file: string) => JSX.Element;
}

function Result({ diff: { compared, changes, broken }, linkTo }: ResultProps): JSX.Element {
  const [chosen, choose] = useState("");
  const [showsAll, showAll] = useState(false);
  const [showsEveryOutput, showEveryOutput] = useState(false);
  const byOutput = new Map<string, Change[]>();
  for (const change of changes) {
    if (!byOutput.has(change.output)) byOutput.set(change.output, []);
    byOutput.get(change.output)?.push(change);
  }
  // Those that moved by some amount come first, and the widest of them before the rest.
  const measured = (moved: Change[]): number => filesOf(moved.filter(({ change }) => change !== undefined));
  const outputs = [...byOutput].sort(([, a], [, b]) => measured(b) - measured(a));
  const output = byOutput.has(chosen) ? chosen : (outputs[0]?.[0] ?? "");
  const rows = (byOutput.get(output) ?? []).toSorted((a, b) => Math.abs(amount(b)) - Math.abs(amount(a)));

  return (
    <>
      <p role="status">
        <b>
          {filesOf(changes).toLocaleString("en")} of {counted(compared, "file")} moved.
        </b>
      </p>
      {broken.length > 0 && (
        <div class="banner warning">
          <details>
            <summary>{counted(broken.length, "file")} would have errors</summary>
            <ul>
              {broken.map(({ file, diagnostics }) => (
                <li>
                  {linkTo(file)}: {withCode(diagnostics[0]?.message ?? "")}
                </li>
              ))}
            </ul>
          </details>
        </div>
      )}
      <div class="outputs" role="group" aria-label="What moved">
        {outputs.slice(0, showsEveryOutput ? undefined : FIRST_OUTPUTS).map(([name, moved]) => (
          <button aria-pressed={name === output} onClick={() => choose(name)}>
            <code>{name}</code> <small>{`${filesOf(moved)} moved${spread(moved)}`}</small>
          </button>
        ))}
        {!showsEveryOutput && outputs.length > FIRST_OUTPUTS && (
          <button class="link" onClick={() => showEveryOutput(true)}>
            {outputs.length - FIRST_OUTPUTS} more
          </button>
        )}
      </div>
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              {["Moved most", "Before", "After", "Change"].map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, showsAll ? undefined : FIRST_ROWS).map((row) => (
              <tr>
                <td>
                  {linkTo(row.file)} {row.path !== row.output && <code>{row.path}</code>}
                </td>
                <td>{shown(row.before)}</td>
                <td>{shown(row.after)}</td>
                <td>{row.change !== undefined && signed(amount(row))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rows.length > FIRST_ROWS && (
        <button onClick={() => showAll(!showsAll)}>{showsAll ? "Show fewer" : `Show all ${rows.length}`}</button>
      )}
    </>
  );
}

function filesOf(changes: Change[]): number {
  return new Set(changes.map((change) => change.file)).size;
}

function amount({ change = 0 }: Change): number {
  return toNumber(String(change));
}

function signed(number: number): string {
  return number.toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 2 }).replace("-", "−");
}

function spread(changes: Change[]): string {
  const amounts = changes
    .flatMap((change) => (change.change === undefined ? [] : amount(change)))
    .sort((a, b) => a - b);
  const [least, greatest] = [amounts[0], amounts.at(-1)];
  if (least === undefined || greatest === undefined) return "";
  return least === greatest ? `, by ${signed(least)}` : `, by ${signed(least)} to ${signed(greatest)}`;
}

function shown(value: Json | undefined): string {
  if (value === undefined || value === null) return "none";
  if (Array.isArray(value)) return value.map(shown).join(", ") || "none";
  if (typeof value !== "object") return String(value);
  return value.name === undefined ? Object.entries(value).map(shown).join("; ") : shown(value.name);
}
