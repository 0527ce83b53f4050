use super::{MistakeKind, PlayerSpec};
use crate::sequences::{Call, Condition, Growth, Plan, results_vary};
use anyhow::{Result, ensure};
use ludus_core::{Seeded, seeded};
use ludus_protocol::Questions;
use ludus_student::{Check, Rung};
use std::sync::Arc;
use std::time::Duration;

type Generator = dyn Fn(Seeded) -> Box<dyn Iterator<Item = String>> + Send + Sync;

/// One part of the brief.
pub struct Part {
    /// Its heading, without a number.
    pub title: &'static str,
    /// Its checks, each of which is passed or failed whole.
    pub rules: Vec<CheckSpec>,
}

/// A check as its author declares it: with its public examples and its hidden questions.
#[derive(Clone)]
pub struct CheckSpec {
    pub(super) check: Check,
    pub(super) examples: Vec<String>,
    hidden: Arc<Generator>,
    pub(super) added: Vec<String>,
    pub(super) is_left_out: bool,
    dependent: bool,
    pub(super) method: String,
    pub(super) uses: Vec<String>,
    sibling: Option<String>,
    pub(crate) kinds: Vec<MistakeKind>,
    pub(crate) games: Option<(PlayerSpec, Rung)>,
    patterns: Vec<String>,
    condition: Option<Arc<Condition>>,
    growth: Option<Growth>,
    /// What those three come to, once they have been held against the trait.
    pub(crate) plan: Option<Arc<Plan>>,
}

impl CheckSpec {
    /// A check that compares whole answers, within one second. The `id` names its test and its
    /// snapshot, so it is a Rust identifier.
    pub fn new(id: &str, points: u32, title: &str) -> CheckSpec {
        let subject = title.split_once(": ").map(|(word, _)| word).filter(|it| !it.contains(' '));
        let method = subject.unwrap_or(id).replace('-', "_");
        let (id, title, limit) = (id.to_string(), title.to_string(), Duration::from_secs(1));
        CheckSpec {
            check: Check { id, title, points, limit, ..Check::default() },
            examples: Vec::new(),
            hidden: Arc::new(|_| Box::new(std::iter::empty())),
            added: Vec::new(),
            is_left_out: false,
            dependent: false,
            method,
            uses: Vec::new(),
            sibling: None,
            kinds: Vec::new(),
            games: None,
            patterns: Vec::new(),
            condition: None,
            growth: None,
            plan: None,
        }
    }

    /// States the rule, for a student who has broken it.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> CheckSpec {
        self.check.hint = hint.into();
        self
    }

    /// Names the calls that it makes: `"pop"` for any arguments, or `"put(0..4, _)"` for some. Ludus asks every
    /// small sequence of them, and then large seeded ones, and chooses examples if you give none.
    #[must_use]
    pub fn calling(mut self, patterns: impl IntoIterator<Item: Into<String>>) -> CheckSpec {
        self.patterns = patterns.into_iter().map(Into::into).collect();
        self
    }

    /// Asks only the sequences of calls that meet a condition.
    #[must_use]
    pub fn only_if(
        mut self,
        condition: impl Fn(&[Call]) -> bool + Send + Sync + 'static,
    ) -> CheckSpec {
        self.condition = Some(Arc::new(condition));
        self
    }

    /// Makes it a check of the mean cost of its calls, in whose patterns `n` is the size.
    #[must_use]
    pub fn costing(mut self, growth: Growth) -> CheckSpec {
        self.growth = Some(growth);
        self
    }

    /// Compares only these facts of an answer, so that one bug is charged once.
    #[must_use]
    pub fn comparing(mut self, facts: &[&str]) -> CheckSpec {
        self.check.facts = facts.iter().map(ToString::to_string).collect();
        self
    }

    /// Gives the public questions.
    #[must_use]
    pub fn examples(mut self, questions: impl IntoIterator<Item: Into<String>>) -> CheckSpec {
        self.examples = questions.into_iter().map(Into::into).collect();
        self
    }

    /// Gives the hidden questions: every small one, smallest first, then seeded larger ones.
    #[must_use]
    pub fn hidden<I>(mut self, questions: impl Fn(Seeded) -> I + Send + Sync + 'static) -> CheckSpec
    where
        I: IntoIterator<Item = String, IntoIter: 'static>,
    {
        self.hidden = Arc::new(move |rng| Box::new(questions(rng).into_iter()));
        self
    }

    /// Sets the CPU time for all of its questions together.
    #[must_use]
    pub fn seconds(mut self, seconds: f64) -> CheckSpec {
        self.check.limit = Duration::from_secs_f64(seconds);
        self
    }

    /// Goes on past a wrong answer, and reports how often each kind of mistake is made. The check
    /// is still passed or failed whole.
    #[must_use]
    pub fn surveying(mut self, kinds: &[MistakeKind]) -> CheckSpec {
        self.kinds = kinds.to_vec();
        self
    }

    /// Says that a bug in another part can fail this check too.
    #[must_use]
    pub fn dependent(mut self) -> CheckSpec {
        self.dependent = true;
        self
    }

    /// Names the method that it tests. Unless this is said, that is the word before the colon of its title.
    #[must_use]
    pub fn testing(mut self, method: impl Into<String>) -> CheckSpec {
        self.method = method.into();
        self
    }

    /// Names the other methods that it runs. If one of them fails too, this failure is folded under that.
    #[must_use]
    pub fn using(mut self, methods: impl IntoIterator<Item: Into<String>>) -> CheckSpec {
        self.uses = methods.into_iter().map(Into::into).collect();
        self
    }

    /// Gives its points only when the check with this id passes too. It is for a check that code with no
    /// rule in it can pass.
    #[must_use]
    pub fn only_with(mut self, sibling: impl Into<String>) -> CheckSpec {
        self.sibling = Some(sibling.into());
        self
    }

    /// Makes it a rung of a ladder: it asks no questions, but has the student's player play a match.
    #[must_use]
    pub fn playing(mut self, player: PlayerSpec, rung: Rung) -> CheckSpec {
        self.check.limit = player.cpu_per_game * rung.games;
        self.games = Some((player, rung));
        self
    }
}

