//! Laws 2 and 3: what all the decisions about one student come to.

use crate::decision::{Comment, Place};
use crate::rubric::{Level, Linter};
use crate::{
    AttemptFacts, Doubt, Judgement, ManualPart, Opinion, Opinions, Reach, Reasoned, Scheme,
    Sourced, key, standing,
};
use ludus_student::{points, rounded};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assessment {
    /// The decisions that nobody has overruled.
    pub opinions: Opinions,
    /// One for each of the scheme's parts, once it has a mark.
    pub marks: Vec<Option<Sourced<f64>>>,
    pub levels: Vec<Chosen>,
    pub remarks: Vec<Remark>,
    /// For each linter that takes points: how many findings it had, and what those add to the mark.
    pub lints: Vec<(Linter, usize, f64)>,
    /// Each bonus and deduction.
    pub adjustments: Vec<Sourced<Reasoned>>,
    pub final_mark: Option<Sourced<Reasoned>>,
    /// Whether a marker has said that this attempt is done.
    pub is_done: bool,
    /// What a marker must settle.
    pub doubts: Vec<Doubt>,
    /// Why a hurdle holds the mark, if one does.
    pub(crate) hurdles: Vec<Doubt>,
    /// As a `Release` has them.
    pub(crate) decisions: BTreeMap<String, f64>,
}

/// A criterion, and the level that it was given.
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
    /// Whether it is about another attempt than the one that counts.
    pub is_earlier: bool,
    #[serde(skip)]
    pub source: String,
}

impl Assessment {
    /// Whether a marker has something to settle.
    pub fn is_disputed(&self) -> bool {
        !self.doubts.is_empty()
    }

    /// What the comments add to the mark.
    pub fn comment_points(&self) -> f64 {
        self.remarks.iter().fold(0.0, |sum, remark| sum + remark.points)
    }

    /// That, with what the linters add.
    pub fn points(&self) -> f64 {
        self.lints.iter().fold(self.comment_points(), |sum, (.., points)| sum + points)
    }
}

const OTHER_WORK: &str = "Some of their marking is about another attempt. Look at it in `ludus mark`, and press \
    Done. To let all such marking stand, grade with --keep-marking.";

pub(crate) fn assess(
    opinions: &Opinions,
    scheme: &Scheme,
    counted: Option<&AttemptFacts>,
) -> Assessment {
    let opinions = standing(opinions.clone());
    let mut assessor = Assessor {
        scheme,
        opinions: &opinions,
        counted,
        it: Assessment::default(),
        is_outdated: false,
    };
    assessor.it.marks = scheme.parts.iter().map(|part| assessor.mark(part)).collect();
    assessor.add_remarks();
    assessor.add_lints();
    assessor.add_adjustments();
    assessor.add_final_mark();
    Assessment { opinions: opinions.clone(), ..assessor.finish() }
}

struct Assessor<'a> {
    scheme: &'a Scheme,
    opinions: &'a Opinions,
    counted: Option<&'a AttemptFacts>,
    it: Assessment,
    is_outdated: bool,
}

