// The server, which knows the rules, and the browser's storage, which keeps the machine.

import { request } from "./api.js";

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

/** @type {string | null} What this tab last read from the storage, or wrote to it. */
let seen = null;

/** Another tab has changed the machine since this one looked. */
export class Overtaken extends Error {}

/**
 * @param {"new" | "play" | "train"} action
 * @param {object} body
 * @returns {Promise<Report>}
 */
export function ask(action, body) {
  return request(`candy/${action}`, body);
}

/**
 * @param {string} machine
 * @returns {Game}
 */
export function newGame(machine) {
  return { machine, seed: crypto.getRandomValues(new Uint32Array(1))[0], moves: [] };
}

/** A browser may forbid storage. The machine then lasts until the page is closed. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/**
 * Stores a game, unless that would overwrite what another tab has done.
 * @param {Game} game
 */
export function keep(game) {
  if ((storage()?.getItem(KEY) ?? null) !== seen) throw new Overtaken();
  storage()?.setItem(KEY, JSON.stringify(game));
  seen = storage()?.getItem(KEY) ?? null;
}

/** @returns {Game | null} */
export function kept() {
  seen = storage()?.getItem(KEY) ?? null;
  try {
    return JSON.parse(seen ?? "null");
  } catch {
    return null;
  }
}

/** Keeps a copy of a machine that can't be read, in case a later version can read it. */
export function setAside() {
  storage()?.setItem(`${KEY}-unreadable`, seen ?? "");
}
