// Waiting for a game's next page.
//
// A browser opens only six connections to a server, and a request that waits for news holds one. So only
// the tab that was last used waits. The others ask now and then.

import { request } from "./api.js";

const PEEK_MILLISECONDS = 1000;

const tabs = new BroadcastChannel("ludus-tabs");
/** It is aborted while another tab is the one that waits. */
let waiting = new AbortController();

function takeOver() {
  if (waiting.signal.aborted) waiting = new AbortController();
  tabs.postMessage("mine");
}

/**
 * A seat's page, which may still be the version that has been seen.
 * @param {string} key
 * @param {number} seen
 */
export async function nextPage(key, seen) {
  const { signal } = waiting;
  if (!signal.aborted) {
    const page = await request(`seats/${key}?seen=${seen}`, undefined, signal).catch((error) => signal.aborted || Promise.reject(error));
    if (page !== true) return page;
  }
  await new Promise((resume) => setTimeout(resume, PEEK_MILLISECONDS));
  return request(`seats/${key}?peek`);
}

tabs.onmessage = () => waiting.abort();
for (const kind of ["focus", "pointerdown", "keydown"]) window.addEventListener(kind, takeOver);
takeOver();
