// What the buttons of the Candy Computer's page do.

import { Refusal, ask, keep, kept, newGame } from "./candy-api.js";
import { onMove, showBoard } from "./candy-board.js";
import { reachFor, showCups } from "./candy-cups.js";
import { find, offer } from "./candy-dom.js";
import { showScore, story, tell, trainingStory } from "./candy-score.js";

/** @import { Choice, Game, Report } from "./candy-api.js" */

// In milliseconds: long enough for a class to see what happens.
const DRAWING_TIME = 700;
const TRAINING_TIME = 180;
// A random opponent needs hundreds of games, so only some of them are shown.
const RANDOM_GAMES_AT_A_TIME = 5;

const page = find("#candy", HTMLElement);
const problem = find("#problem", HTMLElement);
const layout = find("#layout", HTMLSelectElement);
const opponent = find("#opponent", HTMLSelectElement);
const nextButton = find("#next", HTMLButtonElement);
const trainButton = find("#train", HTMLButtonElement);
const afreshButton = find("#afresh", HTMLButtonElement);

/** The game that is being played or, once one is over, the next. */
let game = newGame("");
let over = false;
let busy = false;
let training = false;

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Does one thing at a time, so that answers from the server can't overtake each other.
 * @param {() => Promise<void>} task
 */
async function attempt(task) {
  if (busy) return;
  problem.textContent = "";
  setBusy(true);
  try {
    await task();
  } catch (error) {
    problem.textContent = error instanceof Error ? error.message : String(error);
  }
  training = false;
  setBusy(false);
}

/** @param {boolean} now */
function setBusy(now) {
  busy = now;
  page.setAttribute("aria-busy", String(busy));
  trainButton.textContent = training ? "Stop" : "Train";
  offer(trainButton, training || !busy);
  offer(nextButton, over && !busy);
  offer(afreshButton, !busy);
}

/**
 * @param {Game} played
 * @param {Report} report
 */
function remember(played, report) {
  over = report.winner !== null;
  game = over ? newGame(report.machine) : played;
  keep(game);
}

/** @param {Report} report */
function show(report) {
  const last = report.winner === "white" ? null : (report.draws.at(-1)?.played ?? null);
  showBoard(report.boards[report.boards.length - 1], report.moves, last);
  showCups(report);
  showScore(report);
}

/** @param {Game} played */
async function resume(played) {
  const report = await ask("play", played);
  remember(played, report);
  show(report);
  tell(story(report));
  layout.value = String(report.cups.length);
}

/** @param {Choice} move */
async function play(move) {
  const played = { ...game, moves: [...game.moves, move.text] };
  const report = await ask("play", played);
  remember(played, report);
  const draw = report.draws.at(played.moves.length - 1);
  if (draw) {
    showBoard(report.boards[2 * played.moves.length - 1], [], move);
    reachFor(draw);
    tell(`The machine reaches into cup ${draw.cup + 1}…`);
    await pause(DRAWING_TIME);
  }
  show(report);
  tell(story(report));
}

async function train() {
  while (training) {
    const fresh = newGame(game.machine);
    const games = opponent.value === "random" ? RANDOM_GAMES_AT_A_TIME : 1;
    const report = await ask("train", { ...fresh, opponent: opponent.value, games });
    remember(fresh, report);
    show(report);
    tell(report.winner === null ? "It is unbeatable already. Try!" : trainingStory(report));
    if (report.unbeatable_since !== null) return;
    await pause(TRAINING_TIME);
  }
}

async function startAfresh() {
  const { machine } = await ask("new", { cups: Number(layout.value) });
  await resume(newGame(machine));
}

async function start() {
  const earlier = kept();
  try {
    await (earlier ? resume(earlier) : startAfresh());
  } catch (error) {
    // A server that is merely out of reach must not cost the machine what it has learned.
    if (!(error instanceof Refusal)) throw error;
    await startAfresh();
    problem.textContent = `This is a new machine, as the last could not be read: ${error.message}.`;
  }
}

onMove((move) => attempt(() => play(move)));
nextButton.addEventListener("click", () => over && attempt(() => resume(game)));
afreshButton.addEventListener("click", () => attempt(startAfresh));
trainButton.addEventListener("click", () => {
  training = !busy;
  attempt(train);
});
attempt(start);
