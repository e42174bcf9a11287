// An editor for one file of rules or data, with its problems marked in place and listed beneath.

import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic as Mark } from "@codemirror/lint";
import { formatDocument } from "@codemirror/lsp-client";
import { Compartment, EditorState, Transaction, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic, Position } from "../engine/types";
import { Progress } from "../parts/Progress";
import { useAnswer } from "../parts/useAnswer";
import { baseName, isBuiltIn } from "../store/names";
import { difference } from "./difference";
import { colours, language } from "./highlight";
import { languageServer, type Subject } from "./server";
import "./editor.css";

interface Props extends Subject {
  onChange: (text: string) => void;
  readOnly?: boolean;
}

function offsetOf(text: Text, { line, character }: Position): number {
  const found = text.line(Math.min(line + 1, text.lines));
  return Math.min(found.from + character, found.to);
}

function marksOf(diagnostics: Diagnostic[], file: string, text: Text): Mark[] {
  return diagnostics.flatMap(({ severity, message, help, places }) => {
    const range = places.find((place) => place.file === file)?.range;
    if (!range) return [];
    const [from, to] = [offsetOf(text, range.start), offsetOf(text, range.end)];
    return { from, to, severity, message: help ? `${message}\n${help}` : message };
  });
}

function settings(file: string, readOnly: boolean): Extension {
  return [
    EditorState.readOnly.of(readOnly),
    EditorView.contentAttributes.of({ "aria-label": `The text of ${baseName(file)}`, tabindex: "0" }),
  ];
}

/** It keeps its cursor and its history when `file` changes. Give it a `key` to start afresh. */
export function TextEditor(props: Props): JSX.Element {
  const { engine, project, file, readOnly = false } = props;
  const latest = useRef(props);
  latest.current = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const changing = useRef(new Compartment());

  const builtIn = useAnswer(async () => (isBuiltIn(file) ? engine.read(project, file) : null), [file]);
  const text = project.files[file] ?? builtIn.value;
  const problems = useAnswer((options) => engine.diagnose(project, file, options), [project, file]);

  useLayoutEffect(() => {
    const subject = (): Subject => {
      const { engine, project, file } = latest.current;
      if (isBuiltIn(file)) return { engine, project, file };
      // The project may be a keystroke behind.
      return { engine, file, project: { ...project, files: { ...project.files, [file]: made.state.doc.toString() } } };
    };
    const made: EditorView = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        changing.current.of([]),
        [language, colours, indentUnit.of("    "), EditorView.lineWrapping],
        [lineNumbers(), lintGutter(), bracketMatching(), closeBrackets(), history()],
        keymap.of([...defaultKeymap, ...historyKeymap]),
        languageServer(subject),
        EditorView.updateListener.of(({ transactions, state }) => {
          const isTyped = transactions.some((made) => made.docChanged && !made.annotation(Transaction.remote));
          if (isTyped) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    view.current = made;
    return () => made.destroy();
  }, []);

  useLayoutEffect(() => {
    view.current?.dispatch({ effects: changing.current.reconfigure(settings(file, readOnly)) });
  }, [file, readOnly]);

  useLayoutEffect(() => {
    if (!view.current || typeof text !== "string") return;
    const changes = difference(view.current.state.doc.toString(), text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
    if (changes.from === changes.to && changes.insert === "") return;
    view.current.dispatch({ changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
  }, [text]);

  useEffect(() => {
    if (!view.current || !problems.value) return;
    const { state } = view.current;
    view.current.dispatch(setDiagnostics(state, marksOf(problems.value, file, state.doc)));
  }, [problems.value]);

  const goTo = (position: Position): void => {
    view.current?.dispatch({ selection: { anchor: offsetOf(view.current.state.doc, position) }, scrollIntoView: true });
    view.current?.focus();
  };

  return (
    <div class="text-editor">
      <div ref={parent} />
      {!readOnly && !isBuiltIn(file) && (
        <div class="editor-foot">
          <div class="problems" aria-live="polite">
            {problems.value?.length === 0 && <p class="faint">No problems.</p>}
            {problems.value?.map((diagnostic) => (
              <Problem diagnostic={diagnostic} file={file} goTo={goTo} />
            ))}
          </div>
          <button title="Shift+Alt+F" onClick={() => view.current && formatDocument(view.current)}>
            Format
          </button>
        </div>
      )}
      <Progress answer={problems} doing="Checking" />
    </div>
  );
}

interface ProblemProps {
  diagnostic: Diagnostic;
  file: string;
  goTo: (position: Position) => void;
}

function Problem({ diagnostic: { severity, message, help, places }, file, goTo }: ProblemProps): JSX.Element {
  const own = places.find((place) => place.file === file);
  const other = places[0];
  return (
    <p class={`problem ${severity}`}>
      {own ? (
        <button class="quiet" onClick={() => goTo(own.range.start)}>
          Line {own.range.start.line + 1}
        </button>
      ) : (
        other && <b>{`${baseName(other.file)}, line ${other.range.start.line + 1}`}</b>
      )}
      <span>
        {severity === "warning" && "Warning: "}
        {withCode(message)}
        {help && <small>{withCode(help)}</small>}
      </span>
    </p>
  );
}

/** The engine's messages put the user's names in backticks. */
export function withCode(message: string): (string | JSX.Element)[] {
  return message.split("`").map((piece, position) => (position % 2 ? <code>{piece}</code> : piece));
}
