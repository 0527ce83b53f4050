//! A term's events in random order, against a simple model of what each mark should be.

use super::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::{option, sample};
use std::collections::BTreeSet;

const STUDENTS: usize = 4;
const GROUPS: [&str; 2] = ["red", "blue"];

#[derive(Clone, Debug)]
enum Event {
    Submit {
        student: usize,
        earns: u32,
    },
    Download,
    Fix {
        student: usize,
        earns: u32,
    },
    Rename {
        student: usize,
    },
    Regroup {
        student: usize,
        group: Option<&'static str>,
    },
    /// Staff grade the newest download or an older one. The run may be killed after some students.
    Grade {
        older: Option<sample::Index>,
        regroup: bool,
        killed: Option<usize>,
    },
}

fn event() -> impl Strategy<Value = Event> {
    let (student, earns) = (|| 0..STUDENTS, || (1..=10_u32).prop_map(|tens| tens * 10));
    let run = (
        option::weighted(0.3, any::<sample::Index>()),
        prop::bool::weighted(0.2),
        option::weighted(0.2, student()),
    );
    prop_oneof![
        4 => (student(), earns()).prop_map(|(student, earns)| Event::Submit { student, earns }),
        2 => Just(Event::Download),
        1 => (student(), earns()).prop_map(|(student, earns)| Event::Fix { student, earns }),
        1 => student().prop_map(|student| Event::Rename { student }),
        1 => (student(), option::of(sample::select(&GROUPS[..]))).prop_map(|(student, group)| Event::Regroup { student, group }),
        4 => run.prop_map(|(older, regroup, killed)| Event::Grade { older, regroup, killed }),
    ]
}

/// Some work. Each event takes an hour, and the deadline is at hour 17.
#[derive(Clone, Copy, PartialEq)]
struct Piece {
    student: usize,
    earns: u32,
    hour: usize,
    /// The hour at which the grader first saw it.
    seen: Option<usize>,
}

#[derive(Clone, Default)]
struct Pupil {
    renames: usize,
    group: Option<&'static str>,
    /// The group that their marks depend on, once some do.
    marked_in: Option<Option<&'static str>>,
    latest: Option<Piece>,
    fix: Option<Piece>,
}

#[derive(Default)]
struct Model {
    class: [Pupil; STUDENTS],
    downloads: Vec<[Pupil; STUDENTS]>,
    received: Vec<Piece>,
}

impl Model {
    /// Each student's mark after a run at this hour.
    fn grade(&mut self, download: usize, regroup: bool, which: &str, hour: usize) -> Vec<String> {
        for piece in self.downloads[download].iter().filter_map(|pupil| pupil.latest) {
            if !self.received.iter().any(|known| known.hour == piece.hour) {
                self.received.push(Piece { seen: Some(hour), ..piece });
            }
        }
        self.received.sort_by_key(|piece| piece.hour);
        for pupil in &mut self.class {
            pupil.fix.iter_mut().for_each(|fix| fix.seen = fix.seen.or(Some(hour)));
            pupil.marked_in.take_if(|_| regroup);
        }
        let closed: BTreeSet<_> = self.class.iter().filter_map(|pupil| pupil.marked_in?).collect();
        let groups = self
            .class
            .clone()
            .map(|it| it.marked_in.unwrap_or(it.group.filter(|group| !closed.contains(group))));

        let mut marks = Vec::new();
        for student in 0..STUDENTS {
            let is_mate = |other: usize| {
                other == student || (groups[student].is_some() && groups[other] == groups[student])
            };
            let sent: Vec<_> =
                self.received.iter().copied().filter(|it| is_mate(it.student)).collect();
            let fix = self.class[student].fix.or(self
                .class
                .iter()
                .filter_map(|it| it.fix)
                .find(|it| is_mate(it.student)));
            let pupil = &mut self.class[student];
            if !sent.is_empty() {
                pupil.marked_in = Some(groups[student]);
            }
            let mark = mark(&sent, fix, which).or((groups[student] == pupil.group).then_some(0));
            marks.push(format!("s{student}={}", mark.map_or("-".into(), |mark| mark.to_string())));
        }
        marks
    }
}

