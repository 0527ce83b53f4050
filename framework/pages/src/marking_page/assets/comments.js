// Shared comments: giving one to a student, changing one for everybody, and taking one away.

import { byId, html } from "./dom.js";
import { button, field, open, readPoints } from "./dialogs.js";
import { change, freshId, inTurn, opinionsOn, save, session, signed } from "./session.js";

/** @import { Place, SharedComment } from "./api.js" */
/** @typedef {{key: string, comment: string, place: Place | null, marker: string, isEarlier: boolean}} ShownNote */

const MOST_SUGGESTIONS = 8;

/** @returns {ShownNote[]} */
export function notes() {
  const { opinions, work } = session.view;
  const all = Object.entries(opinions).flatMap(([key, [it]]) =>
    it.value.note ? [{ ...it.value.note, key, marker: it.marker, isEarlier: it.work !== work }] : [],
  );
  return all.sort((a, b) => (a.place?.lines[0] ?? 0) - (b.place?.lines[0] ?? 0));
}

/**
 * Each version that stands. There are several after two markers have changed it at once.
 * @param {string} id
 */
function versions(id) {
  return (session.view.comments[id] ?? []).flatMap(({ marker, value }) => (value.comment ? [{ ...value.comment, marker }] : []));
}

/** @param {SharedComment} comment */
function words({ text, points }) {
  return [points ? html("b", {}, `${signed(points)} `) : "", text];
}

/** @param {Place} place */
function inWords({ file, lines: [first, last] }) {
  return `${file}, ${first === last ? `line ${first}` : `lines ${first} to ${last}`}`;
}

/**
 * @param {ShownNote} note
 * @param {boolean} saysWhere
 */
export function noteElement(note, saysWhere) {
  const all = versions(note.comment);
  const said = all.map((it) => html("div", {}, all.length > 1 ? `${it.marker}: ` : "", ...words(it)));
  const earlier = note.isEarlier ? html("div", { class: "warning" }, `About an earlier attempt. ${note.place?.quote ?? ""}`) : "";
  const about = [note.marker, saysWhere && note.place && inWords(note.place)].filter(Boolean).join(" · ");
  const tools = [button("Edit", () => edit(note.comment)), button("Remove", () => inTurn(() => remove(note)))];
  return html("div", { class: "note" }, ...said, earlier, html("small", { class: "quiet" }, about, ...tools));
}

/**
 * The comment on some lines, or else the last that is on none.
 * @param {Place | null} at
 */
export function noteAt(at) {
  const covers = (/** @type {ShownNote} */ { place }) =>
    at && place ? place.file === at.file && place.lines[0] <= at.lines[1] && at.lines[0] <= place.lines[1] : at === place;
  return notes().filter(covers).at(-1);
}

/** @param {ShownNote} note */
export function remove({ key }) {
  return save([change({ team: session.view.id }, key, null, opinionsOn(key))]);
}

/** @param {string} id */
export function edit(id) {
  const seen = session.view.comments[id] ?? [];
  const [{ text, points }] = [...versions(id), { text: "", points: 0 }];
  field("edit-text").value = text;
  field("edit-points").value = points ? `${points}` : "";
  open("edit", () => {
    const comment = { text: field("edit-text").value.trim(), points: readPoints("edit-points") ?? 0 };
    return save([change("comments", id, { comment }, seen)]);
  });
}

/**
 * Opens the form for a comment.
 * @param {Place | null} place
 * @param {{diagnosis: string | null, sharedBy: number | null}} [group] those to give it to, if not this student
 */
export function compose(place, group) {
  const [text, points, fresh] = [field("comment-text"), field("comment-points"), freshId()];
  /** @type {(SharedComment & {id: string})[]} */
  let suggested = [];
  let picked = -1;
  const suggest = () => {
    const wanted = text.value.toLowerCase().split(/\s+/);
    const all = Object.keys(session.view.comments).map((id) => ({ ...versions(id)[0], id }));
    suggested = all.filter((it) => wanted.every((word) => it.text.toLowerCase().includes(word)));
    suggested = suggested.sort((a, b) => a.text.localeCompare(b.text)).slice(0, MOST_SUGGESTIONS);
    const item = (/** @type {SharedComment} */ it, /** @type {number} */ at) => {
      const element = html("li", at === picked ? { "aria-current": "true" } : {}, ...words(it));
      element.onclick = () => {
        picked = at;
        text.form?.requestSubmit();
      };
      return element;
    };
    byId("suggestions").replaceChildren(...suggested.map(item));
    byId("comment-send").textContent = picked < 0 ? "Add" : "Use this one";
  };
  text.oninput = () => {
    picked = -1;
    suggest();
  };
  text.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !suggested.length) return;
    event.preventDefault();
    picked = Math.max(-1, Math.min(suggested.length - 1, picked + step));
    suggest();
  };
  text.value = points.value = "";
  byId("comment-title").textContent = group ? `Comment for all ${group.sharedBy}: ${group.diagnosis}` : `Comment on ${place ? inWords(place) : "the whole work"}`;
  suggest();
  open("comment", () => {
    const comment = { text: text.value.trim(), points: readPoints("comment-points") ?? 0 };
    const isSame = (/** @type {SharedComment} */ it) => it.text === comment.text && (!points.value || it.points === comment.points);
    const known = (suggested[picked] ?? suggested.find(isSame))?.id;
    const value = { note: { comment: known ?? fresh, place } };
    const note = group?.diagnosis
      ? change({ diagnosis: group.diagnosis }, `note:all-${known ?? fresh}`, value)
      : change({ team: session.view.id }, `note:${fresh}`, value);
    return save(known ? [note] : [change("comments", fresh, { comment }), note]);
  });
}
