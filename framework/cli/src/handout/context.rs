//! What a handout's templates can use.

use super::Form;
use anyhow::Result;
use ludus_grader::internal::Edition;
use ludus_grader::{CheckSpec, Part};
use ludus_sandbox::PROGRAM_MEGABYTES;
use ludus_student::{Case, Snapshot, for_a_shell, points};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, UndefinedBehavior};
use serde_json::{Map, Value, json};

/// Whether a handout has its own copy of the API crate. In a repository, the built-in ones share one.
pub(super) fn carries_api(edition: &Edition, form: Form) -> bool {
    form != Form::CheckedIn || edition.api.is_some()
}

/// The folder of the API crate's sources, from a handout's root.
fn api_folder(edition: &Edition, form: Form) -> &'static str {
    if carries_api(edition, form) { "ludus/games/src" } else { "../../games/src" }
}

/// What the templates can use. They see the checks that are left out too, so that a brief can still
/// quote any example.
pub(super) fn environment(edition: &Edition, form: Form) -> Result<Environment<'static>> {
    let mut environment = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    environment.set_syntax(syntax.trim_blocks(true).keep_trailing_newline(true).build()?);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.add_template("brief", include_str!("../../templates/handout/brief.md.j2"))?;
    environment.add_filter("wrap", |text: &str, lead: &str| {
        textwrap::fill(
            text,
            textwrap::Options::new(100).initial_indent(lead).subsequent_indent(lead),
        )
    });

    let snapshots = edition
        .declared_checks()
        .map(|check| edition.snapshot(check))
        .collect::<Result<Vec<_>>>()?;
    if let Value::Object(globals) = globals(edition, &snapshots, form) {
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

fn globals(edition: &Edition, snapshots: &[Snapshot], form: Form) -> Value {
    let Edition { assignment, settings, term, .. } = edition;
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
    let ids = Vec::from_iter(edition.checks().map(|(check, _)| check.id));
    let is_set = |snapshot: &&Snapshot| ids.contains(&snapshot.check.id);
    let cases = || snapshots.iter().filter(is_set).flat_map(|snapshot| &snapshot.cases);
    let example = |name: &str| cases().find(|case| case.name() == name);
    let examples = term.reference.iter().filter_map(|question| example(question.name()));
    let first_question = match term.reference.calls() {
        Some(_) => cases().next().map(|case| for_a_shell(&case.question)),
        None => term
            .reference
            .iter()
            .find(|it| example(it.name()).is_some())
            .map(|it| it.example.clone()),
    };
    let part_of = term.reference.iter().map(|question| {
        let calls_it = |part: &Part| part.rules.iter().any(|spec| spec.calls(question.name()));
        (question.name().to_string(), term.parts.iter().position(calls_it).map(|at| at + 1).into())
    });
    let on_solution = ["questions", "extras"]
        .map(|it| (it.to_string(), edition.interface().on_solution(it).into()));
    // Which bugs lie in what is left out is known only once they have been run.
    let bugs = if edition.plants_bugs() {
        edition.planted.as_ref().map(|it| it.bugs.len())
    } else {
        Some(term.bugs.len())
    };
    let bugs = bugs.filter(|_| !edition.leaves_out_checks()).map_or(json!("several"), Value::from);
    json!({
        "module": assignment.module,
        "playable": assignment.playable,
        "extras": assignment.extras,
        "milliseconds_a_game": edition.entry.player.map(|it| it.cpu_per_game.as_millis() as u64),
        "api_crate": edition.interface().api_crate(),
        "api": edition.interface().module_path(),
        "api_folder": api_folder(edition, form),
        "carries_api": carries_api(edition, form),
        // The paths to the shared crates: from the handout's root, and from its API crate.
        "shared": if form == Form::CheckedIn { "../.." } else { "ludus" },
        "shared_from_api": if form == Form::CheckedIn { "../../../.." } else { ".." },
        "rust_version": env!("CARGO_PKG_RUST_VERSION"),
        "stamp": edition.stamp_line(),
        "rules": Map::from_iter(rules),
        "given_rules": Vec::from_iter(given),
        "prose": Map::from_iter(prose),
        "parts": Vec::from_iter(parts.map(|(declared, checks)| part(declared, checks, &ids, snapshots))),
        "points": edition.points(),
        "own_tests_points": {
            "right": term.own_tests.points_for_right,
            "catching": term.own_tests.points_for_catching,
        },
        "bugs": bugs,
        "counts_cost": edition.checks().any(|(_, spec)| spec.counts_cost()),
        "has_calls": term.reference.calls().is_some(),
        "part_of": Map::from_iter(part_of),
        "on_solution": Map::from_iter(on_solution),
        "most_cases": edition.max_cases,
        "megabytes": PROGRAM_MEGABYTES,
        "first_question": first_question,
        "examples": Vec::from_iter(examples.map(Case::to_string)),
    })
}

fn part(declared: &Part, snapshots: &[Snapshot], set: &[String], all: &[Snapshot]) -> Value {
    let check = |Snapshot { check, cases }: &Snapshot| {
        let spec = declared.rules.iter().find(|spec| spec.id() == check.id);
        let sibling = spec.and_then(CheckSpec::sibling).filter(|id| set.iter().any(|it| it == id));
        json!({
            "id": check.id,
            "is_set": set.contains(&check.id),
            "is_public": spec.is_some_and(CheckSpec::is_public),
            "counts_cost": spec.is_some_and(CheckSpec::counts_cost),
            "title": check.title,
            "sibling": all.iter().find(|it| Some(&*it.check.id) == sibling).map(|it| &it.check.title),
            "points": check.points,
            "rung": spec.and_then(CheckSpec::rung).map(|it| json!({"opponent": it.opponent, "games": it.games, "pass_mark": it.pass_mark})),
            "seconds": points(check.limit.as_secs_f64()),
            "examples": cases.iter().map(|case| &case.question).collect::<Vec<_>>(),
        })
    };
    json!({
        "title": declared.title,
        "is_set": snapshots.iter().any(|snapshot| set.contains(&snapshot.check.id)),
        "points": snapshots.iter().map(|snapshot| snapshot.check.points).sum::<u32>(),
        "checks": snapshots.iter().map(check).collect::<Vec<_>>(),
    })
}
