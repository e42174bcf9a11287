import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FilledForm } from "../../engine/types";
import { DeleteButton } from "../../parts/DeleteButton";
import { ExportDialog } from "../../share/ExportDialog";
import { LinkDialog } from "../../share/LinkDialog";
import { sheetTitle, titleOf } from "../../store/library";
import { isBuiltIn } from "../../store/names";
import { tell } from "../../store/notices";
import { addressOf, go } from "../../store/route";
import { work } from "../../store/work";
import { VariantDialog } from "../library/NewDialogs";

export function Toolbar({ file, filled }: { file: string; filled: FilledForm | null }): JSX.Element {
  const [dialog, setDialog] = useState<"variant" | "export" | "link" | null>(null);
  const close = (): void => setDialog(null);
  const title = titleOf(file, filled?.values.name);
  const houseRules = work.houseRules.value;

  const remove = (): void => {
    batch(() => {
      work.remove(file);
      go("library");
    });
    tell(`${title} is deleted. Undo brings it back.`);
  };

  const facts = [
    filled && sheetTitle(filled.form.sheet),
    filled?.extends && `a variant of ${titleOf(filled.extends)}`,
    isBuiltIn(file) ? "built in: change anything to make it yours" : "yours",
  ];
  return (
    <header class="toolbar">
      <div>
        <h1>{title}</h1>
        <p class="faint">
          {facts.filter(Boolean).join(" · ")}
          {houseRules.length > 0 && (
            <>
              {" · "}
              <a href={addressOf("rules")}>house rules on: {houseRules.map((rule) => titleOf(rule)).join(", ")}</a>
            </>
          )}
        </p>
      </div>
      <div class="row">
        <button disabled={!filled} onClick={() => setDialog("variant")}>
          Variant
        </button>
        <button onClick={() => setDialog("link")}>Share</button>
        <button onClick={() => setDialog("export")}>Export</button>
        <button onClick={() => print()}>Print</button>
        {!isBuiltIn(file) && <DeleteButton file={file} onDelete={remove} />}
      </div>
      {dialog === "variant" && filled && (
        <VariantDialog parent={file} title={title} sheet={filled.form.sheet} onClose={close} />
      )}
      {dialog === "export" && <ExportDialog files={[file]} title={title} onClose={close} />}
      {dialog === "link" && <LinkDialog file={file} onClose={close} />}
    </header>
  );
}
