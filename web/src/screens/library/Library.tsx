// Every data file, the user's first: to find one, open it, or start from it.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DataEntry } from "../../engine/types";
import { COLUMNS } from "../../examples";
import { toNumber } from "../../parts/fractions";
import { Icon } from "../../parts/Icon";
import { Progress } from "../../parts/Progress";
import { ExportDialog } from "../../share/ExportDialog";
import { ZipButtons } from "../../share/ZipButtons";
import { cell, entries, entryTitle, search, sheetTitle, useLibrary } from "../../store/library";
import { counted, isBuiltIn } from "../../store/names";
import { addressOf } from "../../store/route";
import { work } from "../../store/work";
import { BrokenHouseRule } from "./BrokenHouseRule";
import { NewDialog, VariantDialog } from "./NewDialogs";

const PAGE = 60;

const FACETS = [
  ...COLUMNS.map((column) => ({ title: column.title, of: (entry: DataEntry) => cell(entry, column) })),
  { title: "Kind", of: (entry: DataEntry) => sheetTitle(entry.sheets[0] ?? "") },
];

// These outlive the screen, so that Back finds the search as it was left.
const query = signal("");
const filters = signal<Record<string, string>>({});

const inOrder = (a: string, b: string): number => toNumber(a) - toNumber(b) || a.localeCompare(b);

export function Library(): JSX.Element {
  const library = useLibrary();
  const [isCreating, setCreating] = useState(false);
  const all = entries.value.filter(({ file }) => isBuiltIn(file) || Object.hasOwn(work.files.value, file));
  const passing = all.filter((entry) =>
    FACETS.every(({ title, of }) => !filters.value[title] || of(entry) === filters.value[title]),
  );
  const found = search(
    passing.sort((a, b) => entryTitle(a).localeCompare(entryTitle(b))),
    query.value,
  );
  const hasOwn = all.some(({ file }) => !isBuiltIn(file));

  return (
    <div class="screen library">
      <header class="toolbar">
        <div>
          <h1>Library</h1>
          <p class="faint">Your work is saved in this browser alone. Download it now and then, to keep it safe.</p>
        </div>
        <div class="row">
          <button class="primary" onClick={() => setCreating(true)}>
            <Icon name="add" /> New
          </button>
          <ZipButtons />
        </div>
      </header>
      <BrokenHouseRule />
      <div class="filters" role="search">
        <label class="stack">
          Search
          <input
            type="search"
            placeholder="A name, or a few words"
            value={query.value}
            onInput={(event) => (query.value = event.currentTarget.value)}
          />
        </label>
        {FACETS.map(({ title, of }) => (
          <label key={title} class="stack">
            {title}
            <select
              value={filters.value[title] ?? ""}
              onChange={(event) => (filters.value = { ...filters.value, [title]: event.currentTarget.value })}
            >
              <option value="">Any</option>
              {[...new Set(all.map(of))]
                .filter((value) => value !== "")
                .sort(inOrder)
                .map((value) => (
                  <option key={value}>{value}</option>
                ))}
            </select>
          </label>
        ))}
      </div>
      <Progress answer={library} doing="Reading the library" />
      {hasOwn && <Shelf title="Yours" found={found.filter(({ file }) => !isBuiltIn(file))} />}
      {all.length > 0 && <Shelf title="Built in" found={found.filter(({ file }) => isBuiltIn(file))} />}
      {isCreating && <NewDialog onClose={() => setCreating(false)} />}
    </div>
  );
}

function Shelf({ title, found }: { title: string; found: DataEntry[] }): JSX.Element {
  const [most, setMost] = useState(PAGE);
  const [parent, setParent] = useState<DataEntry | null>(null);
  const [isExporting, setExporting] = useState(false);
  return (
    <section class="shelf" aria-label={title}>
      <div class="row spread">
        <h2>
          {title} <small role="status">{found.length} found</small>
        </h2>
        {found.length > 0 && (
          <button class="link" onClick={() => setExporting(true)}>
            Export these
          </button>
        )}
      </div>
      {found.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Name</th>
              {FACETS.map((facet) => (
                <th key={facet.title}>{facet.title}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {found.slice(0, most).map((entry) => (
              <Row key={entry.file} entry={entry} onVariant={() => setParent(entry)} />
            ))}
          </tbody>
        </table>
      )}
      {found.length > most && <button onClick={() => setMost(Infinity)}>Show all {found.length}</button>}
      {parent && (
        <VariantDialog
          parent={parent.file}
          title={entryTitle(parent)}
          sheet={parent.sheets[0] ?? ""}
          onClose={() => setParent(null)}
        />
      )}
      {isExporting && (
        <ExportDialog
          files={found.map(({ file }) => file)}
          title={counted(found.length, "file")}
          onClose={() => setExporting(false)}
        />
      )}
    </section>
  );
}

function Row({ entry, onVariant }: { entry: DataEntry; onVariant: () => void }): JSX.Element {
  return (
    <tr>
      <th scope="row">
        <a href={addressOf("sheet", entry.file)}>{entryTitle(entry)}</a>{" "}
        {entry.broken && <span class="badge error">has errors</span>}
      </th>
      {FACETS.map(({ title, of }, index) => (
        <td key={title} data-short={COLUMNS[index]?.short}>
          {of(entry) || null}
        </td>
      ))}
      <td>
        <button class="link" aria-label={`Variant of ${entryTitle(entry)}`} onClick={onVariant}>
          Variant
        </button>
      </td>
    </tr>
  );
}
