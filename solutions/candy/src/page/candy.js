// What the buttons of the Candy Computer's page do.

import { Refusal, explain } from "./api.js";
import { complain, ignoreDoubleClicks } from "./dom.js";
import { Overtaken, ask, keep, kept, newGame, setAside } from "./candy-api.js";
import { onMove, showBoard } from "./candy-board.js";
import { reachFor, showCups } from "./candy-cups.js";
import { find, offer } from "./candy-dom.js";
import { showScore, story, tell, trainingStory } from "./candy-score.js";

/** @import { Choice, Game, Report } from "./candy-api.js" */

// In milliseconds: long enough for a class to see what happens.
const DRAWING_TIME = 700;
const TRAINING_TIME = 180;
const RETRY_TIME = 1000;
// A random opponent needs hundreds of games, so only some of them are shown.
const RANDOM_GAMES_AT_A_TIME = 5;

const page = find("#candy", HTMLElement);
const layout = find("#layout", HTMLSelectElement);
const opponent = find("#opponent", HTMLSelectElement);
const nextButton = find("#next", HTMLButtonElement);
const trainButton = find("#train", HTMLButtonElement);
const afreshButton = find("#afresh", HTMLButtonElement);

/** The game that is being played or, once one is over, the next. */
let game = newGame("");
/** @type {Report | null} What is on the page. */
let shown = null;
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
  complain(null);
  setBusy(true);
  try {
    await task();
  } catch (error) {
    if (error instanceof Overtaken) await start();
    complain(error instanceof Overtaken ? "Another tab has changed the machine. This is how it is now." : explain(error));
  }
  if (shown) layout.value = String(shown.cups.length);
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
  layout.disabled = busy;
}

/**
 * @param {Game} played
 * @param {Report} report
 */
function remember(played, report) {
  const next = report.winner === null ? played : newGame(report.machine);
  keep(next);
  [game, over] = [next, report.winner !== null];
}

/** @param {Report} report */
function show(report) {
  const last = report.winner === "white" ? null : (report.draws.at(-1)?.played ?? null);
  showBoard(report.boards[report.boards.length - 1], report.moves, last);
  showCups(report);
  showScore(report);
  shown = report;
  // Nothing that was wrong before is wrong now.
  complain(null);
}

/** @param {Game} played */
async function resume(played) {
  const report = await ask("play", played);
  remember(played, report);
  show(report);
  tell(story(report));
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
  bringIntoView();
}

/** On a phone, the story and the cup are below the board, and may be off the screen. */
function bringIntoView() {
  find("#commentary", HTMLElement).scrollIntoView({ block: "nearest" });
}

async function train() {
  bringIntoView();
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

/** Asks first, if the machine has anything to lose. */
async function replaceMachine() {
  const games = shown ? shown.wins + shown.losses : 0;
  const question = `Start afresh with ${layout.value} full cups? This machine will forget what it has learned.`;
  if (games === 0 || confirm(question)) await startAfresh();
}

/** Shows the stored machine. Until the server answers, nothing else can be done, so nothing can be lost. */
async function start() {
  for (;;) {
    const earlier = kept();
    try {
      return await (earlier ? resume(earlier) : startAfresh());
    } catch (error) {
      if (earlier && error instanceof Refusal && [400, 422].includes(error.status)) {
        setAside();
        await startAfresh();
        return complain(`This is a new machine, as the last could not be read: ${error.message}.`);
      }
      if (error instanceof Overtaken) continue;
      complain(`${explain(error)} Your machine is safe. Trying again…`);
      await pause(RETRY_TIME);
    }
  }
}

/**
 * Does a task that a person asked for, or says why it must wait.
 * @param {() => Promise<void>} task
 */
function whenFree(task) {
  if (!busy) attempt(task);
  else if (shown) complain(training ? "Press Stop first." : "Wait for the machine.");
}

ignoreDoubleClicks();
onMove((move) =>
  whenFree(async () => {
    if (over) complain("This game is over. Press Next game.");
    else await play(move);
  }),
);
nextButton.addEventListener("click", () => whenFree(async () => (over ? resume(game) : complain("This game isn't over."))));
afreshButton.addEventListener("click", () => whenFree(replaceMachine));
layout.addEventListener("change", () => whenFree(replaceMachine));
trainButton.addEventListener("click", () => {
  if (training) return void (training = false);
  training = !busy;
  whenFree(train);
});
window.addEventListener("storage", (event) => event.key === "candy-computer" && attempt(start));
attempt(start);
