// What each shape of a scene looks like. It imports nothing, so that a page on disk can have it too.

/** @typedef {import("./api.js").Figure} Figure */

export const UNIT = 100;
const TALLEST_STACK = 5;

/** The pips of each face, as places on a three-by-three grid. */
const FACES = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {import("./dom.js").Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} words
 */
function text(x, y, size, words, kind = "") {
  return svg("text", { x, y, "font-size": size, class: kind }, words);
}

/**
 * @param {number} pips
 * @param {number} side
 */
function face(pips, side) {
  // A student's code may make a die that doesn't exist.
  if (!FACES[pips]?.length) return [text(side / 2, side / 2, side / 2, `${pips}`)];
  const at = (/** @type {number} */ step) => side * (0.27 + 0.23 * step);
  return FACES[pips].map((place) =>
    svg("circle", { class: "pip", cx: at(place % 3), cy: at(Math.floor(place / 3)), r: side * 0.085 }),
  );
}

/** @param {number} x */
function padlock(x) {
  return svg(
    "g",
    { transform: `translate(${x} 2) scale(0.8)` },
    svg("circle", { class: "badge", r: 25 }),
    svg("path", { class: "shackle", d: "M-7 0v-7a7 7 0 0 1 14 0v7" }),
    svg("rect", { class: "lock", x: -13, y: -2, width: 26, height: 18, rx: 3 }),
  );
}

/**
 * @param {Figure} figure
 * @param {number} width
 * @param {number} height
 * @returns {SVGElement[]}
 */
function shape({ name, caption, shape, pips, area }, width, height) {
  const body = (rx = 0) => svg("rect", { class: "body", width, height, rx });
  const spike = (/** @type {number} */ base) => {
    const isOdd = (Math.floor(area[0]) + (base ? 1 : 0)) % 2;
    const points = `4,${base} ${width - 4},${base} ${width / 2},${height - base}`;
    return svg("polygon", { class: isOdd ? "spike odd" : "spike", points });
  };
  switch (shape) {
    case "label": return [text(width / 2, height / 2, height * 0.6, name)];
    case "mat": return [body(16), text(16, 28, height > 160 ? 27 : 38, caption ?? name, "caption")];
    case "point-up": return [body(), spike(height)];
    case "point-down": return [body(), spike(0)];
    case "die": return [body(16), ...face(pips, width)];
    case "locked-die": return [body(4), ...face(pips, width), padlock(width - 6)];
    case "flag": return [
      body(),
      svg("path", { class: "pennant", d: "M30 16L80 35L30 54z" }),
      svg("path", { class: "pole", d: "M30 16V84" }),
    ];
    default: return [body()];
  }
}

/**
 * @param {Figure} figure
 * @param {number} width
 * @param {number} height
 */
function counters({ shape, counters }, width, height) {
  if (!counters) return [];
  const [seat, sign, count] = counters;
  const shown = Math.min(count, TALLEST_STACK);
  return Array.from({ length: shown }, (_, place) => {
    const along = 44 + 85 * place;
    const [x, y] =
      shape === "point-down" ? [width / 2, along]
      : shape === "point-up" ? [width / 2, height - along]
      : shape === "mat" ? [56 + 72 * place, height - 50]
      : [width / 2, height / 2];
    const words = place === shown - 1 && count > shown ? `${count}` : sign;
    const kind = seat ? "counter second" : "counter";
    return svg("g", { class: kind }, svg("circle", { cx: x, cy: y, r: 39 }), text(x, y, 42, words));
  });
}

/**
 * @param {Figure} figure
 * @param {string[]} seats
 */
export function draw(figure, seats) {
  const [left, top, width, height] = figure.area.map((length) => length * UNIT);
  // A die is ringed from outside; anything that has neighbours, from within.
  const inset = figure.shape.endsWith("die") ? -7 : 5;
  const ring = { class: "ring", x: inset, y: inset, width: width - 2 * inset, height: height - 2 * inset, rx: 14 };
  const [seat, , count] = figure.counters ?? [0, "", 0];
  return svg(
    "g",
    {
      class: figure.shape,
      transform: `translate(${left} ${top})`,
      role: "img",
      "data-name": figure.name,
    },
    svg("title", {}, count ? `${figure.name}, ${count} of ${seats[seat]}'s` : figure.name),
    ...shape(figure, width, height),
    svg("rect", ring),
    ...counters(figure, width, height),
  );
}
