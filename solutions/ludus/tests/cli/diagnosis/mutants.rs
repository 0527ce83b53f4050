//! The slips that cargo-mutants makes in a reference.

use crate::support::run;
use ludus_grader::Assignment;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::process::Command;

pub struct Mutant {
    pub name: String,
    pub source: String,
    /// The method that holds the slip, or those that call the helper that does.
    pub methods: BTreeSet<String>,
}

pub fn of(assignment: &Assignment) -> Vec<Mutant> {
    let (file, answer) =
        (format!("solutions/{}/src/answer.rs", assignment.name), assignment.answer);
    let mut cargo = Command::new("cargo");
    cargo.args(["mutants", "--list", "--json", "--workspace", "--file", &file]);
    let listed = run(cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")), b"").json();
    let listed = listed.as_array().unwrap().iter().filter(|it| !it["function"].is_null());
    let function =
        |mutant: &Value| mutant["function"]["function_name"].as_str().unwrap().to_string();
    let body =
        |mutant: &Value| (function(mutant), &answer[bytes(answer, &mutant["function"]["span"])]);
    let bodies = BTreeMap::from_iter(listed.clone().map(body));
    let mutant = |mutant: &Value| {
        let mut source = answer.to_string();
        source
            .replace_range(bytes(answer, &mutant["span"]), mutant["replacement"].as_str().unwrap());
        let methods = methods_behind(&function(mutant), &bodies);
        Mutant { name: mutant["name"].as_str().unwrap().to_string(), source, methods }
    };
    listed.map(mutant).collect()
}

fn bytes(source: &str, span: &Value) -> Range<usize> {
    let at = |place: &Value| {
        let [line, column] =
            ["line", "column"].map(|key| place[key].as_u64().unwrap() as usize - 1);
        source.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column
    };
    at(&span["start"])..at(&span["end"])
}

/// A function's type and name, from `<impl Bag for ListBag>::add`, `Moment::turn` or `sum`.
fn type_and_name(function: &str) -> (&str, &str) {
    let (owner, name) = function.rsplit_once("::").unwrap_or(("", function));
    (owner.rsplit(' ').next().unwrap().trim_end_matches('>'), name)
}

/// It follows calls through helpers, and never through another method. A method that only boxes a value,
/// such as a player, stands for that value's methods.
fn methods_behind(function: &str, bodies: &BTreeMap<String, &str>) -> BTreeSet<String> {
    let (owner, name) = type_and_name(function);
    if function.starts_with("<impl") {
        let makes_it = |(maker, body): &(&String, &&str)| {
            type_and_name(maker).0 == "Solution" && body.contains(&format!("new({owner}"))
        };
        let makers =
            bodies.iter().filter(makes_it).map(|(maker, _)| type_and_name(maker).1.to_string());
        return makers.chain([format!("{owner}::{name}").replace("Solution::", "")]).collect();
    }
    let calls_it = |(caller, body): &(&String, &&str)| {
        let own = if type_and_name(caller).0 == owner {
            0
        } else {
            body.matches(&format!("self.{name}(")).count()
        };
        let words =
            body.split_once('{').unwrap().1.split(|it: char| !it.is_alphanumeric() && it != '_');
        *caller != function && words.filter(|word| *word == name).count() > own
    };
    let mut others = bodies.clone();
    others.remove(function);
    bodies.iter().filter(calls_it).flat_map(|(caller, _)| methods_behind(caller, &others)).collect()
}
