// The script of html.html.j2. It is included as a template, so it never opens two braces in a row.
// Users' text reaches the page only as text nodes. Authors' own copies of that template load this too, so it makes
// any further element that it needs.

// Explaining a number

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
 * @typedef {object} Sum
 * @property {string} title
 * @property {Term[]} terms
 * @property {string} text All of it in one line.
 */

/** @typedef {Record<"label", string | null> & Record<"value", number | string>} Term */

/**
 * @typedef {object} Derivations
 * @property {(number | null)[]} roots The step of each `data-why`.
 * @property {(number | null)[]} root_sums The plain sum of each `data-why`, if it has one.
 * @property {Sum[]} sums
 * @property {[name: number, value: number, filled: number, note: number, because: number[], from: number[]][]} steps
 * @property {string[]} texts
 * @property {Note[]} notes
 */

/** @typedef {Note & { name: string, value: string, filled: string, because: string[], from: number[] }} Step */

const UNFOLDING = 3;
const MOST_FACTS = 12;
const SOURCES = { formula: "", input: "given", default: "by default", table: "from a table" };
const CHANGES = { house_rule: "house rule", set: "changed for this page" };
const ABILITIES = new Map(Object.entries({
  Str: "Strength", Dex: "Dexterity", Con: "Constitution", Int: "Intelligence", Wis: "Wisdom", Cha: "Charisma",
}));
/** What a block calls each value, by the last name in its path. A `$` stands for the key that follows the name. */
const TITLES = new Map(Object.entries({
  ac: "Armor Class", hp: "Hit Points", hit_dice: "Hit Dice", pb: "Proficiency Bonus", xp: "XP", xp_lair: "XP in lair",
  initiative: "Initiative", initiative_score: "Initiative score", passive_perception: "Passive Perception",
  modifiers: "$ modifier", save_bonuses: "$ save", skill_bonuses: "$", all_speeds: "$ Speed", speeds: "$ Speed",
  to_hit: "attack bonus", dc: "save DC", escape_dc: "escape DC", average: "average", damage: "dice",
  legendary_uses_lair: "Legendary actions in lair", legendary_resistance_lair: "uses in lair",
}));

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const panel = byId("why");
const panelTitle = element("p", "title");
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
 * A value's name in the block's words: "Fire Breath: save DC" for `feature_stats[0].dc`.
 * @param {string} path
 * @param {HTMLElement} number
 * @returns {string}
 */
function titleOf(path, number) {
  const [, name = path, key = ""] = path.match(/(\w+)(?:\[([^\]]*)\])?$/) ?? [];
  const keyInWords = ABILITIES.get(key) ?? key.replace(/(?<=[a-z])(?=[A-Z])/g, " ").replace(/ O[fr] /, (word) => word.toLowerCase());
  const title = TITLES.get(name)?.replace("$", () => keyInWords) ?? `${name.replaceAll("_", " ")} ${keyInWords}`.trim();
  let paragraph = /** @type {Element | null} */ (number.closest("p"));
  while (paragraph?.matches(".more")) paragraph = paragraph.previousElementSibling;
  const entry = paragraph?.querySelector("strong:first-child")?.textContent?.replace(/( \(.*\))?\.$/, "");
  return entry ? `${entry}: ${title}` : title;
}

/**
 * "16 = 13 chain shirt + 1 Dexterity + 2 shield". There is none where it would only repeat the title.
 * @param {HTMLElement} number
 * @param {string} title
 * @returns {HTMLElement | undefined}
 */
