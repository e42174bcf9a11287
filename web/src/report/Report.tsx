// All that a data file works out to: its block, its odds and its figures, each number ready to explain itself.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Evaluation, Form, Project } from "../engine/types";
import { titlesOf } from "../form/SheetForm";
import { fieldOf } from "../form/values";
import { titleOf } from "../store/library";
import { Book } from "./Book";
import { Figures, OddsFigure } from "./Figures";
import { Why, type Question } from "./Why";

/** An evaluation with what it was made from, which its numbers are explained by. */
export interface Result extends Evaluation {
  project: Project;
  file: string;
}

export function Report({ result, form }: { result: Result; form: Form | undefined }): JSX.Element {
  const [question, setQuestion] = useState<Question | null>(null);
  const { block, values, project, file } = result;
  const outputs = form?.outputs ?? [];
  const onAsk = (path: string, anchor: HTMLElement): void => setQuestion({ path, anchor });
  return (
    <div class="report">
      {block.isPlain && form ? (
        <article class="plain-block">
          <h2>{titleOf(file, values.name)}</h2>
          <Figures outputs={outputs} values={values} titles={titlesOf(form)} onAsk={onAsk} />
        </article>
      ) : (
        <Book block={block} onAsk={onAsk} />
      )}
      {(block.isPlain || block.html.includes("data-why")) && (
        <p class="hint">Click or tap a number to see where it comes from.</p>
      )}
      {outputs
        .filter((output) => output.type.kind === "odds")
        .map((output) => (
          <OddsFigure key={output.name} output={output} value={fieldOf(values, output.name)} />
        ))}
      {question && (
        <Why
          key={question}
          project={project}
          file={file}
          question={question}
          onClose={() => setQuestion((open) => (open === question ? null : open))}
        />
      )}
    </div>
  );
}
