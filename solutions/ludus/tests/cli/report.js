// Uses the report as a reader would, in a frame, and leaves what it saw in the page as JSON.

const frame = document.querySelector("iframe");
const all = (selector) => [...frame.contentDocument.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((element) => element.innerText);
const names = () => texts("tbody th a");
const loaded = () => new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));

async function open(address) {
  frame.src = address;
  await loaded();
}

function sortedBy(title) {
  all("thead button").find((button) => button.textContent.startsWith(title)).click();
  return names();
}

function found(text) {
  const [search] = all("input");
  search.value = text;
  search.dispatchEvent(new Event("input"));
  return names();
}

/** What would show that some text had been taken for markup, or had spoiled the layout. */
function damage() {
  const page = frame.contentDocument.documentElement;
  return {
    images: all("img").length,
    ran: "injected" in frame.contentWindow,
    overflows: page.scrollWidth > page.clientWidth,
  };
}

async function follow(row) {
  // The report would come back as it was last sorted.
  frame.contentWindow.sessionStorage.clear();
  await open("results/report.html");
  all("tbody tr")[row].querySelector("a[href$='#source']").click();
  await loaded();
  return { name: texts("h1")[0], feedback: texts("#feedback pre")[0], source: texts("code")[0], damage: damage() };
}

async function explore() {
  await open("results/report.html");
  const seen = { names: names(), damage: damage(), pages: [] };
  seen.ascending = sortedBy("Mark");
  seen.descending = sortedBy("Mark");
  seen.found = found("MULLER");
  found("");
  all("#more")[0].click();
  seen.total = names().length;
  for (const row of seen.names.slice(0, 4).keys()) {
    seen.pages.push(await follow(row));
  }
  return seen;
}

explore()
  .catch((error) => ({ error: String(error) }))
  .then((seen) => (document.querySelector("output").textContent = JSON.stringify(seen)));