impl CheckSpec {
    /// Holds its calls against the trait. It uses those of the `earlier` checks' methods that it calls.
    pub(super) fn plan_calls(
        &mut self,
        questions: &Questions,
        earlier: &[CheckSpec],
    ) -> Result<()> {
        let Some(calls) = questions.calls() else {
            let is_plain =
                self.patterns.is_empty() && self.condition.is_none() && self.growth.is_none();
            ensure!(
                is_plain,
                "`calling`, `only_if` and `costing` need the `questions` that Ludus generates"
            );
            return Ok(());
        };
        let plan = Plan::new(calls, &self.patterns, self.condition.clone(), self.growth)?;
        if let Some(last) = plan.methods.last().filter(|_| calls.method(&self.method).is_err()) {
            self.method = last.to_string();
        }
        if self.uses.is_empty() {
            let is_tested = |name: &&&str| earlier.iter().any(|it| it.method == **name);
            self.uses.extend(plan.methods.iter().filter(is_tested).map(ToString::to_string));
        }
        let tidied = self.examples.iter().map(|it| Ok(questions.read(it)?.line));
        self.examples = tidied.collect::<Result<_>>()?;
        if self.examples.is_empty() {
            self.examples =
                plan.examples(&Vec::from_iter(earlier.iter().filter_map(|it| it.plan.as_deref())));
        }
        self.plan = Some(Arc::new(plan));
        if self.examples.is_empty() && self.growth.is_none() {
            let mut questions = Vec::from_iter(self.questions(seeded(0)).take(200));
            questions.sort_by_key(String::len);
            self.examples = questions.into_iter().take(1).collect();
            ensure!(
                !self.examples.is_empty(),
                "it has no question; its calls must include one that returns something, and some sequence must meet its condition"
            );
        }
        Ok(())
    }
}

#[doc(hidden)]
impl CheckSpec {
    /// Whether it counts cost. Only the grader can, so a handout has no public check for it.
    pub fn counts_cost(&self) -> bool {
        self.growth.is_some()
    }

    /// Whether one fixed result for each method would pass it, if its questions are calls.
    pub fn has_constant_results(&self) -> Option<bool> {
        let plan = self.plan.as_ref()?;
        Some(!results_vary(&Vec::from_iter(
            self.questions(seeded(0)).filter_map(|it| plan.read(&it)),
        )))
    }

    /// Whether a handout has a public check for it.
    pub fn is_public(&self) -> bool {
        self.games.is_none() && !self.counts_cost()
    }

    /// Whether it calls a method of the trait, by its patterns or its examples.
    pub fn calls(&self, method: &str) -> bool {
        let is_in = |it: &String| format!("; {it}").contains(&format!("; {method}("));
        self.plan
            .as_ref()
            .is_some_and(|it| it.methods.contains(&method) || self.examples.iter().any(is_in))
    }

    /// The method that it tests, and the others that it says it uses.
    pub fn methods(&self) -> (&str, &[String]) {
        (&self.method, &self.uses)
    }

    /// Whether the course leaves it out.
    pub fn is_left_out(&self) -> bool {
        self.is_left_out
    }

    /// Its match, if it is a rung of a ladder.
    pub fn rung(&self) -> Option<&Rung> {
        self.games.as_ref().map(|(_, rung)| rung)
    }

    /// Its name in files and as a test.
    pub fn id(&self) -> &str {
        &self.check.id
    }

    /// The id of the check that must pass too, if there is one.
    pub fn sibling(&self) -> Option<&str> {
        self.sibling.as_deref()
    }

    /// Whether a bug in another part can fail this check too.
    pub fn is_dependent(&self) -> bool {
        self.dependent
    }

    /// The public questions.
    pub fn public_questions(&self) -> &[String] {
        &self.examples
    }

    /// The hidden questions that a course has added.
    pub fn added_questions(&self) -> &[String] {
        &self.added
    }

    /// All that the autograder asks. The public examples come last, so that nobody passes a hidden check
    /// while failing its public one.
    pub fn questions(&self, mut rng: Seeded) -> impl Iterator<Item = String> {
        let planned = self.plan.as_ref().map(|plan| plan.questions(&mut rng)).unwrap_or_default();
        let sift = |question| match &self.plan {
            Some(plan) => plan.sift(question),
            None => Some(question),
        };
        planned
            .into_iter()
            .chain((self.hidden)(rng).filter_map(sift))
            .chain(self.added.iter().chain(&self.examples).cloned())
    }
}
