// The ranking, who beat whom, and games to step through.

import { byId, html, prose } from "./dom.js";
import { draw, svg } from "./figures.js";

/**
 * @typedef {[opponent: number, score: number, games: number]} Meeting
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
 * @property {number | null} loss a game that it lost
 * @property {Meeting[]} meetings
 */

/** @type {{players: RankedPlayer[], games: ShownGame[], figures: Parameters<typeof draw>[0][], seats: string[]}} */
const { players, games, figures, seats } = JSON.parse(byId("data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("step"));
const PACE = 500;
/** What is being looked at. The address has it too, so that a reload keeps the place. */
const place = { player: 0, game: 0, move: 0 };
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

/** @param {Partial<typeof place>} change */
function remember(change) {
  const fields = Object.entries(Object.assign(place, change)).map(([name, value]) => [name, `${value}`]);
  try {
    history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
  } catch {
    // A browser may limit how often the address changes, as it does during a long drag of the slider.
  }
}

/** @param {ShownGame} game */
function resultOf({ players: rows, score, forfeit }) {
  const [winner, loser] = (score ? rows : [rows[1], rows[0]]).map((row) => players[row].name);
  return score === 0.5 ? `${winner} draws with ${loser}` : `${winner} beats ${loser}${forfeit ? " by forfeit" : ""}`;
}

/**
 * A link to a game. It says who won, in its words or else when it is pointed at.
 * @param {number} number
 * @param {string} [words]
 */
function toGame(number, words = resultOf(games[number])) {
  const button = link(words, () => {
    // A forfeit has one move to see, and that is the last.
    showGame(number, games[number].forfeit ? games[number].steps.length - 1 : 0);
    byId("viewer").scrollIntoView();
    byId("next").focus({ preventScroll: true });
  });
  return Object.assign(button, { title: resultOf(games[number]) });
}

/**
 * The numbers of the page's games between two players, with the first one's wins first.
 * @param {number} row
 * @param {number} opponent
 */
function gamesBetween(row, opponent) {
  const score = (/** @type {number} */ at) => (games[at].players[0] === row ? games[at].score : 1 - games[at].score);
  const all = [...games.keys()].filter((at) => [row, opponent].every((it) => games[at].players.includes(it)));
  return all.sort((a, b) => score(b) - score(a));
}

/**
 * @param {number | null} number a game that a player lost
 * @param {string} words
 */
function toLoss(number, words) {
  if (number === null) return "";
  const { players: rows, score } = games[number];
  return html("div", {}, toGame(number, `${words} ${players[rows[1 - score]].name}`));
}

function showRanking() {
  const bounds = players.flatMap((player) => [...player.interval, player.rating]);
  const [least, most] = [Math.min(...bounds), Math.max(...bounds) + 1];
  const across = (/** @type {number} */ rating) => 3 + (94 * (rating - least)) / (most - least);
  const number = (/** @type {number} */ it) => html("td", { class: "number" }, `${it}`);
  const row = (/** @type {RankedPlayer} */ player, /** @type {number} */ at) => {
    const [low, high] = player.interval;
    const name = link(player.name, () => {
      showMeetings(at);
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
      ...[player.wins, player.draws, player.losses, player.forfeits].map(number),
      html("td", { class: "losses" }, player.loss === player.forfeit ? "" : toLoss(player.loss, "Lost to"), toLoss(player.forfeit, "Forfeited to")),
    );
  };
  byId("ranking").append(...players.map(row));
}

/** @param {HTMLElement} grid */
function showGrid(grid) {
  const cell = (/** @type {number} */ row, /** @type {Meeting | undefined} */ meeting) => {
    if (!meeting) return html("td");
    const [opponent, score, count] = meeting;
    const percent = Math.round((100 * score) / count);
    const style = `background: color-mix(in srgb, var(${percent < 50 ? "--bad" : "--good"}) ${Math.abs(percent - 50)}%, transparent)`;
    return html("td", { style }, toGame(gamesBetween(row, opponent)[0], `${percent}`));
  };
  const rows = players.map(({ name, meetings }, row) => {
    const cells = players.map((_, column) => cell(row, meetings.find(([opponent]) => opponent === column)));
    return html("tr", {}, html("th", { scope: "row" }, `${row + 1}. ${name}`), ...cells);
  });
  const heads = players.map(({ name }, column) => html("th", { title: name }, `${column + 1}`));
  grid.append(html("thead", {}, html("tr", {}, html("th", {}, "Player"), ...heads)), html("tbody", {}, ...rows));
}

/** @param {number} row */
function showMeetings(row) {
  const item = (/** @type {Meeting} */ [opponent, score, count]) =>
    html("li", {}, `${score} of ${count} against ${players[opponent].name}`, ...gamesBetween(row, opponent).map((at) => html("div", {}, toGame(at))));
  byId("chosen").textContent = `${players[row].name} won`;
  byId("meetings").replaceChildren(...players[row].meetings.map(item));
  remember({ player: row });
}

/**
 * @param {number} number
 * @param {number} move
 */
function showGame(number, move) {
  [shown, place.game] = [games[number], number];
  byId("players").textContent = `${nameIn(0)} against ${nameIn(1)}. ${resultOf(shown)}.`;
  slider.max = `${shown.steps.length - 1}`;
  run(false);
  goTo(move);
}

/**
 * A player's name, with the one that its side has on the board.
 * @param {number} seat
 */
function nameIn(seat) {
  return `${seats[seat]} (${players[shown.players[seat]].name})`;
}

function ending() {
  if (shown.score === 0.5) return "It is a draw.";
  const winner = 1 - shown.score;
  return `${shown.forfeit ? `Then ${nameIn(1 - winner)} ${shown.forfeit}. ` : ""}${nameIn(winner)} wins.`;
}

/** @param {number} wanted */
function goTo(wanted) {
  slider.valueAsNumber = wanted;
  const step = slider.valueAsNumber;
  const [seat, move, board] = shown.steps[step];
  const isLast = step === shown.steps.length - 1;
  const said = step ? `${step}. ${seat === null ? "Chance" : nameIn(seat)}: ${move}.` : "The start.";
  byId("move").replaceChildren(said, ...(isLast ? prose(` ${ending()}`) : []));
  remember({ move: step });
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
const asked = new URLSearchParams(location.hash.slice(1));
const [player, game, move] = Object.keys(place).map((name) => Number(asked.get(name)));
showGame(games[game] ? game : 0, move || 0);
showMeetings(players[player] ? player : 0);
