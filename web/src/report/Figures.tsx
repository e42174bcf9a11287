// The outputs of any sheet, for those that have no block of their own.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { isObject } from "../engine/paths";
import type { Field, Json, JsonObject } from "../engine/types";
import { asObject, fieldOf } from "../form/values";
import { decimal, toNumber } from "../parts/fractions";
import { OddsChart } from "../parts/OddsChart";
import { asText } from "../store/library";
import { inWords } from "../store/names";

interface Shared {
  titles: ReadonlyMap<string, string>;
  onAsk: (path: string, number: HTMLElement) => void;
}

/** A fraction longer than this reads better as a decimal. */
const LONGEST_FRACTION = 7;

function Value({ path, value, ...shared }: Shared & { path: string; value: Json }): JSX.Element {
  if (value === null || (typeof value === "object" && Object.keys(value).length === 0)) return <>—</>;
  if (typeof value === "boolean") return <>{value ? "yes" : "no"}</>;
  if (Array.isArray(value)) {
    return (
      <ul class={value.some(isObject) ? "stacked" : ""}>
        {value.map((item, index) => (
          <li key={index}>
            <Value {...shared} path={`${path}[${index}]`} value={item} />
          </li>
        ))}
      </ul>
    );
  }
  if (isObject(value)) {
    return (
      <ul>
        {Object.entries(value).map(([key, item]) => (
          <li key={key}>
            <span class="faint">{shared.titles.get(key) ?? inWords(key)}</span>{" "}
            <Value {...shared} path={/^[a-z_]\w*$/i.test(key) ? `${path}.${key}` : `${path}[${key}]`} value={item} />
          </li>
        ))}
      </ul>
    );
  }
  const text = String(value);
  if (!/^-?\d[\d d+./-]*$/.test(text)) return <>{text}</>;
  const isLongFraction = text.includes("/") && text.length > LONGEST_FRACTION;
  return (
    <button class="number" onClick={({ currentTarget }) => shared.onAsk(path, currentTarget)}>
      {isLongFraction ? `≈ ${decimal(toNumber(text))}` : text}
    </button>
  );
}

export function Figures({
  outputs,
  values,
  ...shared
}: Shared & { outputs: Field[]; values: JsonObject }): JSX.Element {
  return (
    <dl class="figures">
      {outputs
        .filter((output) => output.type.kind !== "odds")
        .map(({ name, title, doc }) => (
          <div key={name}>
            <dt title={doc ?? undefined}>{title}</dt>
            <dd>
              <Value {...shared} path={name} value={fieldOf(values, name) ?? null} />
            </dd>
          </div>
        ))}
    </dl>
  );
}

export function OddsFigure({ output, value }: { output: Field; value: Json | undefined }): JSX.Element {
  const series = useMemo(() => {
    const chances = new Map(Object.entries(asObject(value)).map(([outcome, chance]) => [outcome, asText(chance)]));
    return [{ title: output.title, color: "--accent", chances }];
  }, [JSON.stringify(value)]);
  return (
    <figure class="panel">
      <figcaption>
        <b>{output.title}</b> <span class="faint">{output.doc}</span>
      </figcaption>
      <OddsChart series={series} label={`Chart of ${output.title}`} />
    </figure>
  );
}
