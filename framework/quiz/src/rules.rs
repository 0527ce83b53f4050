//! Which rule a line is there for.
//!
//! A change may fail a check whose rule has nothing to do with its line: a helper serves many rules, and
//! one mistake can spoil every part of an answer. So a question names a rule only where no other could be meant.

use crate::trials::Trials;
use ludus_grader::internal::words;
use std::collections::BTreeSet;

impl Trials<'_> {
    /// The checks that a change fails, without those that fail only because they run the same code again.
    fn first_failures(&self, change: usize) -> BTreeSet<usize> {
        let failed = &self.failed[change];
        let follows_from_another = |check: usize| {
            failed
                .range(..check)
                .any(|earlier| self.scopes[check].uses.contains(&self.scopes[*earlier].method))
        };
        failed.iter().copied().filter(|check| !follows_from_another(*check)).collect()
    }

    /// Whether a change breaks the rule of this check, and no other.
    pub(crate) fn breaks_only(&self, change: usize, check: usize) -> bool {
        self.first_failures(change) == BTreeSet::from([check])
    }

    /// The check whose rule a change's line is there for, if there is one. The change breaks only that rule,
    /// every other harmful change to the line breaks it too, and the line is in the method that the check tests.
    pub(crate) fn rule_of_line(&self, change: usize) -> Option<usize> {
        let check =
            *self.first_failures(change).first().filter(|it| self.breaks_only(change, **it))?;
        let code = &self.probe.code;
        let (head, _) = code.text(code.changes[change].item).split_once('(')?;
        let is_in_the_method =
            words(&self.scopes[check].method).any(|name| words(head).any(|it| it == name));
        let mut harmful = self.on_line_of(change).filter(|other| !self.failed[*other].is_empty());
        (is_in_the_method && harmful.all(|other| self.first_failures(other).contains(&check)))
            .then_some(check)
    }

    /// Every change on the same line as this one.
    pub(crate) fn on_line_of(&self, change: usize) -> impl Iterator<Item = usize> {
        let code = &self.probe.code;
        let (item, place) = (code.changes[change].item, code.place(&code.changes[change]));
        let is_there = move |at: &usize| {
            code.changes[*at].item == item && code.place(&code.changes[*at]) == place
        };
        (0..code.changes.len()).filter(is_there)
    }
}