function plainSum(number, title) {
  const index = derivations().root_sums[Number(number.dataset.why)];
  const terms = index === null ? [] : derivations().sums[index].terms;
  const repeatsTitle = terms.length === 1 && / modifier$|^Proficiency Bonus$/.test(title);
  if (repeatsTitle || !terms.some((term) => term.label)) return undefined;
  const sum = element("p", "sum", element("b", "", number.textContent ?? ""));
  for (const [position, term] of terms.entries()) {
    const value = String(term.value);
    const isNegative = value.startsWith("-");
    const sign = position === 0 ? (isNegative ? "= −" : "= ") : isNegative ? "− " : "+ ";
    sum.append(" ", element("span", "", sign, element("b", "", value.replace(/^-/, "")), term.label ? ` ${term.label}` : ""));
  }
  return sum;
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
  const title = titleOf(stepAt(root).name, number);
  const sum = plainSum(number, title);
  const formulas = element("details", "formulas", element("summary", "", "Formulas"), ...derivation(root));
  formulas.toggleAttribute("open", !sum);
  panelTitle.textContent = title;
  byId("steps").replaceChildren(sum ?? "", formulas);
  byId("steps").scrollTop = 0;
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

/**
 * The panel is the last thing on the page, so Tab at either of its ends would lose the reader's place.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function tabOutOfPanel(event) {
  const stops = [...panel.querySelectorAll("button, summary")].filter((stop) => stop.checkVisibility());
  const ends = event.shiftKey ? [stops[0], panel] : [stops.at(-1)];
  if (!ends.some((end) => end === event.target)) return;
  event.preventDefault();
  leavePanel();
}

/** @returns {void} */
function offerDerivations() {
  /** @type {(event: Event) => HTMLElement | null} */
  const numberOf = (event) => /** @type {Element} */ (event.target).closest("[data-why]");
  /** @type {(event: Event) => boolean} */
  const isInPanel = (event) => event.composedPath().includes(panel);

  // Not real buttons, as a line may break between one of those and the bracket before it.
  for (const number of document.querySelectorAll("[data-why]")) Object.assign(number, { role: "button", tabIndex: 0 });

  document.addEventListener("click", (event) => {
    const number = numberOf(event);
    if (number) explain(number, false);
    else if (!isInPanel(event)) dismiss();
  });
  document.addEventListener("focusin", (event) => {
    const number = numberOf(event);
    if (number?.matches(":focus-visible")) explain(number, true);
    else if (!number && !isInPanel(event)) dismiss();
  });
  document.addEventListener("keydown", (event) => {
    const number = numberOf(event);
    if (event.key === "Escape") leavePanel();
    if (event.key === "Tab") tabOutOfPanel(event);
    if (number && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      explain(number, true);
      panel.querySelector("summary")?.focus();
    }
  });
  panel.prepend(element("div", "top", panelTitle, byId("close")));
  byId("close").addEventListener("click", leavePanel);
  window.addEventListener("resize", placePanel);
  window.addEventListener("hashchange", dismiss);
  byId("hint").hidden = false;
}

// Finding a creature. The address says what is shown: `#troll` for one, `#?name=dragon&cr=17` for a filter.

/**
 * @typedef {object} Block
 * @property {HTMLElement} article
 * @property {HTMLAnchorElement} link
 * @property {string} name As it is searched.
 * @property {string} slug What its address ends in.
 * @property {string} rating
 */

/** @type {(text: string) => string} Without case, accents or punctuation. */
const plain = (text) =>
  text.normalize("NFD").toLowerCase().replace(/[\p{M}'‘’`]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
/** @type {(fraction: string) => number} */
const worth = (fraction) => fraction.split("/").map(Number).reduce((above, below) => above / below);

const nameField = /** @type {HTMLInputElement} */ (byId("name"));
const ratingField = /** @type {HTMLSelectElement} */ (byId("cr"));
const nothing = element("p", "notice", "No creature matches.");
const everything = element("p", "notice", Object.assign(element("a", "", "Show all creatures"), { href: "#?" }));
const pageTitle = document.title;
/** @type {Block[]} */
let blocks = [];
/** @type {Block | undefined} The creature that is shown alone. */
let alone;

/**
 * Makes each heading a link. A second creature of one name gets `troll-2`.
 * @returns {Block[]}
 */
function linkedBlocks() {
  const taken = new Set();
  return [...document.querySelectorAll("article")].map((article) => {
    const heading = /** @type {HTMLElement} */ (article.querySelector("h2"));
    const name = plain(heading.textContent ?? "");
    const stem = name.replaceAll(" ", "-") || "creature";
    let slug = stem;
    for (let count = 2; taken.has(slug); count += 1) slug = `${stem}-${count}`;
    taken.add(slug);
    const link = Object.assign(document.createElement("a"), { href: `#${slug}` });
    link.append(...heading.childNodes);
    heading.append(link);
    return { article, link, name, slug, rating: article.dataset.cr ?? "" };
  });
}

/**
 * Spares the keyboard a stop at each of a creature's numbers.
 * @param {Block} block
 * @returns {void}
 */
function offerSkip(block) {
  const skip = element("button", "skip", "Skip to the next creature");
  skip.addEventListener("click", () => {
    const next = blocks.slice(blocks.indexOf(block) + 1).find((other) => !other.article.hidden);
    (next?.link ?? nameField).focus();
  });
  block.link.parentElement?.after(skip);
}

/**
 * @param {(block: Block) => boolean} isWanted
 * @returns {void}
 */
function show(isWanted) {
  for (const block of blocks) block.article.hidden = !isWanted(block);
  const count = blocks.filter((block) => !block.article.hidden).length;
  byId("count").textContent = `${count} of ${blocks.length}`;
  nothing.hidden = count > 0;
  everything.hidden = count === blocks.length;
  document.body.classList.toggle("alone", alone !== undefined);
  document.title = alone?.link.textContent ?? pageTitle;
}

/** @returns {void} */
function showMatches() {
  const words = plain(nameField.value).split(" ");
  show((block) => words.every((word) => block.name.includes(word)) && ["", block.rating].includes(ratingField.value));
}

/**
 * An address that names no creature is taken as a name to look for.
 * @returns {void}
 */
function showAddress() {
  const address = location.hash.slice(1);
  const filter = new URLSearchParams(address.startsWith("?") ? address : `name=${address}`);
  const [name, rating] = [filter.get("name") ?? "", filter.get("cr") ?? ""];
  const slug = plain(name).replaceAll(" ", "-");
  alone = address.startsWith("?") ? undefined : blocks.find((block) => block.slug === slug);
  nameField.value = alone ? "" : name;
  ratingField.value = blocks.some((block) => block.rating === rating) ? rating : "";
  if (alone) show((block) => block === alone);
  else showMatches();
}

/**
 * Coming back from one creature, the reader finds it in its place in the list.
 * @returns {void}
 */
function followAddress() {
  const left = alone;
  showAddress();
  if (alone || !left || left.article.hidden) window.scrollTo(0, 0);
  else left.article.scrollIntoView();
}

/**
 * Typing makes no step in the history, but leaving a creature does.
 * @returns {void}
 */
function followFields() {
  const fields = [["name", nameField.value], ["cr", ratingField.value]];
  const address = `#?${new URLSearchParams(fields.filter(([, value]) => value))}`;
  const wasAlone = alone !== undefined;
  alone = undefined;
  showMatches();
  window.scrollTo(0, 0);
  if (wasAlone) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
function offerFilters(form) {
  blocks = linkedBlocks();
  blocks.forEach(offerSkip);
  const ratings = [...new Set(blocks.map((block) => block.rating).filter(Boolean))].sort((a, b) => worth(a) - worth(b));
  ratingField.append(...ratings.map((text) => new Option(text)));
  document.querySelector("main")?.after(nothing, everything);
  form.addEventListener("input", followFields);
  form.addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("hashchange", followAddress);
  form.hidden = false;
  showAddress();
}

offerDerivations();
const filters = document.getElementById("filters");
if (filters) offerFilters(filters);
