//! Small changes to the reference. Those that no check notices are holes, and some of the rest are planted bugs.

use super::QuestionSet;
use super::examiner::Examiner;
use super::question_set::case_of;
use crate::assignment::{Change, Edition, Planted, PlantedBug};
use crate::code::{Code, Mutation};
use crate::probe::{Probe, Session, build_probe, read_code};
use anyhow::{Context, Result};
use ludus_protocol::Reply;
use ludus_student::{Case, Check};
use std::collections::{BTreeSet, HashSet};
use std::{panic, thread};

/// A question on which the reference takes more steps is not used. A changed one loops if it takes ten times as many.
pub(super) const MOST_STEPS: usize = 100_000;

/// A check with more questions than this is tried on a sample.
const MOST_QUESTIONS: usize = 10_000;

const MOST_PLANTED: usize = 8;

/// A bug is planted only if a question this short catches it, so that a student could write one.
const LONGEST_CATCH: usize = 250;

/// The lines before the author's own, in a source: the stamp and an empty one.
const STAMP_LINES: usize = 2;

/// A change to the reference, and what the checks make of it.
#[derive(Clone, Debug)]
pub struct Mutant {
    pub change: Change,
    /// The whole of its line, before the change.
    pub line: String,
    /// The id of the first check that fails.
    pub check: Option<String>,
    /// That check's first question to catch it, of those that are not public.
    question: Option<String>,
}

impl Mutant {
    /// Whether the author has said that no change to its line need be noticed.
    pub fn is_dismissed(&self) -> bool {
        self.line
            .split_once("//")
            .is_some_and(|(_, comment)| comment.to_lowercase().contains("harmless"))
    }
}

/// A question of some check, and the items of the reference that it reaches.
struct Trial<'a> {
    check: &'a Check,
    case: Case,
    is_public: bool,
    items: BTreeSet<usize>,
}

fn reference(edition: &Edition) -> Result<Code> {
    read_code(
        edition.sources(edition.source(edition.assignment.answer)),
        edition.assignment.language,
    )
}

fn probe_of(examiner: &Examiner, mut code: Code) -> Result<Probe> {
    let program = build_probe(&examiner.builder, &examiner.edition, &mut code)?;
    let program =
        program.context("the reference does not build as a submission that counts its steps")?;
    Ok(Probe { code, program })
}

/// Tries every change that builds on every check, whether the course sets it or not.
pub(super) fn mutants(examiner: &Examiner) -> Result<Vec<Mutant>> {
    let Examiner { edition, builder, .. } = examiner;
    let probe = probe_of(examiner, reference(edition)?)?;
    let declared = || edition.declared_checks().filter(|(_, spec)| spec.rung().is_none());
    let sets = Vec::from_iter(declared().map(|check| QuestionSet::new(edition, check, 0)));
    let public =
        HashSet::<&String>::from_iter(sets.iter().flat_map(|it| it.spec.public_questions()));
    let (mut trials, mut seen, mut session) = (Vec::new(), HashSet::new(), probe.session(builder));
    for set in &sets {
        let cases = match set.key()?.length > MOST_QUESTIONS {
            true => [&set.early_cases()?, set.sample()?].concat(),
            false => set.key()?.cases().map(case_of).collect(),
        };
        for case in
            cases.into_iter().filter(|it| seen.insert((it.question.clone(), &set.check.facts)))
        {
            if let Ok(run) = session.ask(None, MOST_STEPS, &case.question)? {
                let is_public = public.contains(&case.question);
                trials.push(Trial { check: &set.check, case, is_public, items: run.items });
            }
        }
    }
    let try_one = |(at, mutation): (usize, &Mutation)| {
        let (mut mutant, mut session) = (describe(&probe.code, mutation), probe.session(builder));
        for Trial { check, case, is_public, .. } in
            trials.iter().filter(|it| it.items.contains(&mutation.item))
        {
            if is_caught(edition, &mut session, at, check, case)? {
                mutant.check.get_or_insert_with(|| check.id.clone());
                if !is_public {
                    mutant.question = Some(case.question.clone());
                    break;
                }
            }
        }
        Ok(mutant)
    };
    // These are threads of its own: a pool's could take up another student, and wait for the lock that we hold.
    let count = thread::available_parallelism().map_or(1, usize::from);
    let share = |first| {
        Vec::from_iter(
            probe.code.changes.iter().enumerate().skip(first).step_by(count).map(&try_one),
        )
    };
    let all = thread::scope(|scope| {
        let threads = Vec::from_iter((0..count).map(|first| scope.spawn(move || share(first))));
        let shares =
            threads.into_iter().map(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)));
        shares.flatten().collect::<Result<Vec<Mutant>>>()
    });
    let mut all = all?;
    all.sort_by(|a, b| a.change.cmp(&b.change));
    Ok(all)
}

