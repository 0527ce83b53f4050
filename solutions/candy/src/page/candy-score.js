// The score, the learning curve, and the words for what has just happened.

import { colourOf } from "./candy-cups.js";
import { find } from "./candy-dom.js";

/** @import { Draw, Report, Stretch } from "./candy-api.js" */

/** @param {Report} report */
export function showScore({ wins, losses, risk, unbeatable_since, curve }) {
  find("#score", HTMLElement).textContent = `Machine ${wins}, circles ${losses}`;
  find("#risk", HTMLElement).textContent =
    unbeatable_since === null
      ? `The best play beats it ${Math.max(1, Math.round(100 * risk))}% of the time.`
      : `Unbeatable since game ${unbeatable_since}.`;
  find("#curve", HTMLElement).replaceChildren(...curve.map(bar), forecast(risk));
}

/**
 * A sharp trainer wins for as long as it can, so the games played may not show how good the machine is now.
 * @param {number} risk
 */
function forecast(risk) {
  const item = document.createElement("li");
  item.className = "forecast";
  item.style.setProperty("--share", `${100 * (1 - risk)}%`);
  item.title = `Against the best play it now wins ${Math.floor(100 * (1 - risk))}% of the time`;
  item.textContent = "now";
  return item;
}

/** @param {Stretch} stretch */
function bar({ from, to, won }) {
  const item = document.createElement("li");
  item.style.setProperty("--share", `${(100 * won) / (to - from + 1)}%`);
  item.title = `Games ${from} to ${to}: it won ${won}`;
  item.textContent = String(to);
  return item;
}

/** @param {string} words */
export function tell(words) {
  find("#story", HTMLElement).textContent = words;
}

/**
 * The latest news of a person's game.
 * @param {Report} report
 */
export function story(report) {
  const draw = report.draws.at(-1);
  if (!draw) return "Your move. Pick a marked circle, then a square.";
  if (report.winner === null) return `${drawing(draw)} Your move.`;
  if (report.winner === "machine") return `${drawing(draw)} It wins, and keeps its candies.`;
  return `${draw.candy === null ? drawing(draw) : ""} You win! ${eating(report)}`;
}

/**
 * The latest news of training.
 * @param {Report} report
 */
export function trainingStory(report) {
  const games = report.wins + report.losses;
  const end = report.unbeatable_since === null ? "" : "Now nobody can beat it. Try!";
  return `${games} played. ${eating(report)} ${end}`;
}

/** @param {Draw} draw */
function drawing({ cup, mirrored, candy, played }) {
  const name = `Cup ${cup + 1}${mirrored ? ", in a mirror," : ""}`;
  if (candy === null) return `${name} is empty, so the machine resigns.`;
  return `${name} gives ${colourOf(cup, candy)}: ${played?.text}.`;
}

/** @param {Report} report */
function eating({ eaten }) {
  if (eaten.length === 0) return "No candy is eaten.";
  if (eaten.length > 1) return `${eaten.length} candies are eaten.`;
  const [{ cup, candy }] = eaten;
  return `The ${colourOf(cup, candy)} candy of cup ${cup + 1} is eaten.`;
}
