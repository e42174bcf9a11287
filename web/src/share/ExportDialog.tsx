import type { JSX } from "preact";
import { engine } from "../engine";
import { EXPORTS } from "../examples";
import { Dialog } from "../parts/Dialog";
import { Problems } from "../parts/Problems";
import { Progress } from "../parts/Progress";
import { useAnswer } from "../parts/useAnswer";
import { slug } from "../store/names";
import { remembered } from "../store/storage";
import { work } from "../store/work";
import { CopyButton } from "./CopyButton";
import { download } from "./files";

const LONGEST_PREVIEW = 100_000;

/** These serve any sheet, and need no template. */
const ALWAYS = [
  { name: "text", extension: "txt" },
  { name: "json", extension: "json" },
];

const lastFormat = remembered("export", "markdown");

interface Props {
  files: string[];
  title: string;
  onClose: () => void;
}

export function ExportDialog({ files, title, onClose }: Props): JSX.Element {
  const project = work.project.value;
  const templates = useAnswer(() => engine.catalogue(project), [project]).value?.templates;
  const formats = [...(templates ?? []).filter(({ name }) => !ALWAYS.some((one) => one.name === name)), ...ALWAYS];
  const format = lastFormat.value;
  const answer = useAnswer((options) => engine.render(project, files, format, options), [project, format]);
  const text = answer.state === "done" ? answer.value?.value : null;
  const extension = formats.find(({ name }) => name === format)?.extension ?? "txt";

  return (
    <Dialog title={`Export ${title}`} onClose={onClose}>
      <label class="stack">
        Format
        <select autofocus value={format} onChange={(event) => lastFormat.set(event.currentTarget.value)}>
          {formats.map(({ name }) => (
            <option key={name} value={name}>
              {EXPORTS.get(name) ?? name}
            </option>
          ))}
        </select>
      </label>
      <Progress answer={answer} doing="Exporting" />
      {answer.state === "done" && text === null && (
        <>
          <p>This cannot be exported in that format. Plain text and JSON take any file that has no errors.</p>
          <Problems diagnostics={answer.value?.diagnostics ?? []} />
        </>
      )}
      {typeof text === "string" && (
        <>
          <textarea class="code" aria-label="Preview" readOnly rows={12} value={text.slice(0, LONGEST_PREVIEW)} />
          <div class="row end">
            {text.length > LONGEST_PREVIEW && <small>The preview shows only the start.</small>}
            <CopyButton text={text} />
            <button class="primary" onClick={() => download(`${slug(title)}.${extension}`, text)}>
              Download
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
