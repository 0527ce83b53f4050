// The seats and invitations that this browser has, so that it can go back to a game.

/** @typedef {{key: string, invitation?: string, isHost?: boolean}} Seat */

const NAME = "ludus-seats";
const MOST_SEATS = 20;

/** @returns {Seat[]} the newest first */
export function seats() {
  try {
    return JSON.parse(localStorage.getItem(NAME) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Seat[]} all */
function store(all) {
  try {
    localStorage.setItem(NAME, JSON.stringify(all.slice(0, MOST_SEATS)));
  } catch {
    // A browser may forbid storage. A game is then reached only by its address.
  }
}

/** @param {Seat} seat */
export function remember(seat) {
  const all = seats();
  store([{ ...all.find((it) => it.key === seat.key), ...seat }, ...all.filter((it) => it.key !== seat.key)]);
}

/** @param {string} key */
export function forget(key) {
  store(seats().filter((it) => it.key !== key));
}
