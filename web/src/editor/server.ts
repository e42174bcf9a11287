// Puts the engine behind CodeMirror's language-server client. The project has the text already, so nothing is synchronised.

import { formatKeymap, hoverTooltips, LSPClient, serverCompletion, type Transport } from "@codemirror/lsp-client";
import { Text, type Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import DOMPurify from "dompurify";
import type { Engine, Position, Project } from "../engine/types";
import { messageOf, warn } from "../store/notices";
import { difference } from "./difference";
import { language } from "./highlight";

export interface Subject {
  engine: Engine;
  project: Project;
  file: string;
}

interface Request {
  id?: number;
  method: string;
  params: { position: Position };
}

const CAPABILITIES = {
  hoverProvider: true,
  completionProvider: { triggerCharacters: ["."] },
  documentFormattingProvider: true,
};

/** The client would report a slow answer as an error, though it may only be waiting its turn. */
const TIMEOUT_MS = 10 * 60 * 1000;

/** A comment may be a stranger's, so it gets no link and no picture. */
const HOVER_TAGS = ["p", "pre", "code", "span", "em", "strong", "ul", "ol", "li", "hr", "br"];

async function formatting({ engine, project, file }: Subject): Promise<unknown> {
  const { value, diagnostics } = await engine.format(project, file);
  if (value === null) {
    warn(`This cannot be formatted until it is mended: ${diagnostics[0]?.message}`);
    return null;
  }
  const before = Text.of((project.files[file] ?? value).split(/\r?\n/));
  const { from, to, insert } = difference(before.toString(), value.replaceAll("\r\n", "\n"));
  const [start, end] = [from, to].map((offset) => {
    const line = before.lineAt(offset);
    return { line: line.number - 1, character: offset - line.from };
  });
  return [{ range: { start, end }, newText: insert }];
}

async function answer({ method, params }: Request, subject: () => Subject): Promise<unknown> {
  // This comes while the editor is being made, so there is no subject yet.
  if (method === "initialize") return { capabilities: CAPABILITIES };
  const { engine, project, file } = subject();
  switch (method) {
    case "textDocument/hover":
      return engine.hover(project, file, params.position);
    case "textDocument/completion":
      return engine.complete(project, file, params.position);
    case "textDocument/formatting":
      return formatting({ engine, project, file });
    default:
      return null;
  }
}

/** Completion, hover and formatting, for whatever `subject` gives at the time. */
export function languageServer(subject: () => Subject): Extension {
  let receive: (message: string) => void = () => {};
  const transport: Transport = {
    subscribe: (handler) => (receive = handler),
    unsubscribe: () => {},
    send(message) {
      const request = JSON.parse(message) as Request;
      if (request.id === undefined) return;
      const reply = (result: unknown): void => receive(JSON.stringify({ jsonrpc: "2.0", id: request.id, result }));
      answer(request, subject).then(reply, (error: unknown) => {
        warn(`The engine stopped: ${messageOf(error)}. Nothing that you wrote is lost.`);
        reply(null);
      });
    },
  };
  const client = new LSPClient({
    timeout: TIMEOUT_MS,
    extensions: [serverCompletion(), hoverTooltips(), keymap.of(formatKeymap)],
    highlightLanguage: () => language,
    sanitizeHTML: (html) => DOMPurify.sanitize(html, { ALLOWED_TAGS: HOVER_TAGS, ALLOWED_ATTR: ["class"] }),
  });
  return client.connect(transport).plugin("rulec:file");
}
