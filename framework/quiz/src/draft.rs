//! Drawing the makings of one question at random.
//!
//! Wherever it can be done, the choices are drawn first and the key is then drawn from among them. So
//! nothing about a choice, such as its length, makes it likelier to be right.

use crate::excerpt::with_needs;
use crate::probe::MOST_STEPS;
use crate::question::Kind;
use crate::trials::{Input, LONGEST_LINE, Trials};
use ludus_core::Seeded;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) struct Draft<'a> {
    pub(crate) kind: Kind,
    pub(crate) input: &'a Input,
    /// One for each choice, in order.
    pub(crate) changes: Vec<usize>,
    /// The place of the right choice.
    pub(crate) key: usize,
}

impl Draft<'_> {
    /// Whether it is a spoken question about a line that keeps several rules. It then asks about none of them.
    pub(crate) fn lacks_a_rule(&self, trials: &Trials) -> bool {
        self.kind == Kind::Open && trials.rules[self.changes[0]] != Some(self.input.check)
    }

    /// The most steps that any of its choices takes to follow.
    pub(crate) fn steps(&self) -> usize {
        let runs = self.changes.iter().filter_map(|change| self.input.changed.get(change));
        runs.map(|run| run.steps).fold(self.input.run.steps, usize::max)
    }

    /// The items that a student must see, unless they are far too many for a page.
    pub(crate) fn items(&self, trials: &Trials) -> Option<BTreeSet<usize>> {
        let code = &trials.probe.code;
        let runs = self.changes.iter().filter_map(|change| self.input.changed.get(change));
        with_needs(
            code,
            match self.kind {
                Kind::Answer | Kind::Change => {
                    runs.chain([&self.input.run]).flat_map(|it| &it.items).copied().collect()
                }
                Kind::Line | Kind::Open => {
                    self.changes.iter().map(|it| code.changes[*it].item).collect()
                }
            },
        )
    }
}

impl Trials<'_> {
    /// A draft whose key is none of the changes that are `taken`, if the input that is drawn allows one.
    pub(crate) fn draft(
        &self,
        kind: Kind,
        taken: &BTreeSet<usize>,
        rng: &mut Seeded,
    ) -> Option<Draft<'_>> {
        let input = self.inputs.choose(rng).filter(|input| input.run.steps <= MOST_STEPS)?;
        // A change that never fails a check may be no change at all, which would make a trick question.
        let usable = input.changed.iter().filter(|(change, run)| {
            let is_small = run.steps <= MOST_STEPS && run.answer.len() <= LONGEST_LINE;
            is_small && !taken.contains(change) && !self.failed[**change].is_empty()
        });
        let mut usable = Vec::from_iter(usable.map(|(change, _)| *change));
        usable.shuffle(rng);
        let is_wrong = |change: &usize| {
            let [own, changed] = [&input.run, &input.changed[change]];
            self.is_right(input.check, &input.case, Some(own))
                && !self.is_right(input.check, &input.case, Some(changed))
        };
        let wrong: Vec<_> = usable.iter().copied().filter(is_wrong).collect();

        let (changes, key) = match kind {
            Kind::Answer => {
                let changes = with_different_answers(input, &usable, 4, rng);
                let key = (changes.len() >= 3).then(|| rng.random_range(..changes.len()))?;
                (changes, key)
            }
            Kind::Change => {
                let mut changes = with_different_answers(input, &wrong, 3, rng);
                let culprit = *changes.choose(rng)?;
                let is_harmless = |it: &&usize| input.changed[it].answer == input.run.answer;
                changes.extend(usable.iter().filter(is_harmless).take(3 - changes.len()));
                changes.shuffle(rng);
                let key =
                    changes.iter().position(|it| *it == culprit).filter(|_| changes.len() == 3)?;
                (changes, key)
            }
            Kind::Line => self.lines(
                input,
                wrong.into_iter().find(|it| self.breaks_only(*it, input.check))?,
                rng,
            )?,
            Kind::Open => {
                let with_a_rule = wrong.iter().find(|it| self.rules[**it] == Some(input.check));
                (vec![*with_a_rule.or(wrong.first())?], 0)
            }
        };
        Some(Draft { kind, input, changes, key })
    }

    /// A change on each of three lines, in their order, and the place of the `culprit` among them. No change
    /// to the other two fails the input's check, but each line is there for a check that the culprit passes.
    /// All are in one function, since a call and the line that it leads to may keep a rule between them.
    fn lines(
        &self,
        input: &Input,
        culprit: usize,
        rng: &mut Seeded,
    ) -> Option<(Vec<usize>, usize)> {
        let check = self.check(input.check);
        let is_asked = self.passed.contains(&input.check)
            && self.probe.autograder.question_sets()[input.check].is_quick();
        if !is_asked || check.hint.is_empty() {
            return None;
        }
        let code = &self.probe.code;
        let is_elsewhere = |change: &usize| {
            let is_for_another = !self.failed[*change].is_subset(&self.failed[culprit]);
            is_for_another
                && code.changes[*change].item == code.changes[culprit].item
                && self.on_line_of(*change).all(|it| !self.failed[it].contains(&input.check))
        };
        let others = input.changed.keys().copied().filter(is_elsewhere);
        let by_line = BTreeMap::from_iter(others.map(|it| (code.place(&code.changes[it]), it)));
        let mut changes = by_line.into_values().sample(rng, 2);
        changes.push(culprit);
        changes.sort_unstable();
        let key = changes.iter().position(|it| *it == culprit).filter(|_| changes.len() == 3)?;
        Some((changes, key))
    }
}

/// Up to so many changes that each give another answer, in a random order.
fn with_different_answers(
    input: &Input,
    changes: &[usize],
    most: usize,
    rng: &mut Seeded,
) -> Vec<usize> {
    let by_answer = BTreeMap::from_iter(changes.iter().map(|it| (&input.changed[it].answer, *it)));
    let mut chosen = by_answer.into_values().sample(rng, most);
    chosen.shuffle(rng);
    chosen
}
