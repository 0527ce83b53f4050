// Requests to the server, and the shapes of its replies.

/**
 * @typedef {{file: string, lines: number[], quote: string}} Place
 * @typedef {{points: number, reason: string}} Reasoned
 * @typedef {{id: string, text: string, points: number, dispute: {marker: string, points: number}[] | null}} SharedComment
 * @typedef {SharedComment & {students: number}} CountedComment
 * @typedef {{found: CountedComment[], firstIsSame: boolean, hasMore: boolean}} FoundComments
 * @typedef {{id: string, version: string, text?: string, points?: number, seenPoints: number[], deletes?: boolean}} CommentEdit
 * @typedef {{comment: string, place: Place | null}} Note
 * @typedef {{level?: string, points?: number, note?: Note, adjustment?: Reasoned, done?: boolean, comment?: {text: string, points: number}}} Value
 * @typedef {{version: string, replaces?: string[], work: string | null, value: Value | null}} Entry
 * @typedef {Entry & {marker: string, value: Value}} Opinion
 * @typedef {"comments" | {student: string} | {team: string} | {diagnosis: string}} Target
 * @typedef {{to: Target, key: string, entry: Entry | null}} Change
 * @typedef {string | {tag: "span", class: string, children: unknown[]}} TextNode
 * @typedef {{path: string, is_report: boolean, is_prose: boolean, is_cut: boolean, rows: [number, TextNode[]][] | null}} Listing
 * @typedef {{linter: string, file: string, line: number, message: string}} Lint
 * @typedef {{name: string, note: string, levels: {name: string, points: number, text: string}[]}} Criterion
 * @typedef {{label: string, questions: {key: string | null, notes: string[]}[]}} QuizKey
 * @typedef {{name: string, most: number, mark: number | null, byRubric: number | null, isHurdle: boolean, criteria: Criterion[], quizzes: QuizKey[] | null}} Part
 * @typedef {{title: string, lost: number, folded: number, text: string | null, question: string | null, diagnosis: string | null, sharedBy: number | null}} Failed
 *
 * @typedef {object} View one student
 * @property {string} assignment
 * @property {string} me
 * @property {string[]} markers
 * @property {string} id
 * @property {string} name
 * @property {number} number
 * @property {number} count
 * @property {number} left how many this marker has still to mark
 * @property {number} teammates
 * @property {string | null} marker whose share they are in
 * @property {boolean} isUnmarked
 * @property {string} status
 * @property {string | null} problem
 * @property {string[]} attention
 * @property {string[][]} summary
 * @property {string | null} work
 * @property {Listing[] | null} files none if the page has them already
 * @property {Failed[]} failed
 * @property {Part[]} parts
 * @property {Record<string, Opinion[]>} opinions
 * @property {Record<string, SharedComment>} comments only those that this student has
 * @property {boolean} lacksReport
 * @property {string | null} unwritten why grades.csv can't be brought up to date
 *
 * @typedef {object} ClassView
 * @property {{name: string, share: number, left: number, marked: number, mean: number | null}[]} markers
 * @property {{id: string, name: string, email: string | null, marker: string | null, markedBy: string[], isUnmarked: boolean, isDisputed: boolean, score: number | null}[]} students
 * @property {string[]} notices
 * @property {boolean} isOutOfDate whether a change has still to reach grades.csv
 */

/** A request that is wrong in itself, so that it is no use to try it again. */
export class Refusal extends Error {}

/**
 * @param {string} action
 * @param {object} request
 * @param {number} seconds how long to wait
 */
export async function call(action, request, seconds = 20) {
  const headers = { "content-type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(request), signal: AbortSignal.timeout(1000 * seconds) };
  const response = await fetch(`api/${action}`, options).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({ error: `the server said ${response.status}` }));
  throw response.status === 400 || response.status === 422 ? new Refusal(error) : new Error(error);
}

/** @param {unknown} error */
export function reasonFor(error) {
  return error instanceof Error ? error.message : `${error}`;
}
