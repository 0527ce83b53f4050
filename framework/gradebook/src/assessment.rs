//! What all the markers' entries about one student come to.

use crate::decision::{Place, agreed};
use crate::rubric::{Level, Linter};
use crate::{Judgement, ManualPart, Opinion, Opinions, Reasoned, Rubric, key, standing};
use ludus_student::{points, rounded};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Assessment {
    pub opinions: Opinions,
    /// For each part that staff enter a score for.
    pub marks: Vec<Option<f64>>,
    /// The criteria that have a level.
    pub levels: Vec<Chosen>,
    pub remarks: Vec<Remark>,
    /// What the comments add to the mark. Each counts once, however many places it is pinned to.
    pub comment_points: f64,
    /// For each linter that takes points: how many findings it had, and what those add to the mark.
    pub lints: Vec<(Linter, usize, f64)>,
    pub bonus: Option<Reasoned>,
    pub overriding: Option<Reasoned>,
    /// Whether a marker has said that this attempt is done.
    pub is_done: bool,
    /// Whether an entry is about an earlier attempt, and nobody has looked since.
    pub is_outdated: bool,
    /// What must be settled before there is a final mark.
    pub doubts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chosen {
    pub part: String,
    pub criterion: String,
    pub most: f64,
    pub level: Level,
}

/// A shared comment, as one student has it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Remark {
    pub text: String,
    /// This is 0 where the same comment has been counted already.
    pub points: f64,
    pub place: Option<Place>,
    /// Whether it is about an earlier attempt.
    pub is_earlier: bool,
}

impl Assessment {
    /// What is added to the marks for the parts.
    pub fn points(&self) -> f64 {
        self.lints.iter().fold(self.comment_points, |sum, (.., points)| sum + points)
    }

    /// The value that the markers agree on. If they don't, that is a doubt.
    fn settle(&mut self, key: &str) -> Option<Judgement> {
        let value = agreed(self.opinions.get(key)?).map(Option::<&Judgement>::cloned);
        let about = key.split_once(':').map_or(key, |(_, name)| name);
        value
            .map_err(|who| self.doubts.push(format!("There are two views of `{about}`: {who}.")))
            .ok()?
    }
}

/// All that is the same for the whole class.
#[derive(Default)]
pub struct Assessor {
    pub rubric: Rubric,
    pub parts: Vec<ManualPart>,
    /// The shared comments that stand, by id.
    pub comments: Opinions,
    pub most: f64,
}

