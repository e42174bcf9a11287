import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { engine } from "../../engine";
import { STARTERS } from "../../examples";
import { Dialog } from "../../parts/Dialog";
import { Progress } from "../../parts/Progress";
import { useAnswer } from "../../parts/useAnswer";
import { createBlank, createVariant } from "../../store/create";
import { sheetTitle } from "../../store/library";
import { isBuiltIn } from "../../store/names";
import { attempt } from "../../store/notices";
import { work } from "../../store/work";

interface NameFormProps {
  suggested: string;
  onCreate: (name: string) => Promise<void>;
  children?: ComponentChildren;
}

function NameForm({ suggested, onCreate, children }: NameFormProps): JSX.Element {
  const [name, setName] = useState("");
  const [isCreating, setCreating] = useState(false);
  const submit = (event: Event): void => {
    event.preventDefault();
    setCreating(true);
    attempt(() => onCreate(name.trim() || suggested).finally(() => setCreating(false)));
  };
  return (
    <form onSubmit={submit}>
      <label class="stack">
        Name
        <input
          autofocus
          autocomplete="off"
          placeholder={suggested}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      {children}
      <div class="row end">
        <button class="primary" disabled={isCreating}>
          Create
        </button>
      </div>
    </form>
  );
}

export function NewDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const project = work.project.value;
  const catalogue = useAnswer(() => engine.catalogue(project), [project]);
  const ownSheets = (catalogue.value?.rules ?? []).filter(({ file }) => !isBuiltIn(file));
  const kinds = new Map([...STARTERS].map(([sheet, { about }]) => [sheet, about]));
  for (const { sheet, doc } of ownSheets) if (sheet) kinds.set(sheet, doc ?? "A sheet of your own.");

  const [sheet, setSheet] = useState([...kinds.keys()][0] ?? "");
  return (
    <Dialog title="Start something new" onClose={onClose}>
      <NameForm suggested={`New ${sheetTitle(sheet).toLowerCase()}`} onCreate={(name) => createBlank(sheet, name)}>
        <div class="options" role="radiogroup" aria-label="Kind">
          {[...kinds].map(([one, about]) => (
            <label key={one}>
              <input type="radio" name="kind" checked={one === sheet} onChange={() => setSheet(one)} />
              <span>
                <b>{sheetTitle(one)}</b> <small>{about}</small>
              </span>
            </label>
          ))}
        </div>
      </NameForm>
      <Progress answer={catalogue} doing="Finding your own sheets" />
    </Dialog>
  );
}

interface VariantProps {
  parent: string;
  title: string;
  sheet: string;
  onClose: () => void;
}

export function VariantDialog({ parent, title, sheet, onClose }: VariantProps): JSX.Element {
  return (
    <Dialog title={`A variant of ${title}`} onClose={onClose}>
      <p class="faint">It holds only what you change. The rest is inherited, and follows the original.</p>
      <NameForm suggested={`${title} variant`} onCreate={(name) => createVariant(parent, sheet, name)} />
    </Dialog>
  );
}
