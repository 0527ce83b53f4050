// The rubric, and the parts whose marks are typed.

import { byId, html, prose } from "./dom.js";
import { button, field, open, readPoints } from "./dialogs.js";
import { change, inTurn, opinionsOn, save, session } from "./session.js";

/** @import { Criterion, Opinion, Part, QuizKey, Target, Value } from "./api.js" */

/** The place of the criterion that a digit is for. */
let current = 0;

function criteria() {
  return session.view.parts.flatMap((part) => part.criteria);
}

/** @param {Criterion} criterion */
function keyOf(criterion) {
  return `criterion:${criterion.name}`;
}

/**
 * A group's work is marked once, but each member has a quiz and adjustments of their own.
 * @param {string} key
 * @returns {Target}
 */
function targetOf(key) {
  const { id, parts } = session.view;
  const quiz = parts.find((part) => part.quizzes);
  const isOwn = !key.includes(":") || (quiz && [`part:${quiz.name}`, ...quiz.criteria.map(keyOf)].includes(key));
  return isOwn ? { student: id } : { team: id };
}

/** @param {QuizKey} page */
function quizKey({ label, questions }) {
  const answer = (/** @type {QuizKey["questions"][0]} */ { key, notes }) =>
    html("li", {}, html("details", key ? {} : { open: "" }, html("summary", {}, key ?? "A good answer mentions"), ...notes.map((note) => html("p", {}, ...prose(note)))));
  return html("div", { class: "quiz" }, html("h3", {}, `The key to page ${label}`), html("ol", {}, ...questions.map(answer)));
}

/** @param {Value} value */
function gist(value) {
  return `${value.level ?? value.points ?? value.adjustment?.points}`;
}

/**
 * Where markers disagree, each view, with a button that settles on it.
 * @param {string} key
 */
export function dispute(key) {
  const all = opinionsOn(key);
  if (all.every((it) => gist(it.value) === gist(all[0].value))) return "";
  const view = (/** @type {Opinion} */ { marker, value }) =>
    html("div", {}, `${marker} says ${gist(value)}`, button("Settle on this", () => inTurn(() => save([change(targetOf(key), key, value, all)]))));
  return html("div", { class: "warning" }, ...all.map(view));
}

/**
 * @param {Criterion} criterion
 * @param {number} at
 */
function criterionElement(criterion, at) {
  const [opinions, isCurrent] = [opinionsOn(keyOf(criterion)), at === current];
  const levels = criterion.levels.map(({ name, points, text }, number) => {
    const by = opinions.filter((it) => it.value.level === name);
    const others = by.map((it) => it.marker).filter((it) => it !== session.view.me);
    const words = [html("b", {}, `${name} ${points}`), others.length ? ` (${others.join(", ")})` : "", isCurrent ? ` ${text}` : ""];
    const element = html("button", { class: "level", "aria-pressed": `${by.length > 0}`, title: text }, isCurrent ? html("kbd", {}, `${number + 1}`) : "", ...words);
    element.onclick = () => inTurn(() => chooseLevel(number + 1, false, at));
    return element;
  });
  const earlier = opinions.some((it) => it.work !== session.view.work) ? html("small", { class: "warning" }, "for an earlier attempt") : "";
  const note = isCurrent && criterion.note ? html("p", { class: "quiet" }, criterion.note) : "";
  const heading = html("h3", {}, criterion.name, " ", earlier);
  return html("div", { class: isCurrent ? "criterion current" : "criterion" }, heading, html("div", {}, ...levels), note, dispute(keyOf(criterion)));
}

/** @param {Part} part */
function partElement(part) {
  const key = `part:${part.name}`;
  const typed = opinionsOn(key).map((it) => `${it.marker} typed ${it.value.points}`);
  const drop = () => inTurn(() => save([change(targetOf(key), key, null, opinionsOn(key))]));
  return html(
    "div",
    {},
    html("h2", {}, `${part.name}: ${part.mark ?? "–"} of ${part.most}`, button("Type a mark", () => typeMark(part))),
    typed.length === 1 ? html("p", { class: "quiet" }, typed[0], part.criteria.length ? button("Go by the rubric", drop) : "") : dispute(key),
    ...(part.quizzes ?? []).map(quizKey),
    ...part.criteria.map((criterion) => criterionElement(criterion, criteria().indexOf(criterion))),
  );
}

/** @param {boolean} isNew whether it is another student than before */
export function showRubric(isNew) {
  if (isNew) current = Math.max(0, criteria().findIndex((it) => !opinionsOn(keyOf(it)).length));
  byId("rubric").replaceChildren(...session.view.parts.map(partElement));
  document.querySelector(".criterion.current")?.scrollIntoView({ block: "nearest" });
}

/** @param {number} by */
export function moveCriterion(by) {
  current = Math.max(0, Math.min(criteria().length - 1, current + by));
  showRubric(false);
}

/**
 * Chooses a level, counting from 1, and goes on to the next criterion. 0 takes this marker's choice away.
 * @param {number} number
 * @param {boolean} overrules whether other markers' choices give way to it
 * @param {number} at
 */
export async function chooseLevel(number, overrules, at = current) {
  const criterion = criteria()[at];
  const level = criterion?.levels[number - 1]?.name;
  if (!criterion || (number > 0 && !level)) return;
  const key = keyOf(criterion);
  await save([change(targetOf(key), key, level ? { level } : null, overrules ? opinionsOn(key) : [])]);
  current = at;
  moveCriterion(level ? 1 : 0);
}

/** @param {Part} [part] unless it is given, the first that has neither criteria nor a mark */
export function typeMark(part) {
  const { parts } = session.view;
  const chosen = part ?? parts.find((it) => !it.criteria.length && it.mark === null) ?? parts[0];
  if (!chosen) return;
  const key = `part:${chosen.name}`;
  const seen = opinionsOn(key);
  byId("part-title").textContent = `${chosen.name}, out of ${chosen.most}`;
  field("part-points").value = `${seen[0]?.value.points ?? ""}`;
  open("part", () => {
    const points = readPoints("part-points");
    return save([change(targetOf(key), key, points === null ? null : { points }, points === null ? seen : [])]);
  });
  field("part-points").select();
}
