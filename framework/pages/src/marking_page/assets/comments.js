// The comments that one student has.

import { html } from "./dom.js";
import { edit, inWords, wordsOf } from "./comment-forms.js";
import { button } from "./dialogs.js";
import { change, inTurn, opinionsOn, saveInTurn } from "./session.js";

/** @import { Place, SharedComment, View } from "./api.js" */
/** @typedef {{keys: string[], comment: SharedComment, place: Place | null, markers: string[], isEarlier: boolean}} ShownNote */

/**
 * Where two markers have pinned one comment to the same lines, it is shown once.
 * @param {View} view
 */
export function notes({ opinions, comments, work }) {
  /** @type {Map<string, ShownNote>} */
  const shown = new Map();
  for (const [key, all] of Object.entries(opinions)) {
    const { note } = all[0].value;
    const comment = note && comments[note.comment];
    if (!note || !comment) continue;
    const isEarlier = all[0].work !== work;
    const name = JSON.stringify([comment.id, note.place?.file, note.place?.lines, isEarlier]);
    const { keys, markers } = shown.get(name) ?? { keys: [], markers: [] };
    shown.set(name, { comment, place: note.place, isEarlier, keys: [...keys, key], markers: [...markers, ...all.map((it) => it.marker)] });
  }
  return [...shown.values()].sort((a, b) => (a.place?.lines[0] ?? 0) - (b.place?.lines[0] ?? 0));
}

/**
 * @param {View} view
 * @param {ShownNote} note
 * @param {boolean} saysWhere
 */
export function noteElement(view, note, saysWhere) {
  const earlier = note.isEarlier ? html("div", { class: "warning" }, `About an earlier attempt. ${note.place?.quote ?? ""}`) : "";
  const about = [[...new Set(note.markers)].join(", "), saysWhere && note.place && inWords(note.place)].filter(Boolean).join(" · ");
  const tools = [button("Edit", () => inTurn(() => edit(note.comment))), button("Remove", () => saveInTurn(view, ...removal(view, note)))];
  return html("div", { class: "note" }, html("div", {}, ...wordsOf(note.comment)), earlier, html("small", { class: "quiet" }, about, ...tools));
}

/**
 * The comment on some lines, or else the last that is on none.
 * @param {View} view
 * @param {Place | null} at
 */
export function noteAt(view, at) {
  const covers = (/** @type {ShownNote} */ { place }) =>
    at && place ? place.file === at.file && place.lines[0] <= at.lines[1] && at.lines[0] <= place.lines[1] : at === place;
  return notes(view).filter(covers).at(-1);
}

/**
 * The changes that take a comment away from one student.
 * @param {View} view
 * @param {ShownNote} note
 */
export function removal(view, { keys }) {
  return keys.map((key) => change(view, key, null, opinionsOn(view, key)));
}
