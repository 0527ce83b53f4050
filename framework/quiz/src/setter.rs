//! Choosing the questions for a page.

use crate::draft::Draft;
use crate::excerpt::edit;
use crate::layout::{Layout, PAGE_ROWS};
use crate::legend::Legend;
use crate::question::{Kind, Question};
use crate::trials::Trials;
use anyhow::Result;
use ludus_core::Seeded;
use ludus_course::QUIZ_QUESTIONS;
use rand::RngExt;
use std::collections::BTreeSet;

/// The kinds that are tried for each question, in order.
const PLAN: [&[Kind]; QUIZ_QUESTIONS] = [
    &[Kind::Answer, Kind::Change, Kind::Line],
    &[Kind::Line, Kind::Change, Kind::Answer],
    &[Kind::Change, Kind::Answer, Kind::Line],
    &[Kind::Open],
];

/// Pages are of like difficulty because each question is drawn many times, and the one is taken whose
/// effort brings the page's mean nearest to this.
const EFFORT: usize = 20;
const DRAWS: usize = 400;

/// The most drafts of one kind that are run again, to see that their keys hold.
const MOST_TRIES: usize = 8;

/// How hard a page tries to save room. One that is not filled is begun again, and tries harder.
#[derive(Clone, Copy, Default)]
struct Thrift {
    /// The rows that are kept for each question that is still to come.
    rows_kept: usize,
    cost_of_a_row: usize,
    /// Whether any question may be a spoken one, which shows only one function.
    asks_aloud: bool,
    /// Whether a question from one of the student's other pages may come again.
    repeats: bool,
}

const THRIFTS: [Thrift; 3] = [
    Thrift { rows_kept: 14, cost_of_a_row: 0, asks_aloud: false, repeats: false },
    Thrift { rows_kept: 12, cost_of_a_row: 4, asks_aloud: false, repeats: false },
    Thrift { rows_kept: 8, cost_of_a_row: 40, asks_aloud: false, repeats: false },
];

/// An unlucky first question can leave no room for the last, so every thrift is tried this often.
const ROUNDS: usize = 3;

/// Sets the pages of all who share some code.
pub(crate) struct Setter<'a> {
    trials: &'a Trials<'a>,
    /// The changes that have been a key, on any of their pages.
    keys: BTreeSet<usize>,
    /// The keys of the other pages of the student at hand, and all the changes on the same lines.
    seen: BTreeSet<usize>,
    near_seen: BTreeSet<usize>,
}

/// A page, so far.
#[derive(Default)]
struct PageSoFar {
    questions: Vec<Question>,
    legend: Legend,
    /// The changes that would repeat a question, or be given away by one.
    taken: BTreeSet<usize>,
    /// The checks whose questions it has, and the items that it has changed.
    checks: BTreeSet<usize>,
    items: BTreeSet<usize>,
    keys: Vec<usize>,
    rows: usize,
    thrift: Thrift,
}

