// The page of one game. The server holds all of it, so a reload or a lost connection costs nothing.

import { Refusal, explain, request } from "./api.js";
import { showBoard } from "./board.js";
import { byId, complain, ignoreDoubleClicks } from "./dom.js";
import { forget, remember, seats } from "./keys.js";
import { nextPage } from "./news.js";
import { INVITED, showPanel } from "./panel.js";

/** @import { Page } from "./api.js" */

const RETRY_MILLISECONDS = 1000;

const typed = /** @type {HTMLInputElement} */ (byId("typed"));
const invitation = /** @type {HTMLInputElement} */ (byId("invitation"));
let key = "";
let version = 0;
let isOver = false;
/** It changes with each move. */
let position = "";
let queue = Promise.resolve();
let waiting = 0;

/** @type {Record<string, string>} What is said while the server works on something slow. */
const MEANWHILE = { hint: "Thinking about a hint…", undo: "Taking your move back…" };

/**
 * Does one thing at a time, in order, and shows what goes wrong.
 * @param {() => Promise<void>} work
 */
function attempt(work) {
  waiting += 1;
  byId("game").ariaBusy = "true";
  queue = queue.then(async () => {
    complain(null);
    await work().catch((error) => complain(explain(error)));
    waiting -= 1;
    byId("game").ariaBusy = `${waiting > 0}`;
  });
}

/**
 * @param {string} action
 * @param {{move?: string, clicks?: string[]}} details
 */
function act(action, details = {}) {
  const seen = position;
  attempt(async () => {
    if (seen !== position && !["undo", "resign"].includes(action)) return complain("The game moved on before that could be done. Try again.");
    const advice = [...byId("advice").childNodes];
    if (MEANWHILE[action]) byId("advice").textContent = MEANWHILE[action];
    const reply = request(`seats/${key}`, { version, action, ...details });
    show(await reply.finally(() => byId("advice").textContent === MEANWHILE[action] && byId("advice").replaceChildren(...advice)));
    if (typed.value === details.move) typed.value = "";
  });
}

/** @param {Page} page */
function show(page) {
  // An answer to a move can cross with the news of it.
  if (page.version <= version) return;
  [version, isOver] = [page.version, Boolean(page.result ?? page.fault)];
  position = JSON.stringify([page.score, page.turns.length, page.drawing]);
  // Whatever was wrong before, it was about a position that is gone.
  complain(page.fault);
  remember(page.invitation ? { key, invitation: page.invitation, isHost: true } : { key });
  const hadFocus = document.activeElement?.closest("#board, .choices");
  showPanel(page, act);
  showBoard(page, (move) => act("move", { move }), (clicks) => act("click", { clicks }));
  byId("game").hidden = false;
  byId("record").scrollTop = byId("record").scrollHeight;
  // What had the keyboard's focus has just been replaced. From here, Tab reaches the first legal move.
  if (hadFocus) byId("board").focus({ preventScroll: true });
}

/** The key to our seat. An invitation works once, so the browser remembers what it got for one. */
async function findKey() {
  if (!location.hash.startsWith(INVITED)) return location.hash.slice(1) || "none";
  const invited = location.hash.slice(INVITED.length);
  const known = seats().filter((it) => it.invitation === invited);
  let seat = known.find((it) => !it.isHost);
  if (!seat && known.length) await askHost(known[0].key);
  seat ??= { key: (await request(`invitations/${invited}`, {})).key, invitation: invited };
  remember(seat);
  history.replaceState(null, "", `#${seat.key}`);
  return seat.key;
}

/**
 * Waits until a host says that they do mean to use their own invitation.
 * @param {string} own the key to their seat
 */
async function askHost(own) {
  byId("go-back").setAttribute("href", `#${own}`);
  byId("own-invitation").hidden = false;
  await new Promise((resume) => (byId("take-seat").onclick = resume));
  byId("own-invitation").hidden = true;
}

/** Follows the game for as long as it exists. Each request waits at the server until there is news. */
async function follow() {
  let isLost = false;
  for (;;) {
    try {
      key = await findKey();
      const page = await (version && !isLost ? nextPage(key, version) : request(`seats/${key}`));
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

async function leave() {
  // A game that has expired or stopped can be left too.
  await request(`seats/${key}/leave`, {}).catch((error) => error instanceof Refusal || Promise.reject(error));
  forget(key);
  location.assign("./");
}

for (const action of ["hint", "undo"]) byId(action).onclick = () => act(action);
byId("resign").addEventListener("click", () => confirm("Resign this round? You will lose it.") && act("resign"));
byId("leave").onclick = () => (isOver || confirm("Leave this game? You can't come back to it.")) && attempt(leave);
byId("invite").onclick = () =>
  confirm("Make a new invitation? The old one stops working, and whoever has used it loses the seat.") &&
  attempt(async () => show(await request(`seats/${key}/invite`, {})));
byId("copy").onclick = () => {
  invitation.select();
  // `navigator.clipboard` needs HTTPS, which a classroom's server lacks.
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
};
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  act("move", { move: typed.value });
};
typed.oninput = () => complain(null);
invitation.onfocus = () => invitation.select();
window.onhashchange = () => location.reload();
ignoreDoubleClicks();
follow();
