use super::{Bug, CheckSpec, Part};
use ludus_core::text::SettingError;
use ludus_protocol::Questions;

type Oracle = dyn Fn(&str) -> Option<Vec<String>> + Send + Sync;
type Gate = dyn Fn(&str) -> Result<(), String> + Send + Sync;

/// All of an assignment that depends on this term's rules.
pub struct Term {
    /// The questions, put to the reference.
    pub reference: Questions,
    /// This term's rules as the reference's source spells them, in its own language.
    pub rules_source: String,
    /// Each rule that bears on the marks, as `KEY=VALUE`. Equal rules must be spelled alike.
    pub stamp: Vec<String>,
    /// The parts that are marked by asking questions.
    pub parts: Vec<Part>,
    /// The part that is marked by the student's `cases.txt`.
    pub own_tests: OwnTests,
    /// The planted bugs that are bugs under these rules. If there are none, Ludus makes some.
    pub bugs: Vec<Bug>,
    /// Refuses a well-formed question that makes no sense under these rules.
    pub admit: Box<Gate>,
    /// Every right answer to a question, where the reference's own is not the only one.
    pub right_answers: Box<Oracle>,
    /// Named pieces of text that the templates can't write for themselves.
    pub prose: Vec<(&'static str, String)>,
}

/// The part of an assignment in which students write tests.
#[derive(Clone, Debug)]
pub struct OwnTests {
    /// The points for cases whose answers are right.
    pub points_for_right: u32,
    /// The points for catching the planted bugs.
    pub points_for_catching: u32,
    /// The questions of a model `cases.txt`, one to a line, among comments.
    pub model: String,
}

impl OwnTests {
    /// The usual 2 points and 8, with these model questions.
    pub fn like(model: impl Into<String>) -> OwnTests {
        OwnTests { points_for_right: 2, points_for_catching: 8, model: model.into() }
    }

    /// The points in all.
    pub fn points(&self) -> u32 {
        self.points_for_right + self.points_for_catching
    }
}

impl Term {
    /// A term with nothing in it yet, in which every question is admitted and has one right answer.
    pub fn of(reference: Questions) -> Term {
        Term {
            reference,
            rules_source: String::new(),
            stamp: Vec::new(),
            parts: Vec::new(),
            own_tests: OwnTests::like(""),
            bugs: Vec::new(),
            admit: Box::new(|_| Ok(())),
            right_answers: Box::new(|_| None),
            prose: Vec::new(),
        }
    }

    /// Adds the next part, with its checks.
    #[must_use]
    pub fn part(
        mut self,
        title: &'static str,
        checks: impl IntoIterator<Item = CheckSpec>,
    ) -> Term {
        self.parts.push(Part { title, rules: checks.into_iter().collect() });
        self
    }

    /// Holds each check's calls against the trait.
    pub(super) fn with_calls_planned(mut self) -> Result<Term, SettingError> {
        let mut earlier = Vec::new();
        for spec in self.parts.iter_mut().flat_map(|part| &mut part.rules) {
            spec.plan_calls(&self.reference, &earlier)
                .map_err(|error| SettingError(format!("the check `{}`: {error:#}", spec.id())))?;
            earlier.push(spec.clone());
        }
        Ok(self)
    }
}

/// The ids of the two checks of a student's own tests.
pub(super) const OWN_CHECKS: [&str; 2] = ["own_right", "own_catching"];
