// The block as the HTML export sets it.

import DOMPurify from "dompurify";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Block } from "../engine/types";
import overrides from "./book.css?inline";

/** A project may bring its own template, so what that prints is cleaned of all that could act or mislead. */
function clean(html: string): DocumentFragment {
  const cleaned = DOMPurify.sanitize(html, {
    USE_PROFILES: { html: true, svg: true },
    FORBID_TAGS: [
      "main",
      "a",
      "form",
      "input",
      "button",
      "select",
      "textarea",
      "img",
      "image",
      "audio",
      "video",
      "style",
    ],
    RETURN_DOM_FRAGMENT: true,
  });
  const fragment = cleaned ?? new DocumentFragment();
  for (const number of fragment.querySelectorAll<HTMLElement>("[data-why]")) {
    number.role = "button";
    number.tabIndex = 0;
  }
  return fragment;
}

interface Props {
  block: Block;
  onAsk: (path: string, number: HTMLElement) => void;
}

/** It lives in a shadow tree, so that its style sheet and the workbench's leave each other alone. */
export function Book({ block, onAsk }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const styles = useMemo(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(block.css + overrides);
    return sheet;
  }, [block.css]);

  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    if (!root) return;
    root.adoptedStyleSheets = [styles];
    root.replaceChildren(clean(block.html));
  }, [block.html, styles]);

  const ask = (event: Event): void => {
    const number = event.composedPath().find((one) => one instanceof HTMLElement && one.dataset.why);
    if (!(number instanceof HTMLElement)) return;
    event.preventDefault();
    onAsk(number.dataset.why ?? "", number);
  };
  return (
    <div
      ref={host}
      class="book"
      onClick={ask}
      onKeyDown={(event) => ["Enter", " "].includes(event.key) && ask(event)}
    />
  );
}
