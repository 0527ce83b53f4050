// The board. A move is two clicks: a pawn, then a square.

import { complain } from "./dom.js";
import { find, offer } from "./candy-dom.js";

/** @import { Choice, Pawns } from "./candy-api.js" */

const squares = [...find("#squares", HTMLElement).querySelectorAll("button")];

/** @type {Pawns} */
let pawns = { circles: [], crosses: [] };
/** @type {Choice[]} */
let choices = [];
/** The square of the pawn that has been picked up, if any has. */
let held = "";

/**
 * @param {Pawns} board
 * @param {Choice[]} moves What the person may play.
 * @param {Choice | null} last The move to mark as just played.
 */
export function showBoard(board, moves, last) {
  [pawns, choices, held] = [board, moves, ""];
  for (const square of squares) {
    square.classList.toggle("last", square.id === last?.from || square.id === last?.to);
  }
  paint();
}

/** @param {(move: Choice) => void} play It hears of illegal moves too, as the server has the reason. */
export function onMove(play) {
  for (const square of squares) {
    square.addEventListener("click", () => {
      if (!held && pawnOn(square.id) !== "circle") return complain("Pick one of your circles first.");
      const move = canMove(square.id) ? undefined : meant(square.id);
      held = held !== square.id && canMove(square.id) ? square.id : "";
      if (!move) complain(null);
      paint();
      if (move) play(move);
    });
  }
}

/**
 * The move that a click on a square is an attempt at. With no pawn held, it is the step straight ahead.
 * @param {string} name
 * @returns {Choice}
 */
function meant(name) {
  const [from, to] = held ? [held, name] : [name, `${name[0]}${Math.min(3, Number(name[1]) + 1)}`];
  return { from, to, text: `${from}${pawnOn(to) === "cross" ? "x" : "-"}${to}` };
}

/** @param {string} name */
function canMove(name) {
  return choices.some((move) => move.from === name);
}

/** @param {string} name */
function moveTo(name) {
  return choices.find((move) => move.from === held && move.to === name);
}

/** @param {string} name */
function pawnOn(name) {
  if (pawns.circles.includes(name)) return "circle";
  return pawns.crosses.includes(name) ? "cross" : "empty";
}

function paint() {
  for (const square of squares) {
    const name = square.id;
    const target = moveTo(name) !== undefined;
    square.dataset.pawn = pawnOn(name);
    square.classList.toggle("movable", canMove(name));
    square.classList.toggle("target", target);
    square.setAttribute("aria-pressed", String(name === held));
    square.setAttribute("aria-label", `${name}, ${pawnOn(name)}${target ? ", move here" : ""}`);
    offer(square, target || canMove(name));
  }
}
