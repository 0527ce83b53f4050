// The cups. The server draws them full, and this marks what has become of each candy.

import { find } from "./candy-dom.js";

/** @import { Draw, Report } from "./candy-api.js" */

const shelf = find("#cups", HTMLElement);
const inUse = find("#in-use", HTMLElement);

/** @param {Report} report */
export function showCups(report) {
  if (shelf.children.length !== report.cups.length) {
    const template = find(`#cups-${report.cups.length}`, HTMLTemplateElement);
    shelf.replaceChildren(template.content.cloneNode(true));
    shelf.dataset.cups = String(report.cups.length);
  }
  report.cups.forEach((left, index) => {
    const cup = shelf.children[index];
    const draw = report.draws.find((draw) => draw.cup === index);
    const eaten = report.eaten.filter((eaten) => eaten.cup === index).map(({ candy }) => candy);
    cup.classList.toggle("used", draw !== undefined);
    cup.classList.toggle("bitten", eaten.length > 0);
    // A candy and its arrow both carry the name of their move.
    for (const part of cup.querySelectorAll("[data-candy]")) {
      const candy = part.getAttribute("data-candy") ?? "";
      part.classList.toggle("gone", !left.includes(candy));
      part.classList.toggle("drawn", candy === draw?.candy);
      part.classList.toggle("eaten", eaten.includes(candy));
    }
  });
  const last = report.draws.at(-1);
  enlarge(report.eaten.at(-1)?.cup ?? last?.cup);
}

/**
 * Shows the cup that the machine is about to draw from.
 * @param {Draw} draw
 */
export function reachFor(draw) {
  shelf.children[draw.cup].classList.add("used");
  enlarge(draw.cup);
}

/**
 * @param {number} cup
 * @param {string} candy
 */
export function colourOf(cup, candy) {
  const drawing = find(`[data-candy="${candy}"] .candy`, SVGElement, shelf.children[cup]);
  return drawing.getAttribute("aria-label");
}

/** @param {number | undefined} cup */
function enlarge(cup) {
  const parts = cup === undefined ? [] : [...shelf.children[cup].children];
  inUse.replaceChildren(...parts.map((part) => part.cloneNode(true)));
}
