//! Choosing the questions for a page, and putting them into words.

use super::QUESTIONS;
use super::draft::Draft;
use super::question::{Evidence, Kind, PAGE_ROWS, Question};
use super::trials::Trials;
use anyhow::Result;
use ludus_core::Seeded;
use ludus_student::{Row, clipped};
use rand::RngExt;
use std::collections::BTreeSet;

/// The kinds that are tried for each question, in order.
const PLAN: [&[Kind]; QUESTIONS] = [
    &[Kind::Answer, Kind::Change, Kind::Line],
    &[Kind::Line, Kind::Change, Kind::Answer],
    &[Kind::Change, Kind::Answer, Kind::Line],
    &[Kind::Open],
];

/// Pages are of like difficulty because each question is drawn many times, and the one is taken whose
/// steps and lines of code add up to the nearest to this.
const EFFORT: usize = 24;
const DRAWS: usize = 400;

/// The most drafts of one kind that are run again, to see that their keys hold.
const MOST_TRIES: usize = 8;

/// The rows that are kept for each question that is still to come.
const ROWS_FOR_A_QUESTION: usize = 11;

/// Sets the pages of all who share some code.
pub(super) struct Setter<'a> {
    trials: &'a Trials<'a>,
    /// The changes that have been a key, on any of their pages.
    keys: BTreeSet<usize>,
}

/// A page, so far.
#[derive(Default)]
struct Sheet {
    questions: Vec<Question>,
    /// The changes that would repeat a question, or be given away by one.
    taken: BTreeSet<usize>,
    /// The checks whose questions it has, and the items that it has changed.
    checks: BTreeSet<usize>,
    items: BTreeSet<usize>,
    rows: usize,
}

