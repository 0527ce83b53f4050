// The forms for shared comments: giving one, finding one, and changing one for everybody.

import { byId, html } from "./dom.js";
import { call } from "./api.js";
import { button, field, open, readPoints } from "./dialogs.js";
import { change, freshId, inTurn, save, session, signed } from "./session.js";

/** @import { Change, CommentEdit, CountedComment, FoundComments, Place, SharedComment, View } from "./api.js" */

/** @param {SharedComment} comment */
export function wordsOf({ text, points, dispute }) {
  if (!dispute) return [points ? html("b", {}, `${signed(points)} `) : "", text];
  const views = dispute.map((it) => `${it.marker} says ${signed(it.points)}`).join(", and ");
  return [text, html("span", { class: "warning" }, ` Its points are in dispute: ${views}. Edit it to settle that.`)];
}

/** @param {Place} place */
export function inWords({ file, lines: [first, last] }) {
  return `${file}, ${first === last ? `line ${first}` : `lines ${first} to ${last}`}`;
}

/** @param {number} count */
function students(count) {
  return count === 1 ? "1 student" : `${count} students`;
}

/**
 * @param {string} words
 * @returns {Promise<FoundComments>}
 */
function search(words) {
  return call("comments", { question: words });
}

/**
 * The comment that has just these words, if there is one.
 * @param {string} words
 */
async function withWords(words) {
  const { found, firstIsSame } = await search(words);
  return firstIsSame ? found[0] : undefined;
}

/**
 * Lists the comments that have the words in a field, as those are typed. The arrow keys or a click choose one.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} list
 * @param {(comment: CountedComment, isClick: boolean) => void} choose
 * @param {string} [except] the id of a comment to leave out
 */
function suggest(input, list, choose, except) {
  /** @type {CountedComment[]} */
  let found = [];
  let picked = -1;
  const item = (/** @type {CountedComment} */ comment) => {
    const element = html("li", {}, ...wordsOf(comment), html("small", {}, ` ${students(comment.students)}`));
    element.onclick = () => choose(comment, true);
    return element;
  };
  let shown = Promise.resolve();
  input.oninput = () => {
    const words = input.value;
    const show = (/** @type {FoundComments} */ reply) => {
      if (words !== input.value) return;
      [found, picked] = [reply.found.filter((it) => it.id !== except), -1];
      list.replaceChildren(...found.map(item), reply.hasMore ? html("li", { class: "quiet" }, "Type more words to see the rest.") : "");
    };
    // A comment can be written without suggestions, so a failure here is not worth a message.
    shown = search(words).then(show, () => list.replaceChildren());
  };
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    inTurn(async () => {
      await shown;
      if (!found.length) return;
      picked = Math.max(0, Math.min(found.length - 1, picked + step));
      [...list.children].forEach((element, at) => (element.ariaCurrent = at === picked ? "true" : null));
      list.children[picked].scrollIntoView({ block: "nearest" });
      choose(found[picked], false);
    });
  };
  list.replaceChildren();
  input.dispatchEvent(new Event("input"));
}

/**
 * @param {SharedComment} comment as the marker saw it
 * @param {{text?: string, points?: number, deletes?: boolean}} changed
 * @returns {CommentEdit}
 */
function editOf({ id, points, dispute }, changed) {
  return { id, version: freshId(), seenPoints: dispute?.map((it) => it.points) ?? [points], ...changed };
}

/**
 * Opens the form for a comment.
 * @param {View} view
 * @param {Place | null} place
 * @param {{diagnosis: string | null, sharedBy: number | null}} [group] those to give it to, if not this student
 */
