//! Writing the project that a student is given.

mod briefing;
mod context;
mod prolog;
mod shared;
mod vendor;

pub use shared::shared;
pub(crate) use vendor::vendor;

use anyhow::{Result, anyhow};
use ludus_grader::course::Course;
use ludus_grader::{Edition, Files, Language};
use ludus_student::{CASES_FILE, Snapshot, is_sealed, seal};
use minijinja::Environment;

/// The templates that all Rust assignments have in common, by the path of the file that each makes. An
/// assignment's own template for a path takes the place of the common one.
const COMMON: [(&str, &str); 6] = [
    (".gitignore", include_str!("../../handout/gitignore.j2")),
    ("Cargo.toml", include_str!("../../handout/manifest.toml.j2")),
    ("insta.yaml", include_str!("../../handout/insta.yaml.j2")),
    ("runner/Cargo.toml", include_str!("../../handout/runner-manifest.toml.j2")),
    ("runner/src/main.rs", include_str!("../../handout/runner-main.rs.j2")),
    ("runner/tests/public.rs", include_str!("../../handout/public.rs.j2")),
];

/// The one template that every language has.
const CASES: (&str, &str) = (CASES_FILE, include_str!("../../handout/cases.txt.j2"));

/// This one holds the seals of the others, so it is written last.
const RUNNER: (&str, &str) = ("runner/src/lib.rs", include_str!("../../handout/runner-lib.rs.j2"));

/// Which rendering of an assignment is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// For students: the skeleton, with the shared crates in `ludus/`.
    Skeleton,
    /// For staff: the same, with the reference and its cases filled in.
    Solved,
    /// For `assignments/NAME`: the skeleton, using the repository's own shared crates.
    CheckedIn,
}

/// Every file of a handout, outside any course.
pub fn render(edition: &Edition, form: Form) -> Result<Files> {
    render_for(&Course::default(), edition, form)
}

/// Every file of a handout, with a course's deadline and points in its brief.
pub(crate) fn render_for(course: &Course, edition: &Edition, form: Form) -> Result<Files> {
    let mut templates =
        context::environment(edition, if form == Form::CheckedIn { "../.." } else { "ludus" })?;
    templates.add_global("course", minijinja::value::Serde(briefing::briefing(course, edition)));
    let own = [&CASES].into_iter().chain(edition.assignment.templates);
    let own = own.map(|template| fill(&templates, *template)).collect::<Result<Files>>()?;
    let mut files = match edition.assignment.language {
        Language::Rust => cargo_project(edition, form, templates, own)?,
        Language::Prolog => prolog::runner(edition)?.into_iter().chain(own).collect(),
    };
    if form == Form::Solved {
        files.extend(edition.sources(edition.source(edition.assignment.answer)));
        files.insert(CASES_FILE.to_string(), edition.model_cases()?);
    }
    Ok(files)
}

/// An assignment's `own` files, with the shared crates, the runner and the snapshots around them.
fn cargo_project(
    edition: &Edition,
    form: Form,
    mut templates: Environment,
    own: Files,
) -> Result<Files> {
    let mut files = shared()?;
    if form == Form::CheckedIn {
        files.retain(|path, _| !path.starts_with("ludus/"));
    }
    for template in COMMON {
        files.extend([fill(&templates, template)?]);
    }
    files.extend(own);
    let sealed = files.iter().filter(|(path, _)| is_sealed(path));
    let sealed: Vec<_> =
        sealed.map(|(path, text)| (path.clone(), format!("{:#010x}", seal(text)))).collect();
    templates.add_global("sealed", minijinja::value::Serde(sealed));
    files.extend([fill(&templates, RUNNER)?]);

    for snapshot in edition.snapshots()? {
        files.insert(Snapshot::path(&snapshot.check.id), snapshot.file());
    }
    Ok(files)
}

fn fill(templates: &Environment, (path, template): (&str, &str)) -> Result<(String, String)> {
    let text = templates.render_named_str(path, template, ());
    text.map(|text| (path.to_string(), text)).map_err(|error| anyhow!("{error:#}"))
}
