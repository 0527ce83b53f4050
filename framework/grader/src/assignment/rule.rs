use super::Concern;
use ludus_core::Seeded;
use ludus_student::Check;
use std::time::Duration;

type Generator = dyn Fn(Seeded) -> Box<dyn Iterator<Item = String>> + Send + Sync;

/// One part of the brief.
pub struct Part {
    /// Its heading, without a number.
    pub title: &'static str,
    /// Its rules, each of which is passed or failed whole.
    pub rules: Vec<Rule>,
}

/// One rule of the brief: a check, with its public examples and its hidden questions.
pub struct Rule {
    pub(super) check: Check,
    pub(super) examples: Vec<String>,
    hidden: Box<Generator>,
    dependent: bool,
    pub(crate) concerns: Vec<Concern>,
}

impl Rule {
    /// A rule that compares whole answers, within one second. The `id` names its test and its
    /// snapshot, so it is a Rust identifier.
    pub fn new(id: &str, points: u32, title: &str) -> Rule {
        let (id, title, limit) = (id.to_string(), title.to_string(), Duration::from_secs(1));
        Rule {
            check: Check { id, title, points, limit, ..Check::default() },
            examples: Vec::new(),
            hidden: Box::new(|_| Box::new(std::iter::empty())),
            dependent: false,
            concerns: Vec::new(),
        }
    }

    /// States the rule, for a student who has broken it.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Rule {
        self.check.hint = hint.into();
        self
    }

    /// Compares only these facts of an answer, so that one bug is charged once.
    #[must_use]
    pub fn comparing(mut self, facts: &[&str]) -> Rule {
        self.check.facts = facts.iter().map(ToString::to_string).collect();
        self
    }

    /// Gives the public questions.
    #[must_use]
    pub fn examples(mut self, questions: impl IntoIterator<Item: Into<String>>) -> Rule {
        self.examples = questions.into_iter().map(Into::into).collect();
        self
    }

    /// Gives the hidden questions: every small one, smallest first, then seeded larger ones.
    #[must_use]
    pub fn hidden<I>(mut self, questions: impl Fn(Seeded) -> I + Send + Sync + 'static) -> Rule
    where
        I: IntoIterator<Item = String, IntoIter: 'static>,
    {
        self.hidden = Box::new(move |rng| Box::new(questions(rng).into_iter()));
        self
    }

    /// Sets the CPU time for all of its questions together.
    #[must_use]
    pub fn seconds(mut self, seconds: f64) -> Rule {
        self.check.limit = Duration::from_secs_f64(seconds);
        self
    }

    /// Goes on past a wrong answer, and reports how often each of these concerns arises. The rule
    /// is still passed or failed whole.
    #[must_use]
    pub fn surveying(mut self, concerns: &[Concern]) -> Rule {
        self.concerns = concerns.to_vec();
        self
    }

    /// Says that a bug in another part can fail this rule too.
    #[must_use]
    pub fn dependent(mut self) -> Rule {
        self.dependent = true;
        self
    }

    /// Whether a bug in another part can fail this rule too.
    pub fn is_dependent(&self) -> bool {
        self.dependent
    }

    /// All that marking asks. The public examples come last, so that nobody passes a hidden check
    /// while failing its public one.
    pub fn questions(&self, rng: Seeded) -> impl Iterator<Item = String> {
        (self.hidden)(rng).chain(self.examples.iter().cloned())
    }
}
