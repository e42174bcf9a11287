// One data file: its form or its text, and beside them what it works out to.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { TextEditor } from "../../editor/TextEditor";
import { engine } from "../../engine";
import { partOf } from "../../engine/paths";
import type { Diagnostic, Edit, Json, Path } from "../../engine/types";
import { FIRST_FILE } from "../../examples";
import type { Fault } from "../../form/context";
import { reveal, SheetForm, titlesOf } from "../../form/SheetForm";
import { inFormWords } from "../../form/wording";
import { Problems } from "../../parts/Problems";
import { Progress } from "../../parts/Progress";
import { Switch } from "../../parts/Switch";
import { useAnswer } from "../../parts/useAnswer";
import { Report, type Result } from "../../report/Report";
import { titleOf } from "../../store/library";
import { baseName, isBuiltIn } from "../../store/names";
import { addressOf, route } from "../../store/route";
import { remembered } from "../../store/storage";
import { work } from "../../store/work";
import { OwnHouseRules } from "./OwnHouseRules";
import { Toolbar } from "./Toolbar";
import { originals, useFilledForm, writeSheet } from "./useFilledForm";

const lastOpened = remembered("last-sheet", FIRST_FILE);

const exists = (file: string): boolean => isBuiltIn(file) || Object.hasOwn(work.files.value, file);

/** The file that this screen shows when the address names none. */
export function usualSheet(): string {
  return exists(lastOpened.value) ? lastOpened.value : FIRST_FILE;
}

export function Sheet(): JSX.Element {
  const file = route.value.subject;
  useEffect(() => {
    if (exists(file) && file !== FIRST_FILE) lastOpened.set(file);
  }, [file]);
  // A first change makes a copy. That keeps its original's key, so that the cursor stays where it is.
  if (exists(file)) return <OpenSheet key={originals.get(file) ?? file} file={file} />;
  return (
    <div class="screen narrow">
      <h1>That file is not here</h1>
      <p>
        This browser has no <code>{file}</code>. To send one to somebody, use its Share button.
      </p>
      <p>
        <a href={addressOf("library")}>Go to the library</a>
      </p>
    </div>
  );
}

/** On a narrow screen the result is a third tab. */
const TABS = ["Form", "Text", "Result"] as const;

type Tab = (typeof TABS)[number];

/** Each tab comes back scrolled as it was left. */
function useTab(): [Tab, (tab: Tab) => void] {
  const [tab, setTab] = useState<Tab>("Form");
  const scrolled = useRef(new Map<Tab, number>());
  useLayoutEffect(() => scrollTo(0, scrolled.current.get(tab) ?? 0), [tab]);
  const choose = (next: Tab): void => {
    scrolled.current.set(tab, scrollY);
    setTab(next);
  };
  return [tab, choose];
}

function faultsOf(diagnostic: Diagnostic, file: string): Fault[] {
  const places = diagnostic.places.filter((place) => place.file === file);
  return places.flatMap(({ path }) => (path && path.length > 0 ? [{ path, diagnostic }] : []));
}

const isEmptyRecord = (value: Json | undefined): boolean => JSON.stringify(value) === "{}";

function OpenSheet({ file }: { file: string }): JSX.Element {
  const project = work.project.value;
  const [tab, setTab] = useTab();
  const evaluation = useAnswer(
    async (options) => ({ project, file, ...(await engine.evaluate(project, file, options)) }),
    [project, file],
  );
  const { answer: formAnswer, filled, diagnostics: formDiagnostics, edit } = useFilledForm(file);

  const lastGood = useRef<Result | null>(null);
  const latest = evaluation.value;
  if (latest?.value) lastGood.current = { ...latest.value, project: latest.project, file: latest.file };
  const isStale = latest?.value === null && lastGood.current !== null;

  const diagnostics = (latest?.diagnostics ?? []).flatMap((diagnostic) =>
    filled && tab !== "Text" ? inFormWords(diagnostic, filled, latest?.file ?? file) : diagnostic,
  );
  const titles = useMemo(() => (filled ? titlesOf(filled.form) : new Map<string, string>()), [filled?.form]);

  // What a record lacks when it has just been added is a prompt, and not yet a mistake.
  const [added, setAdded] = useState<Path | null>(null);
  const isPrompting = added !== null && isEmptyRecord(added.reduce<Json | undefined>(partOf, filled?.values));
  const editInForm = (edits: Edit[], isTyping?: boolean): void => {
    const [first] = edits;
    setAdded(first && "set" in first && isEmptyRecord(first.to) && latest?.value ? first.set : null);
    edit(edits, isTyping);
  };

  const wayTo = (diagnostic: Diagnostic): JSX.Element | null => {
    const [fault] = faultsOf(diagnostic, file);
    const place = diagnostic.places.find((one) => one.file === file) ?? diagnostic.places[0];
    if (!place) return null;
    if (place.file !== file) {
      const screen = place.file.endsWith(".rules") ? "rules" : "sheet";
      return (
        <a href={addressOf(screen, place.file)}>{screen === "rules" ? baseName(place.file) : titleOf(place.file)}</a>
      );
    }
    const show = (): void => {
      setTab(fault && filled ? "Form" : "Text");
      if (fault) void reveal(fault.path);
    };
    return (
      <button class="link" onClick={show}>
        {fault && filled ? "Show" : `Line ${place.range.start.line + 1}`}
      </button>
    );
  };

  return (
    <div class={isPrompting ? "screen sheet prompting" : "screen sheet"} data-tab={tab}>
      <Toolbar file={file} filled={filled} />
      <div class="tabs">
        <Switch label="View" options={TABS} value={tab} onChange={setTab} />
      </div>
      <div class="editing">
        {tab === "Text" && (
          <TextEditor
            engine={engine}
            project={project}
            file={file}
            onChange={(text) => writeSheet(file, text, `${originals.get(file) ?? file} text`)}
          />
        )}
        <div class="form" hidden={tab === "Text"}>
          {filled && (
            <>
              <SheetForm
                filled={filled}
                worked={lastGood.current?.values}
                faults={diagnostics.flatMap((diagnostic) => faultsOf(diagnostic, latest?.file ?? file))}
                titles={titles}
                edit={editInForm}
              />
              <OwnHouseRules filled={filled} edit={edit} />
            </>
          )}
          {!filled && formDiagnostics.length > 0 && (
            <div class="panel">
              <p>The form comes back when this is mended, or undone.</p>
              <Problems diagnostics={formDiagnostics} action={wayTo} />
            </div>
          )}
        </div>
      </div>
      <div class="status">
        <Progress answer={formAnswer.state === "failed" ? formAnswer : evaluation} doing="Working it out" />
      </div>
      <section
        class={isStale ? "result stale" : "result"}
        aria-label="Result"
        tabIndex={0}
        aria-busy={evaluation.state === "working"}
      >
        <div class="verdict" role="status">
          <Problems diagnostics={diagnostics} titles={titles} action={wayTo} />
          {isStale && <p class="faint">Below is the last version that worked.</p>}
        </div>
        {lastGood.current && <Report result={lastGood.current} form={filled?.form} />}
      </section>
    </div>
  );
}
