//! Writing the project that a student is given.

mod briefing;
mod context;
mod form;
mod left_out;
mod sections;
mod shared;

pub use form::Form;
pub use shared::shared_crates;

use crate::Sources;
use anyhow::{Context, Result};
use ludus_course::Course;
use ludus_grader::internal::{Edition, Files, Materials, Trimmed, fill};
use ludus_student::CASES_FILE;
use minijinja::Environment;
use minijinja::value::Serde;
use std::collections::BTreeSet;

/// The one template that every language has.
const CASES: (&str, &str) = (CASES_FILE, include_str!("../../templates/handout/cases.txt.j2"));

/// Every API crate has this place and this package name in a handout, so one lockfile serves all.
const API: (&str, &str) =
    ("ludus/games/Cargo.toml", include_str!("../../templates/handout/api-manifest.toml.j2"));

/// Every file of a handout, with a course's deadline, points and texts in its brief.
pub fn render(sources: &Sources, course: &Course, edition: &Edition, form: Form) -> Result<Files> {
    Ok(render_with_notes(sources, course, edition, form)?.0)
}

/// Sees that students won't be given a skeleton that doesn't build. Those that come with Ludus are
/// tried by its tests.
pub(crate) fn ensure_builds(sources: &Sources, course: &Course, edition: &Edition) -> Result<()> {
    if !course.owns(edition.entry.name) {
        return Ok(());
    }
    let handout = render(sources, course, edition, Form::Skeleton)?;
    let language = edition.assignment.language.support();
    language
        .try_building(&handout)
        .with_context(|| format!("in assignments/{}", edition.entry.name))
}

/// What staff wrote of the code that a student hands in, and the API that it is written against.
pub(crate) fn given_code(
    sources: &Sources,
    course: &Course,
    edition: &Edition,
) -> Result<[Files; 2]> {
    let Own { left_out, api, .. } = Own::of(sources, course, edition, Form::Skeleton)?;
    Ok([edition.sources(left_out.skeleton), api])
}

/// The files of a handout that the assignment's own templates make.
struct Own {
    templates: Environment<'static>,
    files: Files,
    api: Files,
    left_out: Trimmed,
    given_parts: BTreeSet<usize>,
}

impl Own {
    fn of(sources: &Sources, course: &Course, edition: &Edition, form: Form) -> Result<Own> {
        let (assignment, language) = (edition.assignment, edition.assignment.language.support());
        let mut templates = context::environment(edition, form)?;
        templates.add_global("course", Serde(briefing::briefing(course, edition)));
        templates.add_global("encoding", course.encoding.label());
        let files = [&CASES].into_iter().chain(assignment.templates);
        let mut files =
            files.map(|template| fill(&templates, *template)).collect::<Result<Files>>()?;

        let api = match &edition.api {
            Some(api) => api.files.clone(),
            None => sources.api_for(assignment.module)?,
        };
        let main_file = edition.conventions().main_file;
        let derived = || language.skeleton(&templates, &api, assignment.module, assignment.answer);
        let (left_out, given_parts) =
            left_out::trim(edition, files.remove(main_file).map_or_else(derived, Ok)?)?;
        files.insert(main_file.into(), left_out.skeleton.clone());
        Ok(Own { templates, files, api, left_out, given_parts })
    }
}

/// Every file of a handout, and what became of the methods that are left out.
pub(crate) fn render_with_notes(
    sources: &Sources,
    course: &Course,
    edition: &Edition,
    form: Form,
) -> Result<(Files, Trimmed)> {
    let (assignment, language) = (edition.assignment, edition.assignment.language.support());
    let Own { templates, files: mut own, api, left_out, given_parts } =
        Own::of(sources, course, edition, form)?;
    if let Some(brief) = own.get_mut("README.md") {
        let shorter = sections::without_left_out(brief, edition, &given_parts);
        let rubric =
            course.rubric_for_brief(edition)?.markdown(&course.policy(&edition.name).manual);
        *brief = sections::with_texts(
            format!("{}\n{rubric}", shorter.trim_end()),
            &course.brief_texts(&edition.name)?,
        )?;
    }

    let mut crates = shared_crates(sources)?;
    let is_dropped = if form == Form::CheckedIn { "ludus/" } else { "ludus/games/" };
    crates.retain(|path, _| !path.starts_with(is_dropped));
    if context::carries_api(edition, form) {
        crates.extend(api.into_iter().map(|(path, text)| (format!("ludus/games/{path}"), text)));
        crates.extend([fill(&templates, API)?]);
    }
    let checks = edition.snapshots()?.into_iter().zip(edition.scopes()).zip(edition.checks());
    let checks = checks.filter(|(_, (_, spec))| spec.is_public()).map(|(check, _)| check).collect();
    let (glue, stamp) = (assignment.glue, edition.stamp_line());
    let mut files = language.handout(Materials { templates, own, crates, glue, stamp, checks })?;
    if form == Form::Solved {
        files.extend(edition.sources(edition.source(assignment.answer)));
        files.insert(CASES_FILE.to_string(), edition.model_cases()?);
    }
    Ok((files, left_out))
}
