// Keeps a form and its file's text in step. The text is the truth; the form runs ahead of it while the engine edits.

import { batch } from "@preact/signals";
import { useState } from "preact/hooks";
import { engine } from "../../engine";
import type { Diagnostic, Edit, FilledForm } from "../../engine/types";
import { asObject, withEdits } from "../../form/values";
import { useAnswer, type Answer } from "../../parts/useAnswer";
import { baseName, isBuiltIn, pathOf, referenceTo } from "../../store/names";
import { messageOf, tell, warn } from "../../store/notices";
import { go, route } from "../../store/route";
import { work } from "../../store/work";

/** For each copy made in this tab, the built-in file that it was made of. */
export const originals = new Map<string, string>();

/** A copy is not beside the built-in files, so "../party/odo.ron" must become "party/odo.ron". */
function withPathsFromData(text: string, original: string): string {
  const resolve = (path: string): string => new URL(path, `file:///${referenceTo(original)}`).pathname.slice(1);
  return text.replace(/(?<=")\.\.\/[\w./]+\.ron(?=")/g, resolve);
}

/** Saves a file's text, and gives its name. A built-in file becomes a copy of the user's, in the same folder. */
export function writeSheet(file: string, text: string, run?: string): string {
  if (!isBuiltIn(file)) {
    work.change({ files: { [file]: text }, run });
    return file;
  }
  const copy = work.freePath(pathOf(file).replace(/[^/]*$/, () => `my_${baseName(file)}`));
  originals.set(copy, file);
  batch(() => {
    work.change({ files: { [copy]: withPathsFromData(text, file) }, run });
    if (route.value.screen === "sheet") go("sheet", copy, "replace");
  });
  tell("This is now your own copy, saved in this browser as you type.");
  return copy;
}

interface Queue {
  edits: Edit[];
  run: string | undefined;
  isRunning: boolean;
  failure: string | null;
  /** The values as they will be when the edits are made. */
  ahead: FilledForm["values"] | null;
}

export interface Filled {
  answer: Answer<unknown>;
  filled: FilledForm | null;
  /** Why there is no form. */
  diagnostics: Diagnostic[];
  edit: (edits: Edit[], isTyping?: boolean) => void;
}

export function useFilledForm(file: string): Filled {
  const project = work.project.value;
  const answer = useAnswer(async () => ({ project, ...(await engine.form(project, file)) }), [project, file]);
  const [queue] = useState<Queue>({ edits: [], run: undefined, isRunning: false, failure: null, ahead: null });
  const [, setDrawings] = useState(0);
  const redraw = (): void => setDrawings((count) => count + 1);

  async function drain(): Promise<void> {
    if (queue.isRunning) return;
    Object.assign(queue, { isRunning: true, failure: null });
    let target = file;
    try {
      while (queue.edits.length > 0) {
        const [before, edits] = [work.project.value, [...queue.edits]];
        const { value: text, diagnostics } = await engine.edit(before, target, edits);
        // Another tab changed the file meanwhile, so the edits are made again on its text.
        if (work.files.value[target] !== before.files[target]) continue;
        queue.edits.splice(0, edits.length);
        if (text === null) warn(`That change could not be made: ${diagnostics[0]?.message ?? ""}`);
        else target = writeSheet(target, text, queue.run);
      }
    } catch (error) {
      queue.failure = messageOf(error);
    }
    queue.isRunning = false;
    redraw();
  }

  const known = answer.value?.value ?? null;
  if (queue.edits.length === 0 && answer.value?.project === project) queue.ahead = null;

  const edit = (edits: Edit[], isTyping = false): void => {
    queue.ahead = asObject(withEdits(queue.ahead ?? known?.values ?? {}, edits));
    queue.edits.push(...edits);
    queue.run = isTyping ? `${originals.get(file) ?? file} ${document.activeElement?.id}` : undefined;
    redraw();
    void drain();
  };

  const retry = (): void => {
    answer.retry();
    void drain();
  };
  return {
    answer: queue.failure ? { ...answer, state: "failed", failure: queue.failure, retry } : answer,
    filled: known && { ...known, values: queue.ahead ?? known.values },
    diagnostics: answer.value?.diagnostics ?? [],
    edit,
  };
}
