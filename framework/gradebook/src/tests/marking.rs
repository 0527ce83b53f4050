//! What comes of several markers' decisions.

use super::term::*;
use crate::decision::{Note, Place};
use crate::*;

fn marked() -> Term {
    let mut term = Term::plain();
    term.hand_in(70.0, Window::ON_TIME);
    term
}

fn write_comment(term: &mut Term, marker: &str, id: &str, said: Option<(&str, f64)>) {
    let value =
        said.map(|(text, points)| Judgement::Comment(Comment { text: text.into(), points }));
    let entry = Decision { version: id.into(), value, ..Decision::default() };
    term.scheme.comments.set(id, vec![Opinion { marker: marker.into(), entry }]);
}

fn pin(term: &mut Term, marker: &str, id: &str, line: usize) {
    let place = Some(Place { file: "src/lib.rs".into(), lines: [line; 2], quote: String::new() });
    term.decide(
        marker,
        &format!("note:{id}{line}"),
        Judgement::Note(Note { comment: id.into(), place }),
    );
}

#[test]
fn equal_words_are_one_comment_whose_points_may_be_in_dispute() {
    let mut term = marked();
    write_comment(&mut term, "ann", "a", Some(("Say why.", -2.0)));
    write_comment(&mut term, "bob", "b", Some((" say  WHY", -2.0)));
    [("ann", "a", 4), ("bob", "b", 4), ("bob", "b", 9)]
        .iter()
        .for_each(|(who, id, line)| pin(&mut term, who, id, *line));
    assert_eq!((term.mark(), term.grade().assessment.remarks.len()), (Some(68.0), 2));

    write_comment(&mut term, "bob", "b", Some(("Say why.", -5.0)));
    assert_eq!(term.mark(), None);
    assert!(term.grade().holds[0].contains("ann says -2, and bob says -5"));

    write_comment(&mut term, "bob", "b", Some(("Say how.", -5.0)));
    assert_eq!(term.mark(), Some(63.0));
    assert_eq!(term.scheme.comments.search("say").count(), 2);
}

#[test]
fn a_deleted_comment_costs_nothing_but_a_missing_one_holds_the_mark() {
    let mut term = marked();
    pin(&mut term, "ann", "untidy", 1);
    write_comment(&mut term, "ann", "untidy", None);
    assert_eq!((term.mark(), term.grade().assessment.remarks.len()), (Some(70.0), 0));
    term.scheme.comments.set("untidy", Vec::new());
    assert_eq!(term.mark(), None);
}

#[test]
fn a_typed_mark_replaces_its_own_markers_levels_and_disputes_a_colleagues() {
    for (typist, mark) in [("ann", Some(85.0)), ("bob", None)] {
        let mut term = marked();
        term.add_report();
        term.scheme.rubric = rubric(5.0);
        term.decide("ann", "criterion:Design", Judgement::Level("Full".into()));
        term.decide(typist, "part:report", Judgement::Points(15.0));
        assert_eq!(term.mark(), mark);
        assert_eq!(term.grade().assessment.levels.is_empty(), mark.is_some());
    }
}

#[test]
fn a_dispute_gives_each_reason() {
    let mut term = marked();
    term.decide("ann", "override", change(18.0, "after an appeal"));
    term.decide("bob", "override", change(9.0, "copied"));
    assert!(
        term.grade().holds[0]
            .contains(r#"ann says 18 ("after an appeal"), and bob says 9 ("copied")"#)
    );
}

#[test]
fn a_short_quiz_needs_the_same_share_of_its_questions() {
    for (questions, right, passes) in [
        (4.0, 2.0, false),
        (2.0, 2.0, true),
        (2.0, 1.0, false),
        (1.0, 1.0, true),
        (2.0, 3.0, false),
    ] {
        let mut term = marked();
        term.scheme.parts.push(ManualPart {
            name: "quiz".into(),
            points: 4.0,
            threshold: Some(3.0),
        });
        term.facts.hurdles_out_of.insert("quiz".into(), questions);
        term.decide("ann", "part:quiz", Judgement::Points(right));
        assert_eq!(term.mark().is_some(), passes, "{right} of {questions}");
    }
}
