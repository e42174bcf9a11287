// The Rules screen: the rules files, an editor for one, and what the house rules move.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { TextEditor } from "../../editor/TextEditor";
import { engine } from "../../engine";
import type { RulesEntry } from "../../engine/types";
import { DeleteButton } from "../../parts/DeleteButton";
import { Progress } from "../../parts/Progress";
import { useAnswer } from "../../parts/useAnswer";
import { baseName, isBuiltIn } from "../../store/names";
import { attempt, tell } from "../../store/notices";
import { go, route } from "../../store/route";
import { work } from "../../store/work";
import { Moves } from "./Moves";
import { isHouseRule, RulesList } from "./RulesList";
import { copyHouseRule, startHouseRule } from "./starters";
import "./rules.css";

export function Rules(): JSX.Element {
  const project = work.project.value;
  const catalogue = useAnswer(() => engine.catalogue(project), [project]);
  const rules = catalogue.value?.rules ?? [];
  const fallback = rules.find((entry) => !isBuiltIn(entry.file)) ?? rules.find(isHouseRule);
  const file = route.value.subject || fallback?.file;
  const entry = rules.find((entry) => entry.file === file);

  // On a narrow screen the open file is above the list that it was chosen from.
  useEffect(() => scrollTo(0, 0), [route.value.subject]);

  return (
    <div class="screen rules-screen">
      <header class="toolbar">
        <div>
          <h1>Rules</h1>
          <p class="faint">
            Every number comes from a formula that you can read here. A house rule changes some of them, everywhere, for
            as long as it is switched on.
          </p>
        </div>
      </header>
      {catalogue.state !== "working" && <Progress answer={catalogue} doing="Reading the rules" />}
      <div class={route.value.subject ? "rules-layout chosen" : "rules-layout"}>
        <RulesList rules={rules} open={file} />
        <div class="rules-work">
          {file && (entry || file in project.files) ? (
            <OpenFile file={file} entry={entry} />
          ) : (
            catalogue.state === "done" && <p class="panel">There is no such file. Choose one from the list.</p>
          )}
          <Moves rules={rules} />
        </div>
      </div>
    </div>
  );
}

function OpenFile({ file, entry }: { file: string; entry: RulesEntry | undefined }): JSX.Element {
  const remove = (): void => {
    work.remove(file);
    go("rules");
    tell(`Deleted ${baseName(file)}. Undo brings it back.`);
  };
  return (
    <section class="panel" aria-label="Open file">
      <div class="file-head">
        <h2>{baseName(file)}</h2>
        {!isBuiltIn(file) && entry && isHouseRule(entry) && !work.houseRules.value.includes(file) && (
          <button onClick={() => work.setHouseRules([...work.houseRules.value, file])}>Switch it on</button>
        )}
        {!isBuiltIn(file) && <DeleteButton file={file} onDelete={remove} />}
        {isBuiltIn(file) && <span class="faint">Built in, and read only</span>}
        {isBuiltIn(file) && entry && isHouseRule(entry) && (
          <button onClick={() => attempt(() => copyHouseRule(file))}>Change a copy</button>
        )}
        {isBuiltIn(file) && entry?.sheet && (
          <button onClick={() => startHouseRule(`${entry.sheet} rule`, entry.sheet ?? undefined)}>
            Write a house rule for it
          </button>
        )}
      </div>
      <TextEditor
        key={file}
        engine={engine}
        project={work.project.value}
        file={file}
        readOnly={isBuiltIn(file)}
        onChange={(text) => work.write(file, text)}
      />
    </section>
  );
}
