// The student on the page, and the queue of requests. What is shown is always what the server has saved.

import { byId, complain } from "./dom.js";
import { Refusal, call, reasonFor } from "./api.js";

/** @import { Change, Opinion, Target, Value, View } from "./api.js" */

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

export function isBusy() {
  return waiting > 0;
}

/**
 * Sends a request until it succeeds or is refused, and shows the student that comes back.
 * @param {{student?: string | null, go?: string, changes?: Change[], seen?: string | null}} request
 * @returns {Promise<Change[]>} what would undo it
 */
export async function send(request) {
  const { marker, hidesNames } = session;
  const isSave = Boolean(request.changes?.length);
  byId("saved").textContent = isSave ? "Saving…" : "";
  for (;;) {
    try {
      const { view, undo } = await call("student", { marker, hidesNames, student: session.view.id, ...request });
      const isNew = view.id !== session.view.id || view.work !== session.view.work;
      Object.assign(session, { view, isStuck: false });
      sessionStorage.setItem("student", view.id);
      byId("saved").textContent = isSave ? "Saved" : "";
      tell(null);
      session.show(isNew);
      return undo;
    } catch (error) {
      byId("saved").textContent = isSave ? "Not saved" : "";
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
 * @param {Change[]} changes
 * @param {string} go where to go afterwards
 */
export async function save(changes, go = "") {
  const { id, work } = session.view;
  history.push({ student: id, changes: await send({ changes, go, seen: go ? null : work }) });
}

export async function undo() {
  const last = history.pop();
  if (last) await send(last);
  byId("saved").textContent = last ? "Undone" : "Nothing to undo";
}

export function freshId() {
  return crypto.randomUUID().slice(0, 13);
}

/**
 * This marker's new entry for a key.
 * @param {Target} to
 * @param {string} key
 * @param {Value | null} value
 * @param {Opinion[]} overruled
 * @returns {Change}
 */
export function change(to, key, value, overruled = []) {
  const replaces = overruled.filter((it) => it.marker !== session.view.me).map((it) => it.version);
  return { to, key, entry: { version: freshId(), replaces, work: to === "comments" ? null : session.view.work, value } };
}

/** @param {string} key */
export function opinionsOn(key) {
  return session.view.opinions[key] ?? [];
}

/** @param {number} points */
export function signed(points) {
  return `${points > 0 ? "+" : ""}${points}`;
}
