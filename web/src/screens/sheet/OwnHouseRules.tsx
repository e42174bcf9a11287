import type { JSX } from "preact";
import { engine } from "../../engine";
import type { Edit, FilledForm, RulesEntry } from "../../engine/types";
import { Chips } from "../../form/Choices";
import { useAnswer } from "../../parts/useAnswer";
import { titleOf } from "../../store/library";
import { referenceTo, stem } from "../../store/names";
import { work } from "../../store/work";

/** A sheet, and each that it extends. */
function ancestry(sheet: string, rules: RulesEntry[]): string[] {
  const sheets = [sheet];
  for (const one of sheets) {
    const parent = rules.find((entry) => entry.sheet === one)?.extends;
    if (parent && !sheets.includes(parent)) sheets.push(parent);
  }
  return sheets;
}

/** The house rules that one file switches on for itself. */
export function OwnHouseRules({
  filled,
  edit,
}: {
  filled: FilledForm;
  edit: (edits: Edit[]) => void;
}): JSX.Element | null {
  const project = work.project.value;
  const rulesTexts = Object.entries(project.files).filter(([path]) => path.endsWith(".rules"));
  const rules = useAnswer(() => engine.catalogue(project), [rulesTexts.join()]).value?.rules ?? [];
  const sheets = ancestry(filled.form.sheet, rules);
  const fitting = rules.filter((entry) => entry.sheet === null && sheets.includes(entry.extends ?? ""));
  const isOn = (entry: RulesEntry): boolean => filled.with.some((name) => stem(name) === stem(entry.file));
  if (fitting.length === 0 && filled.with.length === 0) return null;

  const setTo = (to: string[]): void => edit([to.length > 0 ? { set: ["with"], to } : { remove: ["with"] }]);
  return (
    <section class="group own-rules" aria-label="House rules">
      <h2>House rules for this one</h2>
      <Chips
        title="House rules"
        chosen={filled.with.map((name) => titleOf(name))}
        offered={fitting
          .filter((entry) => !isOn(entry))
          .map(({ file }) => ({ name: referenceTo(file), title: titleOf(file) }))}
        onAdd={(name) => setTo([...filled.with, name])}
        onRemove={(index) => setTo(filled.with.toSpliced(index, 1))}
      />
      {fitting.filter(isOn).map(({ file, doc }) => (
        <small key={file} class="doc">
          {doc}
        </small>
      ))}
    </section>
  );
}
