// Turning clicks on a scene into moves. It knows no game: the server says which clicks make which move.

import { byId, complain, html } from "./dom.js";
import { UNIT, draw, svg } from "./figures.js";

/** @typedef {import("./api.js").Page} Page */
/** @typedef {import("./api.js").Scene} Scene */

/** @type {number[]} The figures that have been clicked so far. */
let picked = [];
/** What those are figures of. They stay picked until that changes. */
let position = "";

/**
 * Whether some clicks could be the start of a gesture.
 * @param {Scene} scene
 * @param {string[]} clicked
 * @param {string[]} gesture
 */
function begins(scene, clicked, gesture) {
  const count = (/** @type {string[]} */ names, /** @type {string} */ name) =>
    names.filter((other) => other === name).length;
  return clicked.every((name, step) =>
    scene.inAnyOrder ? count(clicked, name) <= count(gesture, name) : gesture[step] === name,
  );
}

/**
 * @param {string} words
 * @param {() => void} press
 */
export function choice(words, press) {
  const button = html("button", { class: "primary", "data-choice": words }, words);
  button.onclick = press;
  return button;
}

/**
 * Draws the position, and a button for each move that no click makes.
 * @param {Page} page
 * @param {(move: string) => void} play
 * @param {(clicks: string[]) => void} refuse asks why some clicks make no move
 */
export function showBoard(page, play, refuse) {
  const { scene } = page;
  const now = JSON.stringify([page.yourTurn, page.turns.length, scene]);
  if (now !== position) [position, picked] = [now, []];
  const offer = (/** @type {string[]} */ moves) =>
    byId("choices").replaceChildren(...moves.map((move) => choice(move, () => play(move))));
  if (!scene) {
    byId("board").replaceChildren(html("pre", {}, page.drawing));
    return offer(page.moves);
  }

  const gestures = page.yourTurn ? scene.gestures : [];
  const names = (/** @type {number[]} */ picks) => picks.map((index) => scene.figures[index].name);
  const open = (/** @type {number[]} */ picks) => gestures.filter(([, clicks]) => begins(scene, names(picks), clicks));
  /** What is picked after a click on a figure: one more, one fewer, or a fresh start. */
  const after = (/** @type {number} */ index) => {
    if (picked.includes(index)) return scene.inAnyOrder ? picked.filter((other) => other !== index) : [];
    const attempts = scene.inAnyOrder ? [[...picked, index]] : [[...picked, index], [index]];
    return attempts.find((picks) => open(picks).length);
  };
  const hinted = gestures.find(([move]) => move === page.hint?.move)?.[1].slice() ?? [];

  const figures = scene.figures.map((figure, index) => {
    const element = draw(figure, page.seats);
    if (hinted.includes(figure.name)) {
      hinted.splice(hinted.indexOf(figure.name), 1);
      element.classList.add("hinted");
    }
    const picks = after(index);
    if (!picks) {
      if (figure.shape !== "label") element.onclick = () => refuse(names([...picked, index]));
      return element;
    }
    element.onclick = () => {
      const [only, ...others] = open(picks);
      if (!scene.inAnyOrder && !others.length && only[1].length === picks.length) return play(only[0]);
      picked = picks;
      complain(null);
      showBoard(page, play, refuse);
      /** @type {SVGElement} */ (byId("board").querySelectorAll("[data-name]")[index]).focus({ preventScroll: true });
    };
    // Half-way through a path another may be begun, but only the way on is marked.
    if (picks.length === 1 && picked.length && !scene.inAnyOrder) return element;
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", "0");
    element.setAttribute("aria-pressed", `${picked.includes(index)}`);
    element.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      element.dispatchEvent(new MouseEvent("click"));
    };
    return element;
  });
  const viewBox = `-6 -6 ${scene.size[0] * UNIT + 12} ${scene.size[1] * UNIT + 12}`;
  byId("board").replaceChildren(svg("svg", { viewBox, role: "group", "aria-label": "The board" }, ...figures));

  const finished = open(picked).filter(([, clicks]) => clicks.length === picked.length);
  const unclickable = page.moves.filter((move) => !gestures.some(([clickable]) => clickable === move));
  const offered = [...finished.map(([move]) => move), ...unclickable];
  offer(offered);
  // Where clicks pick a set, the hint and the picks are both marked, so each has its own button.
  const hint = page.hint?.move;
  if (hint && scene.inAnyOrder && !offered.includes(hint)) byId("choices").prepend(choice(`The hint: ${hint}`, () => play(hint)));
}
