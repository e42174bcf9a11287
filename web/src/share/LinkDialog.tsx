import type { JSX } from "preact";
import { engine } from "../engine";
import type { Outcome, Project } from "../engine/types";
import { Dialog } from "../parts/Dialog";
import { Problems } from "../parts/Problems";
import { Progress } from "../parts/Progress";
import { useAnswer } from "../parts/useAnswer";
import { baseName } from "../store/names";
import { messageOf } from "../store/notices";
import { addressOf } from "../store/route";
import { work } from "../store/work";
import { CopyButton } from "./CopyButton";
import { isRulesOrData } from "./files";
import { pack, type Shared } from "./link";

async function gather(project: Project, file: string): Promise<Outcome<Shared>> {
  const { value: needed, diagnostics } = await engine.dependencies(project, file);
  if (!needed) return { value: null, diagnostics };
  const files = Object.entries(project.files).filter(([path]) => needed.includes(path) && isRulesOrData(path));
  // A house rule of the user's that this file does not read stays at home.
  const houseRules = project.houseRules.filter((rule) => needed.includes(rule) || !Object.hasOwn(project.files, rule));
  return { value: { open: file, files: Object.fromEntries(files), houseRules }, diagnostics };
}

function Link({ shared }: { shared: Shared }): JSX.Element {
  let link;
  try {
    link = location.href.replace(/#.*/, "") + addressOf("link", pack(shared));
  } catch (error) {
    return <p role="alert">{messageOf(error)}</p>;
  }
  const names = Object.keys(shared.files).map(baseName);
  return (
    <>
      <textarea
        class="code"
        aria-label="Link"
        readOnly
        rows={4}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <p class="faint">
        {names.length > 0 && `The link itself holds ${names.join(", ")}. `}
        Nothing is uploaded, and later changes do not reach it.
      </p>
      {location.protocol === "file:" && (
        <p class="faint">
          This workbench is a file on your disk. Whoever gets the link puts its end, from the #, after the address of
          their own.
        </p>
      )}
      <div class="row end">
        <CopyButton text={link} />
      </div>
    </>
  );
}

export function LinkDialog({ file, onClose }: { file: string; onClose: () => void }): JSX.Element {
  const project = work.project.value;
  const answer = useAnswer(() => gather(project, file), [project, file]);
  return (
    <Dialog title="Share as a link" onClose={onClose}>
      <Progress answer={answer} doing="Making the link" />
      {answer.value?.value && <Link shared={answer.value.value} />}
      {answer.value?.value === null && <Problems diagnostics={answer.value.diagnostics} />}
    </Dialog>
  );
}
