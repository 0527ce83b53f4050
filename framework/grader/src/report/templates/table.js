// Sorts and filters the table of students. The page can be read without it.

const body = /** @type {HTMLTableSectionElement} */ (document.querySelector("#students tbody"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#students input"));
const more = /** @type {HTMLButtonElement} */ (document.querySelector("#more"));
const headings = [...document.querySelectorAll("#students thead th")];
const rows = [...body.rows];
const collator = new Intl.Collator(undefined, { numeric: true });

let ordered = rows;
// Laying out thousands of rows takes seconds, so the rest wait until they are asked for.
let mostShown = 250;

function show() {
  const wanted = plain(search.value.trim());
  const found = wanted ? ordered.filter((row) => plain(row.textContent).includes(wanted)) : ordered;
  // Emptying the table at once is far quicker than taking its rows out one at a time.
  body.replaceChildren();
  body.append(...found.slice(0, mostShown));
  more.hidden = found.length <= mostShown;
  more.textContent = `Show all ${found.length}`;
}

/**
 * Sorts by a column, or turns the order round if it is sorted by that column already.
 * @param {Element} heading
 * @param {number} column
 */
function sortBy(heading, column) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  headings.forEach((other) => (other.ariaSort = null));
  heading.ariaSort = direction === 1 ? "ascending" : "descending";

  /** @type {(a: string, b: string) => number} */
  const compare = heading.matches(".number") ? (a, b) => Number(a) - Number(b) : collator.compare;
  /** @param {HTMLTableRowElement} row */
  const text = (row) => row.cells[column].textContent ?? "";
  /** @param {HTMLTableRowElement} row */
  const isPending = (row) => row.cells[column].matches(".pending");

  const known = rows.filter((row) => !isPending(row));
  known.sort((a, b) => direction * compare(text(a), text(b)));
  // A pending mark is neither high nor low, so it comes last either way.
  ordered = [...known, ...rows.filter(isPending)];
  show();
}

/**
 * Text without its case and accents, so that "muller" finds "Müller".
 * @param {string | null} text
 */
function plain(text) {
  return (text ?? "").normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();
}

headings.forEach((heading, column) => {
  heading.querySelector("button")?.addEventListener("click", () => sortBy(heading, column));
});

search.addEventListener("input", show);
more.addEventListener("click", () => {
  mostShown = Infinity;
  show();
});
show();
