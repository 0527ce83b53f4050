//! Terms in which the work is pulled from a stand-in for Moodle or Canvas.

mod faults;
mod feedback;
mod pulling;
mod releasing;

use super::{KNOWN, StandIn, Term};
use crate::{Depth, Event, Inbox, Link, Page, Receipt, Token, find_submissions};
use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use ludus_course::{
    Checker, Course, Grades, Import, Person, Record, Remembering, Results, Rulings,
};
use ludus_grader::internal::{Evaluation, Work};
use ludus_stand_in::{self as stand_in, School, System};
use ludus_student::points;
use std::cell::RefCell;
use std::sync::MutexGuard;
use std::sync::atomic::{AtomicUsize, Ordering};

const BOTH: [System; 2] = [System::Moodle, System::Canvas];
const ADA: u64 = 11;
const BO: u64 = 12;
const CY: u64 = 13;

/// A term whose LMS has Ada, Bo and Cy, and the course's deadline. It begins on 1 March.
struct Live {
    term: Term,
    lms: stand_in::StandIn,
    token: String,
    events: RefCell<Vec<Event>>,
    checks: AtomicUsize,
}

/// It counts the checks.
struct Counting<'a>(StandIn, &'a AtomicUsize);

impl Checker for Counting<'_> {
    fn check(&self, work: &Work) -> Evaluation {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.check(work)
    }

    fn record(&self, student: &str, person: Person, evaluation: Evaluation) -> Record {
        self.0.record(student, person, evaluation)
    }

    fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }
}

/// A time in March 2027, as `12 17:00`.
fn march(time: &str) -> Timestamp {
    format!("2027-03-{}Z", time.replace(' ', "T")).parse().unwrap()
}

fn source(earns: impl std::fmt::Display) -> String {
    format!("// Ludus assignment: nim\n// earns {earns}")
}

impl Live {
    fn new(system: System, settings: &str) -> Live {
        let lms = stand_in::StandIn::start(system);
        let mut school = lms.school();
        (school.clock, school.settings.due) = (Some(march("01 09:00")), Some(march("12 17:00")));
        [(ADA, "Ada"), (BO, "Bo"), (CY, "Cy")]
            .into_iter()
            .for_each(|(id, name)| school.enrol(id, name, None));
        let token = school.token.clone();
        drop(school);
        Live {
            term: Term::new(settings),
            lms,
            token,
            events: RefCell::default(),
            checks: AtomicUsize::new(0),
        }
    }

    /// The same, but Ada and Bo are one group, and Cy is another.
    fn in_groups(system: System, settings: &str) -> Live {
        let live = Live::new(system, settings);
        live.school().settings.has_groups = true;
        [(ADA, "Ada", 1), (BO, "Bo", 1), (CY, "Cy", 2)]
            .into_iter()
            .for_each(|(id, name, group)| live.school().enrol(id, name, Some(group)));
        live
    }

