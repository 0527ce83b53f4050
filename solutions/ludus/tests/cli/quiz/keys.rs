//! The keys, checked as a doubting student would: by making each printed change in a handout, and asking there.

use super::{key, page, questions, quizzed};
use crate::student::{CARGO, Student};
use crate::support::{Desk, ludus};
use serde_json::Value;

/// The answer of a student's code to a question, after one change.
fn answer_after(desk: &Desk, handout: &Student, id: &str, edit: &Value, question: &str) -> String {
    let [file, before, old, new, after] = ["file", "before", "old", "new", "after"]
        .map(|it| edit[it].as_str().unwrap().trim_matches('…'));
    let source = desk.read(&format!("class/{id}/{file}"));
    let mut lines = Vec::from_iter(source.lines().map(String::from));
    let line = &mut lines[edit["line"].as_u64().unwrap() as usize - 1];
    assert_eq!(line.matches(&format!("{before}{old}{after}")).count(), 1, "{edit}");
    *line = line.replace(&format!("{before}{old}{after}"), &format!("{before}{new}{after}"));
    handout.write(file, &lines.join("\n"));
    let said = handout.cargo(&format!("run --quiet -- ask {question}"), b"").exits(0).out;
    handout.write(file, &source);
    said.trim().to_string()
}

#[test]
fn every_key_holds_in_a_handout() {
    let (desk, _turn) = (quizzed(), CARGO.lock());
    let handout = Student::new("flip");
    for (id, files) in [("long", &["lib"][..]), ("loops", &["lib", "dice", "turns"])] {
        for path in files.iter().map(|name| format!("src/{name}.rs")) {
            handout.write(&path, &desk.read(&format!("class/{id}/{path}")));
        }
        for question in questions(&page(&desk, id, "")) {
            let evidence = question["evidence"].as_array().unwrap();
            let [asked, keyed] =
                ["question", "answer"].map(|it| evidence[key(question)][it].as_str().unwrap());
            let right = ludus(&format!("ask flip {asked}")).out;
            let answers = |edits: Vec<&Value>| {
                Vec::from_iter(
                    edits.into_iter().map(|it| answer_after(&desk, &handout, id, it, asked)),
                )
            };
            let printed =
                Vec::from_iter(question["edits"].as_array().unwrap().iter().map(|it| &it[1]));
            match question["kind"].as_str().unwrap() {
                "answer" => {
                    assert_eq!(answers(printed), [keyed]);
                    assert_eq!(evidence.iter().filter(|it| it["answer"] == keyed).count(), 1);
                }
                "change" => {
                    let gives_it = Vec::from_iter(answers(printed).iter().map(|it| it == keyed));
                    assert_eq!(gives_it, [0, 1, 2].map(|at| at == key(question)), "{question}");
                    assert_ne!(keyed, right.trim());
                }
                _ => {
                    let claimed =
                        Vec::from_iter(evidence.iter().map(|it| it["answer"].as_str().unwrap()));
                    assert_eq!(answers(evidence.iter().map(|it| &it["edit"]).collect()), claimed);
                    assert_ne!(keyed, right.trim());
                }
            }
        }
    }
}
