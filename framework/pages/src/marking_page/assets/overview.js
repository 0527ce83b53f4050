// The whole class: how each marker is getting on, and a way to any student.

import { byId, html } from "./dom.js";
import { finder } from "./search.js";
import { call, reasonFor } from "./api.js";
import { button, field, open } from "./dialogs.js";
import { send, session } from "./session.js";

/** @import { ClassView } from "./api.js" */

const MOST_ROWS = 300;

/** @param {(Node | string | number)[]} cells */
function row(cells) {
  return html("tr", {}, ...cells.map((cell) => html("td", {}, typeof cell === "number" ? `${cell}` : cell)));
}

export async function showOverview() {
  /** @type {ClassView} */
  const { markers, students, notices, isOutOfDate } = await call("class", {});
  const search = field("search");
  const named = students.map((it, at) => ({
    ...it,
    shown: session.hidesNames ? `Student ${at + 1}` : `${it.name} (${it.id})`,
    state: it.isDisputed ? "to be settled" : it.isUnmarked ? "unmarked" : "done",
  }));
  let target = "";
  search.value = "";
  search.oninput = () => {
    const isWanted = finder(search.value);
    const found = named.filter((it) => isWanted(`${it.shown} ${it.email ?? ""} ${it.state} ${it.marker ?? ""}`));
    target = found[0]?.id ?? "";
    const link = (/** @type {typeof named[0]} */ it) =>
      button(it.shown, () => {
        target = it.id;
        search.form?.requestSubmit();
      });
    const rows = found.slice(0, MOST_ROWS).map((it) => row([link(it), it.marker ?? "", it.markedBy.join(", "), it.state, it.score ?? "pending"]));
    byId("students").replaceChildren(...rows, found.length > MOST_ROWS ? row([`Search to see the other ${found.length - MOST_ROWS}.`]) : "");
  };
  search.dispatchEvent(new Event("input"));
  byId("progress").textContent = `${named.filter((it) => !it.isUnmarked).length} of ${named.length} students are done.`;
  byId("markers").replaceChildren(...markers.map((it) => row([it.name, it.share ? `${it.share - it.left} of ${it.share}` : "–", it.marked, it.mean ?? "–"])));
  byId("notices").replaceChildren(...notices.map((notice) => html("li", {}, notice)));
  byId("published").textContent = isOutOfDate ? "They are out of date, and will be written shortly." : "They are up to date.";
  byId("publish").onclick = async () => {
    byId("published").textContent = "Writing…";
    byId("published").textContent = await call("publish", {}, 600).then(() => "They are up to date.", reasonFor);
  };
  open("overview", () => (target ? send({ student: target }) : false));
}