    fn school(&self) -> MutexGuard<'_, School> {
        self.lms.school()
    }

    fn at(&self, time: &str) -> &Live {
        self.school().clock = Some(march(time));
        self
    }

    fn now(&self) -> Timestamp {
        self.school().now()
    }

    /// A student hands in, a minute from now.
    fn hand_in(&self, student: u64, earns: impl std::fmt::Display) -> &Live {
        let mut school = self.school();
        school.clock = Some(school.now() + SignedDuration::from_mins(1));
        school.hand_in(student, &[("lib.rs", &source(earns))]);
        self
    }

    fn with_link<T>(
        &self,
        act: impl FnOnce(&Link, &Course, &Results, &mut Inbox) -> Result<T>,
    ) -> Result<T> {
        let (course, address) = (Course::open(self.term.folder.path(), KNOWN)?, self.lms.address());
        let results = Results::create(&self.term.path("results"), "nim")?;
        let mut inbox = Inbox::lock(&results, &address)?;
        act(
            &Link::open(&course, "nim", &Page::read(&address)?, Token::new(&self.token)?)?,
            &course,
            &results,
            &mut inbox,
        )
    }

    fn checker(&self) -> Counting<'_> {
        Counting(StandIn { strictness: self.term.strictness.get() }, &self.checks)
    }

    fn grade(&self, import: Import, results: &Results) -> Result<()> {
        let course = import.course.clone();
        Grades::before_run(results, &course, self.now())?;
        import.receive(results)?.check(
            &Remembering { checker: &self.checker(), results },
            results,
            1,
            |_| {},
        )?;
        Grades::after_run(results, &course, self.now(), &Rulings::default())
    }

    /// One poll, as `ludus sync` makes it.
    fn poll(&self, depth: Depth, gives_feedback: bool) -> Result<()> {
        let say = |event| self.events.borrow_mut().push(event);
        self.with_link(|link, course, results, inbox| {
            link.pull(inbox, depth, self.now(), &say)?;
            if gives_feedback && link.owes_feedback(inbox, self.now())? {
                link.send_feedback(
                    inbox,
                    &Remembering { checker: &self.checker(), results },
                    self.now(),
                    &say,
                )?;
            }
            if inbox.needs_grading() {
                self.grade(inbox.import(course, "nim", None, self.now())?, results)?;
                inbox.note_graded()?;
            }
            Ok(())
        })
    }

    /// Polls, and returns the marks in the results, as `Ada=90 Bo=-`.
    #[track_caller]
    fn sync(&self) -> String {
        self.poll(Depth::News, true).unwrap();
        assert!(!self.school().has_leaked);
        self.marks()
    }

    /// Grades a download into the same results.
    #[track_caller]
    fn grade_download(&self, download: &str) -> String {
        let worksheet = Some(self.term.path("w.csv")).filter(|path| path.exists());
        let grade = |_: &Link, course: &Course, results: &Results, inbox: &mut Inbox| {
            let mut import = inbox.import(course, "nim", worksheet.as_deref(), self.now())?;
            import
                .submissions
                .extend(find_submissions(&[self.term.path(download)], course.encoding)?);
            self.grade(import, results)
        };
        self.with_link(grade).unwrap();
        self.marks()
    }

    fn grades(&self) -> Grades {
        let course = Course::open(self.term.folder.path(), KNOWN).unwrap();
        Grades::read(&Results::open(&self.term.path("results")).unwrap(), &course, self.now())
            .unwrap()
    }

    fn marks(&self) -> String {
        let grades = self.grades();
        let said = grades
            .rows
            .iter()
            .map(|row| format!("{}: {} {}\n", row.name(), row.remark(), row.attention.join(" ")));
        *self.term.said.borrow_mut() = said.collect::<String>() + &grades.notices.join("\n");
        let marks = grades
            .rows
            .iter()
            .map(|row| format!("{}={}", row.name(), row.grade.mark.map_or("-".into(), points)));
        marks.collect::<Vec<_>>().join(" ")
    }

    /// Releases as `ludus release` does, with `meanwhile` while staff read the plan.
    fn try_release(&self, overwrites: bool, meanwhile: impl FnOnce()) -> Result<Receipt> {
        self.poll(Depth::Everything, false)?;
        let grades = self.grades();
        self.with_link(|link, _, _, inbox| {
            let plan = link.plan(inbox, &grades, None, overwrites, self.now(), || {})?;
            *self.term.said.borrow_mut() = format!("{:?} {:?}", plan.left_out, plan.notes);
            meanwhile();
            link.release(plan, || {})
        })
    }

    /// Releases, and returns the marks in the LMS, as `90 - 0`.
    #[track_caller]
    fn release(&self) -> String {
        assert_eq!(self.try_release(false, || {}).unwrap().failures, []);
        self.marks_in_the_lms()
    }

    fn marks_in_the_lms(&self) -> String {
        let school = self.school();
        assert!(!school.has_leaked);
        let marks = school.students.keys().map(|id| school.mark_of(*id).map_or("-".into(), points));
        marks.collect::<Vec<_>>().join(" ")
    }

    fn comments(&self, student: u64) -> Vec<String> {
        self.school()
            .student(student)
            .comments
            .iter()
            .map(|text| text.replace("<br>", " ").replace('\n', " "))
            .collect()
    }

    fn failures(&self) -> Vec<String> {
        let failure =
            |event| if let Event::Failure(failure) = event { Some(failure) } else { None };
        self.events.take().into_iter().filter_map(failure).collect()
    }
}
