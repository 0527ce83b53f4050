// Talking to the server. These types are what page.rs, offer.rs and routes.rs send.

import { byId, complain } from "./dom.js";

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {string | null} [caption] what is written on a mat, if that is not its name
 * @property {string} shape
 * @property {number} pips
 * @property {[number, number, number, number]} area left, top, width and height
 * @property {[number, string, number] | null} counters seat, sign and count
 *
 * @typedef {object} Scene
 * @property {[number, number]} size
 * @property {Figure[]} figures
 * @property {[string, string[]][]} gestures each move, with the names of the figures to click
 * @property {boolean} inAnyOrder
 * @property {string} prompt
 *
 * @typedef {object} Page
 * @property {number} version
 * @property {string} title
 * @property {string} rules
 * @property {string} notation
 * @property {string[]} seats
 * @property {number} seat
 * @property {string} opponent
 * @property {string | null} invitation
 * @property {boolean} hasFriend
 * @property {boolean} isWaiting whether the other seat is empty
 * @property {boolean} mayInvite
 * @property {boolean} yourTurn
 * @property {string[]} moves
 * @property {string} drawing
 * @property {Scene | null} scene
 * @property {string} news
 * @property {{move: string, text: string} | null} hint
 * @property {{action: "undo" | "again", isYours: boolean} | null} proposal
 * @property {(string | number)[][]} turns
 * @property {string} score
 * @property {string | null} result
 * @property {string | null} fault
 *
 * @typedef {{name: string, about: string, value: string, choices: string[]}} OpenRule
 * @typedef {{name: string, title: string, rules: string, seats: string[], strengths: string[][], players: string[][], openRules: OpenRule[]}} Game
 * @typedef {{title: string, games: Game[], opponents: string[][], pages: string[][]}} Lobby
 */

const SLOW = "Waiting for the server…";
const SLOW_MILLISECONDS = 2500;
/** Longer than the server holds a request for news. */
const LONGEST_MILLISECONDS = 30_000;

/** The server was reached, and said no. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {number} status
   */
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }
}

/**
 * Says so while an answer is slow to come, and gives up in the end.
 * @param {string} path
 * @param {object} [body] what to post, if anything
 * @param {AbortSignal} [cancel]
 * @returns {Promise<any>}
 */
export async function request(path, body, cancel) {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const timer = path.includes("?") ? undefined : setTimeout(complain, SLOW_MILLISECONDS, SLOW);
  try {
    const response = await fetch(`api/${path}`, { ...post, signal: AbortSignal.any([AbortSignal.timeout(LONGEST_MILLISECONDS), ...(cancel ? [cancel] : [])]) });
    const answer = await response.json();
    if (response.ok) return answer;
    // A proxy's own refusal says nothing about the request.
    throw typeof answer.error === "string" ? new Refusal(answer.error, response.status) : new Error(response.statusText);
  } finally {
    clearTimeout(timer);
    if (timer && byId("problem").textContent === SLOW) complain(null);
  }
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Refusal ? error.message : "The server can't be reached just now.";
}