/// Whether the change at some place gets a case wrong, or crashes or loops on it.
pub(super) fn is_caught(
    edition: &Edition,
    session: &mut Session,
    change: usize,
    check: &Check,
    case: &Case,
) -> Result<bool> {
    let run = session.ask(Some(change), 10 * MOST_STEPS, &case.question)?;
    Ok(!run.is_ok_and(|it| {
        it.answer == case.expected
            || edition.takes(check, case, &case.expected, &Reply::Answer(it.answer))
    }))
}

fn describe(code: &Code, mutation: &Mutation) -> Mutant {
    let (file, number) = code.place(mutation);
    let (source, range) = (&code.sources[file], mutation.range.clone());
    let start = source[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let change = Change {
        line: number - STAMP_LINES,
        column: range.start - start,
        old: source[range].into(),
        new: mutation.new.clone(),
    };
    let line = source[start..].lines().next().unwrap_or_default().into();
    Mutant { change, line, check: None, question: None }
}

/// The bugs to plant: the stored ones while all of those are caught, or else some that different questions catch.
pub(super) fn sample(edition: &Edition, mutants: &[Mutant]) -> Planted {
    let bug = |it: &Mutant| {
        let question = it.question.clone().filter(|it| it.len() <= LONGEST_CATCH)?;
        Some(PlantedBug { change: it.change.clone(), check: it.check.clone()?, question })
    };
    let mut caught = Vec::from_iter(mutants.iter().filter_map(bug));
    let again = |old: &PlantedBug| caught.iter().find(|it| it.change == old.change).cloned();
    let stored = edition.planted.as_ref().filter(|it| !it.bugs.is_empty());
    let kept = stored.and_then(|it| it.bugs.iter().map(again).collect());
    let bugs = kept.unwrap_or_else(|| {
        let mut questions = HashSet::new();
        caught.retain(|it| questions.insert(it.question.clone()));
        caught.sort_by_key(|it| it.question.len());
        let count = caught.len().min(MOST_PLANTED);
        (0..count).map(|at| caught[at * caught.len() / count].clone()).collect()
    });
    Planted::new(edition.reference_digest(), bugs)
}

/// The reference as a probe, which has a change for each of some bugs, in their order.
pub(super) fn planted_probe(examiner: &Examiner, bugs: &[PlantedBug]) -> Result<Probe> {
    let mut code = reference(&examiner.edition)?;
    let source = &code.sources[examiner.edition.conventions().main_file];
    let mutation = |PlantedBug { change, .. }: &PlantedBug| {
        let earlier = source.split_inclusive('\n').take(change.line + STAMP_LINES - 1);
        let start = earlier.map(str::len).sum::<usize>() + change.column;
        let range = start..start + change.old.len();
        let beside = code.changes.iter().find(|it| it.body.contains(&start))?.clone();
        (source.get(range.clone())? == change.old).then(|| Mutation {
            range,
            new: change.new.clone(),
            ..beside
        })
    };
    let stale = || {
        format!(
            "the staff's {} doesn't fit the reference; delete it, and run `ludus verify`",
            Planted::PATH
        )
    };
    code.changes = bugs.iter().map(mutation).collect::<Option<_>>().with_context(stale)?;
    Some(probe_of(examiner, code)?)
        .filter(|it| it.code.changes.len() == bugs.len())
        .with_context(stale)
}
