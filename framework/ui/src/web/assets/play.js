// The page of one game. The server holds all of it, so a reload or a lost connection costs nothing.

import { Refusal, explain, request } from "./api.js";
import { choice, showBoard } from "./board.js";
import { byId, complain, html, prose } from "./dom.js";

/** @typedef {import("./api.js").Page} Page */

const RETRY_MILLISECONDS = 1000;
const INVITED = "#invited-";

const typed = /** @type {HTMLInputElement} */ (byId("typed"));
const invitation = /** @type {HTMLInputElement} */ (byId("invitation"));
let seat = "";
let version = 0;

/**
 * @param {string} action
 * @param {string} [move]
 */
async function act(action, move) {
  // The second half of a double click would only be refused.
  if (byId("game").ariaBusy === "true") return;
  byId("game").ariaBusy = "true";
  complain(null);
  try {
    show(await request(seat, { version, action, move }));
    if (typed.value === move) typed.value = "";
  } catch (error) {
    byId("game").ariaBusy = "false";
    complain(explain(error));
  }
}

/** @param {Page} page */
function status(page) {
  if (page.invitation) return "Waiting for the other player to join.";
  if (page.result) return page.result;
  if (page.undoIsAsked) return page.yourTurn ? "You have asked to undo." : `${page.opponent} asks to undo.`;
  return page.yourTurn ? `Your turn. ${page.scene?.prompt ?? ""}` : "Waiting for the next move…";
}

/** @param {Page} page */
function show(page) {
  // An answer to a move can cross with the news of it.
  if (page.version <= version) return;
  version = page.version;
  if (page.fault) complain(page.fault);
  const hadFocus = document.activeElement?.closest("#board, #choices");

  document.title = `${page.yourTurn ? "Your turn: " : ""}${page.title}`;
  byId("title").textContent = page.title;
  byId("seats").textContent = `You are ${page.seats[page.seat]}, against ${page.opponent}`;
  byId("status").textContent = page.fault ? "The game has stopped." : status(page);
  byId("news").textContent = page.news;
  byId("score").textContent = page.score;
  byId("advice").replaceChildren(...prose(page.hint?.text ?? ""));
  byId("rules").replaceChildren(...page.rules.split("\n\n").map((text) => html("p", {}, ...prose(text))));
  byId("moves").replaceChildren(...page.moves.map((value) => html("option", { value })));
  byId("turns").replaceChildren(
    ...page.turns.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, `${cell}`)))),
  );
  byId("inviting").hidden = !page.invitation;
  invitation.value = new URL(`play${INVITED}${page.invitation}`, location.href).href;
  for (const id of ["hint", "undo", "resign", "send"]) byId(id).toggleAttribute("disabled", !page.yourTurn);

  showBoard(page, (move) => act("move", move));
  if (page.result) byId("choices").append(choice("Play again", () => act("again")));
  if (page.undoIsAsked && !page.yourTurn) byId("choices").append(choice("Allow the undo", () => act("undo")));
  byId("game").hidden = false;
  byId("game").ariaBusy = "false";
  byId("record").scrollTop = byId("record").scrollHeight;
  // What had the keyboard's focus has just been replaced. From here, Tab reaches the first legal move.
  if (hadFocus) byId("board").focus({ preventScroll: true });
}

/** The key to our seat. An invitation works once, so the browser remembers what it got for one. */
async function key() {
  if (location.hash.startsWith(INVITED)) {
    const invited = location.hash.slice(INVITED.length);
    const key = localStorage.getItem(invited) ?? (await request(`invitations/${invited}`, {})).key;
    history.replaceState(null, "", `#${key}`);
    localStorage.setItem(invited, key);
  }
  return location.hash.slice(1) || "none";
}

/** Follows the game for as long as it exists. Each request waits at the server until there is news. */
async function follow() {
  let isLost = false;
  for (;;) {
    try {
      seat = `seats/${await key()}`;
      const page = await request(version && !isLost ? `${seat}?seen=${version}` : seat);
      if (isLost) complain(page.fault);
      isLost = false;
      show(page);
    } catch (error) {
      if (error instanceof Refusal) return complain(error.message);
      complain(`${explain(error)} Trying again…`);
      isLost = true;
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
  }
}

for (const action of ["hint", "undo", "resign"]) byId(action).onclick = () => act(action);
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  act("move", typed.value);
};
invitation.onfocus = () => invitation.select();
window.onhashchange = () => location.reload();
follow();
