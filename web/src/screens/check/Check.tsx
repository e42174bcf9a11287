// Checks printed stat blocks against the rules, and imports them.

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { engine } from "../../engine";
import type { AuditedBlock, Imported, Printed, Project } from "../../engine/types";
import { FileButton } from "../../parts/FileButton";
import { Problems } from "../../parts/Problems";
import { Progress } from "../../parts/Progress";
import { useAnswer } from "../../parts/useAnswer";
import { decode, KIB, MIB } from "../../share/files";
import { counted, freePath } from "../../store/names";
import { attempt, tell, warn } from "../../store/notices";
import { go } from "../../store/route";
import { remembered } from "../../store/storage";
import { work } from "../../store/work";
import { EXAMPLE } from "./example";
import { Marked } from "./Marked";

const LARGEST_FILE = 8 * MIB;
/** Longer text is checked but not saved, so that it cannot crowd the user's own work out of storage. */
const LONGEST_SAVED = 256 * KIB;

const pasted = remembered("printed", "");

export function Check(): JSX.Element {
  const [large, setLarge] = useState<Printed | null>(null);
  const printed = large ?? { name: "pasted.md", text: pasted.value };
  // A printed block was made by the book, so a house rule would find slips in a correct one.
  const [usesHouseRules, setUsesHouseRules] = useState(false);
  const own = work.project.value;
  const project = useMemo(() => (usesHouseRules ? own : { ...own, houseRules: [] }), [own, usesHouseRules]);
  const audit = useAnswer(
    async (options) =>
      printed.text.trim() === "" ? null : { printed, ...(await engine.audit(project, printed, options)) },
    [project, printed.text],
  );

  const take = (name: string, text: string): void => {
    setLarge(text.length > LONGEST_SAVED ? { name, text } : null);
    if (text.length <= LONGEST_SAVED) pasted.set(text);
  };
  const open = (file: File): void =>
    attempt(async () => {
      if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too large: the limit is 8 MiB.`);
      take(file.name, decode(file.name, new Uint8Array(await file.arrayBuffer())));
    });
  const drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  };

  const blocks = audit.value?.value ?? [];
  return (
    <div class="screen check" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <header class="toolbar">
        <div>
          <h1>Check a block</h1>
          <p class="faint">Finds each number in a 5e stat block that cannot follow from the rest of it.</p>
        </div>
        <div class="row">
          <FileButton label="Open a file" onFile={open} />
          {printed.text === "" ? (
            <button onClick={() => pasted.set(EXAMPLE)}>Try an example</button>
          ) : (
            <button onClick={() => take("", "")}>Clear</button>
          )}
        </div>
      </header>
      {large ? (
        <p class="panel">{large.name} is too long to edit here, and is not saved in the browser.</p>
      ) : (
        <textarea
          class="code"
          aria-label="Stat blocks"
          placeholder="Paste stat blocks here, or drop a file: text from a PDF, Markdown, the Homebrewery, 5etools, Open5e, Obsidian or Tetra-cube."
          spellcheck={false}
          value={pasted.value}
          onInput={(event) => take("pasted.md", event.currentTarget.value)}
        />
      )}
      {own.houseRules.length > 0 && (
        <label class="row">
          <input
            type="checkbox"
            checked={usesHouseRules}
            onChange={(event) => setUsesHouseRules(event.currentTarget.checked)}
          />
          Use my house rules
        </label>
      )}
      <section class="panel" aria-label="Findings">
        <Progress answer={audit} doing="Checking" />
        {!audit.value && <p class="faint">The block will show here, with what is wrong marked in it.</p>}
        {audit.value && blocks.length === 0 && <Problems diagnostics={audit.value.diagnostics} />}
        {audit.value?.value && <Verdict blocks={blocks} />}
        {audit.value && blocks.length > 0 && (
          <>
            <Importer project={project} printed={audit.value.printed} blocks={blocks} />
            <Marked text={audit.value.printed.text} blocks={blocks} />
          </>
        )}
      </section>
    </div>
  );
}

function Verdict({ blocks }: { blocks: AuditedBlock[] }): JSX.Element {
  const total = (count: (block: AuditedBlock) => number): number =>
    blocks.reduce((sum, block) => sum + count(block), 0);
  const [findings, unread] = [total((block) => block.findings.length), total((block) => block.unread.length)];
  const clean = unread > 0 ? "No findings in what could be read" : "Every number follows";
  return (
    <div role="status">
      <h2>{blocks.length === 0 ? "No stat block found" : findings > 0 ? counted(findings, "finding") : clean}</h2>
      <p class="faint">
        {counted(
          total((block) => Number(block.read)),
          "block",
        )}{" "}
        read,{" "}
        {counted(
          total((block) => block.checked),
          "value",
        )}{" "}
        checked
        {unread > 0 && `, ${unread} not read`}
      </p>
    </div>
  );
}

function save({ drafts, notes }: Imported): void {
  if (drafts.length === 0) return warn(["Nothing could be imported.", ...notes].join(" "));
  const files: Record<string, string> = {};
  for (const { file, text } of drafts) {
    files[freePath(`data/${file}`, (path) => path in files || work.freePath(path) !== path)] = text;
  }
  batch(() => {
    work.change({ files });
    if (drafts.length === 1) go("sheet", Object.keys(files)[0]);
    else go("library");
  });
  tell([`Imported ${counted(drafts.length, "creature")}.`, ...notes.slice(0, 3)].join(" "));
}

interface ImporterProps {
  project: Project;
  printed: Printed;
  blocks: AuditedBlock[];
}

function Importer({ project, printed, blocks }: ImporterProps): JSX.Element | null {
  const [keepsPrinted, setKeepsPrinted] = useState(false);
  const [clicks, setClicks] = useState(0);
  const importing = useAnswer(
    async (options) => {
      if (clicks === 0) return;
      const { value, diagnostics } = await engine.import(project, printed, keepsPrinted, options);
      save(value ?? { drafts: [], notes: diagnostics.map((one) => one.message) });
    },
    [clicks],
  );
  if (!blocks.some((block) => block.read)) return null;
  return (
    <>
      <div class="row">
        <button class="primary" disabled={importing.state === "working"} onClick={() => setClicks(clicks + 1)}>
          Import into my work
        </button>
        {blocks.some((block) => block.findings.length > 0) && (
          <label class="row">
            <input
              type="checkbox"
              checked={keepsPrinted}
              onChange={(event) => setKeepsPrinted(event.currentTarget.checked)}
            />
            Keep the printed numbers, uncorrected
          </label>
        )}
      </div>
      <Progress answer={importing} doing="Importing" />
    </>
  );
}
