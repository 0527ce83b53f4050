// The front page: the games that are in progress, and a card for each game.

import { Refusal, explain, request } from "./api.js";
import { byId, complain, html, ignoreDoubleClicks, prose } from "./dom.js";
import { forget, seats } from "./keys.js";

/** @import { Game, Lobby, OpenRule, Page } from "./api.js" */

/** @param {OpenRule} rule */
function ruleField({ name, about, value, choices }) {
  const options = [...new Set([value, ...choices])].map((it) => html("option", {}, it));
  const isMenu = choices.length > 0;
  const field = isMenu ? html("select", { name }, ...options) : html("input", { name, value, autocapitalize: "none" });
  return html("label", {}, `${name}: ${isMenu ? about.split(":")[0] : about}`, field);
}

/**
 * @param {Game} game
 * @param {string[][]} opponents
 */
function card(game, opponents) {
  const own = game.players.filter(([name]) => name === "yours").map(([name]) => [name, "Your own player"]);
  const usual = [...game.strengths, ...own, ["human", "A friend"]].map(([value, words], at) => {
    const radio = html("input", { type: "radio", name: "opponent", value });
    radio.checked = at === 1;
    return html("label", { class: "pill" }, radio, words);
  });
  const algorithms = [...game.players, ...opponents].filter(([name]) => name !== "human");
  const option = (/** @type {string[]} */ [name, about]) => html("option", { value: name }, `${name}: ${about.split(";")[0]}`);
  const algorithm = html("select", { name: "algorithm" }, html("option", { value: "" }, "As chosen above"), ...algorithms.map(option));
  const sides = game.seats.map((name, value) => html("option", { value }, name));
  const seat = html("select", { name: "seat" }, html("option", { value: "" }, "The side that can win"), ...sides);
  const rules = game.openRules.map(ruleField);
  const form = html(
    "form",
    { class: "card", id: game.name },
    html("h2", {}, game.title),
    html("p", {}, ...prose(game.rules.split(/(?<=\.)\s/).slice(0, 2).join(" "))),
    html("fieldset", { class: "row" }, html("legend", {}, "Play the computer, or a friend"), ...usual),
    html(
      "details",
      {},
      html("summary", {}, rules.length ? "Side, algorithm, size and rules" : "Side and algorithm"),
      html("label", {}, "You are", seat),
      html("label", {}, "The computer's algorithm", algorithm),
      ...rules,
      rules.some((label) => /\d{3}/.test(label.textContent ?? "")) ? html("small", {}, "Here, a number is 100 at most.") : "",
    ),
    html("button", { class: "primary" }, `Play ${game.title}`),
  );
  form.oninput = ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "radio") algorithm.value = "";
    complain(null);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const typed = rules.map((label) => `${label.querySelector("select")?.value ?? label.querySelector("input")?.value}`);
    const changes = game.openRules.flatMap(({ name, value }, at) => (typed[at] === value ? [] : [`${name}=${typed[at]}`]));
    const opponent = algorithm.value || new FormData(form).get("opponent");
    const choice = { game: game.name, opponent, seat: seat.value ? Number(seat.value) : null, rules: changes };
    try {
      complain(null);
      location.assign(`play#${(await request("games", choice)).key}`);
    } catch (error) {
      complain(explain(error));
    }
  };
  return form;
}

/** @param {string[]} page */
function link([title, summary, href]) {
  const open = html("a", { class: "button primary", href }, `Open ${title.replace(/^The/, "the")}`);
  return html("section", { class: "card" }, html("h2", {}, title), html("p", {}, summary), open);
}

/** @param {{key: string}} seat */
async function gameInProgress({ key }) {
  try {
    /** @type {Page} */
    const page = await request(`seats/${key}`);
    const state = page.result ? "over" : page.yourTurn ? "your turn" : "waiting";
    return [html("li", {}, html("a", { href: `play#${key}` }, `${page.title}, against ${page.opponent}`), ` (${state})`)];
  } catch (error) {
    if (error instanceof Refusal) forget(key);
    return [];
  }
}

async function showGamesInProgress() {
  const items = (await Promise.all(seats().map(gameInProgress))).flat();
  byId("own-games").replaceChildren(...items);
  byId("returning").hidden = !items.length;
}

ignoreDoubleClicks();
// Back may bring the page out of the browser's cache.
window.onpageshow = (event) => event.persisted && showGamesInProgress();
try {
  /** @type {[Lobby, void]} */
  const [lobby] = await Promise.all([request("games"), showGamesInProgress()]);
  document.title = byId("title").textContent = lobby.title;
  byId("games").append(...lobby.games.map((game) => card(game, lobby.opponents)), ...lobby.pages.map(link));
} catch (error) {
  complain(`${explain(error)} Load the page again.`);
}