fn mark(sent: &[Piece], fix: Option<Piece>, which: &str) -> Option<u32> {
    let Some(first_seen) = sent.iter().map(|piece| piece.seen).min() else {
        return fix.map(|fix| fix.earns);
    };
    let mut counting = match which {
        "first" => sent[..1].to_vec(),
        "last" => sent[sent.len() - 1..].to_vec(),
        _ => sent.to_vec(),
    };
    if let Some(fix) = fix {
        let is_fixed =
            |it: &&mut Piece| it.seen < fix.seen || (it.seen == fix.seen && it.seen == first_seen);
        counting.iter_mut().rfind(is_fixed).into_iter().for_each(|piece| piece.earns = fix.earns);
    }
    let days_late = |piece: &Piece| piece.hour.saturating_sub(17).div_ceil(24) as u32;
    counting.iter().map(|piece| piece.earns.saturating_sub(10 * days_late(piece))).max()
}

fn name(student: usize, pupil: &Pupil) -> String {
    format!("Sample {student}.{}", pupil.renames)
}

fn write(term: &Term, folder: &str, piece: Piece) {
    term.write(
        &format!("{folder}/lib.rs"),
        format!("// Ludus assignment: nim\n// {} earns {}", piece.hour, piece.earns),
    );
}

/// Writes today's roster, and the worksheet that came with a download.
fn write_sheets(term: &Term, today: &[Pupil], then: &[Pupil]) {
    let row = |(at, pupil): (usize, &Pupil)| {
        format!(
            "\ns{at},{},s{}@example.edu,{}",
            name(at, pupil),
            at + 1,
            pupil.group.unwrap_or_default()
        )
    };
    term.write(
        "roster.csv",
        format!("id,name,email,group{}", today.iter().enumerate().map(row).collect::<String>()),
    );
    let time = |piece: Piece| format!("2027-03-{} {}:00", 12 + piece.hour / 24, piece.hour % 24);
    let cells: Vec<_> = then
        .iter()
        .enumerate()
        .map(|(at, pupil)| (name(at, pupil), pupil.latest.map(time)))
        .collect();
    let rows = cells.iter().zip(1..).map(|((name, sent), number)| match sent {
        Some(sent) => (number, &**name, SENT, &**sent),
        None => (number, &**name, "No submission", "-"),
    });
    term.worksheet(&Vec::from_iter(rows));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, ..crate::seeded_tests() })]

    #[test]
    fn the_gradebook_always_agrees_with_the_model(which in "first|last|best", events in vec(event(), 1..50)) {
        let term = Term::listing("", &format!("groups = true\nattempt = \"{which}\""));
        let mut model = Model::default();
        (model.class[0].group, model.class[1].group) = (Some("red"), Some("red"));
        for (hour, event) in events.into_iter().enumerate() {
            let piece = |student, earns| Piece { student, earns, hour, seen: None };
            match event {
                Event::Submit { student, earns } => model.class[student].latest = Some(piece(student, earns)),
                Event::Rename { student } => model.class[student].renames += 1,
                Event::Regroup { student, group } => model.class[student].group = group,
                Event::Fix { student, earns } => {
                    model.class[student].fix = Some(piece(student, earns));
                    write(&term, &format!("fixes/nim/s{student}"), piece(student, earns));
                }
                Event::Download if model.class.iter().any(|pupil| pupil.latest.is_some()) => {
                    for (pupil, piece) in model.class.iter().filter_map(|it| Some((it, it.latest?))) {
                        let download = format!("download{}", model.downloads.len());
                        write(&term, &moodle(&download, &name(piece.student, pupil), piece.student as u32 + 1), piece);
                    }
                    model.downloads.push(model.class.clone());
                }
                Event::Grade { older, regroup, killed } if !model.downloads.is_empty() => {
                    let download = older.map_or(model.downloads.len() - 1, |it| it.index(model.downloads.len()));
                    write_sheets(&term, &model.class, &model.downloads[download]);
                    let most = killed.map_or(STUDENTS, |killed| killed.max(1));
                    term.run(&format!("download{download}"), |it| it.regroup = regroup, most).unwrap();
                    let (marks, expected) = (term.marks().unwrap(), model.grade(download, regroup, &which, hour));
                    if killed.is_none() {
                        prop_assert_eq!(&marks, &expected.join(" "));
                    }
                    // Whoever a killed run did not reach has no mark, or else the right one.
                    let is_right = |row: &str| row.ends_with('-') || expected.iter().any(|it| it == row);
                    prop_assert!(marks.split(' ').all(is_right), "{marks}, not {expected:?}");
                }
                Event::Download | Event::Grade { .. } => {}
            }
        }
    }
}
