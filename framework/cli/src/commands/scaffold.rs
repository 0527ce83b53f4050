//! The files that a new assignment starts from.

/// Each new file: its path in the assignment's folder, what it is for, and its text.
pub(super) type Scaffold = &'static [[&'static str; 3]];

pub(super) const TRAIT: Scaffold = &[
    [
        "api/src/lib.rs",
        "the trait, which students get",
        include_str!("../../templates/scaffold/api.rs.in"),
    ],
    ["staff/src/answer.rs", "your solution", include_str!("../../templates/scaffold/answer.rs.in")],
    ["staff/src/lib.rs", "the checks", include_str!("../../templates/scaffold/lib.rs.in")],
    [
        "staff/handout/README.md.j2",
        "the brief",
        include_str!("../../templates/scaffold/README.md.j2.in"),
    ],
];

pub(super) const GAME: Scaffold = &[
    [
        "api/src/lib.rs",
        "the trait, its questions and the game, which students get",
        include_str!("../../templates/scaffold/game/api.rs.in"),
    ],
    [
        "staff/src/answer.rs",
        "the reference",
        include_str!("../../templates/scaffold/game/answer.rs.in"),
    ],
    [
        "staff/src/another_answer.rs",
        "a second right solution",
        include_str!("../../templates/scaffold/game/another_answer.rs.in"),
    ],
    [
        "staff/src/lib.rs",
        "the checks and the planted bugs",
        include_str!("../../templates/scaffold/game/lib.rs.in"),
    ],
    [
        "staff/handout/README.md.j2",
        "the brief",
        include_str!("../../templates/scaffold/game/README.md.j2.in"),
    ],
];

/// A file of the scaffold. Its trait is at the path `api`, which is in `module` of its crate.
pub(crate) fn fill_in(template: &str, name: &str, api: &str, module: &str) -> String {
    let words: Vec<_> = name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let field =
        if module.is_empty() { String::new() } else { format!("    module: {module:?},\n") };
    template
        .replace("__module_field__\n", &field)
        .replace("__name__", name)
        .replace("__api__", api)
        .replace("__Title__", &words.join(" "))
        .replace("__Trait__", &format!("{}Rules", words.concat()))
}