impl Assessor {
    /// What the opinions about some `work` come to. `lints` has the linter of each finding, once those have run.
    pub fn assess(
        &self,
        opinions: Opinions,
        work: Option<&String>,
        lints: Option<Vec<String>>,
    ) -> Assessment {
        let mut it = Assessment { opinions: standing(opinions), ..Assessment::default() };
        for (key, opinions) in &it.opinions {
            for Opinion { marker, entry } in opinions {
                let objection = entry.value.as_ref().and_then(|value| self.objection(key, value));
                it.doubts.extend(objection.map(|why| format!("In {marker}'s marks, {why}.")));
            }
        }

        it.marks = self.parts.iter().map(|part| self.mark(part, &mut it)).collect();
        let is_earlier = |it: &Opinion| it.entry.work.is_some() && it.entry.work.as_ref() != work;
        self.add_remarks(&mut it, is_earlier);
        self.add_lints(&mut it, lints);
        [it.bonus, it.overriding] = [key::BONUS, key::OVERRIDE].map(|key| match it.settle(key) {
            Some(ref value @ Judgement::Adjustment(ref reasoned))
                if self.objection(key, value).is_none() =>
            {
                Some(reasoned.clone())
            }
            _ => None,
        });
        it.is_done = it.opinions.get(key::DONE).is_some_and(|all| !all.iter().all(is_earlier));
        it.is_outdated = !it.is_done && it.opinions.values().flatten().any(is_earlier);
        it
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
            (Judgement::Note(note), ..) if key.starts_with(key::NOTE) => {
                (!self.comments.contains_key(&note.comment))
                    .then(|| format!("the shared comment `{}` is missing", note.comment))
            }
            (Judgement::Adjustment(it), ..) if it.reason.trim().is_empty() => {
                Some("a change to a mark needs a reason".into())
            }
            (Judgement::Adjustment(it), ..) if key == key::BONUS => {
                outside(it.points, -self.most, self.most)
            }
            (Judgement::Adjustment(it), ..) if key == key::OVERRIDE => {
                outside(it.points, 0.0, self.most)
            }
            (Judgement::Done(_), ..) if key == key::DONE => None,
            _ => Some(format!("`{key}` is not something that this assignment marks in that way")),
        }
    }

    /// A part's mark: one that was typed, or the sum of its criteria once they all have a level.
    fn mark(&self, part: &ManualPart, it: &mut Assessment) -> Option<f64> {
        let (doubts, mut earned) = (it.doubts.len(), Vec::new());
        for criterion in self.rubric.criteria_of(&part.name) {
            let level = match it.settle(&format!("{}{}", key::CRITERION, criterion.name)) {
                Some(Judgement::Level(name)) => criterion.level(&name).cloned(),
                _ => None,
            };
            earned.push(level.as_ref().map(|level| level.points));
            it.levels.extend(level.map(|level| Chosen {
                part: part.name.clone(),
                criterion: criterion.name.clone(),
                most: criterion.most(),
                level,
            }));
        }
        let sum = earned.iter().copied().sum::<Option<f64>>().filter(|_| !earned.is_empty());
        let by_rubric = sum.map(|sum| rounded(sum * part.points / self.rubric.total(&part.name)));
        let typed = match it.settle(&format!("{}{}", key::PART, part.name)) {
            Some(Judgement::Points(mark)) => Some(mark),
            _ => None,
        };
        if let Some([a, b]) =
            by_rubric.zip(typed).map(|(a, b)| [a, b].map(points)).filter(|[a, b]| a != b)
        {
            it.doubts.push(format!(
                "There are two views of `{}`: the rubric gives {a}, and {b} was typed.",
                part.name
            ));
        }
        typed.or(by_rubric).filter(|_| it.doubts.len() == doubts)
    }

    fn add_remarks(&self, it: &mut Assessment, is_earlier: impl Fn(&Opinion) -> bool) {
        let mut notes =
            Vec::from_iter(it.opinions.values().filter_map(|all| match &all[0].entry.value {
                Some(Judgement::Note(note)) => Some((note, is_earlier(&all[0]))),
                _ => None,
            }));
        notes.sort_by_key(|(note, _)| {
            note.place
                .as_ref()
                .map(|place| (!place.file.starts_with("src/"), &place.file, place.lines))
        });
        let mut counted = BTreeMap::new();
        for (note, is_earlier) in notes {
            let versions = self.comments.get(&note.comment).map_or(&[][..], Vec::as_slice);
            let Some(Judgement::Comment(comment)) =
                versions.first().and_then(|it| it.entry.value.as_ref())
            else {
                continue;
            };
            let is_new = counted.insert(&note.comment, comment.points).is_none();
            let dispute = agreed(versions).err().filter(|_| is_new);
            it.doubts.extend(dispute.map(|who| {
                format!("There are two views of the comment \"{}\": {who}.", comment.text)
            }));
            let points = if is_new { comment.points } else { 0.0 };
            it.remarks.push(Remark {
                text: comment.text.clone(),
                points,
                place: note.place.clone(),
                is_earlier,
            });
        }
        it.comment_points = counted.values().fold(0.0, |sum, points| sum + points);
    }

    fn add_lints(&self, it: &mut Assessment, found: Option<Vec<String>>) {
        if self.rubric.lints.is_empty() {
            return;
        }
        let Some(found) = found else {
            return it.doubts.push(
                "The rubric takes points for lints, which have not been run. Grade again.".into(),
            );
        };
        for (linter, cost) in &self.rubric.lints {
            let count = found.iter().filter(|lint| *lint == linter.name()).count();
            it.lints.extend((count > 0).then_some((
                *linter,
                count,
                -cost.most.min(cost.each * count as f64),
            )));
        }
    }
}
