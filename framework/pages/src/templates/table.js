// Sorts and filters the table of students. The page can be read without it.

import { finder } from "./search.js";

const body = /** @type {HTMLTableSectionElement} */ (document.querySelector("#students tbody"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#students input"));
const more = /** @type {HTMLButtonElement} */ (document.querySelector("#more"));
const headings = [...document.querySelectorAll("#students thead th")];
const rows = [...body.rows];
const collator = new Intl.Collator(undefined, { numeric: true });

// Laying out thousands of rows takes seconds, so the rest wait until they are asked for.
const FIRST_ROWS = 250;

/**
 * What the reader has chosen. The tab keeps it while they look at a student's page.
 * @type { {search: string, column: number | null, direction: number, showsAll: boolean} }
 */
const view = { search: "", column: null, direction: 1, showsAll: false, ...JSON.parse(sessionStorage.getItem(location.pathname) ?? "{}") };
let ordered = rows;

function show() {
  sessionStorage.setItem(location.pathname, JSON.stringify(view));
  const isWanted = finder(view.search);
  const found = ordered.filter((row) => isWanted(row.textContent ?? ""));
  const shown = view.showsAll ? found : found.slice(0, FIRST_ROWS);
  // Emptying the table at once is far quicker than taking its rows out one at a time.
  body.replaceChildren();
  body.append(...shown);
  more.hidden = shown.length === found.length;
  more.textContent = `Show all ${found.length}`;
  /** @type {HTMLElement} */ (document.querySelector("#found")).textContent = view.search ? `${found.length} found` : "";
}

function sort() {
  const { column, direction } = view;
  if (column === null || !headings[column]) return;
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  headings[column].setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");

  /** @type {(a: string, b: string) => number} */
  const compare = headings[column].matches(".number") ? (a, b) => Number(a) - Number(b) : collator.compare;
  /** @param {HTMLTableRowElement} row */
  const text = (row) => row.cells[column].textContent ?? "";
  /** @param {HTMLTableRowElement} row */
  const isPending = (row) => row.cells[column].matches(".pending");

  const known = rows.filter((row) => !isPending(row));
  known.sort((a, b) => direction * compare(text(a), text(b)));
  // A pending mark is neither high nor low, so it comes last either way.
  ordered = [...known, ...rows.filter(isPending)];
}

headings.forEach((heading, column) => {
  heading.querySelector("button")?.addEventListener("click", () => {
    [view.direction, view.column] = [view.column === column ? -view.direction : 1, column];
    sort();
    show();
  });
});
search.addEventListener("input", () => {
  view.search = search.value;
  show();
});
more.addEventListener("click", () => {
  view.showsAll = true;
  show();
});
search.value = view.search;
sort();
show();
