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

/** @typedef {Note & { name: string, value: string, filled: string, because: string[], from: number[] }} Step */

const UNFOLDING = 3;
const MOST_FACTS = 12;
const SOURCES = { formula: "", input: "given", default: "by default", table: "from a table" };
const CHANGES = { house_rule: "house rule", set: "changed for this page" };

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const panel = byId("why");
/** @type {Derivations | undefined} */
let parsed;
/** @type {() => Derivations} Read when first needed. */
const derivations = () => (parsed ??= JSON.parse(byId("derivations").textContent ?? ""));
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
 * @param {number} index
 * @returns {Step}
 */
function stepAt(index) {
  const { steps, texts, notes } = derivations();
  const [name, value, filled, note, because, from] = steps[index];
  return { ...notes[note], name: texts[name], value: texts[value], filled: texts[filled], because: because.map((at) => texts[at]), from };
}

/**
 * A step that only hands on another's value takes that one's working, so the reader meets arithmetic and not plumbing.
 * @param {number} index
 * @returns {Step}
 */
function shortenedStepAt(index) {
  let step = stepAt(index);
  while (step.kind === "formula" && step.from.length === 1 && !step.filled && step.because.length === 0 && !step.changed_by) {
    const inner = stepAt(step.from[0]);
    if (inner.kind !== "formula" || inner.value !== step.value) break;
    step = { ...inner, name: step.name, doc: inner.doc ?? step.doc };
  }
  return step;
}

/**
 * The given values and the tables' cells that a step rests on.
 * @param {number} index
 * @returns {Step[]}
 */
function foundations(index) {
  const reached = new Set([index]);
  for (const at of reached) stepAt(at).from.forEach((read) => reached.add(read));
  return [...reached].slice(1).map(stepAt).filter((step) => step.kind === "input" || step.kind === "table");
}

/**
 * @param {Step} step
 * @returns {(Node | string)[]}
 */
function equation(step) {
  return [element("span", "name", step.name), " = ", element("b", "", step.value)];
}

/**
 * @param {string} tag
 * @param {Step} step
 * @returns {HTMLElement}
 */
function head(tag, step) {
  const source = step.changed_by ? CHANGES[step.changed_by] : SOURCES[step.kind];
  return element(tag, "head", ...equation(step), " ", element("span", "source", source));
}

/**
 * A step's rule, its working, and the steps that it read. These unfold on demand, as the whole tree can be huge;
 * but the first of them starts open at the top, and wherever the value comes from it.
 * @param {Step} step
 * @param {number} unfolding How many more levels may start open.
 * @returns {HTMLElement}
 */
function working(step, unfolding) {
  const formula = [step.formula, step.filled].filter(Boolean).join("\n= ");
  const body = element("div", "");
  if (step.doc) body.append(element("p", "", step.doc, " ", element("span", "source", step.place ?? "")));
  if (step.because.length > 0) body.append(element("p", "because", `Since ${step.because.join("; ")}:`));
  if (formula) body.append(element("code", "working", formula));
  for (const [position, read] of step.from.map(shortenedStepAt).entries()) {
    if (!read.formula && read.from.length === 0) {
      const isUnused = read.kind === "default" && ["none", "[]"].includes(read.value);
      if (!isUnused) body.append(element("div", "step", head("p", read)));
      continue;
    }
    const details = /** @type {HTMLDetailsElement} */ (element("details", "step", head("summary", read)));
    details.open = unfolding > 0 && position === 0 && (unfolding === UNFOLDING || read.value === step.value);
    if (details.open) details.append(working(read, unfolding - 1));
    else details.addEventListener("toggle", () => details.append(working(read, UNFOLDING - 1)), { once: true });
    body.append(details);
  }
  if (step.cut) body.append(element("p", "because", "There is more than fits here."));
  return body;
}

/**
 * @param {number} index
 * @returns {HTMLElement[]}
 */
function derivation(index) {
  const step = shortenedStepAt(index);
  const facts = foundations(index).map((fact) => element("li", "", ...equation(fact)));
  if (facts.length > MOST_FACTS) facts.splice(MOST_FACTS, Infinity, element("li", "", "…"));
  return [head("p", step), element("ul", "facts", ...facts), working(step, UNFOLDING)];
}

/**
 * @param {HTMLElement} number
 * @param {boolean} byKeyboard
 * @returns {void}
 */
function explain(number, byKeyboard) {
  if (number === current) return;
  dismiss();
  const root = derivations().roots[Number(number.dataset.why)];
  if (root === null) return;
  current = number;
  number.setAttribute("aria-expanded", "true");
  panel.classList.toggle("by-keyboard", byKeyboard);
  panel.hidden = false;
  byId("steps").replaceChildren(...derivation(root));
  placePanel();
  (getComputedStyle(panel).position === "fixed" ? number : panel).scrollIntoView({ block: "nearest" });
}

/**
 * Over the other column, so that the number's own line stays in sight; with one column, under it.
 * On a phone, the style pins it to the bottom instead.
 * @returns {void}
 */
function placePanel() {
  if (!current) return;
  const [number, page] = [current.getBoundingClientRect(), document.body.getBoundingClientRect()];
  const hasColumns = panel.offsetWidth <= page.width / 2;
  const isOnLeft = number.left - page.left < page.width / 2;
  panel.style.setProperty("--top", `${(hasColumns ? number.top - 12 : number.bottom + 6) - page.top}px`);
  panel.style.setProperty("--left", `${isOnLeft === hasColumns ? page.width - panel.offsetWidth : 0}px`);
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
