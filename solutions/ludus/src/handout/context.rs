//! What a handout's templates can use.

use anyhow::Result;
use ludus_grader::{Edition, PROGRAM_MEGABYTES, points};
use ludus_student::{Case, MOST_CASES, Snapshot};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, UndefinedBehavior};
use serde_json::{Map, Value, json};

/// The templates' world. `shared` is the path from a handout's root to the shared crates.
pub(super) fn environment(edition: &Edition, shared: &str) -> Result<Environment<'static>> {
    let mut environment = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    environment.set_syntax(syntax.trim_blocks(true).keep_trailing_newline(true).build()?);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.add_template("brief", include_str!("../../handout/brief.md.j2"))?;
    environment.add_filter("wrap", |text: &str, lead: &str| {
        textwrap::fill(
            text,
            textwrap::Options::new(100).initial_indent(lead).subsequent_indent(lead),
        )
    });

    let snapshots = edition.snapshots()?;
    if let Value::Object(globals) = globals(edition, &snapshots, shared) {
        globals.into_iter().for_each(|(name, value)| environment.add_global(name, Serde(value)));
    }
    // A brief quotes only public cases, so its examples are tested, and are never hidden ones.
    let public: Vec<Case> = snapshots.into_iter().flat_map(|snapshot| snapshot.cases).collect();
    environment.add_function("public_case", move |question: &str| {
        let case = public.iter().find(|case| case.question == question).map(Case::to_string);
        case.ok_or_else(|| {
            Error::new(ErrorKind::InvalidOperation, format!("`{question}` is no check's example"))
        })
    });
    Ok(environment)
}

fn globals(edition: &Edition, snapshots: &[Snapshot], shared: &str) -> Value {
    let Edition { assignment, settings, term } = edition;
    let rules = assignment
        .keys
        .iter()
        .map(|key| (key.name.replace('-', "_"), settings.text(key.name).into()));
    let given = assignment
        .keys
        .iter()
        .filter_map(|key| Some(format!("{}={}", key.name, settings.given(key.name)?)));
    let prose = term.prose.iter().map(|(name, text)| (name.to_string(), text.clone().into()));
    let parts = term.parts.iter().zip(snapshots.chunk_by(|a, b| a.check.part == b.check.part));
    let cases = || snapshots.iter().flat_map(|snapshot| &snapshot.cases);
    let examples = term.reference.iter().filter_map(|question| {
        cases().find(|case| case.question.split(' ').next() == Some(question.name()))
    });
    json!({
        "module": assignment.module,
        "playable": assignment.playable,
        "extras": assignment.extras,
        "shared": shared,
        "rust_version": env!("CARGO_PKG_RUST_VERSION"),
        "stamp": edition.stamp_line(),
        "rules": Map::from_iter(rules),
        "given_rules": Vec::from_iter(given),
        "prose": Map::from_iter(prose),
        "parts": Vec::from_iter(parts.map(|(declared, checks)| part(declared.title, checks))),
        "points": edition.points(),
        "own_tests_points": {
            "right": term.own_tests.points_for_right,
            "catching": term.own_tests.points_for_catching,
        },
        "bugs": term.bugs.len(),
        "most_cases": MOST_CASES,
        "megabytes": PROGRAM_MEGABYTES,
        "first_question": term.reference.iter().next().map(|question| question.example),
        "examples": Vec::from_iter(examples.map(Case::to_string)),
    })
}

fn part(title: &str, snapshots: &[Snapshot]) -> Value {
    let check = |Snapshot { check, cases }: &Snapshot| {
        json!({
            "id": check.id,
            "title": check.title,
            "points": check.points,
            "seconds": points(check.limit.as_secs_f64()),
            "examples": Vec::from_iter(cases.iter().map(|case| &case.question)),
        })
    };
    json!({
        "title": title,
        "points": snapshots.iter().map(|snapshot| snapshot.check.points).sum::<u32>(),
        "checks": Vec::from_iter(snapshots.iter().map(check)),
    })
}
