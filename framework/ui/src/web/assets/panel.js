// All of a game's page but the board: what is going on, the buttons, the rules and the turns.

import { choice } from "./board.js";
import { byId, html, prose } from "./dom.js";

/** @import { Page } from "./api.js" */

export const INVITED = "#invited-";

const PROPOSALS = {
  undo: { asks: "to undo", yes: "Allow the undo" },
  again: { asks: "for another round", yes: "Play again" },
};

/** @param {Page} page */
function status({ fault, invitation, isWaiting, result, proposal, opponent, yourTurn, scene, moves }) {
  if (fault) return "The game has stopped.";
  if (invitation) return "Waiting for the other player to join.";
  if (proposal) return `${result ?? ""} ${proposal.isYours ? "You have asked" : `${opponent} asks`} ${PROPOSALS[proposal.action].asks}.`;
  if (result) return result;
  if (isWaiting) return "The other seat is empty. Invite somebody, or leave.";
  if (yourTurn && moves.length === 1) return `Your turn. You have only one move: ${moves[0]}.`;
  return yourTurn ? `Your turn. ${scene?.prompt ?? ""}` : "Waiting for the next move…";
}

/**
 * The buttons that answer the other player, or start another round.
 * @param {Page} page
 * @param {(action: string) => void} act
 */
function answers({ proposal, result, isWaiting }, act) {
  const no = (/** @type {string} */ words) => Object.assign(choice(words, () => act("decline")), { className: "" });
  if (proposal?.isYours) return [no("Stop asking")];
  if (proposal) return [choice(PROPOSALS[proposal.action].yes, () => act(proposal.action)), no("Decline")];
  return result && !isWaiting ? [choice("Play again", () => act("again"))] : [];
}

/**
 * @param {Page} page
 * @param {(action: string) => void} act
 */
export function showPanel(page, act) {
  document.title = `${page.yourTurn ? "Your turn: " : ""}${page.title}`;
  byId("title").textContent = page.title;
  byId("seats").textContent = `You are ${page.seats[page.seat]}, against ${page.opponent}`;
  byId("status").textContent = status(page).trim();
  byId("news").textContent = page.news;
  byId("score").textContent = page.score;
  byId("advice").replaceChildren(...prose(page.hint?.text ?? ""));
  byId("rules").replaceChildren(...page.rules.split("\n\n").map((text) => html("p", {}, ...prose(text))));
  byId("notation").replaceChildren(...prose(page.notation));
  byId("moves").replaceChildren(...page.moves.map((value) => html("option", { value })));
  byId("turns").replaceChildren(
    ...page.turns.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, `${cell}`)))),
  );
  byId("answers").replaceChildren(...answers(page, act));

  byId("inviting").hidden = !page.invitation;
  byId("invitation").setAttribute("value", new URL(`play${INVITED}${page.invitation}`, location.href).href);
  byId("only-here").hidden = !/^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  byId("copy").textContent = "Copy";
  byId("invite").hidden = !page.mayInvite;
  byId("private").hidden = !page.hasFriend;
  const isOn = !page.result && !page.fault;
  const usable = { hint: page.yourTurn, send: page.yourTurn, undo: isOn && !page.isWaiting && !page.proposal, resign: isOn };
  for (const [id, isUsable] of Object.entries(usable)) byId(id).toggleAttribute("disabled", !isUsable);
}
