// The ranking, who beat whom, and games to step through.

import { byId, html } from "./dom.js";
import { draw, svg } from "./figures.js";

/**
 * @typedef {[opponent: number, score: number, games: number, example: number | null]} Meeting
 * @typedef {[size: number[], figures: number, changed: number[][]]} Changes
 * @typedef {[seat: number | null, move: string, board: string | Changes]} Step
 * @typedef {{players: number[], score: number, forfeit: string | null, steps: Step[]}} ShownGame
 *
 * @typedef {object} RankedPlayer
 * @property {number} rank
 * @property {string} name
 * @property {boolean} isStaff
 * @property {number} rating
 * @property {number[]} interval
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} forfeits
 * @property {number | null} forfeit the first game that it forfeited
 * @property {Meeting[]} meetings
 */

/** @type {{players: RankedPlayer[], games: ShownGame[], figures: Parameters<typeof draw>[0][], seats: string[]}} */
const { players, games, figures, seats } = JSON.parse(byId("data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("step"));
const PACE = 500;
let shown = games[0];
let timer = 0;

/**
 * @param {string} words
 * @param {() => void} press
 */
function link(words, press) {
  const button = html("button", { class: "link" }, words);
  button.onclick = press;
  return button;
}

/**
 * Some words, which lead to a game if there is one.
 * @param {string} words
 * @param {number | null} game
 */
function toGame(words, game) {
  if (game === null) return words;
  return link(words, () => {
    showGame(games[game]);
    byId("viewer").scrollIntoView();
    byId("next").focus({ preventScroll: true });
  });
}

function showRanking() {
  const bounds = players.flatMap((player) => [...player.interval, player.rating]);
  const [least, most] = [Math.min(...bounds), Math.max(...bounds) + 1];
  const across = (/** @type {number} */ rating) => 3 + (94 * (rating - least)) / (most - least);
  const number = (/** @type {Node | string | number} */ it) =>
    html("td", { class: "number" }, typeof it === "number" ? `${it}` : it);
  const row = (/** @type {RankedPlayer} */ player) => {
    const [low, high] = player.interval;
    const name = link(player.name, () => {
      showMeetings(player);
      byId("chosen").focus();
    });
    const line = html("i", { style: `left: ${across(low)}%; right: ${100 - across(high)}%` });
    return html(
      "tr",
      {},
      number(player.rank),
      html("th", { scope: "row" }, name, player.isStaff ? html("span", { class: "staff" }, "staff") : ""),
      number(player.rating),
      html("td", { class: "quiet" }, low === high ? "fixed" : `${low} to ${high}`),
      html("td", { class: "range" }, line, html("b", { style: `left: ${across(player.rating)}%` })),
      ...[player.wins, player.draws, player.losses, toGame(`${player.forfeits}`, player.forfeit)].map(number),
    );
  };
  byId("ranking").append(...players.map(row));
}

/** @param {HTMLElement} grid */
function showGrid(grid) {
  const cell = (/** @type {Meeting | undefined} */ meeting) => {
    if (!meeting) return html("td");
    const [, score, count, example] = meeting;
    const percent = Math.round((100 * score) / count);
    const style = `background: color-mix(in srgb, var(${percent < 50 ? "--bad" : "--good"}) ${Math.abs(percent - 50)}%, transparent)`;
    return html("td", { style, title: `${score} of ${count}` }, toGame(`${percent}`, example));
  };
  const rows = players.map(({ name, meetings }, row) => {
    const cells = players.map((_, column) => cell(meetings.find(([opponent]) => opponent === column)));
    return html("tr", {}, html("th", { scope: "row" }, `${row + 1}. ${name}`), ...cells);
  });
  const heads = players.map(({ name }, column) => html("th", { title: name }, `${column + 1}`));
  grid.append(html("thead", {}, html("tr", {}, html("th", {}, "Player"), ...heads)), html("tbody", {}, ...rows));
}

/** @param {RankedPlayer} player */
function showMeetings(player) {
  const item = (/** @type {Meeting} */ [opponent, score, count, example]) =>
    html("li", {}, `${score} of ${count} against ${players[opponent].name} `, example === null ? "" : toGame("see a game", example));
  byId("chosen").textContent = `${player.name} won`;
  byId("meetings").replaceChildren(...player.meetings.map(item));
}

/** @param {ShownGame} game */
function showGame(game) {
  shown = game;
  byId("players").textContent = game.players.map((row, seat) => `${seats[seat]}: ${players[row].name}`).join(" · ");
  slider.max = `${game.steps.length - 1}`;
  run(false);
  goTo(0);
}

/** @param {number} seat */
function nameIn(seat) {
  return players[shown.players[seat]].name;
}

function ending() {
  if (shown.score === 0.5) return "It is a draw.";
  const winner = 1 - shown.score;
  return `${shown.forfeit ? `Here ${nameIn(1 - winner)} ${shown.forfeit}. ` : ""}${nameIn(winner)} wins.`;
}

/** @param {number} wanted */
function goTo(wanted) {
  slider.valueAsNumber = wanted;
  const step = slider.valueAsNumber;
  const [seat, move, board] = shown.steps[step];
  const isLast = step === shown.steps.length - 1;
  const said = step ? `${step}. ${seat === null ? "Chance" : nameIn(seat)}: ${move}.` : "The start.";
  byId("move").textContent = isLast ? `${said} ${ending()}` : said;
  if (isLast) run(false);
  if (typeof board === "string") return byId("board").replaceChildren(html("pre", {}, board));

  const [size, count] = board;
  const changes = shown.steps.slice(0, step + 1).flatMap(([, , it]) => (typeof it === "string" ? [] : it[2]));
  const latest = new Map(changes.map(([place, figure]) => [place, figure]));
  const drawn = Array.from({ length: count }, (_, place) => draw(figures[latest.get(place) ?? 0], seats));
  byId("board").replaceChildren(svg("svg", { viewBox: `0 0 ${size.join(" ")}`, role: "group", "aria-label": "The board" }, ...drawn));
}

/** @param {boolean} isOn */
function run(isOn) {
  clearInterval(timer);
  timer = isOn ? setInterval(() => goTo(slider.valueAsNumber + 1), PACE) : 0;
  byId("run").setAttribute("aria-pressed", `${isOn}`);
}

byId("first").onclick = () => goTo(0);
byId("back").onclick = () => goTo(slider.valueAsNumber - 1);
byId("next").onclick = () => goTo(slider.valueAsNumber + 1);
byId("last").onclick = () => goTo(shown.steps.length - 1);
byId("run").onclick = () => run(!timer);
slider.oninput = () => goTo(slider.valueAsNumber);
byId("viewer").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && event.target !== slider) goTo(slider.valueAsNumber + step);
};

showRanking();
if (document.getElementById("grid")) showGrid(byId("grid"));
showMeetings(players[0]);
showGame(games[0]);
