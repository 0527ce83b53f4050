use crate::{Judgement, Scheme, key};
use ludus_student::points;

impl Scheme {
    /// What the points under a key are out of, if it has points.
    pub fn out_of(&self, key: &str) -> Option<f64> {
        match key.strip_prefix(key::PART) {
            Some(name) => Some(self.parts.iter().find(|part| part.name == name)?.points),
            None => (key == key::OVERRIDE || key.starts_with(key::BONUS)).then(|| self.total()),
        }
    }

    /// Why a value can't stand under a key about a student, if it can't.
    pub fn objection(&self, key: &str, value: &Judgement) -> Option<String> {
        let outside = |it: f64, least: f64, most: f64| {
            (!(least..=most).contains(&it))
                .then(|| format!("{it} is not from {} to {}", points(least), points(most)))
        };
        let criterion = key
            .strip_prefix(key::CRITERION)
            .map(|name| (name, self.rubric.criteria.iter().find(|it| it.name == name)));
        let part = key
            .strip_prefix(key::PART)
            .and_then(|name| self.parts.iter().find(|it| it.name == name));
        match (value, criterion, part) {
            (Judgement::Level(_), Some((name, None)), _) => {
                Some(format!("the rubric has no criterion `{name}`"))
            }
            (Judgement::Level(level), Some((name, Some(criterion))), _) => {
                criterion.level(level).is_none().then(|| format!("`{name}` has no level `{level}`"))
            }
            (Judgement::Points(mark), _, Some(part)) => outside(*mark, 0.0, part.points),
            (Judgement::Note(note), ..) if key.starts_with(key::NOTE) => self
                .comments
                .get(&note.comment)
                .is_none()
                .then(|| format!("the shared comment `{}` is missing", note.comment)),
            (Judgement::Adjustment(it), ..) if it.reason.trim().is_empty() => {
                Some("a change to a mark needs a reason".into())
            }
            (Judgement::Adjustment(it), ..) if key.starts_with(key::BONUS) => {
                outside(it.points, -self.total(), self.total())
            }
            (Judgement::Adjustment(it), ..) if key == key::OVERRIDE => {
                outside(it.points, 0.0, self.total())
            }
            (Judgement::Done(_), ..) if key == key::DONE => None,
            _ => Some(format!("`{key}` is not something that this assignment marks in that way")),
        }
    }
}
