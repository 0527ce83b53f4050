//! The laws that are about a whole class, on random terms that go through the real files.

use super::*;
use ludus_course::Editor;
use ludus_pages::FeedbackPages;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use serde_json::json;

const STUDENTS: usize = 4;

/// What a student sent, and what staff have decided about them. Every word of it ends in their number.
#[derive(Clone, Debug)]
struct Pupil {
    is_in_group: bool,
    earns: u32,
    days_late: u32,
    extension: Option<u32>,
    report: u32,
    is_marked_on_the_page: bool,
    deduction: Option<u32>,
}

fn class() -> impl Strategy<Value = Vec<Pupil>> {
    let facts = (
        any::<[bool; 2]>(),
        40..=100_u32,
        0..3_u32,
        option::of(1..3_u32),
        0..=20_u32,
        option::of(1..9_u32),
    );
    let pupil = facts.prop_map(
        |([is_in_group, is_marked_on_the_page], earns, days_late, extension, report, deduction)| {
            Pupil {
                is_in_group,
                earns,
                days_late,
                extension,
                report,
                is_marked_on_the_page,
                deduction,
            }
        },
    );
    vec(pupil, STUDENTS)
}

/// Writes a sheet, with its rows in this order.
fn write_sheet(
    term: &Term,
    path: &str,
    header: &str,
    order: &[usize],
    row: impl Fn(usize) -> Option<String>,
) {
    let rows = order.iter().filter_map(|at| row(*at));
    term.write(path, rows.fold(header.to_string(), |sheet, row| sheet + "\n" + &row));
}

/// The student at each place has the id that `ids` has there.
fn write_roster(term: &Term, class: &[Pupil], ids: &[usize], order: &[usize]) {
    write_sheet(term, "roster.csv", "id,name,email,group", order, |at| {
        let group = if class[at].is_in_group { "red" } else { "" };
        Some(format!("id{},Pupil{at} Sample,s{}@example.edu,{group}", ids[at], at + 1))
    });
}

/// Grades a class, and enters all that staff have decided. Each sheet has its rows in this order.
fn play(class: &[Pupil], order: &[usize]) -> Term {
    let term = Term::listing("", "groups = true\nmanual.report = 20");
    write_roster(&term, class, &[0, 1, 2, 3], order);
    let header = "Identifier,Full name,Email address,Status,Last modified (submission)";
    write_sheet(&term, "w.csv", header, order, |at| {
        let (name, number) = (format!("Pupil{at} Sample"), at as u32 + 1);
        term.put(&moodle("in", &name, number), class[at].earns);
        let day = 12 + class[at].days_late;
        Some(format!(
            "Participant {number},{name},s{number}@example.edu,{SENT},2027-03-{day} 1{at}:00"
        ))
    });
    write_sheet(&term, "extensions.csv", "student,days,reason", order, |at| {
        Some(format!("id{at},{},illness{at}", class[at].extension?))
    });
    write_sheet(&term, "adjustments.csv", "student,assignment,points,reason", order, |at| {
        Some(format!("id{at},nim,-{},absence{at}", class[at].deduction?))
    });
    write_sheet(&term, "marks/nim.csv", "student,report,comment", order, |at| {
        let report = (!class[at].is_marked_on_the_page).then(|| class[at].report.to_string());
        Some(format!("id{at},{},praise{at}", report.unwrap_or_default()))
    });
    term.grade("in");

    let mut editor =
        term.read(|grades| Editor::open(&grades.results, &grades.course)).unwrap().unwrap();
    for &at in order.iter().filter(|at| class[**at].is_marked_on_the_page) {
        let entry = json!({"version": at.to_string(), "value": {"points": class[at].report}});
        let change =
            json!([{"to": {"student": format!("id{at}")}, "key": "part:report", "entry": entry}]);
        editor.apply(["ann", "bob"][at % 2], serde_json::from_value(change).unwrap()).unwrap();
    }
    term
}

/// Each student's mark, by their place in the class.
fn marks(term: &Term) -> Vec<Option<f64>> {
    let mark = |grades: &Grades, at| grades.find(&format!("Pupil{at} Sample")).unwrap().grade.mark;
    term.read(|grades| (0..STUDENTS).map(|at| mark(grades, at)).collect()).unwrap()
}

/// The marks that the laws give. A group's last attempt counts, and each member has their own deadline.
fn expected(class: &[Pupil]) -> Vec<Option<f64>> {
    let mark = |pupil: &Pupil| {
        let shared = class.iter().filter(|other| other.is_in_group && pupil.is_in_group);
        let work = shared.max_by_key(|other| other.days_late).unwrap_or(pupil);
        let penalty = 12 * work.days_late.saturating_sub(pupil.extension.unwrap_or(0));
        Some(f64::from(work.earns + pupil.report - penalty - pupil.deduction.unwrap_or(0)))
    };
    class.iter().map(mark).collect()
}

fn shuffled() -> impl Strategy<Value = Vec<usize>> {
    Just((0..STUDENTS).collect::<Vec<_>>()).prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..crate::seeded_tests() })]

    #[test]
    fn law_3_decisions_stay_with_a_person_whatever_their_id_becomes(class in class(), ids in shuffled()) {
        let term = play(&class, &[0, 1, 2, 3]);
        write_roster(&term, &class, &ids, &[0, 1, 2, 3]);
        term.grade("in");
        prop_assert_eq!(marks(&term), expected(&class));
    }

    #[test]
    fn law_4_a_released_mark_stays_through_a_regrouping(mut class in class(), mover in 0..STUDENTS) {
        let term = play(&class, &[0, 1, 2, 3]);
        let released = marks(&term);
        term.read(|grades| grades.release(|_| true).unwrap()).unwrap();
        class[mover].is_in_group ^= true;
        write_roster(&term, &class, &[0, 1, 2, 3], &[0, 1, 2, 3]);
        term.strictness.set(5.0);
        term.grade("in");
        prop_assert_eq!(marks(&term), released);
    }

    #[test]
    fn law_6_the_order_of_rows_does_not_matter(class in class(), order in shuffled()) {
        prop_assert_eq!(marks(&play(&class, &order)), expected(&class));
    }

    #[test]
    fn law_7_a_student_sees_only_their_own(class in class()) {
        let term = play(&class, &[0, 1, 2, 3]);
        term.read(|grades| {
            let pages = FeedbackPages::new(grades).unwrap();
            for (at, row) in grades.rows.iter().enumerate() {
                let is_about = |text: &str, who: usize| {
                    ["Pupil", "id", "illness", "absence", "praise"].iter().any(|word| text.contains(&format!("{word}{who}")))
                };
                for (_, text) in pages.files(row, false).unwrap() {
                    assert!((0..STUDENTS).all(|who| is_about(&text, who) == (who == at)), "{text}");
                }
                // What goes to a whole group is about none of its members.
                for (_, text) in pages.files(row, true).unwrap().iter().filter(|_| row.shared_origin().is_some()) {
                    assert!(!(0..STUDENTS).any(|who| is_about(text, who)), "{text}");
                }
            }
        }).unwrap();
    }
}
