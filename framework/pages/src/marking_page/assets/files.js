// The student's code and report, with the comments and lints between their lines.

import { byId, html } from "./dom.js";
import { call, reasonFor } from "./api.js";
import { compose } from "./comment-forms.js";
import { noteElement, notes } from "./comments.js";
import { session } from "./session.js";

/** @import { Lint, Listing, Place, TextNode } from "./api.js" */
/** @typedef {{file: string, line: number, element: HTMLElement}} Row */

/** @type {Record<string, Row[]>} */
const rows = { code: [], report: [] };
/** The chosen lines run from the anchor to the cursor. At -1 there are none. */
const chosen = { pane: "code", anchor: -1, cursor: -1 };
/** @type {Lint[]} */
let lints = [];
/** @type {{clears: boolean} | null} There is one while the mouse is down on a line. */
let drag = null;

/** It is offered under the chosen lines. */
const commentButton = html("button", { id: "comment-here" }, "Comment ", html("kbd", {}, "c"));
commentButton.onclick = () => compose(session.view, chosenPlace());
document.addEventListener("mouseup", () => {
  if (drag?.clears) clearCursor();
  drag = null;
  showChosen();
});

/**
 * @param {TextNode} node
 * @returns {Node | string}
 */
function build(node) {
  if (typeof node === "string") return node;
  return html(node.tag, node.class ? { class: node.class } : {}, .../** @type {TextNode[]} */ (node.children).map(build));
}

/** @param {Listing} file */
function listing(file) {
  const pane = file.is_report ? "report" : "code";
  const address = `files/${encodeURIComponent(session.view.id)}/${encodeURIComponent(file.path)}`;
  const heading = html("h2", {}, file.path);
  if (!file.rows) {
    const link = html("p", {}, html("a", { href: address, target: "_blank" }, "Open it by itself"));
    return [heading, link, file.path.endsWith(".pdf") ? html("iframe", { src: address, title: file.path }) : ""];
  }
  const row = (/** @type {[number, TextNode[]]} */ [line, nodes]) => {
    const element = html("div", { class: "row" }, html("span", { class: "line" }, `${line}`), html("div", {}, ...nodes.map(build)));
    const at = rows[pane].push({ file: file.path, line, element }) - 1;
    element.onmousedown = (event) => {
      if (event.button !== 0 || commentButton.contains(/** @type {Node} */ (event.target))) return;
      drag = { clears: !event.shiftKey && element.classList.contains("chosen") };
      choose(pane, at, event.shiftKey, false);
    };
    element.onmouseenter = () => {
      if (!drag || pane !== chosen.pane || at === chosen.cursor) return;
      drag.clears = false;
      choose(pane, at, true, false);
    };
    return element;
  };
  const rest = html("p", {}, "This file is too long to show whole. ", html("a", { href: address }, "Download all of it"));
  return [heading, file.is_cut ? rest : "", html("div", { class: file.is_prose ? "prose" : "code" }, ...file.rows.map(row))];
}

/** @param {boolean} isNew whether it is other work than before */
export function showFiles(isNew) {
  const { files } = session.view;
  if (files) {
    Object.assign(rows, { code: [], report: [] });
    for (const pane of ["code", "report"]) {
      const own = files.filter((file) => file.is_report === (pane === "report"));
      byId(pane).replaceChildren(...own.flatMap(listing));
      if (!own.length) byId(pane).append(html("p", { class: "warning" }, `No ${pane} was handed in.`));
      if (isNew) byId(pane).scrollTop = 0;
    }
    document.body.classList.toggle("has-report", session.view.lacksReport || files.some((file) => file.is_report));
  }
  if (isNew) {
    Object.assign(chosen, { anchor: -1, cursor: -1, pane: rows[chosen.pane].length ? chosen.pane : "code" });
    fetchLints();
  }
  annotate();
  showChosen();
}

