// The live block: the HTML export itself, with each number's path in place of its derivation.

import type { Block } from "./types";

export const LIVE_TEMPLATE = {
  path: "workbench/live.html.j2",
  text: '{% set derivation = explain_path %}{% include "html.html.j2" %}',
};

/** The export escapes all of the user's text, so these tags can only be its own. */
export function blockOfPage(page: string): Block {
  const css = /<style>(.*?)<\/style>/s.exec(page)?.[1] ?? "";
  const block = /<main\b[^>]*>(.*)<\/main>/s.exec(page)?.[1] ?? "";
  const credit = /<footer>.*?<\/footer>/s.exec(page)?.[0] ?? "";
  return { html: block + credit, css, isPlain: false };
}

export function blockOfText(text: string): Block {
  return { html: `<pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`, css: "", isPlain: true };
}
