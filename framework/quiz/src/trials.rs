//! What some code answers to small questions, as it is and under each change.

use crate::Given;
use crate::probe::Probe;
use anyhow::Result;
use ludus_core::Seeded;
use ludus_grader::internal::{Autograder, Evaluation, Files, QuestionSet, Trace, words};
use ludus_protocol::Reply;
use ludus_student::{Case, Check, Scope};
use rand::seq::IndexedRandom;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// About how many questions are tried on one student's code.
const INPUTS: usize = 360;

/// A page has no room for a longer question or answer.
pub(crate) const LONGEST_LINE: usize = 56;

/// Nobody can work out by hand what a function with one of these words in it does.
const SIGNS_OF_CHANCE: [&str; 4] = ["rng", "rand", "random", "Seeded"];

/// For each check, the questions that are small enough to print. They are found once for a class.
pub(crate) struct Pool<'a> {
    autograder: &'a Autograder,
    cases: Vec<OnceLock<Vec<Case>>>,
}

impl<'a> Pool<'a> {
    pub(crate) fn new(autograder: &'a Autograder) -> Pool<'a> {
        Pool {
            autograder,
            cases: autograder.question_sets().iter().map(|_| OnceLock::new()).collect(),
        }
    }

    fn cases(&self, check: usize) -> Result<&[Case]> {
        if let Some(cases) = self.cases[check].get() {
            return Ok(cases);
        }
        let is_small = |case: &Case| case.question.len().max(case.expected.len()) <= LONGEST_LINE;
        let small = self.autograder.question_sets()[check]
            .early_cases()?
            .into_iter()
            .filter(is_small)
            .collect();
        Ok(self.cases[check].get_or_init(|| small))
    }
}

/// One question, from the check at a place.
pub(crate) struct Input {
    pub(crate) check: usize,
    pub(crate) case: Case,
    /// How the student's own code answers it.
    pub(crate) run: Trace,
    /// The same for each change to an item that ran, unless the changed code gives no sound answer.
    pub(crate) changed: BTreeMap<usize, Trace>,
}

pub(crate) struct Trials<'a> {
    pub(crate) probe: Probe<'a>,
    pub(crate) inputs: Vec<Input>,
    /// The places of the checks that the student passed.
    pub(crate) passed: BTreeSet<usize>,
    /// For each change, the places of the checks that it makes the code fail.
    pub(crate) failed: Vec<BTreeSet<usize>>,
    /// For each check, the code that it runs.
    pub(crate) scopes: Vec<Scope>,
    /// For each change, the check whose rule its line is there for.
    pub(crate) rules: Vec<Option<usize>>,
}

impl<'a> Trials<'a> {
    /// Tries some sources, which earned some marks; or says why that can't be done.
    pub(crate) fn run(
        sources: Files,
        given: &Given,
        evaluation: &Evaluation,
        pool: &Pool<'a>,
        mut rng: Seeded,
    ) -> Result<Result<Trials<'a>, String>> {
        let (mut passed, mut cases) = (BTreeSet::new(), Vec::new());
        for (QuestionSet { check, .. }, at) in pool.autograder.question_sets().iter().zip(0..) {
            let Some(result) = evaluation.checks.iter().find(|it| it.id == check.id) else {
                continue;
            };
            passed.extend(result.failure.is_none().then_some(at));
            if result.failure.as_ref().is_none_or(|it| it.started) && !result.stalled {
                let chosen = pool.cases(at)?.sample(&mut rng, INPUTS.div_ceil(pool.cases.len()));
                cases.extend(chosen.map(|case| (at, case)));
            }
        }
        let questions: Vec<_> = cases.iter().map(|(_, it)| &*it.question).collect();
        let probe = match Probe::build(pool.autograder, sources, given, &questions, &mut rng)? {
            Ok(probe) => probe,
            Err(why) => return Ok(Err(why)),
        };
        let uses_chance = |item: &usize| {
            let mut words = words(probe.code.text(*item)).flat_map(|word| word.split('_'));
            words.any(|word| SIGNS_OF_CHANCE.contains(&word))
        };
        let random = BTreeSet::from_iter((0..probe.code.items.len()).filter(uses_chance));
        let runs = probe.ask(&[(None, questions)])?.concat();
        let inputs = cases.into_iter().zip(runs).filter_map(|((check, case), run)| {
            let run = run.filter(|run| run.items.is_disjoint(&random))?;
            Some(Input { check, case: case.clone(), run, changed: BTreeMap::new() })
        });