impl<'a> Assessor<'a> {
    fn under(&self, key: &str) -> &'a [Opinion] {
        self.opinions.get(key).map_or(&[], Vec::as_slice)
    }

    fn starting(&self, start: &'a str) -> impl Iterator<Item = &'a Opinion> + use<'a> {
        self.opinions.iter().filter(move |(key, _)| key.starts_with(start)).flat_map(|(_, all)| all)
    }

    fn is_about_other_work(&self, opinion: &Opinion) -> bool {
        opinion
            .entry
            .work
            .as_ref()
            .is_some_and(|work| self.counted.is_none_or(|it| !it.work.contains(work)))
    }

    /// The one view that some opinions have, with points on today's scale. Anything else is a doubt.
    fn settle(
        &mut self,
        key: &str,
        opinions: &[Opinion],
        most: f64,
        reach: Reach,
    ) -> Option<Sourced<Judgement>> {
        let (mut views, doubts) = (Vec::new(), self.it.doubts.len());
        for opinion in opinions {
            let (mut value, source) = (opinion.entry.value.clone()?, opinion.source());
            let then = opinion.entry.out_of.unwrap_or(most);
            match &mut value {
                // A total that has several parts may have changed in any of them.
                Judgement::Adjustment(_) if then != most && self.scheme.points != most => {
                    let [then, most] = [then, most].map(points);
                    self.it.doubts.push(reach.doubt(format!(
                        "In {source}, a change is out of {then}, but the total is now {most}. Enter it again. \
                         To let all such changes stand as they are, grade with --keep-marking."
                    )));
                }
                Judgement::Points(points) | Judgement::Adjustment(Reasoned { points, .. }) => {
                    *points *= most / then
                }
                _ => {}
            }
            let objection =
                self.scheme.objection(key, &value).filter(|_| self.it.doubts.len() == doubts);
            self.it.doubts.extend(objection.map(|why| reach.doubt(format!("In {source}, {why}."))));
            views.push(Sourced { value, source });
        }
        if views.iter().any(|view| view.value.gist() != views[0].value.gist()) {
            let says: Vec<_> = opinions
                .iter()
                .zip(&views)
                .map(|(it, view)| format!("{} says {}", it.marker, view.value.gist()))
                .collect();
            let about = key.split_once(':').map_or(key, |(_, name)| name);
            self.it.doubts.push(
                reach.doubt(format!("There are two views of `{about}`: {}.", says.join(", and "))),
            );
        }
        views.into_iter().next().filter(|_| self.it.doubts.len() == doubts)
    }

    /// The same for something that is about the work, and so may be about another attempt.
    fn settle_on_work(&mut self, key: &str, most: f64, reach: Reach) -> Option<Sourced<Judgement>> {
        let opinions = self.under(key);
        self.is_outdated |=
            !opinions.is_empty() && opinions.iter().all(|it| self.is_about_other_work(it));
        self.settle(key, opinions, most, reach)
    }

    /// A part's mark: one that was typed, or the sum of its criteria once they all have a level.
    fn mark(&mut self, part: &ManualPart) -> Option<Sourced<f64>> {
        let (rubric, doubts) = (&self.scheme.rubric, self.it.doubts.len());
        let (mut earned, mut decided, mut sources) = (Vec::new(), Vec::new(), BTreeSet::new());
        for criterion in rubric.criteria_of(&part.name) {
            let chosen = self.settle_on_work(
                &format!("{}{}", key::CRITERION, criterion.name),
                0.0,
                Reach::Work,
            );
            let level = chosen.as_ref().and_then(|it| criterion.level(&it.value.gist()));
            earned.push(level.map(|level| level.points));
            sources.extend(chosen.map(|it| it.source));
            let (part, most) = (part.name.clone(), criterion.most());
            self.it.levels.extend(level.cloned().map(|level| Chosen {
                part,
                criterion: criterion.name.clone(),
                most,
                level,
            }));
        }
        let sum = earned.iter().copied().sum::<Option<f64>>().filter(|_| !earned.is_empty());
        let source = Vec::from_iter(sources).join(" and ");
        let by_rubric = sum.map(|sum| Sourced {
            value: rounded(sum * part.points / rubric.total(&part.name)),
            source,
        });
        let key = format!("{}{}", key::PART, part.name);
        let typed = match self.settle_on_work(&key, part.points, Reach::Work) {
            Some(Sourced { value: Judgement::Points(value), source }) => {
                Some(Sourced { value, source })
            }
            _ => None,
        };
        if let (Some(a), Some(b)) = (&by_rubric, &typed)
            && let [a, b] = [a.value, b.value].map(points)
            && a != b
        {
            let name = &part.name;
            self.it.doubts.push(Reach::Work.doubt(format!(
                "There are two views of `{name}`: the rubric gives {a}, and {b} was typed."
            )));
        }
        let mark = typed.or(by_rubric).filter(|_| self.it.doubts.len() == doubts);

        // A level for a criterion that has been dropped is in the name too, since nobody has changed it.
        let is_elsewhere =
            |name: &str| rubric.criteria.iter().any(|it| it.name == name && it.part != part.name);
        for (under, all) in self.opinions {
            let is_ours = *under == key
                || under.strip_prefix(key::CRITERION).is_some_and(|name| !is_elsewhere(name));
            decided.extend(all[0].entry.value.iter().filter(|_| is_ours).map(Judgement::gist));
        }
        match (part.threshold, &mark) {
            (None, Some(mark)) => _ = self.it.decisions.insert(format!("{key} {}", decided.join(" ")), rounded(mark.value) - part.points),
            (Some(least), Some(mark)) if mark.value < least => self.it.hurdles.push(Reach::Work.doubt(format!(
                "They scored {} in the {}, and the threshold is {}. Talk with them about their code. Then enter a \
                 new score, or set their final mark.",
                points(mark.value), part.name, points(least)
            ))),
            (Some(_), None) if self.counted.is_some_and(|it| it.was_run) => {
                self.it.hurdles.push(Reach::Work.doubt(format!("Their score in the {} has not been entered.", part.name)));
            }
            _ => {}
        }
        mark
    }

    /// Each shared comment counts once, however many places it is pinned to.
    fn add_remarks(&mut self) {
        let notes = self.opinions.values().filter_map(|all| match &all[0].entry.value {
            Some(Judgement::Note(note)) => Some((note, &all[0])),
            _ => None,
        });
        let mut notes: Vec<_> = notes.collect();
        notes.sort_by_key(|(note, _)| {
            note.place
                .as_ref()
                .map(|place| (!place.file.starts_with("src/"), &place.file, place.lines))
        });
        for (note, opinion) in notes {
            let versions = self.scheme.comments.get(&note.comment).into_iter().flatten();
            let versions: Vec<_> = versions
                .filter_map(|it| match &it.entry.value {
                    Some(Judgement::Comment(comment)) => Some((&it.marker, comment)),
                    _ => None,
                })
                .collect();
            let Some((_, Comment { text, points: given })) = versions.first() else {
                let (source, id) = (opinion.source(), &note.comment);
                self.it.doubts.push(
                    Reach::Work
                        .doubt(format!("In {source}, the shared comment `{id}` is missing.")),
                );
                continue;
            };
            if versions.iter().any(|(_, other)| other.points != *given) {
                let says: Vec<_> = versions
                    .iter()
                    .map(|(marker, it)| format!("{marker} says {}", points(it.points)))
                    .collect();
                self.it.doubts.push(Reach::Work.doubt(format!(
                    "There are two views of the comment \"{text}\": {}.",
                    says.join(", and ")
                )));
            }
            let is_new = self
                .it
                .decisions
                .insert(format!("{}{} {given}", key::NOTE, note.comment), *given)
                .is_none();
            let (points, is_earlier) =
                (if is_new { *given } else { 0.0 }, self.is_about_other_work(opinion));
            self.is_outdated |= is_earlier && *given != 0.0;
            self.it.remarks.push(Remark {
                text: text.clone(),
                points,
                place: note.place.clone(),
                is_earlier,
                source: opinion.source(),
            });
        }
    }

    fn add_lints(&mut self) {
        let Some(attempt) =
            self.counted.filter(|it| it.was_run && !self.scheme.rubric.lints.is_empty())
        else {
            return;
        };
        let Some(found) = &attempt.lints else {
            return self.it.doubts.push(Reach::Work.doubt(
                "The rubric takes points for lints, which have not been run. Grade again.",
            ));
        };
        for (linter, cost) in &self.scheme.rubric.lints {
            let count = found.iter().filter(|name| *name == linter.name()).count();
            self.it.lints.extend((count > 0).then_some((
                *linter,
                count,
                -cost.most.min(cost.each * count as f64),
            )));
        }
    }

    /// Those with different reasons all apply. Those with one reason are views of one thing.
    fn add_adjustments(&mut self) {
        let mut by_reason = BTreeMap::<String, Vec<Opinion>>::new();
        for opinion in self.starting(key::BONUS) {
            let reason = opinion.entry.value.as_ref().map(Judgement::reason).unwrap_or_default();
            by_reason.entry(reason).or_default().push(opinion.clone());
        }
        for (reason, opinions) in by_reason {
            let key = format!("{}:{reason}", key::BONUS);
            if let Some(Sourced { value: Judgement::Adjustment(value), source }) =
                self.settle(&key, &opinions, self.scheme.total(), Reach::Work)
            {
                let typed =
                    opinions[0].entry.value.as_ref().map(Judgement::gist).unwrap_or_default();
                self.it.decisions.insert(format!("{key} {typed}"), rounded(value.points));
                self.it.adjustments.push(Sourced { value, source });
            }
        }
    }

    /// Nothing beneath a final mark can change it, so then only its own work matters.
    fn add_final_mark(&mut self) {
        self.is_outdated &= self.under(key::OVERRIDE).is_empty();
        if let Some(Sourced { value: Judgement::Adjustment(value), source }) =
            self.settle_on_work(key::OVERRIDE, self.scheme.total(), Reach::Any)
        {
            self.it.decisions.insert(key::OVERRIDE.into(), value.points);
            self.it.final_mark = Some(Sourced { value, source });
        }
    }

    fn finish(mut self) -> Assessment {
        self.it.is_done = self.under(key::DONE).iter().any(|it| !self.is_about_other_work(it));
        self.it
            .doubts
            .extend((self.is_outdated && !self.it.is_done).then(|| Reach::Any.doubt(OTHER_WORK)));
        self.it
    }
}
