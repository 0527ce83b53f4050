// Talking to the server. These types are what page.rs and routes.rs send.

/**
 * @typedef {object} Figure
 * @property {string} name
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
 * @property {string[]} seats
 * @property {number} seat
 * @property {string} opponent
 * @property {string | null} invitation
 * @property {boolean} yourTurn
 * @property {string[]} moves
 * @property {string} drawing
 * @property {Scene | null} scene
 * @property {string} news
 * @property {{move: string, text: string} | null} hint
 * @property {boolean} undoIsAsked
 * @property {(string | number)[][]} turns
 * @property {string} score
 * @property {string | null} result
 * @property {string | null} fault
 *
 * @typedef {{name: string, title: string, rules: string, seats: string[], strongest: string, players: string[][]}} Game
 * @typedef {{title: string, games: Game[], opponents: string[][], pages: string[][]}} Lobby
 */

/** The server was reached, and said no. */
export class Refusal extends Error {}

/**
 * @param {string} path
 * @param {object} [body] what to post, if anything
 * @returns {Promise<any>}
 */
export async function request(path, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`api/${path}`, body && { method: "POST", headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Refusal ? error.message : "The server can't be reached just now.";
}
