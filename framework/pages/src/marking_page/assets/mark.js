// The marking page: its header, the failed checks, and the keys.

import { byId, html, ignoreDoubleClicks } from "./dom.js";
import { browse, compose, edit } from "./comment-forms.js";
import { noteAt, noteElement, notes, removal } from "./comments.js";
import { adjust, ask, button, definitions, field, open } from "./dialogs.js";
import { chosenPlace, clearCursor, find, moveCursor, showFiles, switchPane } from "./files.js";
import { showOverview } from "./overview.js";
import { showParts, typeMarks } from "./parts.js";
import { chooseLevel, dispute, moveCriterion, startRubric } from "./rubric.js";
import { change, inTurn, inTurnForThisStudent, isBusy, nameOf, save, say, send, session, undo } from "./session.js";

/** @import { Failed } from "./api.js" */

const PAGE = 20;
/** The keys that open a form. */
const FORMS = [..."cgesmaqo/"];
/** The keys that change a mark at once, so that they are only for a student whom the marker has seen. */
const CHANGES = /^[\ddx]$/;

/** @type {string | null} What is typed for a form that waits its turn to open. It must not be taken for commands. */
let typedAhead = null;

/** @param {Failed} check */
function failure(check) {
  const hasReport = session.view.files?.some((file) => file.is_report);
  const forAll = button(`Comment for all ${check.sharedBy}`, () => compose(session.view, null, check));
  const summary = html("summary", {}, `−${check.lost} ${check.title}`, check.folded ? ` (with ${check.folded} more that it makes fail)` : "");
  const diagnosis = check.diagnosis ? html("p", { class: "diagnosis" }, `Known slip: ${check.diagnosis}.`, forAll) : "";
  return html("div", {}, html("details", hasReport ? {} : { open: "" }, summary, html("pre", {}, check.text ?? "Not started.")), diagnosis);
}

session.show = (isNew) => {
  const { assignment, number, count, left, me, marker, teammates, status, problem, ...view } = session.view;
  document.title = `Marking ${assignment}`;
  byId("name").textContent = nameOf(session.view);
  const share = marker && marker !== me ? `in ${marker}'s share` : "";
  const team = teammates ? `shares this work, and its marking, with ${teammates} more` : "";
  const about = [session.hidesNames ? "" : view.id, `${number} of ${count}`, view.isUnmarked ? "unmarked" : "done", share, team];
  byId("about").textContent = about.filter(Boolean).join(" · ");
  byId("left").textContent = `${me}: ${left || "none"} left`;
  byId("attention").replaceChildren(...view.attention.map((it) => html("p", { class: "warning" }, it)), dispute(session.view, "override"));
  byId("finished").hidden = true;
  byId("summary").replaceChildren(...definitions(view.summary));
  byId("notes").replaceChildren(...notes(session.view).map((note) => noteElement(session.view, note, true)));
  if (view.files) {
    const verdict = problem ? html("pre", {}, problem) : status === "graded" ? "Every check passes." : "Nothing was handed in.";
    byId("failed").replaceChildren(...(view.failed.length ? view.failed.map(failure) : [verdict]));
  }
  if (isNew) startRubric();
  showParts();
  showFiles(isNew);
};

/** @param {(note: NonNullable<ReturnType<typeof noteAt>>) => unknown} work */
function withNote(work) {
  const note = noteAt(session.view, chosenPlace());
  if (note) return work(note);
  say("There is no comment here");
}

function commentForAll() {
  const check = session.view.failed.find((it) => it.diagnosis);
  if (check) compose(session.view, null, check);
  else say("They have no known slip");
}

function toggleNames() {
  session.hidesNames = !session.hidesNames;
  localStorage.setItem("hidesNames", `${session.hidesNames}`);
  return send({});
}

function search() {
  open("find", () => {
    if (!find(field("find-text").value.trim())) say("Not found");
  });
  field("find-text").select();
}

function toggleChecks() {
  const all = [...byId("failed").querySelectorAll("details")];
  const opens = all.some((it) => !it.open);
  for (const details of all) details.open = opens;
}

/**
 * Goes to the next unmarked student, or says that there is none.
 * @param {boolean} isDone whether to say first that this one is done
 */
async function goOn(isDone) {
  const { view } = session;
  await (isDone ? save(view, { changes: [change(view, "done", { done: true })], go: "unmarked" }) : send({ go: "unmarked" }));
  if (session.view.id !== view.id) return;
  byId("finished").textContent = session.view.left ? "This is the only student whom you have still to mark." : "You have nobody left to mark.";
  byId("finished").hidden = false;
  startRubric();
  showParts();
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  n: () => goOn(false),
  d: () => goOn(true),
  ".": () => send({ go: "next" }),
  ",": () => send({ go: "previous" }),
  o: showOverview,
  u: undo,
  h: toggleNames,
  c: () => compose(session.view, chosenPlace()),
  g: commentForAll,
  e: () => withNote((note) => edit(note.comment)),
  s: browse,
  x: () => withNote((note) => save(session.view, { changes: removal(session.view, note) })),
  m: () => typeMarks(session.view),
  a: () => adjust(session.view),
  q: ask,
  r: switchPane,
  f: toggleChecks,
  "/": search,
  "?": () => open("help"),
  Escape: clearCursor,
  ArrowLeft: () => moveCriterion(-1),
  ArrowRight: () => moveCriterion(1),
};

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function actionFor({ key, shiftKey }) {
  const lines = { ArrowDown: 1, j: 1, J: 1, ArrowUp: -1, k: -1, K: -1, PageDown: PAGE, PageUp: -PAGE }[key];
  if (/^\d$/.test(key)) return () => chooseLevel(Number(key));
  return lines ? () => moveCursor(lines, shiftKey) : ACTIONS[key];
}

/**
 * Does what a key or its button asks. It returns whether it could.
 * @param {string} key
 * @param {() => unknown} action
 */
function press(key, action) {
  if (session.isStuck) say("Nothing more is done until the server answers");
  else (CHANGES.test(key) ? inTurnForThisStudent : inTurn)(action);
  return !session.isStuck;
}

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector("dialog[open]")) {
    const isSend = event.key === "Enter" && !event.shiftKey && event.target instanceof HTMLTextAreaElement;
    if (isSend) event.preventDefault();
    if (isSend) event.target.form?.requestSubmit();
    return;
  }
  const action = actionFor(event);
  if (typedAhead !== null && event.key.length === 1) typedAhead += event.key;
  if (typedAhead !== null || action) event.preventDefault();
  if (typedAhead !== null || !action || !press(event.key, action) || !FORMS.includes(event.key)) return;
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
  const key = element.getAttribute("data-key") ?? "";
  element.addEventListener("click", () => press(key, ACTIONS[key]));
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
