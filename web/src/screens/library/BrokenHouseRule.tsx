import type { JSX } from "preact";
import { engine } from "../../engine";
import type { Options, Project } from "../../engine/types";
import { Words } from "../../parts/Problems";
import { useAnswer } from "../../parts/useAnswer";
import { titleOf } from "../../store/library";
import { addressOf } from "../../store/route";
import { work } from "../../store/work";

interface Broken {
  rule: string;
  message: string;
}

/** The rules are added in turn, since an error may lie in a file that one uses, or between two of them. */
async function firstBroken(project: Project, options: Options): Promise<Broken | null> {
  const errorWith = async (houseRules: readonly string[]): Promise<string | undefined> =>
    (await engine.diff({ ...project, houseRules }, [], options)).diagnostics[0]?.message;
  if (project.houseRules.length === 0 || !(await errorWith(project.houseRules))) return null;
  for (const [index, rule] of project.houseRules.entries()) {
    const message = await errorWith(project.houseRules.slice(0, index + 1));
    if (message) return { rule, message };
  }
  return null;
}

/** One slip in a house rule breaks every file that it applies to, so the cause is told once. */
export function BrokenHouseRule(): JSX.Element | null {
  const project = work.project.value;
  const broken = useAnswer((options) => firstBroken(project, options), [project]).value;
  if (!broken || !project.houseRules.includes(broken.rule)) return null;
  const switchOff = (): void => work.setHouseRules(project.houseRules.filter((rule) => rule !== broken.rule));
  return (
    <div class="banner error" role="alert">
      <p>
        The house rule <b>{titleOf(broken.rule)}</b> has an error, which stops every file that it applies to.
        <small>
          <Words text={broken.message} />
        </small>
      </p>
      <div class="row">
        <a href={addressOf("rules", broken.rule)}>Mend it</a>
        <button onClick={switchOff}>Switch it off</button>
      </div>
    </div>
  );
}
