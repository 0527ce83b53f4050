// The student on the page, and the queue of requests. What is shown is always what the server has saved.

import { byId, complain } from "./dom.js";
import { Refusal, call, reasonFor } from "./api.js";

/** @import { Change, CommentEdit, Opinion, Target, Value, View } from "./api.js" */

const RETRY_MILLISECONDS = 1500;

export const session = {
  view: /** @type {View} */ ({}),
  marker: sessionStorage.getItem("marker") ?? "",
  hidesNames: localStorage.getItem("hidesNames") === "true",
  /** Whether a request has failed, and is being tried again. */
  isStuck: false,
  /** @type {(isNew: boolean) => void} */
  show: () => {},
};

/** @type {{student: string, changes: Change[]}[]} */
const history = [];
let queue = Promise.resolve();
let waiting = 0;

/**
 * Does some work after all that was asked for before it, so that fast typing is taken in order.
 * @param {() => unknown} work
 */
export function inTurn(work) {
  waiting += 1;
  document.body.ariaBusy = "true";
  const finish = () => {
    waiting -= 1;
    document.body.ariaBusy = `${waiting > 0}`;
  };
  queue = queue.then(work).then(finish, (error) => {
    complain(`Not saved: ${reasonFor(error)}.`);
    finish();
  });
}

/**
 * The same for work that changes marks. It is never done to a student who was not yet on the screen.
 * @param {() => unknown} work
 */
export function inTurnForThisStudent(work) {
  const seen = session.view;
  inTurn(() => {
    if (seen.id !== session.view.id || seen.work !== session.view.work) throw new Error("this student was not on the screen yet");
    return work();
  });
}

/** @param {string} words */
export function say(words) {
  byId("saved").textContent = words;
}

export function isBusy() {
  return waiting > 0;
}

/**
 * Sends a request until it succeeds or is refused, and shows the student that comes back.
 * @param {{student?: string | null, go?: string, changes?: Change[], edit?: CommentEdit, seen?: string | null}} request
 * @returns {Promise<Change[]>} what would undo it
 */
export async function send(request) {
  const { marker, hidesNames } = session;
  const isSave = Boolean(request.changes?.length || request.edit);
  say(isSave ? "Saving…" : "");
  for (;;) {
    try {
      const { view, undo } = await call("student", { marker, hidesNames, student: session.view.id, ...request });
      const isNew = view.id !== session.view.id || view.work !== session.view.work;
      Object.assign(session, { view, isStuck: false });
      sessionStorage.setItem("student", view.id);
      say(isSave ? "Saved" : "");
      tell(view.unwritten && `Marks are saved, but grades.csv and the feedback are out of date: ${view.unwritten}.`);
      session.show(isNew);
      return undo;
    } catch (error) {
      say(isSave ? "Not saved" : "");
      session.isStuck = !(error instanceof Refusal);
      if (!session.isStuck) throw error;
      tell(`${isSave ? "Not saved" : "Not opened"}: ${reasonFor(error)}. Keep this page open: it will try again, and nothing is lost.`);
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
  }
}

/** @param {string | null} problem */
function tell(problem) {
  complain(problem);
  for (const place of document.querySelectorAll("dialog[open] .problem")) place.textContent = problem;
}

/**
 * Saves what a marker did while they saw one view. The page may have gone on to another student since.
 * @param {View} seen
 * @param {{changes?: Change[], edit?: CommentEdit, go?: string}} request
 */
export async function save(seen, request) {
  const { id, work } = session.view;
  history.push({ student: seen.id, changes: await send({ ...request, seen: request.go ? null : work }) });
  if (seen.id !== id) say(`Saved for ${nameOf(seen)}`);
}

/**
 * Saves what a click asks for, once all that came before it is done.
 * @param {View} seen
 * @param {Change[]} changes
 */
export function saveInTurn(seen, ...changes) {
  inTurn(() => save(seen, { changes }));
}

export async function undo() {
  const last = history.pop();
  if (last) await send(last);
  say(last ? "Undone" : "Nothing to undo");
}

export function freshId() {
  return crypto.randomUUID().slice(0, 13);
}

/** @param {View} view */
export function nameOf({ name, number }) {
  return session.hidesNames ? `Student ${number}` : name;
}

/**
 * A group's work is marked once, but each member has a quiz and adjustments of their own.
 * @param {View} view
 * @param {string} key
 * @returns {Target}
 */
function targetOf({ id, parts }, key) {
  const quiz = parts.find((part) => part.quizzes);
  const ofQuiz = quiz ? [`part:${quiz.name}`, ...quiz.criteria.map((it) => `criterion:${it.name}`)] : [];
  return key === "override" || key.startsWith("bonus") || ofQuiz.includes(key) ? { student: id } : { team: id };
}

/**
 * This marker's new entry for a key, about the student and the work in a view.
 * @param {View} view
 * @param {string} key
 * @param {Value | null} value
 * @param {Opinion[]} overruled
 * @returns {Change}
 */
export function change(view, key, value, overruled = []) {
  const replaces = overruled.filter((it) => it.marker !== view.me).map((it) => it.version);
  return { to: targetOf(view, key), key, entry: { version: freshId(), replaces, work: view.work, value } };
}

/**
 * @param {View} view
 * @param {string} key
 */
export function opinionsOn(view, key) {
  return view.opinions[key] ?? [];
}

/**
 * @param {View} view
 * @param {string} key
 */
export function ownOpinion(view, key) {
  return opinionsOn(view, key).find((it) => it.marker === view.me);
}

/** @param {number} points */
export function signed(points) {
  return `${points > 0 ? "+" : ""}${points}`;
}
