// The frame around every screen: the way between them, undo, and news of the work's safety.

import type { JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { About } from "./About";
import { Icon, IconButton, type IconName } from "./parts/Icon";
import { Check } from "./screens/check/Check";
import { Dice } from "./screens/dice/Dice";
import { Library } from "./screens/library/Library";
import { OpenedLink } from "./screens/link/OpenedLink";
import { Rules } from "./screens/rules/Rules";
import { Sheet, usualSheet } from "./screens/sheet/Sheet";
import { downloadWork } from "./share/ZipButtons";
import { messageOf, notice } from "./store/notices";
import { addressOf, route } from "./store/route";
import { storageTrouble } from "./store/storage";
import { switchTheme } from "./store/theme";
import { work } from "./store/work";

const SCREENS: { name: IconName; title: string; View: () => JSX.Element }[] = [
  { name: "library", title: "Library", View: Library },
  { name: "sheet", title: "Sheet", View: Sheet },
  { name: "rules", title: "Rules", View: Rules },
  { name: "dice", title: "Dice", View: Dice },
  { name: "check", title: "Check a block", View: Check },
];

/** In a form the keys undo changes to the work. Any other box, and the text editor, has an undo of its own. */
function undoByKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  const target = event.target as Element;
  if (target.closest("dialog") || (target.closest("input, textarea, .cm-editor") && !target.closest(".form"))) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) work.redo();
  else work.undo();
}

export function App(): JSX.Element {
  const { screen } = route.value;
  const current = SCREENS.find(({ name }) => name === screen);
  useEffect(() => addEventListener("keydown", undoByKey), []);
  useEffect(() => {
    document.title = `${current?.title ?? "Shared with you"} · rulec workbench`;
    scrollTo(0, 0);
  }, [screen]);

  return (
    <>
      <header class="top">
        <span class="brand">
          rulec <span>workbench</span>
        </span>
        <nav aria-label="Screens">
          {SCREENS.map(({ name, title }) => (
            <a
              key={name}
              href={addressOf(name, name === "sheet" ? usualSheet() : "")}
              aria-current={name === screen ? "page" : undefined}
            >
              <Icon name={name} /> {title}
            </a>
          ))}
        </nav>
        <IconButton icon="undo" label="Undo" disabled={!work.canUndo.value} onClick={work.undo} />
        <IconButton icon="redo" label="Redo" disabled={!work.canRedo.value} onClick={work.redo} />
        <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
        <About />
      </header>
      <main>
        {storageTrouble.value && (
          <Trouble text={`${storageTrouble.value} Your work is still in this page: download it before you leave.`} />
        )}
        <Guarded key={screen} View={current?.View ?? OpenedLink} />
        <div class="notices" role="status">
          {notice.value && (
            <div class={notice.value.isProblem ? "notice problem" : "notice"}>
              <p>{notice.value.text}</p>
              <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = null)} />
            </div>
          )}
        </div>
      </main>
    </>
  );
}

function Trouble({ text }: { text: string }): JSX.Element {
  return (
    <div class="banner error trouble" role="alert">
      <p>{text}</p>
      <button onClick={downloadWork}>Download my work</button>
    </div>
  );
}

/** A screen that fails to draw must not take the way to the user's work with it. */
function Guarded({ View }: { View: () => JSX.Element }): JSX.Element {
  const [error, reset] = useErrorBoundary((thrown) => reportError(thrown)) as [unknown, () => void];
  useEffect(() => void (error && reset()), [route.value, work.project.value]);
  return error ? <Trouble text={`This screen failed (${messageOf(error)}). Your work is safe.`} /> : <View />;
}

export function isKnownScreen(screen: string): boolean {
  return screen === "link" || SCREENS.some(({ name }) => name === screen);
}