async function fetchLints() {
  const { id, status } = session.view;
  lints = [];
  byId("lints").textContent = "";
  // One who is only passing through should not keep the linters busy.
  await new Promise((resume) => setTimeout(resume, 250));
  if (status !== "graded" || id !== session.view.id) return;
  const found = await call("lints", { student: id }, 120).catch(reasonFor);
  if (id !== session.view.id) return;
  lints = typeof found === "string" ? [] : found;
  const count = (/** @type {string} */ linter) => `${linter} ${lints.filter((it) => it.linter === linter).length}`;
  byId("lints").textContent = typeof found === "string" ? `No lints: ${found}` : `${count("clippy")} · ${count("rustfmt")}`;
  annotate();
}

function annotate() {
  for (const old of document.querySelectorAll(".pane .note, .pane .lint")) old.remove();
  const all = [...rows.code, ...rows.report];
  const within = (/** @type {string} */ file, /** @type {number[]} */ [first, last]) =>
    all.filter((row) => row.file === file && first <= row.line && row.line <= last);
  for (const row of all) row.element.classList.remove("pinned");
  for (const { file, line, linter, message } of lints) {
    within(file, [line, line])[0]?.element.after(html("p", { class: "lint" }, `${linter}: ${message}`));
  }
  for (const note of notes(session.view)) {
    const pinned = note.place && !note.isEarlier ? within(note.place.file, note.place.lines) : [];
    for (const row of pinned) row.element.classList.add("pinned");
    pinned.at(-1)?.element.after(noteElement(session.view, note, false));
  }
}

function chosenRows() {
  const { pane, anchor, cursor } = chosen;
  const between = cursor < 0 ? [] : rows[pane].slice(Math.min(anchor, cursor), Math.max(anchor, cursor) + 1);
  return between.filter((row) => row.file === rows[pane][cursor].file);
}

function showChosen() {
  for (const old of document.querySelectorAll(".chosen, .active")) old.classList.remove("chosen", "active");
  for (const row of chosenRows()) row.element.classList.add("chosen");
  byId(chosen.pane).classList.add("active");
  const last = drag ? undefined : chosenRows().at(-1)?.element;
  if (!last) commentButton.remove();
  else if (!last.contains(commentButton)) last.prepend(commentButton);
}

/**
 * @param {string} pane
 * @param {number} at
 * @param {boolean} extending
 * @param {boolean} scrolls
 */
function choose(pane, at, extending, scrolls = true) {
  const keepsAnchor = extending && pane === chosen.pane && chosen.anchor >= 0;
  const cursor = Math.min(at, rows[pane].length - 1);
  Object.assign(chosen, { pane, cursor, anchor: keepsAnchor ? chosen.anchor : cursor });
  showChosen();
  if (scrolls) rows[pane][cursor]?.element.scrollIntoView({ block: "nearest" });
}

/**
 * @param {number} by
 * @param {boolean} extending
 */
export function moveCursor(by, extending = false) {
  choose(chosen.pane, Math.max(0, chosen.cursor + by), extending);
}

export function clearCursor() {
  choose(chosen.pane, -1, false);
}

export function switchPane() {
  choose(chosen.pane === "code" ? "report" : "code", -1, false);
}

/**
 * Goes to a line by its number, or else to the next that has these words.
 * @param {string} wanted
 */
export function find(wanted) {
  const all = rows[chosen.pane];
  const has = (/** @type {Row} */ row) =>
    /^\d+$/.test(wanted) ? row.line === Number(wanted) : row.element.lastChild?.textContent?.toLowerCase().includes(wanted.toLowerCase());
  const at = [all.findIndex((row, at) => at > chosen.cursor && has(row)), all.findIndex(has)].find((it) => it >= 0);
  if (at === undefined) return false;
  choose(chosen.pane, at, false, false);
  all[at].element.scrollIntoView({ block: "center" });
  return true;
}

/** @returns {Place | null} */
export function chosenPlace() {
  const all = chosenRows();
  if (!all.length) return null;
  const quote = (all[0].element.lastChild?.textContent ?? "").trim().slice(0, 120);
  return { file: all[0].file, lines: [all[0].line, all[all.length - 1].line], quote };
}
