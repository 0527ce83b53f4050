// The front page: a card for each game.

import { explain, request } from "./api.js";
import { byId, complain, html, prose } from "./dom.js";

/**
 * @param {import("./api.js").Game} game
 * @param {string[][]} opponents
 */
function card(game, opponents) {
  const options = [...game.players, ...opponents].map(([name, about]) => {
    const text = name === "human" ? "a friend, by a link" : `${name}: ${about.split(";")[0]}`;
    return html("option", { value: name }, text);
  });
  const opponent = html("select", { name: "opponent" }, ...options);
  opponent.value = game.strongest;
  const seat = html("select", { name: "seat" }, ...game.seats.map((name) => html("option", {}, name)));
  const opening = game.rules.split(/(?<=\.)\s/).slice(0, 2).join(" ");
  const form = html(
    "form",
    { class: "card", id: game.name },
    html("h2", {}, game.title),
    html("p", {}, ...prose(opening)),
    html("label", {}, "You are", seat),
    html("label", {}, "Against", opponent),
    html("button", { class: "primary" }, `Play ${game.title}`),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const choice = { game: game.name, opponent: opponent.value, seat: seat.selectedIndex };
    try {
      location.assign(`play#${(await request("games", choice)).key}`);
    } catch (error) {
      complain(explain(error));
    }
  };
  return form;
}

/** @param {string[]} page */
function link([title, summary, href]) {
  const open = html("a", { class: "button primary", href }, "Open");
  return html("section", { class: "card" }, html("h2", {}, title), html("p", {}, summary), open);
}

try {
  /** @type {import("./api.js").Lobby} */
  const lobby = await request("games");
  document.title = byId("title").textContent = lobby.title;
  byId("games").append(...lobby.games.map((game) => card(game, lobby.opponents)), ...lobby.pages.map(link));
} catch (error) {
  complain(explain(error));
}
