//! Fresh rules each term, and `new`. `ludus verify --variants` tries every variant in full.

use crate::catalog;
use crate::support::{Desk, assert_says, ludus};
use ludus_grader::Entry;
use ludus_grader::internal::Edition;

#[test]
fn there_are_enough_variants_and_the_first_is_the_default() {
    for (name, count) in [("flip", 96), ("flags", 52), ("hexapawn", 8), ("poker-flags", 6)] {
        let assignment = catalog::assignment(name).unwrap();
        let variants = Entry::new(assignment).all_variants();
        assert_eq!(variants.len(), count, "{name}");
        assert_eq!(
            Edition::new(Entry::new(assignment), &variants[0].rules).unwrap().stamp(),
            Edition::new(Entry::new(assignment), &[""; 0]).unwrap().stamp()
        );
        assert!(
            (0..200)
                .all(|year| Entry::new(assignment).variant(&year.to_string()).unwrap().number > 1)
        );
    }
}

/// Courses store these names, so this must never change.
#[test]
fn a_name_means_the_same_rules_for_ever() {
    let meanings = [
        ("flip", "spring-2027", "taken=locked unlock=both last-die=loses take=any cap=none fee=1"),
        ("flip", "autumn-2027", "taken=free unlock=both last-die=may-take take=any cap=none fee=1"),
        ("flags", "spring-2027", "takes=1,4 floor=0"),
        ("flags", "autumn-2027", "takes=2-4 floor=1"),
        ("hexapawn", "spring-2027", "stuck=loses capture=compulsory step=straight"),
        ("hexapawn", "autumn-2027", "stuck=wins capture=compulsory step=diagonal"),
        ("poker-flags", "spring-2027", "aces=both flush=suit"),
        ("poker-flags", "autumn-2027", "aces=both flush=colour"),
    ];
    for (assignment, name, rules) in meanings {
        assert_eq!(
            Entry::new(catalog::assignment(assignment).unwrap())
                .variant(name)
                .unwrap()
                .rules
                .join(" "),
            rules
        );
    }
}

#[test]
fn a_courses_variant_reaches_the_handout_and_the_grader() {
    let desk = Desk::new();
    desk.ludus("handout flags --out typed --solved --variant Spring-2027")
        .exits(0)
        .says("--variant Spring-2027");
    desk.write("course/course.toml", "[assignments.flags]\nvariant = \"spring-2027\"");
    desk.ludus("handout flags --out stored --solved --course course").exits(0);
    assert_eq!(desk.read("stored/src/lib.rs"), desk.read("typed/src/lib.rs"));
    assert_eq!(
        desk.ludus("grade flags typed --out a --json --course course").json()[0]["score"],
        100.0
    );
    assert_eq!(
        desk.ludus("grade flags typed --out b --json").json()[0]["status"],
        "needs-attention"
    );

    desk.write("course/course.toml", "[assignments.flags]\nvariant = \"v99\"");
    desk.ludus("play flags --course course")
        .exits(1)
        .says("line 2: flags has the variants v1 to v52");
}

#[test]
fn two_variants_are_compared_by_their_rules_and_by_real_marks() {
    assert_eq!(ludus("variants flip --json").json().as_array().unwrap().len(), 96);
    let compared = ludus("variants flip default v49").exits(0).out;
    assert_says(
        &compared,
        "default (v1) v49 (v49) taken=free taken=locked Under v49, the code for default earns",
    );
    assert_says(&compared, "fails take: the locks are right");
    ludus("variants flip v1 default").exits(0).says("the same variant");
}

#[test]
fn new_needs_a_checkout_and_a_usable_name() {
    ludus("new chomp").exits(1).says("run it in a checkout");
    ludus("new Chomp!").exits(2).says("lower-case letters");
    ludus("new match").exits(2).says("means something else");

    let desk = Desk::new();
    desk.write("solutions/ludus/src/catalog.rs", "");
    desk.write("solutions/chomp/notes.txt", "");
    desk.ludus("new chomp").exits(1).says("solutions/chomp exists already");
    assert!(!desk.path("games").exists());
}

#[test]
#[cfg_attr(not(has_swipl), ignore = "needs SWI-Prolog")]
fn prolog_variants_are_compared_too() {
    let compared = ludus("variants flip-prolog default v49").exits(0);
    compared.says("Under v49, the code for default earns").says("fails take");
}
