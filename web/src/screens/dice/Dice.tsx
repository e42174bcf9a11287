// Rolls compared in one chart.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { engine } from "../../engine";
import type { Diagnostic, Json, Odds, Options, Outcome } from "../../engine/types";
import { DICE_EXAMPLES, DICE_HINTS, FIRST_DICE } from "../../examples";
import { decimal, percent, toNumber } from "../../parts/fractions";
import { Icon, IconButton } from "../../parts/Icon";
import { OddsChart, outcomesOf, SERIES_COLORS, type Series } from "../../parts/OddsChart";
import { Problems, Words } from "../../parts/Problems";
import { Progress } from "../../parts/Progress";
import { Switch } from "../../parts/Switch";
import { useAnswer } from "../../parts/useAnswer";
import { asText } from "../../store/library";
import { remembered } from "../../store/storage";
import { work } from "../../store/work";

const MODES = ["Exactly", "At least"] as const;
const MOST_ROWS = 300;

/** One expression a line. */
const typed = remembered("dice", FIRST_DICE.join("\n"));

type Answers = (Outcome<Odds[]> | null)[];

/** Each is asked alone, so that a slip in one leaves the others drawn. */
async function askEach(expressions: string[], options: Options): Promise<Answers> {
  const answers = [];
  for (const expression of expressions) {
    answers.push(expression.trim() === "" ? null : await engine.odds(work.project.value, [expression], null, options));
  }
  return answers;
}

function nameOf(outcome: Json | undefined): string {
  if (typeof outcome === "boolean") return outcome ? "yes" : "no";
  return asText(outcome);
}

function seriesOf(answers: Answers, mode: (typeof MODES)[number]): Series[] {
  return answers.flatMap((answer, index) =>
    (answer?.value ?? []).map((odds) => {
      const chances = odds.outcomes.map(({ total, outcome, probability, at_least }) => {
        return [nameOf(total ?? outcome), mode === "Exactly" ? probability : at_least] as const;
      });
      return { title: odds.dice, color: SERIES_COLORS[index] ?? "--ink", chances: new Map(chances) };
    }),
  );
}

/** Advice about the command line's options is of no use here. */
function withoutOptions(diagnostic: Diagnostic): Diagnostic {
  return diagnostic.help?.includes("`--") ? { ...diagnostic, help: "write dice, such as `2d6 + 3`" } : diagnostic;
}

/** The formula that the engine advises, where a roll was used as if it were one number. */
function advisedFormula(diagnostics: Diagnostic[]): string | undefined {
  return /write `((?:chance|odds)\([^`]* for [^`]*\))`/.exec(diagnostics[0]?.help ?? "")?.[1];
}

function summarise({ chance, mean, spread, outcomes }: Odds): string {
  if (chance !== undefined) return `${percent(chance)} chance`;
  if (mean === undefined) return "";
  const [least, most] = [outcomes[0], outcomes.at(-1)].map((one) => asText(one?.total ?? one?.outcome));
  return `Average ${decimal(toNumber(mean))} · spread ${decimal(spread ?? 0)} · from ${least} to ${most}`;
}

export function Dice(): JSX.Element {
  const expressions = typed.value.split("\n");
  const setExpressions = (next: string[]): void => typed.set(next.join("\n"));
  const [mode, setMode] = useState<(typeof MODES)[number]>("Exactly");
  const answer = useAnswer((options) => askEach(expressions, options), [typed.value]);
  const series = useMemo(() => seriesOf(answer.value ?? [], mode), [answer.value, mode]);

  return (
    <div class="screen dice">
      <header class="toolbar">
        <div>
          <h1>Dice</h1>
          <p class="faint">Exact odds, counted and never sampled.</p>
        </div>
      </header>
      <div class="panel rolls">
        {expressions.map((expression, index) => {
          const outcome = answer.value?.[index];
          const odds = outcome?.value?.[0];
          const advised = advisedFormula(outcome?.diagnostics ?? []);
          return (
            <div key={index} class="roll">
              <span class="swatch" style={{ background: `var(${SERIES_COLORS[index] ?? "--ink"})` }} />
              <input
                class="code"
                aria-label={`Roll ${index + 1}`}
                aria-invalid={outcome?.value === null}
                placeholder="2d6 + 3"
                autocapitalize="off"
                spellcheck={false}
                value={expression}
                onInput={(event) => setExpressions(expressions.with(index, event.currentTarget.value))}
              />
              <IconButton
                icon="close"
                label={`Remove roll ${index + 1}`}
                onClick={() => setExpressions(expressions.toSpliced(index, 1))}
              />
              <div role="status">
                {odds && <small>{summarise(odds)}</small>}
                {advised ? (
                  <p class="banner advice">
                    A roll has many results, so this is written another way.
                    <button onClick={() => setExpressions(expressions.with(index, advised))}>
                      <span>
                        Use <code>{advised}</code>
                      </span>
                    </button>
                  </p>
                ) : (
                  <Problems diagnostics={outcome?.diagnostics.map(withoutOptions) ?? []} />
                )}
              </div>
            </div>
          );
        })}
        {expressions.length < SERIES_COLORS.length && (
          <button class="add" onClick={() => setExpressions([...expressions, ""])}>
            <Icon name="add" /> Compare another
          </button>
        )}
        <p class="faint">
          <Words text={DICE_HINTS} />
        </p>
      </div>
      <div class="panel chances">
        <Switch label="Chance of" options={MODES} value={mode} onChange={setMode} />
        <Progress answer={answer} doing="Counting" />
        <OddsChart series={series} label={`Chart of the chance of ${mode.toLowerCase()} each result`} />
        {series.length > 0 && <OddsTable series={series} heading={mode} />}
      </div>
      <div class="panel examples">
        <h2>Try</h2>
        <div class="chips">
          {DICE_EXAMPLES.map((example) => (
            <button key={example.title} class="toggle" onClick={() => setExpressions(example.expressions)}>
              {example.title}
            </button>
          ))}
        </div>
        <p class="faint">
          <code>kh3</code> keeps the highest three, <code>kl1</code> the lowest one, <code>dl1</code> drops the lowest,
          and <code>!</code> explodes.
        </p>
      </div>
    </div>
  );
}

function OddsTable({ series, heading }: { series: Series[]; heading: string }): JSX.Element {
  const outcomes = outcomesOf(series);
  // A roll has at least a result that it skips as often as it has at least its next one.
  const chanceOf = ({ chances }: Series, row: number): string => {
    const fitting = heading === "At least" ? outcomes.slice(row).find((one) => chances.has(one)) : outcomes[row];
    return chances.get(fitting ?? "") ?? "0";
  };
  return (
    <div class="scrolls" tabIndex={0} role="region" aria-label="Chances">
      <table>
        <thead>
          <tr>
            <th>{heading}</th>
            {series.map(({ title }, index) => (
              <th key={index}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {outcomes.slice(0, MOST_ROWS).map((outcome, row) => (
            <tr key={outcome}>
              <th scope="row">{outcome}</th>
              {series.map((one, index) => (
                <td key={index} title={chanceOf(one, row)}>
                  {percent(chanceOf(one, row))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {outcomes.length > MOST_ROWS && (
        <p class="faint">The chart has the other {outcomes.length - MOST_ROWS} results.</p>
      )}
    </div>
  );
}
