// The rubric's criteria, and disputes between markers.

import { html } from "./dom.js";
import { button } from "./dialogs.js";
import { change, opinionsOn, ownOpinion, save, saveInTurn, say, session } from "./session.js";

/** @import { Criterion, Opinion, Value, View } from "./api.js" */

/** The place of the criterion that a digit is for. Once all are marked there is none, so a stray digit changes nothing. */
let current = 0;

/** @param {View} view */
function criteria(view) {
  return view.parts.flatMap((part) => part.criteria);
}

/** @param {Criterion} criterion */
export function keyOf(criterion) {
  return `criterion:${criterion.name}`;
}

/** @param {Value} value */
function gist(value) {
  return `${value.level ?? value.points ?? value.adjustment?.points}`;
}

/**
 * Where markers disagree, each view with its reason, and a button that overrules the others.
 * @param {View} view
 * @param {string} key
 * @param {Criterion} [criterion]
 */
export function dispute(view, key, criterion) {
  const all = opinionsOn(view, key);
  if (all.every((it) => gist(it.value) === gist(all[0].value))) return "";
  const shown = (/** @type {Opinion} */ { marker, value }) => {
    const reason = value.adjustment?.reason ?? criterion?.levels.find((it) => it.name === value.level)?.text;
    const settle = button("Overrule the others", () => saveInTurn(view, change(view, key, value, all)));
    return html("div", {}, `${marker} says ${gist(value)}${reason ? `: ${reason}` : ""}`, settle);
  };
  return html("div", { class: "warning dispute" }, ...all.map(shown));
}

/**
 * The changes that choose a level, or none. The level that completes a part takes the place of this marker's typed mark.
 * @param {View} view
 * @param {Criterion} criterion
 * @param {string | undefined} level
 */
function changesFor(view, criterion, level) {
  const isCompleted = (/** @type {Criterion[]} */ all) =>
    all.includes(criterion) && all.every((it) => it === criterion || opinionsOn(view, keyOf(it)).length);
  const typed = view.parts.filter((part) => level && isCompleted(part.criteria)).map((part) => `part:${part.name}`);
  const dropped = typed.filter((key) => ownOpinion(view, key)).map((key) => change(view, key, null));
  return [change(view, keyOf(criterion), level ? { level } : null), ...dropped];
}

/**
 * @param {View} view
 * @param {Criterion} criterion
 */
export function criterionElement(view, criterion) {
  const [at, opinions] = [criteria(view).indexOf(criterion), opinionsOn(view, keyOf(criterion))];
  const levels = criterion.levels.map(({ name, points, text }, number) => {
    const by = opinions.filter((it) => it.value.level === name);
    const others = by.map((it) => it.marker).filter((it) => it !== view.me);
    const words = [html("b", {}, `${name} ${points}`), others.length ? ` (${others.join(", ")})` : "", html("span", {}, ` ${text}`)];
    const element = html("button", { class: "level", "aria-pressed": `${by.length > 0}`, title: text }, html("kbd", {}, `${number + 1}`), ...words);
    const clears = by.some((it) => it.marker === view.me && it.work === view.work);
    element.onclick = () => {
      current = clears ? at : at + 1;
      saveInTurn(view, ...changesFor(view, criterion, clears ? undefined : name));
    };
    return element;
  });
  const earlier = opinions.some((it) => it.work !== view.work) ? html("small", { class: "warning" }, "for an earlier attempt") : "";
  const note = criterion.note ? html("p", { class: "quiet" }, criterion.note) : "";
  const heading = html("h3", {}, criterion.name, " ", earlier);
  return html("div", { class: "criterion" }, heading, html("div", {}, ...levels), note, dispute(view, keyOf(criterion), criterion));
}

/** Makes the first criterion that has no level the current one, if there is one. */
export function startRubric() {
  const all = criteria(session.view);
  const at = all.findIndex((it) => !opinionsOn(session.view, keyOf(it)).length);
  current = at < 0 || !session.view.isUnmarked ? all.length : at;
}

export function showCurrent() {
  document.querySelectorAll(".criterion").forEach((element, at) => element.classList.toggle("current", at === current));
  document.querySelector(".criterion.current")?.scrollIntoView({ block: "nearest" });
}

/** @param {number} by */
export function moveCriterion(by) {
  const count = criteria(session.view).length;
  current = current >= count && by > 0 ? 0 : Math.max(0, Math.min(count - 1, current + by));
  showCurrent();
}

/**
 * Chooses a level, counting from 1, and goes on to the next criterion. 0 takes this marker's choice away.
 * @param {number} number
 */
export async function chooseLevel(number) {
  const { view } = session;
  const [at, criterion] = [current, criteria(view)[current]];
  if (!criterion) return say(criteria(view).length ? "Nothing changed. Choose a criterion with ← or → first" : "There is no rubric");
  const level = criterion.levels[number - 1]?.name;
  if (number > 0 && !level) return say(`${criterion.name} has no level ${number}`);
  await save(view, { changes: changesFor(view, criterion, level) });
  current = level ? at + 1 : at;
  showCurrent();
}