        let mut scopes = pool.autograder.edition().scopes();
        scopes.retain(|scope| {
            pool.autograder.question_sets().iter().any(|it| it.check.id == scope.check)
        });
        let mut trials = Trials {
            inputs: inputs.collect(),
            probe,
            passed,
            failed: Vec::new(),
            scopes,
            rules: Vec::new(),
        };
        trials.try_changes()?;
        trials.rules = (0..trials.failed.len()).map(|change| trials.rule_of_line(change)).collect();
        Ok(Ok(trials))
    }

    /// Tries each change on the inputs that reach its item.
    fn try_changes(&mut self) -> Result<()> {
        let reaching: Vec<_> = self
            .probe
            .code
            .changes
            .iter()
            .map(|change| {
                let reaches_it = |at: &usize| self.inputs[*at].run.items.contains(&change.item);
                (0..self.inputs.len()).filter(reaches_it).collect::<Vec<_>>()
            })
            .collect();
        let questions = |places: &Vec<usize>| {
            places.iter().map(|at| &*self.inputs[*at].case.question).collect::<Vec<_>>()
        };
        let runs = self
            .probe
            .ask(&(0..).map(Some).zip(reaching.iter().map(questions)).collect::<Vec<_>>())?;
        for (change, (places, runs)) in reaching.into_iter().zip(runs).enumerate() {
            let mut failed = BTreeSet::new();
            for (at, run) in places.into_iter().zip(runs) {
                let Input { check, case, run: own, .. } = &self.inputs[at];
                if self.is_right(*check, case, Some(own))
                    && !self.is_right(*check, case, run.as_ref())
                {
                    failed.insert(*check);
                }
                // An answer such as a die of 11 can't be drawn like the others, so it would stand out.
                let question = self.probe.autograder.edition().question_of(case);
                let is_readable =
                    |run: &Trace| question.is_some_and(|it| it.read_answer(&run.answer).is_ok());
                self.inputs[at].changed.extend(run.filter(is_readable).map(|run| (change, run)));
            }
            self.failed.push(failed);
        }
        Ok(())
    }

    pub(crate) fn check(&self, at: usize) -> &'a Check {
        &self.probe.autograder.question_sets()[at].check
    }

    /// Whether the check at a place takes a run's answer.
    pub(crate) fn is_right(&self, check: usize, case: &Case, run: Option<&Trace>) -> bool {
        let takes = |reply| {
            self.probe.autograder.edition().takes(self.check(check), case, &case.expected, &reply)
        };
        run.is_some_and(|run| {
            run.answer == case.expected || takes(Reply::Answer(run.answer.clone()))
        })
    }

    /// Whether the code still passes a check under each of some changes, on many more questions than the inputs.
    pub(crate) fn survives(&self, check: usize, changes: &[usize]) -> Result<bool> {
        let cases = self.probe.autograder.question_sets()[check].sample()?;
        let questions: Vec<_> = cases.iter().map(|case| &*case.question).collect();
        let own = self.probe.ask(&[(None, questions)])?.concat();
        let cases: Vec<_> =
            cases.iter().zip(own).filter_map(|(case, run)| run.and(Some(case))).collect();
        let asked =
            |change: &usize| (Some(*change), cases.iter().map(|case| &*case.question).collect());
        let all = self.probe.ask(&changes.iter().map(asked).collect::<Vec<_>>())?;
        let mut runs = all.iter().flat_map(|runs| cases.iter().zip(runs));
        Ok(runs.all(|(case, run)| self.is_right(check, case, run.as_ref())))
    }
}
