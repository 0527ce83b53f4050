// Building pages out of elements, so that no text is ever read as HTML.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text with `code` in backticks */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {string | null} problem what to say over the page, if anything */
export function complain(problem) {
  const sentence = (problem ?? "").replace(/^[a-z](?=[a-z ])/, (first) => first.toUpperCase());
  byId("problem").replaceChildren(...prose(sentence));
  byId("problem").hidden = !problem;
}

/**
 * The second half of a double click would repeat the first, or land on whatever has taken its place.
 * It is dropped, except on what has `data-repeats`.
 */
export function ignoreDoubleClicks() {
  /** @param {MouseEvent} event */
  const drop = (event) => {
    const target = event.target instanceof Element && event.target.closest("button, [data-name]");
    if (event.detail < 2 || !target || target.hasAttribute("data-repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", drop, { capture: true });
}
