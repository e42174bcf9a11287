// Where a number comes from: its plain sum, and the formulas behind that.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { engine } from "../engine";
import type { Project } from "../engine/types";
import { IconButton } from "../parts/Icon";
import { Problems, Words } from "../parts/Problems";
import { Progress } from "../parts/Progress";
import { useAnswer } from "../parts/useAnswer";
import { Working } from "./Steps";

export interface Question {
  path: string;
  /** The number that was clicked. */
  anchor: HTMLElement;
}

const GAP = 8;

function placeBeside(panel: HTMLElement, anchor: HTMLElement): void {
  const box = anchor.getBoundingClientRect();
  const left = Math.max(GAP, Math.min(box.left - 3 * GAP, innerWidth - panel.offsetWidth - GAP));
  const isBelow = box.bottom < innerHeight * 0.6;
  Object.assign(panel.style, {
    left: `${left}px`,
    top: isBelow ? `${box.bottom + GAP}px` : "auto",
    bottom: isBelow ? "auto" : `${innerHeight - box.top + GAP}px`,
    maxHeight: `${(isBelow ? innerHeight - box.bottom : box.top) - 2 * GAP}px`,
  });
}

interface Props {
  project: Project;
  file: string;
  question: Question;
  onClose: () => void;
}

export function Why({ project, file, question, onClose }: Props): JSX.Element {
  const answer = useAnswer((options) => engine.explain(project, file, question.path, options), [project, file]);
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!panel.current) return;
    question.anchor.focus();
    panel.current.showPopover();
    placeBeside(panel.current, question.anchor);
  }, []);

  const explanation = answer.value?.value;
  const first = explanation?.steps[0];
  return (
    <div
      ref={panel}
      class="why"
      popover="auto"
      role="dialog"
      aria-label="Where this number comes from"
      tabIndex={-1}
      autofocus
      onToggle={(event) => event.newState === "closed" && onClose()}
    >
      <IconButton icon="close" label="Close" onClick={() => panel.current?.hidePopover()} />
      <div aria-live="polite">
        {explanation && <p class="sum">{explanation.sum ?? first?.shown}</p>}
        {first?.doc && (
          <p class="faint">
            <Words text={first.doc} />
          </p>
        )}
      </div>
      {explanation && first?.kind === "formula" && (
        <details>
          <summary>The formulas</summary>
          <Working steps={explanation.steps} step={first} />
        </details>
      )}
      {answer.value && !explanation && <Problems diagnostics={answer.value.diagnostics} />}
      <Progress answer={answer} doing="Working it out" />
    </div>
  );
}
