// The forms that open over the page. One stays open, with what was typed, until its work is saved.

import { byId, html } from "./dom.js";
import { call, reasonFor } from "./api.js";
import { change, freshId, inTurn, opinionsOn, save, session, signed } from "./session.js";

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
 * The adjustments that stand, each with its key.
 * @returns {[string, import("./api.js").Opinion][]}
 */
function adjustments() {
  const all = Object.entries(session.view.opinions).filter(([key]) => key.startsWith("bonus"));
  return all.flatMap(([key, opinions]) => opinions.map((it) => /** @type {[string, typeof it]} */ ([key, it])));
}

/** A bonus or a deduction is added to the others. Each of those can be removed. */
export function adjust() {
  const [kind, points, reason] = ["adjust-kind", "adjust-points", "adjust-reason"].map(field);
  const { id, opinions } = session.view;
  kind.onchange = () => {
    const now = kind.value === "override" ? opinionsOn("override")[0]?.value.adjustment : undefined;
    [points.value, reason.value] = [`${now?.points ?? ""}`, now?.reason ?? ""];
  };
  kind.value = opinionsOn("override").length ? "override" : "bonus";
  kind.dispatchEvent(new Event("change"));
  const listed = adjustments().map(([key, it]) => {
    const remove = () => inTurn(() => save([change({ student: id }, key, null, [it])]).then(adjust));
    return html("li", {}, `${it.marker}: ${signed(it.value.adjustment?.points ?? 0)}, ${it.value.adjustment?.reason} `, button("Remove", remove));
  });
  byId("adjust-list").replaceChildren(...listed);
  open("adjust", () => {
    const given = readPoints("adjust-points");
    const value = given === null ? null : { adjustment: { points: given, reason: reason.value.trim() } };
    if (kind.value === "override") return save([change({ student: id }, "override", value, value ? [] : opinions.override)]);
    const own = adjustments().find(([, it]) => it.marker === session.view.me && it.value.adjustment?.reason === value?.adjustment.reason);
    return value ? save([change({ student: id }, own?.[0] ?? `bonus:${freshId()}`, value)]) : undefined;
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
