// The marking page: its header, the failed checks, and the keys.

import { byId, html, ignoreDoubleClicks } from "./dom.js";
import { compose, edit, noteAt, noteElement, notes, remove } from "./comments.js";
import { adjust, ask, button, definitions, field, open } from "./dialogs.js";
import { chosenPlace, clearCursor, find, moveCursor, showFiles, switchPane } from "./files.js";
import { showOverview } from "./overview.js";
import { chooseLevel, dispute, moveCriterion, showRubric, typeMark } from "./rubric.js";
import { change, inTurn, isBusy, save, send, session, undo } from "./session.js";

/** @import { Failed } from "./api.js" */

const PAGE = 20;
/** The keys that open a form. */
const FORMS = [..."cgemaqo/"];

/** @type {string | null} What is typed for a form that waits its turn to open. It must not be taken for commands. */
let typedAhead = null;

/** @param {Failed} check */
function failure(check) {
  const hasReport = session.view.files?.some((file) => file.is_report);
  const forAll = button(`Comment for all ${check.sharedBy}`, () => compose(null, check));
  const summary = html("summary", {}, `−${check.lost} ${check.title}`);
  const diagnosis = check.diagnosis ? html("p", { class: "diagnosis" }, `Known slip: ${check.diagnosis}.`, forAll) : "";
  return html("div", {}, html("details", hasReport ? {} : { open: "" }, summary, html("pre", {}, check.text ?? "Not started.")), diagnosis);
}

session.show = (isNew) => {
  const { assignment, name, number, count, left, me, marker, teammates, status, problem, ...view } = session.view;
  document.title = `Marking ${assignment}`;
  byId("name").textContent = session.hidesNames ? `Student ${number}` : name;
  const share = marker && marker !== me ? `in ${marker}'s share` : "";
  const team = teammates ? `shares this work, and its marking, with ${teammates} more` : "";
  const about = [session.hidesNames ? "" : view.id, `${number} of ${count}`, view.isUnmarked ? "unmarked" : "done", share, team];
  byId("about").textContent = about.filter(Boolean).join(" · ");
  byId("left").textContent = `${me}: ${left || "none"} left`;
  byId("attention").replaceChildren(...view.attention.map((it) => html("p", { class: "warning" }, it)), dispute("override"));
  byId("summary").replaceChildren(...definitions(view.summary));
  byId("notes").replaceChildren(...notes().map((note) => noteElement(note, true)));
  if (view.files) {
    const verdict = problem ? html("pre", {}, problem) : status === "graded" ? "Every check passes." : "Nothing was handed in.";
    byId("failed").replaceChildren(...(view.failed.length ? view.failed.map(failure) : [verdict]));
  }
  showRubric(isNew);
  showFiles(isNew);
};

/** @param {(note: NonNullable<ReturnType<typeof noteAt>>) => unknown} work */
function withNote(work) {
  const note = noteAt(chosenPlace());
  if (note) return work(note);
  byId("saved").textContent = "There is no comment here";
}

function commentForAll() {
  const check = session.view.failed.find((it) => it.diagnosis);
  if (check) compose(null, check);
  else byId("saved").textContent = "They have no known slip";
}

function toggleNames() {
  session.hidesNames = !session.hidesNames;
  localStorage.setItem("hidesNames", `${session.hidesNames}`);
  return send({});
}

function search() {
  open("find", () => {
    if (!find(field("find-text").value.trim())) byId("saved").textContent = "Not found";
  });
  field("find-text").select();
}

function toggleChecks() {
  const all = [...byId("failed").querySelectorAll("details")];
  const opens = all.some((it) => !it.open);
  for (const details of all) details.open = opens;
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  n: () => send({ go: "unmarked" }),
  d: () => save([change({ team: session.view.id }, "done", { done: true })], "unmarked"),
  ".": () => send({ go: "next" }),
  ",": () => send({ go: "previous" }),
  o: showOverview,
  u: undo,
  h: toggleNames,
  c: () => compose(chosenPlace()),
  g: commentForAll,
  e: () => withNote((note) => edit(note.comment)),
  x: () => withNote(remove),
  m: () => typeMark(),
  a: adjust,
  q: ask,
  r: switchPane,
  f: toggleChecks,
  "/": search,
  "?": () => open("help"),
  Escape: clearCursor,
  ArrowLeft: () => moveCriterion(-1),
  ArrowRight: () => moveCriterion(1),
};

/** @param {KeyboardEvent} event */
function actionFor({ key, code, shiftKey, altKey }) {
  const lines = { ArrowDown: 1, j: 1, J: 1, ArrowUp: -1, k: -1, K: -1, PageDown: PAGE, PageUp: -PAGE }[key];
  const digit = (altKey ? code : key).match(/^(?:Digit)?(\d)$/)?.[1];
  if (digit) return () => chooseLevel(Number(digit), altKey);
  return altKey ? undefined : lines ? () => moveCursor(lines, shiftKey) : ACTIONS[key];
}

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.isComposing) return;
  if (document.querySelector("dialog[open]")) {
    const isSend = event.key === "Enter" && !event.shiftKey && event.target instanceof HTMLTextAreaElement;
    if (isSend) event.preventDefault();
    if (isSend) event.target.form?.requestSubmit();
    return;
  }
  const action = actionFor(event);
  if (typedAhead !== null && event.key.length === 1) typedAhead += event.key;
  if (typedAhead !== null || action) event.preventDefault();
  // While a save is failing, more keys would act on a student whom the marker has not seen.
  if (typedAhead !== null || !action || session.isStuck) return;
  inTurn(action);
  if (!FORMS.includes(event.key)) return;
  typedAhead = "";
  inTurn(() => {
    const place = document.activeElement;
    if (typedAhead && (place instanceof HTMLInputElement || place instanceof HTMLTextAreaElement)) {
      place.value = typedAhead;
      place.dispatchEvent(new Event("input"));
    }
    typedAhead = null;
  });
};
for (const element of document.querySelectorAll("[data-key]")) {
  element.addEventListener("click", () => session.isStuck || inTurn(ACTIONS[element.getAttribute("data-key") ?? ""]));
}
for (const element of document.querySelectorAll("dialog .cancel")) {
  element.addEventListener("click", () => element.closest("dialog")?.close());
}
window.onbeforeunload = (event) => {
  if (isBusy()) event.preventDefault();
};

async function askWho() {
  if (!session.view.id) await send({});
  byId("known-markers").replaceChildren(...session.view.markers.map((name) => html("option", { value: name })));
  field("who-name").value = localStorage.getItem("marker") ?? "";
  open("who", () => {
    session.marker = field("who-name").value.trim();
    for (const storage of [sessionStorage, localStorage]) storage.setItem("marker", session.marker);
    return send({ student: null });
  });
  byId("who").onclose = () => session.marker || inTurn(askWho);
}

ignoreDoubleClicks();
byId("left").onclick = () => inTurn(askWho);
inTurn(() => (session.marker ? send({ student: sessionStorage.getItem("student") }).catch(() => send({})) : askWho()));
