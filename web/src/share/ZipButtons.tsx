import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../parts/Dialog";
import { FileButton } from "../parts/FileButton";
import { counted } from "../store/names";
import { attempt, tell, warn } from "../store/notices";
import { work } from "../store/work";
import { download } from "./files";
import { unzip, zip, type Unzipped } from "./zip";

const MOST_NAMED = 8;

export function downloadWork(): void {
  download("rulec-project.zip", zip(work.project.value));
}

function some(paths: string[]): string {
  return (
    paths.slice(0, MOST_NAMED).join(", ") + (paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : "")
  );
}

/** The files that the user has too, with another text. */
function clashesWith({ files }: Unzipped): string[] {
  return Object.keys(files).filter((path) => (work.files.value[path] ?? files[path]) !== files[path]);
}

function add({ files, houseRules, leftOut }: Unzipped, skipped: string[]): void {
  const added = Object.entries(files).filter(([path]) => !skipped.includes(path));
  work.change({
    files: Object.fromEntries(added),
    houseRules: [...new Set([...work.houseRules.value, ...houseRules])],
  });

  const hasTemplates = added.some(([path]) => path.startsWith("data/templates/"));
  const remarks = [
    houseRules.length > 0 && `These house rules are switched on: ${some([...houseRules])}.`,
    leftOut.length > 0 && `Left out, as no part of a project: ${some(leftOut)}.`,
    hasTemplates &&
      "It has templates, which can put anything into your exports. If you do not trust its author, undo this.",
  ];
  (hasTemplates ? warn : tell)([`Opened ${counted(added.length, "file")}.`, ...remarks.filter(Boolean)].join(" "));
}

export function ZipButtons(): JSX.Element {
  const [waiting, setWaiting] = useState<Unzipped | null>(null);
  const open = async (file: File): Promise<void> => {
    const unzipped = await unzip(file);
    if (clashesWith(unzipped).length > 0) setWaiting(unzipped);
    else add(unzipped, []);
  };
  const settle = (unzipped: Unzipped, skipped: string[]): void => {
    add(unzipped, skipped);
    setWaiting(null);
  };
  return (
    <>
      <button onClick={downloadWork} disabled={Object.keys(work.files.value).length === 0}>
        Download my work
      </button>
      <FileButton label="Open a zip" accept=".zip" onFile={(file) => attempt(() => open(file))} />
      {waiting && (
        <Dialog title="You have other versions of these" onClose={() => setWaiting(null)}>
          <p>{some(clashesWith(waiting))}</p>
          <p class="faint">The zip's other files are added either way. Undo takes it all back.</p>
          <div class="row end">
            <button onClick={() => settle(waiting, [])}>Use the zip's</button>
            <button class="primary" onClick={() => settle(waiting, clashesWith(waiting))}>
              Keep mine
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