export function compose(view, place, group) {
  const [text, points, fresh] = [field("comment-text"), field("comment-points"), freshId()];
  /** @returns {Change} */
  const use = (/** @type {string} */ id) => {
    const note = change(view, `note:${fresh}`, { note: { comment: id, place } });
    return group?.diagnosis ? { ...note, to: { diagnosis: group.diagnosis }, key: `note:all-${id}` } : note;
  };
  /** @type {CommentEdit | undefined} */
  let repricing;
  /** The same words are one comment, so the marker must say which points it is to have. */
  const askWhich = (/** @type {CountedComment} */ known, /** @type {number} */ typed) => {
    const answer = (/** @type {boolean} */ keeps) => () => {
      if (keeps) points.value = "";
      else repricing = editOf(known, { points: typed });
      text.form?.requestSubmit();
    };
    const choices = [button(`Use its ${signed(known.points)}`, answer(true)), button(`Make it ${signed(typed)} for everybody`, answer(false))];
    byId("comment-conflict").replaceChildren(`This comment gives ${signed(known.points)} to ${students(known.students)}, and you typed ${signed(typed)}.`, ...choices);
    choices[0].focus();
    return false;
  };
  text.value = points.value = "";
  byId("comment-conflict").replaceChildren();
  byId("comment-title").textContent = group ? `Comment for all ${group.sharedBy}: ${group.diagnosis}` : `Comment on ${place ? inWords(place) : "the whole work"}`;
  suggest(text, byId("suggestions"), (comment, isClick) => {
    text.value = comment.text;
    if (isClick) text.form?.requestSubmit();
  });
  open("comment", async () => {
    const [words, typed, edit] = [text.value.trim(), readPoints("comment-points"), repricing];
    repricing = undefined;
    // If the server is away, the comment is saved as a new one when it is back. Equal words are joined then.
    const known = await withWords(words).catch(() => undefined);
    if (known && !edit && typed !== null && typed !== known.points) return askWhich(known, typed);
    if (known) return save(view, { changes: [use(known.id)], edit });
    const entry = { version: fresh, work: null, value: { comment: { text: words, points: typed ?? 0 } } };
    return save(view, { changes: [{ to: "comments", key: fresh, entry }, use(fresh)] });
  });
}

/**
 * Opens the form that changes, merges or deletes a comment. It sends only what the marker changes.
 * @param {SharedComment} shown
 */
export async function edit(shown) {
  const comment = (await withWords(shown.text)) ?? shown;
  const count = "students" in comment ? students(Number(comment.students)) : "Everybody who has it";
  const [text, points] = [field("edit-text"), field("edit-points")];
  const preview = () => {
    const typed = Number(points.value.replace(",", ".").replace("−", "-"));
    const isMoved = comment.dispute ? points.value !== "" : typed !== comment.points;
    const by = comment.dispute || Number.isNaN(typed) ? "" : `, each by ${signed(Number((typed - comment.points).toFixed(2)))}`;
    byId("edit-effect").textContent = isMoved ? `${count} will move${by}.` : `${count} will get the new words. No mark will move.`;
  };
  text.value = comment.text;
  points.value = comment.points && !comment.dispute ? `${comment.points}` : "";
  points.oninput = preview;
  byId("edit-now").replaceChildren(...wordsOf(comment));
  field("merge-search").value = "";
  /** @type {SharedComment | undefined} */
  let mergedWith;
  suggest(field("merge-search"), byId("merge-list"), (other) => {
    [text.value, points.value, mergedWith] = [other.text, `${other.points}`, other];
    preview();
  }, comment.id);
  preview();
  let deletes = false;
  byId("edit-delete").onclick = () => {
    deletes = confirm(`Delete this comment? ${count} will lose it, with its points.`);
    if (deletes) text.form?.requestSubmit();
  };
  open("edit", async () => {
    if (deletes) return save(session.view, { edit: editOf(comment, { deletes }) });
    const [words, typed] = [text.value.trim(), readPoints("edit-points")];
    const other = words === comment.text ? undefined : await withWords(words);
    if (other && other.id !== comment.id && other.points !== (typed ?? 0) && other.id !== mergedWith?.id) {
      throw new Error(`another comment has these words and gives ${signed(other.points)}; give the same points to merge the two`);
    }
    const isRepriced = comment.dispute ? typed !== null : (typed ?? 0) !== comment.points;
    const changed = { text: words === comment.text ? undefined : words, points: isRepriced ? (typed ?? 0) : undefined };
    return save(session.view, { edit: editOf(comment, changed) });
  });
}

/** Opens the list of all comments. */
export function browse() {
  /** @type {SharedComment | undefined} */
  let chosen;
  field("bank-search").value = "";
  suggest(field("bank-search"), byId("bank-list"), (comment, isClick) => {
    chosen = comment;
    if (isClick) field("bank-search").form?.requestSubmit();
  });
  open("bank", () => (chosen ? edit(chosen) : false));
}
