//! Laws 2 and 3: working out what all the decisions about one student come to.

use crate::assessment::{Chosen, Remark};
use crate::decision::keep_standing;
use crate::{
    Assessment, AttemptFacts, Comment, Facts, Judgement, ManualPart, Opinion, Opinions, Reach,
    Reasoned, Scheme, Sourced, key,
};
use ludus_student::{points, rounded};
use std::collections::{BTreeMap, BTreeSet};

const OTHER_WORK: &str = "Some of their marking is about another attempt. Look at it in `ludus mark`, and press \
    Done. To let all such marking stand, grade with --keep-marking.";

pub(crate) fn assess(facts: &Facts, scheme: &Scheme, counted: Option<&AttemptFacts>) -> Assessment {
    let mut opinions = facts.opinions.clone();
    opinions.values_mut().for_each(keep_standing);
    let is_deleted = |opinion: &Opinion| {
        let comment = opinion.entry.value.as_ref().and_then(Judgement::comment_id);
        comment.is_some_and(|id| scheme.comments.is_deleted(id))
    };
    opinions.retain(|_, all| !all.iter().all(is_deleted));
    let mut assessor = Assessor {
        scheme,
        hurdles_out_of: &facts.hurdles_out_of,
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
    hurdles_out_of: &'a BTreeMap<String, f64>,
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
                .map(|(it, view)| match &view.value {
                    Judgement::Adjustment(Reasoned { reason, .. }) => {
                        format!("{} says {} (\"{reason}\")", it.marker, view.value.gist())
                    }
                    value => format!("{} says {}", it.marker, value.gist()),
                })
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
        let (key, doubts) = (format!("{}{}", key::PART, part.name), self.it.doubts.len());
        let by_rubric = self.mark_by_rubric(part);
        self.it.by_rubric.push(by_rubric.as_ref().map(|it| it.value));
        let typed = match self.settle_on_work(&key, part.points, Reach::Work) {
            Some(Sourced { value: Judgement::Points(value), source }) => {
                Some(Sourced { value, source })
            }
            _ => None,
        };
        if let (Some(by_rubric), Some(typed)) = (&by_rubric, &typed)
            && let [by_rubric, typed] = [by_rubric.value, typed.value].map(points)
            && by_rubric != typed
        {
            let name = &part.name;
            if self.is_one_markers(part, &key) {
                // The student is not shown levels that don't add up to their mark.
                self.it.levels.retain(|level| level.part != *name);
            } else {
                self.it.doubts.push(Reach::Work.doubt(format!(
                    "There are two views of `{name}`: the rubric gives {by_rubric}, and {typed} was typed."
                )));
            }
        }
        let out_of = self.hurdles_out_of.get(&part.name).filter(|_| typed.is_some());
        let mark = typed.or(by_rubric).filter(|_| self.it.doubts.len() == doubts);
        match (part.threshold, &mark) {
            (Some(least), mark) => {
                self.check_hurdle(part, least, mark.as_ref(), out_of.map_or(part.points, |it| *it))
            }
            (None, Some(mark)) => self.note_decision(part, &key, mark.value),
            (None, None) => {}
        }
        mark
    }

    fn mark_by_rubric(&mut self, part: &ManualPart) -> Option<Sourced<f64>> {
        let (rubric, mut earned, mut sources) = (&self.scheme.rubric, Vec::new(), BTreeSet::new());
        for criterion in rubric.criteria_of(&part.name) {
            let key = format!("{}{}", key::CRITERION, criterion.name);
            let chosen = self.settle_on_work(&key, 0.0, Reach::Work);
            let level = chosen.as_ref().and_then(|it| criterion.level(&it.value.gist()));
            earned.push(level.map(|level| level.points));
            sources.extend(chosen.map(|it| it.source));
            self.it.levels.extend(level.cloned().map(|level| Chosen {
                part: part.name.clone(),
                criterion: criterion.name.clone(),
                most: criterion.most(),
                level,
            }));
        }
        let sum = earned.iter().copied().sum::<Option<f64>>().filter(|_| !earned.is_empty())?;
        Some(Sourced {
            value: rounded(sum * part.points / rubric.total(&part.name)),
            source: Vec::from_iter(sources).join(" and "),
        })
    }

    /// Whether everybody who chose a level for a part has typed its mark too. Nobody disputes with themselves.
    fn is_one_markers(&self, part: &ManualPart, key: &str) -> bool {
        let criteria = self.scheme.rubric.criteria_of(&part.name);
        let mut levels =
            criteria.flat_map(|it| self.under(&format!("{}{}", key::CRITERION, it.name)));
        levels.all(|level| self.under(key).iter().any(|typed| typed.marker == level.marker))
    }

    /// Gives a part's mark a name that changes whenever a marker changes it.
    fn note_decision(&mut self, part: &ManualPart, key: &str, mark: f64) {
        // A level for a criterion that has been dropped is in the name too, since nobody has changed it.
        let is_elsewhere = |name: &str| {
            self.scheme.rubric.criteria.iter().any(|it| it.name == name && it.part != part.name)
        };
        let is_ours = |under: &str| {
            under == key || under.strip_prefix(key::CRITERION).is_some_and(|it| !is_elsewhere(it))
        };
        let ours = self.opinions.iter().filter(|(under, _)| is_ours(under));
        let decided: Vec<_> =
            ours.flat_map(|(_, all)| &all[0].entry.value).map(Judgement::gist).collect();
        self.it
            .decisions
            .insert(format!("{key} {}", decided.join(" ")), rounded(mark) - part.points);
    }

    /// A student whose score is `out_of` less than usual needs the same share of it.
    fn check_hurdle(
        &mut self,
        part: &ManualPart,
        least: f64,
        score: Option<&Sourced<f64>>,
        out_of: f64,
    ) {
        let (name, least) = (&part.name, least * out_of / part.points);
        let reason = match score {
            None if self.counted.is_some_and(|it| it.was_run) => {
                format!("Their score in the {name} has not been entered.")
            }
            Some(Sourced { value, source }) if *value > out_of => format!(
                "In {source}, {} is not from 0 to {}, which is all that their {name} had.",
                points(*value),
                points(out_of)
            ),
            Some(Sourced { value, .. }) if *value < least => format!(
                "They scored {} in the {name}, and the threshold is {}. Talk with them about their code. Then \
                 enter a new score, or set their final mark.",
                points(*value),
                points(least)
            ),
            _ => return,
        };
        self.it.hurdles.push(Reach::Work.doubt(reason));
    }

    /// Each shared comment counts once, however many markers have pinned it, and to however many places.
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
        let mut counted = BTreeSet::new();
        for (note, opinion) in notes {
            let (source, id) = (opinion.source(), &note.comment);
            let Some(shared) = self.scheme.comments.get(id) else {
                let reason = format!("In {source}, the shared comment `{id}` is missing.");
                self.it.doubts.push(Reach::Work.doubt(reason));
                continue;
            };
            let Comment { text, points: given } = shared.comment();
            if shared.is_disputed() {
                let views = shared.views.iter();
                let says: Vec<_> = views
                    .map(|view| {
                        format!("{} says {}", view.opinion.marker, points(view.comment.points))
                    })
                    .collect();
                self.it.doubts.push(Reach::Work.doubt(format!(
                    "There are two views of the comment \"{text}\": {}.",
                    says.join(", and ")
                )));
            }
            let is_earlier = self.is_about_other_work(opinion);
            self.is_outdated |= is_earlier && *given != 0.0;
            let mut remark = Remark {
                text: text.clone(),
                points: 0.0,
                place: note.place.clone(),
                is_earlier,
                source,
            };
            if counted.insert(text) {
                self.it.decisions.insert(format!("{}{id} {given}", key::NOTE), *given);
                remark.points = *given;
            }
            if !self.it.remarks.iter().any(|other| other.says_the_same_as(&remark)) {
                self.it.remarks.push(remark);
            }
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
