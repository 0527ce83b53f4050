//! One student's random term.

use crate::decision::Note;
use crate::*;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

#[derive(Clone, Debug)]
pub struct Term {
    pub facts: Facts,
    pub scheme: Scheme,
}

/// Tries a law on each term. The law says whether it applied, and it must do so often.
pub fn for_many(law: impl Fn(Term, &mut Dice) -> bool) {
    let applies = |seed: &u64| {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(*seed));
        law(Term::random(&mut dice), &mut dice)
    };
    let count = (0..3000).filter(applies).count();
    assert!(count >= 100, "it applied to only {count} terms");
}

pub struct Dice(pub ChaCha8Rng);

impl Dice {
    pub fn up_to(&mut self, most: u32) -> u32 {
        self.0.random_range(0..=most)
    }

    pub fn points(&mut self, most: f64) -> f64 {
        f64::from(self.up_to(most as u32))
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.up_to(count - 1) == 0
    }

    pub fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.0.random_range(0..all.len())].clone()
    }

    /// A time from two days before the usual deadline to four days after it.
    pub fn time(&mut self) -> ZonedDateTime {
        hour(i64::from(self.up_to(144)) - 48)
    }
}

/// So many hours after the usual deadline.
pub fn hour(hours: i64) -> ZonedDateTime {
    let deadline: ZonedDateTime = "2027-03-12T17:00[UTC]".parse().unwrap();
    deadline.checked_add(SignedDuration::from_hours(hours)).unwrap()
}

pub fn now() -> Timestamp {
    hour(500).timestamp()
}

pub fn from<T>(source: &str, value: T) -> Sourced<T> {
    Sourced { value, source: source.into() }
}

pub fn change(points: f64, reason: &str) -> Judgement {
    Judgement::Adjustment(Reasoned { points, reason: reason.into() })
}

pub fn comment(id: &str) -> Judgement {
    Judgement::Note(Note { comment: id.into(), place: None })
}

/// One criterion out of 10, whose level `Some` has these points.
pub fn rubric(some: f64) -> Rubric {
    let levels = json!([{"name": "Full", "points": 10}, {"name": "Some", "points": some}]);
    serde_json::from_value(json!({"criterion": [{"name": "Design", "levels": levels}]})).unwrap()
}

impl Term {
    /// No work yet, for 100 points, where each day late costs 10%. The comment `untidy` costs 3.
    pub fn plain() -> Term {
        let untidy = Judgement::Comment(Comment { text: "Untidy.".into(), points: -3.0 });
        let mut scheme = Scheme {
            points: 100.0,
            deadline: Some(hour(0)),
            late: LatePolicy { percent_a_day: Some(10.0), ..LatePolicy::default() },
            ..Scheme::default()
        };
        scheme.comments.set("untidy", vec![Opinion::of_sheet("comments", untidy)]);
        Term { facts: Facts::default(), scheme }
    }

    fn random(dice: &mut Dice) -> Term {
        let mut term = Term::plain();
        term.scheme.points = dice.pick(&[100.0, 80.0, 30.0]);
        term.scheme.attempt =
            dice.pick(&[AttemptPolicy::Last, AttemptPolicy::First, AttemptPolicy::Best]);
        term.scheme.late.percent_a_day = dice.pick(&[None, Some(10.0), Some(25.0)]);
        term.scheme.late.most_percent = dice.pick(&[None, Some(30.0)]);
        for _ in 0..dice.up_to(3) {
            let (score, sent) = (dice.points(100.0), dice.time().timestamp());
            term.hand_in(score, if dice.one_in(8) { Window::by(sent) } else { Window::at(sent) });
        }
        for source in ["extensions.csv", "the worksheet"] {
            term.facts
                .extensions
                .extend(Some(from(source, dice.time())).filter(|_| dice.one_in(4)));
        }
        term.facts.waivers.extend(dice.one_in(10).then(|| "extensions.csv".into()));
        if dice.one_in(5) {
            term.add_report();
            term.scheme.rubric = rubric(5.0);
            for marker in ["ann", "bob"] {
                let level = if dice.one_in(8) { "Full" } else { "Some" };
                term.decide(marker, "criterion:Design", Judgement::Level(level.into()));
            }
        } else if dice.one_in(2) {
            term.add_report();
            let mark = dice.points(20.0);
            for marker in ["ann", "bob", "marks.csv"] {
                let mark = if dice.one_in(12) { dice.points(20.0) } else { mark };
                if dice.one_in(2) {
                    term.decide(marker, "part:report", Judgement::Points(mark));
                }
            }
        }
        for (marker, reason) in [("ann", "for the group"), ("bob", "for the member")] {
            if dice.one_in(4) {
                term.decide(marker, "bonus", change(dice.points(20.0) - 10.0, reason));
            }
        }
        if dice.one_in(5) {
            term.decide("ann", "note:1", comment("untidy"));
        }
        if dice.one_in(15) {
            term.decide("bob", "override", change(dice.points(30.0), "after an appeal"));
        }
        term
    }

    pub fn add_report(&mut self) {
        self.scheme.parts.push(ManualPart { name: "report".into(), points: 20.0, threshold: None });
    }

    pub fn hand_in(&mut self, score: f64, sent: Window) -> &mut AttemptFacts {
        let number = self.facts.attempts.len() + 1;
        self.facts.attempts.push(AttemptFacts {
            number,
            source: format!("download {number}"),
            work: vec![format!("work {number}")],
            sent,
            checks: Checks { score, out_of: 100.0, is_known: true },
            was_run: true,
            ..AttemptFacts::default()
        });
        &mut self.facts.attempts[number - 1]
    }

    /// Adds a decision that is about no particular attempt.
    pub fn decide(&mut self, marker: &str, key: &str, value: Judgement) -> &mut Decision {
        let version = format!("{marker} {key} {value:?}");
        let entry = Decision {
            version,
            out_of: self.scheme.out_of(key),
            value: Some(value),
            ..Decision::default()
        };
        let opinions = self.facts.opinions.entry(key.into()).or_default();
        opinions.push(Opinion { marker: marker.into(), entry });
        &mut opinions.last_mut().unwrap().entry
    }

    pub fn grade(&self) -> Grade {
        grade(&self.facts, &self.scheme, now())
    }

    pub fn mark(&self) -> Option<f64> {
        self.grade().mark
    }

    /// Releases the mark, if there is one, and returns it.
    pub fn release(&mut self) -> Option<f64> {
        let (grade, at) = (self.grade(), hour(400 + self.facts.releases.len() as i64).timestamp());
        self.facts.releases.extend(grade.release.map(|release| Release { at, ..release }));
        grade.mark
    }

    pub fn is_set_by_staff(&self) -> bool {
        self.facts.opinions.contains_key(key::OVERRIDE)
    }
}
