//! What small changes to the reference show: the holes in the checks, and the bugs to plant.

use super::skeleton::checked_in;
use super::{Claim, Subject};
use anyhow::Result;
use ludus_grader::internal::{Autograder, Builder, Change, Files, Mutant, Planted, write_files};
use std::fs;
use std::sync::Arc;

const CLAIM: &str = "every small change to your solution fails a check";

const CURE: &str = "Each change below is a hole: code with that mistake gets full marks. Widen a check's calls or \
    values. If no question can tell the difference, end the line with `// harmless`.";

/// The claim that the checks have no hole, and the bugs to plant. An assignment that has both a notation
/// and bugs of its own has neither.
pub(crate) fn try_mutants(
    Subject { edition, .. }: Subject,
    builder: &Arc<Builder>,
) -> Result<Option<(Claim, Planted)>> {
    let has_calls = edition.term.reference.calls().is_some();
    if !has_calls && !edition.plants_bugs() {
        return Ok(None);
    }
    let (mutants, planted) = Autograder::new(edition.clone(), builder.clone(), 0).mutants()?;
    let unnoticed = mutants.iter().filter(|it| it.check.is_none());
    let (harmless, holes): (Vec<_>, Vec<_>) = unnoticed.partition(|it| it.is_dismissed());
    let mut evidence = format!(
        "{} changes: {} unnoticed, {} harmless",
        mutants.len(),
        holes.len(),
        harmless.len()
    );
    if !holes.is_empty() {
        evidence += &format!("\n{}", textwrap::fill(CURE, 90));
        evidence.extend(holes.chunk_by(|a, b| a.change.line == b.change.line).map(listing));
    }
    // A large check in an author's own notation is tried only on a sample, which may miss what it catches.
    Ok(Some((
        Claim { is_advice: !has_calls, ..Claim::new(CLAIM, holes.is_empty(), evidence) },
        planted,
    )))
}

/// A line, and what it could be without any check failing.
fn listing(holes: &[&Mutant]) -> String {
    let Mutant { change, line, .. } = holes[0];
    let changed = |it: &&Mutant| {
        let Change { column, old, new, .. } = &it.change;
        match format!("{}{new}{}", &line[..*column], &line[column + old.len()..]).trim() {
            "" => "\n    could be left out".to_string(),
            changed => format!("\n    could be  {changed}"),
        }
    };
    format!(
        "\nanswer.rs:{:<4}{}{}",
        change.line,
        line.trim(),
        String::from_iter(holes.iter().map(changed))
    )
}

/// Stores the planted bugs in the staff crate: a course's own, or in a checkout a built-in one's.
pub(crate) fn store(
    Subject { course, edition, .. }: Subject,
    planted: &Planted,
    in_a_checkout: bool,
) -> Result<()> {
    let name = edition.entry.name;
    let staff = match course.assignment_folder(name).filter(|_| course.owns(name)) {
        Some(folder) => Some(folder.join("staff")),
        None => checked_in(name)
            .filter(|_| in_a_checkout)
            .and_then(|it| Some(it.parent()?.with_file_name("solutions").join(name))),
    };
    let (Some(staff), text) = (staff, planted.write()?) else { return Ok(()) };
    if fs::read_to_string(staff.join(Planted::PATH)).is_ok_and(|it| it.lines().eq(text.lines())) {
        return Ok(());
    }
    write_files(&staff, &Files::from([(Planted::PATH.into(), text)]))
}
