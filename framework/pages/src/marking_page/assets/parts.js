// The parts that people mark, and the form in which their marks are typed.

import { byId, html, prose } from "./dom.js";
import { button, open, readPoints } from "./dialogs.js";
import { criterionElement, dispute, keyOf, showCurrent } from "./rubric.js";
import { change, nameOf, opinionsOn, ownOpinion, save, saveInTurn, say, session } from "./session.js";

/** @import { Part, QuizKey, View } from "./api.js" */

/** @param {QuizKey} page */
function quizKey({ label, questions }) {
  const answer = (/** @type {QuizKey["questions"][0]} */ { key, notes }) =>
    html("li", {}, html("details", key ? {} : { open: "" }, html("summary", {}, key ?? "A good answer mentions"), ...notes.map((note) => html("p", {}, ...prose(note)))));
  return html("div", { class: "quiz" }, html("h3", {}, `The key to page ${label}`), html("ol", {}, ...questions.map(answer)));
}

/**
 * Who typed a part's mark, and how that stands to the rubric's.
 * @param {View} view
 * @param {Part} part
 */
function typedElement(view, part) {
  const key = `part:${part.name}`;
  const typed = opinionsOn(view, key);
  const disputed = dispute(view, key);
  if (disputed || !typed.length) return disputed;
  const said = `${typed.map((it) => it.marker).join(" and ")} typed ${typed[0].value.points}`;
  if (part.byRubric === null || part.byRubric === typed[0].value.points) return html("p", { class: "quiet" }, said);
  const drop = (/** @type {string} */ key) => change(view, key, null, opinionsOn(view, key));
  const useRubric = () => saveInTurn(view, drop(key));
  if (part.mark !== null) return html("p", { class: "quiet" }, `${said}, in place of the rubric's ${part.byRubric}`, button("Go by the rubric", useRubric));
  const useTyped = () => saveInTurn(view, ...part.criteria.map(keyOf).map(drop));
  const views = [html("div", {}, said, button("Overrule the rubric", useTyped)), html("div", {}, `The rubric gives ${part.byRubric}`, button("Overrule the typed mark", useRubric))];
  return html("div", { class: "warning dispute" }, ...views);
}

export function showParts() {
  const { view } = session;
  const element = (/** @type {Part} */ part) =>
    html(
      "div",
      {},
      html("h2", {}, `${part.name}: ${part.mark ?? "–"} of ${part.most}`, button("Type a mark", () => typeMarks(view, part))),
      typedElement(view, part),
      ...(part.quizzes ?? []).map(quizKey),
      ...part.criteria.map((criterion) => criterionElement(view, criterion)),
    );
  byId("rubric").replaceChildren(...view.parts.map(element));
  showCurrent();
}

/** @param {Part} part */
function whatToType({ most, isHurdle, quizzes, criteria }) {
  const questions = Math.max(0, ...(quizzes ?? []).map((page) => page.questions.length));
  if (isHurdle) return `how many answers were right, from 0 to ${most}.`;
  const worth = questions ? ` Their page had ${questions} questions, so each is worth ${Number((most / questions).toFixed(2))}.` : "";
  return `points, from 0 to ${most}.${worth}${criteria.length ? " Leave it blank to go by the rubric." : ""}`;
}

/**
 * Opens a form with a field for each part. Each has only this marker's own mark, so none overrules a colleague.
 * @param {View} view
 * @param {Part} [first] the one to type in. Unless it is given, that is the first with no mark.
 */
export function typeMarks(view, first = view.parts.length === 1 ? view.parts[0] : view.parts.find((it) => it.mark === null)) {
  if (!view.parts.length) return say("This assignment has no part to mark");
  const fields = view.parts.map((part, at) => {
    const key = `part:${part.name}`;
    const own = ownOpinion(view, key);
    const input = html("input", { id: `part-${at}`, value: own?.value.points ?? "", autocomplete: "off" });
    const others = opinionsOn(view, key).filter((it) => it !== own).map((it) => ` ${it.marker} has typed ${it.value.points}.`);
    return { part, key, own, input, label: html("label", {}, html("b", {}, `${part.name}: `), whatToType(part), ...others, input) };
  });
  byId("part-title").textContent = `Marks for ${nameOf(view)}`;
  byId("part-fields").replaceChildren(...fields.map((it) => it.label));
  open("part", () => {
    const changes = fields.flatMap(({ part, key, own, input }) => {
      const points = readPoints(input.id);
      const isSame = points === (own?.value.points ?? null) && (part !== first || own?.work === view.work);
      return isSame || (points === null && !own) ? [] : [change(view, key, points === null ? null : { points })];
    });
    return changes.length ? save(view, { changes }) : say("Nothing changed");
  });
  const typedIn = fields.find((it) => it.part === first)?.input;
  (typedIn ?? byId("part-send")).focus();
  typedIn?.select();
}
