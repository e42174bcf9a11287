// The script of html.html.j2. It is included as a template, so it never opens two braces in a row.
// Users' text reaches the page only as text nodes.

/**
 * What the steps of one formula, input or table have in common.
 * @typedef {object} Note
 * @property {"formula" | "input" | "default" | "table"} kind
 * @property {string | null} doc
 * @property {string | null} formula
 * @property {string | null} place
 * @property {"house_rule" | "set" | null} changed_by
 * @property {boolean} cut
 */

/**
 * @typedef {object} Derivations
 * @property {(number | null)[]} roots The step of each `data-why`.
 * @property {[name: number, value: number, filled: number, note: number, because: number[], from: number[]][]} steps
 * @property {string[]} texts
 * @property {Note[]} notes
 */

const SOURCES = { formula: "", input: "given", default: "by default", table: "from a table" };
const CHANGES = { house_rule: "house rule", set: "changed for this page" };

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const panel = byId("why");
/** @type {Derivations | undefined} */
let derivations;
/** @type {HTMLElement | undefined} The number being explained. */
let current;

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * A step's name and value. Below the top, the rest unfolds on demand: steps are shared, so the whole tree can be huge.
 * @param {Derivations} book
 * @param {number} index
 * @param {boolean} isTop
 * @returns {HTMLElement}
 */
function stepElement(book, index, isTop) {
  const [name, value, , noteIndex, , from] = book.steps[index];
  const note = book.notes[noteIndex];
  const source = note.changed_by ? CHANGES[note.changed_by] : SOURCES[note.kind];
  const head = [element("span", "name", book.texts[name]), " = ", element("b", "", book.texts[value])];
  if (source) head.push(" ", element("span", "source", source));

  if (isTop) return element("div", "step", element("p", "head", ...head), stepBody(book, index));
  if (!note.formula && from.length === 0) return element("div", "step", element("p", "head", ...head));
  const details = element("details", "step", element("summary", "head", ...head));
  details.addEventListener("toggle", () => details.append(stepBody(book, index)), { once: true });
  return details;
}

/**
 * A step's rule, its working, and the steps that it read.
 * @param {Derivations} book
 * @param {number} index
 * @returns {HTMLElement}
 */
function stepBody(book, index) {
  const [, , filled, noteIndex, because, from] = book.steps[index];
  const { doc, formula, place, cut } = book.notes[noteIndex];
  const working = [formula, book.texts[filled]].filter(Boolean).join("\n= ");
  const body = element("div", "");
  if (doc || place) body.append(element("p", "", doc ?? "", " ", element("span", "source", place ?? "")));
  if (working) body.append(element("code", "working", working));
  if (because.length > 0) body.append(element("p", "because", `because ${because.map((text) => book.texts[text]).join(", and ")}`));
  for (const read of from) body.append(stepElement(book, read, false));
  if (cut) body.append(element("p", "because", "There is more than fits here."));
  return body;
}

/**
 * @param {HTMLElement} number
 * @param {boolean} byKeyboard
 * @returns {void}
 */
function explain(number, byKeyboard) {
  if (number === current) return;
  dismiss();
  derivations ??= /** @type {Derivations} */ (JSON.parse(byId("derivations").textContent ?? ""));
  const root = derivations.roots[Number(number.dataset.why)];
  if (root === null) return;
  current = number;
  number.setAttribute("aria-expanded", "true");
  panel.classList.toggle("by-keyboard", byKeyboard);
  panel.hidden = false;
  byId("steps").replaceChildren(stepElement(derivations, root, true));
  placePanel();
  (getComputedStyle(panel).position === "fixed" ? number : panel).scrollIntoView({ block: "nearest" });
}

/**
 * Under the number, and within the page. On a phone, the style pins it to the bottom instead.
 * @returns {void}
 */
function placePanel() {
  if (!current) return;
  const [number, page] = [current.getBoundingClientRect(), document.body.getBoundingClientRect()];
  panel.style.setProperty("--top", `${number.bottom - page.top + 6}px`);
  panel.style.setProperty("--left", `${Math.max(0, Math.min(number.left - page.left, page.width - panel.offsetWidth))}px`);
}

/** @returns {void} */
function dismiss() {
  current?.removeAttribute("aria-expanded");
  current = undefined;
  panel.hidden = true;
}

/**
 * Hands the focus back while the number is still current, so that it does not open again.
 * @returns {void}
 */
function leavePanel() {
  if (panel.contains(document.activeElement)) current?.focus();
  dismiss();
}

/** @returns {void} */
function offerDerivations() {
  /** @type {(event: Event) => HTMLElement | null} */
  const numberOf = (event) => /** @type {Element} */ (event.target).closest("[data-why]");
  /** @type {(event: Event) => boolean} */
  const isInPanel = (event) => event.composedPath().includes(panel);

  document.addEventListener("click", (event) => {
    const number = numberOf(event);
    // A click that a key made has no count.
    const byKeyboard = event.detail === 0;
    if (number) explain(number, byKeyboard);
    else if (!isInPanel(event)) dismiss();
    if (number && byKeyboard) (panel.querySelector("summary") ?? panel).focus();
  });
  document.addEventListener("focusin", (event) => {
    const number = numberOf(event);
    if (number?.matches(":focus-visible")) explain(number, true);
    else if (!number && !isInPanel(event)) dismiss();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") leavePanel();
  });
  byId("close").addEventListener("click", leavePanel);
  window.addEventListener("resize", placePanel);
  byId("hint").hidden = false;
}

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
function offerFilters(form) {
  /** @type {(text: string) => string} Without case or accents. */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  /** @type {(fraction: string) => number} */
  const worth = (fraction) => fraction.split("/").map(Number).reduce((above, below) => above / below);

  const name = /** @type {HTMLInputElement} */ (byId("name"));
  const rating = /** @type {HTMLSelectElement} */ (byId("cr"));
  const blocks = [...document.querySelectorAll("article")].map((article) => ({
    article,
    name: plain(article.querySelector("h2")?.textContent ?? ""),
    rating: article.dataset.cr ?? "",
  }));
  const ratings = [...new Set(blocks.map((block) => block.rating))].sort((a, b) => worth(a) - worth(b));
  rating.append(...ratings.map((text) => new Option(text)));

  /** @type {() => void} */
  const filter = () => {
    const words = plain(name.value).split(/\s+/);
    for (const block of blocks) {
      block.article.hidden = !words.every((word) => block.name.includes(word)) || !["", block.rating].includes(rating.value);
    }
    byId("count").textContent = `${blocks.filter((block) => !block.article.hidden).length} of ${blocks.length}`;
  };
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
  filter();
}

offerDerivations();
const filters = document.getElementById("filters");
if (filters) offerFilters(filters);
