// What a link holds, shown apart from the reader's own work.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { engine } from "../../engine";
import { Problems } from "../../parts/Problems";
import { Progress } from "../../parts/Progress";
import { useAnswer } from "../../parts/useAnswer";
import { Report } from "../../report/Report";
import { download } from "../../share/files";
import { unpack, type Shared } from "../../share/link";
import { zip } from "../../share/zip";
import { titleOf } from "../../store/library";
import { slug } from "../../store/names";
import { attempt, messageOf } from "../../store/notices";
import { route } from "../../store/route";
import { keep } from "./keep";

export function OpenedLink(): JSX.Element {
  const packed = route.value.subject;
  const shared = useMemo(() => {
    try {
      return unpack(packed);
    } catch (error) {
      return messageOf(error);
    }
  }, [packed]);
  if (typeof shared !== "string") return <Preview key={packed} shared={shared} />;
  return (
    <div class="screen narrow">
      <h1>This link does not open</h1>
      <p role="alert">{shared}</p>
    </div>
  );
}

function Preview({ shared }: { shared: Shared }): JSX.Element {
  const file = shared.open;
  const evaluation = useAnswer((options) => engine.evaluate(shared, file, options), []);
  const result = evaluation.value?.value;
  const form = useAnswer(async () => result && (await engine.form(shared, file)).value?.form, [result]).value;
  const [isKeeping, setKeeping] = useState(false);
  const title = titleOf(file, result?.values.name);

  const add = (): void => {
    setKeeping(true);
    attempt(() => keep(shared).finally(() => setKeeping(false)));
  };
  return (
    <div class="screen narrow">
      <header class="toolbar">
        <div>
          <h1>Shared with you</h1>
          <p class="faint">
            Your own work is untouched.
            {shared.houseRules.length > 0 &&
              ` House rules: ${shared.houseRules.map((rule) => titleOf(rule)).join(", ")}.`}
          </p>
        </div>
        <div class="row">
          <button class="primary" disabled={isKeeping || !evaluation.value} onClick={add}>
            {isKeeping ? "Adding…" : "Add to my work"}
          </button>
          <button onClick={() => download(`${slug(title)}.zip`, zip(shared))}>Download</button>
          <button onClick={() => print()}>Print</button>
        </div>
      </header>
      <Progress answer={evaluation} doing="Working it out" />
      <section aria-label="Result">
        <Problems diagnostics={evaluation.value?.diagnostics ?? []} />
        {result && <Report result={{ ...result, project: shared, file }} form={form ?? undefined} />}
      </section>
    </div>
  );
}
