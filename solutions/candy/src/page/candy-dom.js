/**
 * The element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/**
 * Marks a button as being of no use just now. Unlike `disabled`, this keeps the keyboard's place.
 * @param {Element} button
 * @param {boolean} usable
 */
export function offer(button, usable) {
  button.setAttribute("aria-disabled", String(!usable));
}