impl<'a> Setter<'a> {
    pub(crate) fn new(trials: &'a Trials<'a>) -> Setter<'a> {
        Setter { trials, keys: BTreeSet::new(), seen: BTreeSet::new(), near_seen: BTreeSet::new() }
    }

    /// The next student's questions, their legend, and why there are too few, if there are. One of the
    /// student's `earlier` questions comes again only where the page would otherwise be short.
    pub(crate) fn page(
        &mut self,
        earlier: &[Question],
        mut rng: Seeded,
    ) -> Result<(Vec<Question>, Legend, Option<String>)> {
        let code = &self.trials.probe.code;
        let was_a_key = |at: &usize| {
            earlier.iter().any(|it| *it.keyed_edit() == edit(code, &code.changes[*at]))
        };
        self.seen = (0..code.changes.len()).filter(was_a_key).collect();
        self.near_seen = self.seen.iter().flat_map(|key| self.trials.on_line_of(*key)).collect();

        let mut sheet = PageSoFar::default();
        // A sequence of calls runs most of a program, which may be too long to print.
        let has_calls = self.trials.probe.autograder.edition().term.reference.calls().is_some();
        let spoken =
            THRIFTS.map(|it| Thrift { asks_aloud: true, ..it }).repeat(usize::from(has_calls));
        let again = THRIFTS.map(|it| Thrift { repeats: true, asks_aloud: has_calls, ..it });
        for thrift in
            [THRIFTS.repeat(ROUNDS), spoken, again.repeat(usize::from(!self.seen.is_empty()))]
                .concat()
        {
            if sheet.questions.len() < QUIZ_QUESTIONS {
                let other = self.fill(thrift, &mut rng)?;
                sheet = if other.questions.len() > sheet.questions.len() { other } else { sheet };
            }
        }
        let has_teammates = !self.keys.is_empty();
        self.keys.extend(sheet.keys);
        let Trials { probe, inputs, .. } = self.trials;
        let why = match () {
            () if inputs.is_empty() => {
                "no part of the code answers a small question in a few steps"
            }
            () if probe.code.changes.is_empty() => {
                "no finished function is short enough to print, and has a line to change"
            }
            () if has_teammates => {
                "the rest of the group has been asked about most of the code that suits a page"
            }
            () => {
                "too little of the code is finished, short enough to print, and quick to follow by hand"
            }
        };
        let shortfall = (sheet.questions.len() < QUIZ_QUESTIONS).then(|| why.to_string());
        Ok((sheet.questions, sheet.legend, shortfall))
    }

    fn fill(&self, thrift: Thrift, rng: &mut Seeded) -> Result<PageSoFar> {
        let taken = if thrift.repeats { self.keys.clone() } else { &self.keys | &self.seen };
        let legend = Legend::of(self.trials.probe.autograder.edition());
        let mut sheet = PageSoFar { taken, thrift, legend, ..PageSoFar::default() };
        for (kinds, to_come) in PLAN.into_iter().zip((0..QUIZ_QUESTIONS).rev()) {
            let room = (PAGE_ROWS - sheet.rows).saturating_sub(to_come * thrift.rows_kept);
            for kind in kinds.iter().chain(thrift.asks_aloud.then_some(&Kind::Open)) {
                if self.add(*kind, room, &mut sheet, rng)? {
                    break;
                }
            }
        }
        Ok(sheet)
    }

    /// Adds a question of one kind, if there is any that fits in so many rows.
    fn add(
        &self,
        kind: Kind,
        room: usize,
        sheet: &mut PageSoFar,
        rng: &mut Seeded,
    ) -> Result<bool> {
        let (trials, mut drafts) = (self.trials, Vec::new());
        let code = &trials.probe.code;
        // Lines are in the order of the code, so the right one's place has to be drawn beforehand.
        let place = rng.random_range(..3_usize);
        for _ in 0..DRAWS {
            let Some(draft) = trials.draft(kind, &sheet.taken, rng) else { continue };
            let Some(items) = draft.items(trials) else { continue };
            let question = draft.worded(trials, &items, &sheet.questions)?;
            let (rows, legend) = (Layout::of(&question).rows, sheet.legend.with(&question, code));
            let key = draft.changes[draft.key];
            let is_repeat =
                draft.changes.iter().any(|it| sheet.items.contains(&code.changes[*it].item));
            let is_asked_already =
                |it: &Question| it.evidence[0].question == question.evidence[0].question;
            let penalties = [
                (self.seen.contains(&key), 1_000),
                (self.near_seen.contains(&key), 150),
                (draft.lacks_a_rule(trials), 200),
                (is_repeat, 12),
                (sheet.checks.contains(&draft.input.check), 12),
                (sheet.questions.iter().any(is_asked_already), 30),
                (!draft.is_drawn(trials), 30),
                (kind == Kind::Line && draft.key != place, 100),
            ];
            let effort: usize =
                sheet.questions.iter().chain([&question]).map(Question::effort).sum();
            let distance =
                effort.abs_diff(EFFORT * (sheet.questions.len() + 1)) + rng.random_range(..8_usize);
            let cost = penalties
                .iter()
                .filter(|(applies, _)| *applies)
                .fold(distance + rows * sheet.thrift.cost_of_a_row, |sum, (_, it)| sum + it);
            drafts.extend((rows + legend.rows() <= room).then_some((cost, draft, question, rows)));
        }
        drafts.sort_by_key(|(cost, ..)| *cost);
        for (_, draft, question, rows) in drafts.into_iter().take(MOST_TRIES) {
            if self.holds(&draft)? {
                let key = draft.changes[draft.key];
                sheet.keys.push(key);
                sheet.taken.extend(draft.changes.iter().copied().chain(trials.on_line_of(key)));
                sheet.checks.insert(draft.input.check);
                sheet.items.extend(draft.changes.iter().map(|it| code.changes[*it].item));
                sheet.legend = sheet.legend.with(&question, code);
                sheet.questions.push(question);
                sheet.rows += rows;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether each run goes the same way in a process of its own. It may not, if the code remembers
    /// earlier questions or depends on the order of a hash table.
    fn holds(&self, Draft { kind, input, changes, key }: &Draft) -> Result<bool> {
        let runs = changes.iter().map(|it| (Some(*it), &input.changed[it]));
        for (change, run) in runs.chain([(None, &input.run)]) {
            if self.trials.probe.ask(&[(change, vec![&input.case.question])])?[0][0].as_ref()
                != Some(run)
            {
                return Ok(false);
            }
        }
        let others = changes.iter().filter(|it| **it != changes[*key]);
        let others: Vec<_> = others.flat_map(|it| self.trials.on_line_of(*it)).collect();
        Ok(*kind != Kind::Line || self.trials.survives(input.check, &others)?)
    }
}
