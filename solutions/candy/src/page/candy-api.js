// The server, which knows the rules, and the browser's storage, which keeps the machine.

/**
 * @typedef {{text: string, from: string, to: string}} Choice
 * @typedef {{circles: string[], crosses: string[]}} Pawns
 * @typedef {{cup: number, mirrored: boolean, candy: string | null, played: Choice | null}} Draw
 * @typedef {{from: number, to: number, won: number}} Stretch
 */

/**
 * @typedef {object} Report
 * @property {string} machine
 * @property {string[][]} cups
 * @property {{cup: number, candy: string}[]} eaten
 * @property {number} wins
 * @property {number} losses
 * @property {number} risk
 * @property {number | null} unbeatable_since
 * @property {Stretch[]} curve
 * @property {Pawns[]} boards
 * @property {Draw[]} draws
 * @property {Choice[]} moves
 * @property {"white" | "machine" | null} winner
 */

/**
 * All that it takes to play a game again: the machine as the game found it, and White's moves.
 * @typedef {{machine: string, seed: number, moves: string[]}} Game
 */

const KEY = "candy-computer";

/** The server understood a request, and found fault with it. */
export class Refusal extends Error {}

/**
 * @param {"new" | "play" | "train"} action
 * @param {object} request
 * @returns {Promise<Report>}
 */
export async function ask(action, request) {
  const response = await fetch(`api/candy/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error("The server does not answer. Is ludus serve still running?");
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => null);
  if (refusal?.error && response.status < 500) throw new Refusal(refusal.error);
  throw new Error(`The server failed, with status ${response.status}.`);
}

/**
 * @param {string} machine
 * @returns {Game}
 */
export function newGame(machine) {
  return { machine, seed: crypto.getRandomValues(new Uint32Array(1))[0], moves: [] };
}

/** @param {Game} game */
export function keep(game) {
  try {
    localStorage.setItem(KEY, JSON.stringify(game));
  } catch {
    // A browser may forbid storage. The machine then lasts until the page is closed.
  }
}

/** @returns {Game | null} */
export function kept() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}