impl<'a> Setter<'a> {
    pub(super) fn new(trials: &'a Trials<'a>) -> Setter<'a> {
        Setter { trials, keys: BTreeSet::new() }
    }

    /// The next student's questions, and why there are too few, if there are.
    pub(super) fn page(&mut self, mut rng: Seeded) -> Result<(Vec<Question>, Option<String>)> {
        let mut sheet = Sheet { taken: self.keys.clone(), ..Sheet::default() };
        let has_teammates = !self.keys.is_empty();
        for (kinds, to_come) in PLAN.into_iter().zip((0..QUESTIONS).rev()) {
            let room = (PAGE_ROWS - sheet.rows).saturating_sub(to_come * ROWS_FOR_A_QUESTION);
            for kind in kinds {
                if self.add(*kind, room, &mut sheet, &mut rng)? {
                    break;
                }
            }
        }
        let Trials { probe, inputs, .. } = self.trials;
        let why = match () {
            () if inputs.is_empty() => "no part of the code answers a small question in a few steps",
            () if probe.code.changes.is_empty() => "no finished function is short enough to print, and has a line to change",
            () if has_teammates => "the rest of the group has been asked about most of the code that suits a page",
            () => "too little of the code is finished, short enough to print, and quick to follow by hand",
        };
        let shortfall = (sheet.questions.len() < QUESTIONS).then(|| why.to_string());
        Ok((sheet.questions, shortfall))
    }

    /// Adds a question of one kind, if there is any that fits in so many rows.
    fn add(&mut self, kind: Kind, room: usize, sheet: &mut Sheet, rng: &mut Seeded) -> Result<bool> {
        let (trials, mut drafts) = (self.trials, Vec::new());
        let code = &trials.probe.code;
        // Lines are in the order of the code, so the right one's place has to be drawn beforehand.
        let place = rng.random_range(..3_usize);
        for _ in 0..DRAWS {
            let Some(draft) = trials.draft(kind, &sheet.taken, rng) else { continue };
            let question = self.worded(&draft, sheet)?;
            let Some(rows) = question.layout().rows().filter(|rows| *rows <= room) else { continue };
            let is_repeat = draft.changes.iter().any(|it| sheet.items.contains(&code.changes[*it].item));
            let faults = [is_repeat, sheet.checks.contains(&draft.input.check), kind == Kind::Line && draft.key != place];
            let distance = (draft.steps() + question.code.len()).abs_diff(EFFORT) + rng.random_range(..8_usize);
            let cost = distance + faults.iter().zip([12, 12, 100]).map(|(it, cost)| usize::from(*it) * cost).sum::<usize>();
            drafts.push((cost, draft, question, rows));
        }
        drafts.sort_by_key(|(cost, ..)| *cost);
        for (_, draft, question, rows) in drafts.into_iter().take(MOST_TRIES) {
            if self.holds(&draft)? {
                let key = draft.changes[draft.key];
                self.keys.insert(key);
                sheet.taken.extend(draft.changes.iter().copied().chain(trials.on_line_of(key)));
                sheet.checks.insert(draft.input.check);
                sheet.items.extend(draft.changes.iter().map(|it| code.changes[*it].item));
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
            if self.trials.probe.ask(change, &[&input.case.question])?[0].as_ref() != Some(run) {
                return Ok(false);
            }
        }
        let others = changes.iter().filter(|it| **it != changes[*key]);
        let others = Vec::from_iter(others.flat_map(|it| self.trials.on_line_of(*it)));
        Ok(*kind != Kind::Line || self.trials.survives(input.check, &others)?)
    }

    fn worded(&self, draft: &Draft, sheet: &Sheet) -> Result<Question> {
        let (Draft { kind, input, changes, key }, trials) = (draft, self.trials);
        let (code, check) = (&trials.probe.code, trials.check(input.check));
        let asked = trials.probe.marker.edition().term.reference.read(&input.case.question)?;
        let shown = |answer: &str| {
            let drawing = asked.question.read_answer(answer).ok().map(|it| it.drawing);
            clipped(&drawing.filter(|it| !it.contains('\n')).unwrap_or(answer.to_string()))
        };
        let evidence = Vec::from_iter(changes.iter().map(|change| Evidence {
            edit: code.edit(&code.changes[*change]),
            check: check.id.clone(),
            question: asked.line.clone(),
            answer: input.changed[change].answer.clone(),
        }));
        let line = |it: &Evidence| code.name_of((&it.edit.file, it.edit.line));
        let effect = |it: &Evidence| {
            format!("If {} {}, `{}` would give `{}`", line(it), it.edit.in_words(), it.question, clipped(&it.answer))
        };
        let facts = |more: &[(&str, &str)]| {
            let rows = asked.rows.iter().map(|(label, text)| (*label, text.clone()));
            let rows = [("question", asked.line.clone())].into_iter().chain(rows);
            let answers = more.iter().map(|(label, answer)| (*label, shown(answer)));
            Vec::<Row>::from_iter(rows.chain(answers).map(|(label, text)| (label.to_string(), text)))
        };
        let (right, own) = (&evidence[*key], &*input.run.answer);
        let contrast = format!("{}, and not `{}`.", effect(right), clipped(own));

        let mut question = Question {
            kind: *kind,
            prompt: String::new(),
            edits: Vec::new(),
            code: code.excerpt(&draft.items(trials)),
            same_code_as: None,
            facts: Vec::new(),
            choices: Vec::new(),
            key: ('A'..).nth(*key),
            notes: Vec::new(),
            evidence: evidence.clone(),
            steps: draft.steps(),
        };
        match kind {
            Kind::Answer => {
                question.prompt = "One line is changed like this. What does your code answer now? It may be the same as before.".into();
                question.edits.push((format!("{}:", line(right)), right.edit.clone()));
                question.facts = facts(&[("before the change", own)]);
                question.choices = evidence.iter().map(|it| shown(&it.answer)).collect();
                question.notes.push(format!("{}.", effect(right)));
            }
            Kind::Change => {
                question.prompt = "One of these three changes makes your code give this wrong answer. Which?".into();
                let labelled = |(it, letter): (&Evidence, char)| (format!("({letter}) {}:", line(it)), it.edit.clone());
                question.edits = evidence.iter().zip('A'..).map(labelled).collect();
                question.facts = facts(&[("right answer", own), ("wrong answer", &right.answer)]);
                question.notes = evidence.iter().zip('A'..).map(|(it, letter)| format!("{letter}: {}.", effect(it))).collect();
            }
            Kind::Line => {
                question.prompt = "Which of the three marked lines keeps this rule?".into();
                question.facts = vec![("rule".into(), check.title.clone()), ("in full".into(), check.hint.clone())];
                question.choices = evidence.iter().map(line).collect();
                for (Evidence { edit, .. }, letter) in evidence.iter().zip('A'..) {
                    let marked = question.code.iter_mut().filter(|it| it.file == edit.file && it.number == Some(edit.line));
                    marked.for_each(|it| it.mark = Some(letter));
                }
                question.notes = vec![contrast, "No change that was tried on the other two lines breaks this rule.".into()];
            }
            Kind::Open => {
                question.prompt = format!(
                    "Answer aloud. What is {} for? Describe a case that would go wrong after this change.",
                    line(right)
                );
                question.edits.push((format!("{}:", line(right)), right.edit.clone()));
                question.key = None;
                question.notes = vec![format!("The rule, in their own words: \"{}\". {}", check.title, check.hint), format!("Any case like this one. {contrast}")];
            }
        }
        let has_it = |it: &Question| {
            let is_there = |line: &super::question::Line| it.code.iter().any(|other| (other.number, &other.text) == (line.number, &line.text));
            it.same_code_as.is_none() && *kind != Kind::Line && question.code.iter().all(is_there)
        };
        question.same_code_as = sheet.questions.iter().position(has_it).map(|at| at + 1);
        Ok(question)
    }
}
