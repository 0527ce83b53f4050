// The forms that open over the page. One stays open, with what was typed, until its work is saved.

import { byId, html } from "./dom.js";
import { call, reasonFor } from "./api.js";
import { change, freshId, inTurn, opinionsOn, ownOpinion, save, session, signed } from "./session.js";

/** @import { View } from "./api.js" */

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} words
 * @param {() => void} press
 */
export function button(words, press) {
  const element = html("button", { type: "button", class: "link" }, words);
  element.onclick = press;
  return element;
}

/**
 * The number in a field, unless that is blank.
 * @param {string} id
 */
export function readPoints(id) {
  const text = field(id).value.normalize("NFKC").trim().replace(",", ".").replace("−", "-");
  if (text && !Number.isFinite(Number(text))) throw new Error(`“${text}” is not a number`);
  return text ? Number(text) : null;
}

/**
 * @param {string} id
 * @param {() => unknown} submit the form stays open if this fails, or gives false
 */
export function open(id, submit = () => {}) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const problem = dialog.querySelector(".problem") ?? html("p");
  let isSending = false;
  problem.textContent = "";
  dialog.onsubmit = (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    inTurn(async () => {
      try {
        if ((await submit()) !== false) dialog.close();
      } catch (error) {
        problem.textContent = `Not saved: ${reasonFor(error)}.`;
      }
      isSending = false;
    });
  };
  if (!dialog.open) dialog.showModal();
}

/**
 * A bonus or a deduction is added to the others. Each adjustment is listed, with a button that takes it away.
 * @param {View} view
 */
export function adjust(view) {
  const [kind, points, reason] = ["adjust-kind", "adjust-points", "adjust-reason"].map(field);
  const keys = Object.keys(view.opinions).filter((key) => key.startsWith("bonus") || key === "override");
  const all = keys.flatMap((key) => opinionsOn(view, key).map((opinion) => ({ key, opinion, ...opinion.value.adjustment })));
  kind.onchange = () => {
    const now = kind.value === "override" ? ownOpinion(view, "override")?.value.adjustment : undefined;
    [points.value, reason.value] = [`${now?.points ?? ""}`, now?.reason ?? ""];
  };
  kind.value = ownOpinion(view, "override") ? "override" : "bonus";
  kind.dispatchEvent(new Event("change"));
  const listed = all.map(({ key, opinion, points = 0, reason }) => {
    const remove = () => inTurn(() => save(view, { changes: [change(view, key, null, [opinion])] }).then(() => adjust(session.view)));
    const what = key === "override" ? `a final mark of ${points}` : signed(points);
    return html("li", {}, `${opinion.marker}: ${what}, ${reason} `, button(opinion.marker === view.me ? "Remove" : "Overrule", remove));
  });
  byId("adjust-list").replaceChildren(...listed);
  open("adjust", () => {
    const given = readPoints("adjust-points");
    if (given === null) throw new Error("type the points");
    const adjustment = { points: given, reason: reason.value.trim() };
    const own = all.find((it) => it.key !== "override" && it.opinion.marker === view.me && it.reason === adjustment.reason);
    const key = kind.value === "override" ? "override" : (own?.key ?? `bonus:${freshId()}`);
    return save(view, { changes: [change(view, key, { adjustment })] });
  });
}

export function ask() {
  const [question, answer] = [field("ask-question"), byId("answer")];
  question.value = session.view.failed.find((it) => it.question)?.question ?? question.value;
  answer.replaceChildren();
  const show = (/** @type {string[][]} */ rows) => answer.replaceChildren(...definitions(rows));
  open("ask", () => {
    show([["asking", "…"]]);
    call("ask", { student: session.view.id, question: question.value }, 120).then(show, (error) => show([["problem", reasonFor(error)]]));
    return false;
  });
  question.select();
}

/** @param {string[][]} rows */
export function definitions(rows) {
  return rows.flatMap(([label, text]) => [html("dt", {}, label), html("dd", {}, text)]);
}
