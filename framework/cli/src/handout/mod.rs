//! Writing the project that a student is given.

mod briefing;
mod context;
mod given;
mod left_out;
mod outline;
mod prolog;
mod sections;
mod shared;
mod skeleton;
mod vendor;

pub(crate) use given::GIVEN;
pub(crate) use left_out::LeftOut;
pub use shared::shared;
pub(crate) use vendor::vendor;

use crate::Sources;
use anyhow::{Result, anyhow};
use ludus_grader::course::Course;
use ludus_grader::manual::Rubric;
use ludus_grader::{Files, Language, Offering};
use ludus_student::{
    CASES_FILE, Ladder, MAX_CASES_FILE, MOST_CASES, Scope, Snapshot, is_sealed, seal,
};
use minijinja::Environment;
use minijinja::value::Serde;

/// The templates that all Rust assignments have in common, by the path of the file that each makes. An
/// assignment's own template for a path takes the place of the common one.
const COMMON: [(&str, &str); 8] = [
    (".cargo/mutants.toml", include_str!("../../templates/handout/mutants.toml.j2")),
    (".gitignore", include_str!("../../templates/handout/gitignore.j2")),
    ("Cargo.toml", include_str!("../../templates/handout/manifest.toml.j2")),
    ("insta.yaml", include_str!("../../templates/handout/insta.yaml.j2")),
    ("runner/Cargo.toml", include_str!("../../templates/handout/runner-manifest.toml.j2")),
    ("runner/examples/watched.rs", include_str!("../../templates/handout/runner-main.rs.j2")),
    ("runner/src/main.rs", include_str!("../../templates/handout/runner-main.rs.j2")),
    ("runner/tests/public.rs", include_str!("../../templates/handout/public.rs.j2")),
];

/// The one template that every language has.
const CASES: (&str, &str) = (CASES_FILE, include_str!("../../templates/handout/cases.txt.j2"));

/// Every API crate has this place and this package name in a handout, so one lockfile serves all.
const API: (&str, &str) =
    ("ludus/games/Cargo.toml", include_str!("../../templates/handout/api-manifest.toml.j2"));

/// This one holds the seals of the others, so it is written last.
const RUNNER: (&str, &str) =
    ("runner/src/lib.rs", include_str!("../../templates/handout/runner-lib.rs.j2"));

/// Which rendering of an assignment is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// For students: the skeleton, with the shared crates in `ludus/`.
    Skeleton,
    /// For staff: the same, with the reference and its cases filled in.
    Solved,
    /// For `assignments/NAME` in a repository: the skeleton, using that repository's shared crates.
    CheckedIn,
}

/// Every file of a handout, with a course's deadline, points and texts in its brief.
pub fn render(
    sources: &Sources,
    course: &Course,
    offering: &Offering,
    form: Form,
) -> Result<Files> {
    Ok(render_with_notes(sources, course, offering, form)?.0)
}

/// The same, and what became of the methods that are left out.
pub(crate) fn render_with_notes(
    sources: &Sources,
    course: &Course,
    offering: &Offering,
    form: Form,
) -> Result<(Files, LeftOut)> {
    let (edition, assignment) = (&offering.edition, offering.entry.assignment);
    let mut templates = context::environment(offering, form)?;
    templates.add_global("course", Serde(briefing::briefing(course, edition)));
    let own = [&CASES].into_iter().chain(assignment.templates);
    let mut own = own.map(|template| fill(&templates, *template)).collect::<Result<Files>>()?;

    let api = match &offering.api {
        Some(api) => api.files.clone(),
        None => sources.api_for(assignment.module)?,
    };
    let main_file = assignment.language.main_file();
    let derived = || skeleton::from_trait(offering, &api, form);
    let left_out = LeftOut::of(offering, own.remove(main_file).map_or_else(derived, Ok)?)?;
    own.insert(main_file.into(), left_out.skeleton.clone());
    if let Some(brief) = own.get_mut("README.md") {
        let shorter = sections::without_left_out(brief, offering, &left_out.given_parts);
        let rubric = Rubric::for_brief(course, &offering.entry)?
            .markdown(&course.policy(offering.name()).manual);
        *brief = sections::with_texts(
            format!("{}\n{rubric}", shorter.trim_end()),
            &course.brief_texts(offering.name())?,
        )?;
    }

    let mut files = match assignment.language {
        Language::Rust => {
            let mut files = shared(sources)?;
            let is_dropped = if form == Form::CheckedIn { "ludus/" } else { "ludus/games/" };
            files.retain(|path, _| !path.starts_with(is_dropped));
            if context::carries_api(offering, form) {
                files.extend(api.into_iter().map(|(path, it)| (format!("ludus/games/{path}"), it)));
                files.extend([fill(&templates, API)?]);
            }
            cargo_project(offering, templates, files, own)?
        }
        Language::Prolog => prolog::runner(edition)?.into_iter().chain(own).collect(),
    };
    if form == Form::Solved {
        files.extend(edition.sources(edition.source(assignment.answer)));
        files.insert(CASES_FILE.to_string(), edition.model_cases()?);
    }
    Ok((files, left_out))
}

/// The shared `files` and an assignment's `own`, with the runner and the snapshots around them.
fn cargo_project(
    offering: &Offering,
    mut templates: Environment,
    mut files: Files,
    own: Files,
) -> Result<Files> {
    for template in COMMON {
        files.extend([fill(&templates, template)?]);
    }
    files.extend(own);
    let sealed = files.iter().filter(|(path, _)| is_sealed(path));
    let sealed: Vec<_> =
        sealed.map(|(path, text)| (path.clone(), format!("{:#010x}", seal(text)))).collect();
    templates.add_global("sealed", Serde(sealed));
    files.extend([fill(&templates, RUNNER)?]);

    let checks = offering.edition.checks().zip(offering.edition.snapshots()?);
    for (_, snapshot) in checks.filter(|((_, spec), _)| spec.rung().is_none()) {
        files.insert(Snapshot::path(&snapshot.check.id), snapshot.file());
    }
    let scopes = offering.edition.scopes().into_iter().map(|scope| format!("{scope}\n"));
    files.insert(Scope::FILE.into(), scopes.collect());
    files.extend(offering.ladder().map(|ladder| (Ladder::FILE.into(), ladder.to_string())));
    if offering.max_cases < MOST_CASES {
        files.insert(MAX_CASES_FILE.into(), format!("{}\n", offering.max_cases));
    }
    Ok(files)
}

fn fill(templates: &Environment, (path, template): (&str, &str)) -> Result<(String, String)> {
    let text = templates.render_named_str(path, template, ());
    text.map(|text| (path.to_string(), text)).map_err(|error| anyhow!("{error:#}"))
}
