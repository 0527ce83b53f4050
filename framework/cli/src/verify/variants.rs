//! The claims about all of an assignment's variants.

use super::scores::{HOLLOW, is_almost_nothing, is_full, judge, work};
use super::{Claim, Subject};
use crate::Game;
use crate::handout::{Form, render};
use anyhow::{Result, bail};
use indicatif::ProgressBar;
use ludus_core::text::{Factory, Setup};
use ludus_core::{Ending, seeded};
use ludus_grader::internal::{Autograder, Builder, Edition, Evaluation, Status, Work};
use rayon::prelude::*;
use std::sync::Arc;

/// A random game that lasts longer than this is taken to be endless.
const LONGEST_GAME: usize = 2_000;

/// What is wrong with one variant.
struct Faults {
    /// Its own reference and cases fall short of full marks.
    short: Option<String>,
    /// The hollow answer earns too much.
    unearned: Option<String>,
    /// Other variants' references pass it.
    twins: Vec<String>,
    /// A game of it goes on for ever.
    endless: Option<String>,
}

pub(crate) fn variant_claims(
    Subject { catalog, course, edition }: Subject,
    builder: &Arc<Builder>,
    bar: ProgressBar,
) -> Result<Vec<Claim>> {
    let assignment = edition.assignment;
    let variants = edition.entry.all_variants();
    let editions =
        variants.iter().map(|it| catalog.variant(course, &edition.name, &it.rules).map(Arc::new));
    let editions = editions.collect::<Result<Vec<_>>>()?;
    bar.set_length(editions.len() as u64);
    let name = |index: usize| format!("v{}", variants[index].number);
    let game = Game::of(&edition.entry).filter(|_| assignment.playable);
    let try_one = |index: usize| -> Result<Faults> {
        let (edition, ours) = (&editions[index], name(index));
        render(catalog.sources(), course, &editions[index], Form::Solved)?;
        let autograder = Autograder::new(edition.clone(), builder.clone(), 0).without_diagnosis();
        let (source, cases) = (edition.source(assignment.answer), autograder.model_cases()?);
        let model = autograder.check(&work(edition, source, &cases));
        let hollow = edition
            .entry
            .hollow_answer
            .map(|it| autograder.check(&work(edition, edition.source(it), "")));
        let fault = |evaluation: Evaluation, holds: fn(f64) -> bool| {
            judge(&evaluation, edition, holds).err().map(|evidence| format!("{ours}: {evidence}"))
        };
        let (short, unearned) =
            (fault(model, is_full), hollow.and_then(|it| fault(it, is_almost_nothing)));
        let is_endless = match game {
            Some(game) => !ends(game.make(&variants[index].rules)?.as_ref())?,
            None => false,
        };
        let twins = indistinguishable(&editions, index)?.into_iter();
        bar.inc(1);
        Ok(Faults {
            short,
            unearned,
            twins: twins.map(|twin| format!("{} passes {ours}", name(twin))).collect(),
            endless: is_endless.then_some(ours),
        })
    };
    let count = editions.len();
    let faults: Vec<Faults> =
        (0..count).into_par_iter().with_max_len(1).map(try_one).collect::<Result<_>>()?;
    let mut claims = vec![
        Claim::unless(
            "every variant can be handed out, and its reference and cases score full marks",
            faults.iter().filter_map(|faults| faults.short.clone()).collect(),
            format!("{count} variants"),
        ),
        Claim::unless(
            "the right answer to any other variant fails a check",
            faults.iter().flat_map(|faults| faults.twins.clone()).collect(),
            format!("{} pairs", count * (count - 1)),
        ),
    ];
    if edition.entry.hollow_answer.is_some() {
        claims.push(Claim::unless(
            &format!("{HOLLOW} in every variant"),
            faults.iter().filter_map(|faults| faults.unearned.clone()).collect(),
            format!("{count} variants"),
        ));
    }
    if game.is_some() {
        claims.push(Claim::unless(
            "random games end in every variant",
            faults.iter().filter_map(|faults| faults.endless.clone()).collect(),
            format!("{count} variants"),
        ));
    }
    Ok(claims)
}

/// Marks the reference of one edition under another's rules, with no `cases.txt`, as if a student had
/// copied it under the right stamp.
pub(crate) fn check_answer(
    written_for: &Edition,
    marked_by: &Arc<Edition>,
    builder: &Arc<Builder>,
) -> Result<Evaluation> {
    let source = written_for.source(written_for.assignment.answer);
    let source = source.replacen(&written_for.stamp_line(), &marked_by.stamp_line(), 1);
    let work = Work { sources: marked_by.sources(source), ..Work::default() };
    let evaluation =
        Autograder::new(marked_by.clone(), builder.clone(), 0).without_diagnosis().check(&work);
    if evaluation.status != Status::Graded {
        bail!(
            "the reference for `{}` could not be marked: {}",
            written_for.stamp(),
            evaluation.problem.unwrap_or_default()
        );
    }
    Ok(evaluation)
}

/// Whether some seeded games between random players all come to their end.
fn ends(game: &dyn Factory) -> Result<bool> {
    for seed in 0..20 {
        let mut session = game.session(&Setup::new("random", "random", seed))?;
        for _ in 0..LONGEST_GAME {
            session.step()?;
        }
        if !matches!(session.view().ending, Some(Ending::Finished(_))) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The other editions whose references pass every check of this one.
fn indistinguishable(editions: &[Arc<Edition>], index: usize) -> Result<Vec<usize>> {
    let edition = &editions[index];
    let mut survivors: Vec<usize> = (0..editions.len()).filter(|other| *other != index).collect();
    // A few questions of each check see off nearly all, so the whole of each is asked only of the rest.
    let public = edition.snapshots()?.into_iter().flat_map(|snapshot| {
        snapshot.cases.into_iter().map(move |case| (snapshot.check.clone(), case.question))
    });
    let hidden = edition.checks().flat_map(|(check, rule)| {
        rule.questions(seeded(0)).map(move |question| (check.clone(), question))
    });
    for (check, line) in public.chain(hidden) {
        let (question, expected) =
            (edition.term.reference.read(&line)?.question, edition.expected(&line)?);
        survivors.retain(|other| {
            check.passes(question, &expected, &editions[*other].term.reference.reply(&line))
        });
        if survivors.is_empty() {
            break;
        }
    }
    Ok(survivors)
}
