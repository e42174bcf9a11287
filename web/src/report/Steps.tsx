// A derivation as a tree. A step draws those behind it only once it is opened, since many steps share them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Step } from "../engine/types";
import { Words } from "../parts/Problems";

interface Props {
  steps: Step[];
  step: Step;
}

const ORIGINS = { formula: "", input: "given", default: "by default", table: "from a table" };

/** A step's formula, and the steps that it reads. */
export function Working({ steps, step }: Props): JSX.Element {
  const { formula, filled, because = [], from = [] } = step;
  return (
    <div class="steps">
      {formula && <code class="formula">{filled ? `${formula}\n= ${filled}` : formula}</code>}
      {because.length > 0 && <small>since {because.join(", and ")}</small>}
      {from.map((position) => steps[position] && <Branch key={position} steps={steps} step={steps[position]} />)}
    </div>
  );
}

function Branch({ steps, step }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const origin = step.changed_by === "house_rule" ? "by a house rule" : ORIGINS[step.kind];
  const head = (
    <>
      <code>{step.name}</code> = <b>{step.shown}</b> <small>{origin}</small>
    </>
  );
  if (step.kind !== "formula") return <p>{head}</p>;
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{head}</summary>
      {step.doc && (
        <small>
          <Words text={step.doc} />
        </small>
      )}
      {isOpen && <Working steps={steps} step={step} />}
    </details>
  );
}
