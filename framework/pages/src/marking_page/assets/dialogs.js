// The forms that open over the page. One stays open, with what was typed, until its work is saved.

import { byId, html } from "./dom.js";
import { call, reasonFor } from "./api.js";
import { change, inTurn, opinionsOn, save, session } from "./session.js";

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
  dialog.showModal();
}

export function adjust() {
  const [kind, points, reason] = ["adjust-kind", "adjust-points", "adjust-reason"].map(field);
  kind.onchange = () => {
    const now = opinionsOn(kind.value)[0]?.value.adjustment;
    [points.value, reason.value] = [`${now?.points ?? ""}`, now?.reason ?? ""];
  };
  kind.value = opinionsOn("override").length ? "override" : "bonus";
  kind.dispatchEvent(new Event("change"));
  const { id, opinions } = session.view;
  open("adjust", () => {
    const given = readPoints("adjust-points");
    const value = given === null ? null : { adjustment: { points: given, reason: reason.value.trim() } };
    return save([change({ student: id }, kind.value, value, opinions[kind.value])]);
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
