// Keeps workspaces in step with the projects that questions name, so that compiled rules are used again.

import { Workspace } from "../../engine/pkg/rulec";
import { LIVE_TEMPLATE } from "./block";
import type { Project } from "./types";

interface Kept {
  project: Project;
  plain: Workspace;
  /** With the house rules on. It is made when it is first wanted. */
  ruled: Workspace | null;
}

/** Two, since long work on the project as it was takes turns with questions about the project as it is. */
const MOST_KEPT = 2;

/** The one last used comes first. */
let kept: Kept[] = [];

export function forgetWorkspaces(): void {
  kept = [];
}

function differsOnlyInData(one: Project, other: Project): boolean {
  const files = Object.entries(one.files);
  return (
    files.length === Object.keys(other.files).length &&
    files.every(([path, text]) => (path.endsWith(".ron") ? path in other.files : text === other.files[path]))
  );
}

function follow(project: Project): Kept {
  const found = kept.find((other) => differsOnlyInData(other.project, project)) ?? {
    project,
    plain: new Workspace({ ...project.files, [LIVE_TEMPLATE.path]: LIVE_TEMPLATE.text }),
    ruled: null,
  };
  kept = [found, ...kept.filter((other) => other !== found)];
  for (const { plain, ruled } of kept.splice(MOST_KEPT)) {
    plain.free();
    ruled?.free();
  }

  if (project.houseRules.join("\n") !== found.project.houseRules.join("\n")) {
    found.ruled?.free();
    found.ruled = null;
  }
  for (const [path, text] of Object.entries(project.files)) {
    if (text === found.project.files[path]) continue;
    found.plain.setSource(path, text);
    found.ruled?.setSource(path, text);
  }
  found.project = project;
  return found;
}

export function withoutHouseRules(project: Project): Workspace {
  return follow(project).plain;
}

export function workspaceOf(project: Project): Workspace {
  const found = follow(project);
  if (project.houseRules.length === 0) return found.plain;
  return (found.ruled ??= project.houseRules.reduce(
    (workspace, rule) => briefly(workspace, () => workspace.withHouseRule(rule)),
    found.plain.withIdleHouseRulesAllowed(),
  ));
}

/** Frees the workspace after the work. The garbage collector does not see how much memory it holds. */
export function briefly<T>(workspace: Workspace, work: (workspace: Workspace) => T): T {
  try {
    return work(workspace);
  } finally {
    workspace.free();
  }
}
