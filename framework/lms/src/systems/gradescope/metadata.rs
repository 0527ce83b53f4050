use jiff::Timestamp;
use ludus_course::Person;
use serde::Deserialize;
use serde_json::Value;

/// As much of `submission_metadata.json` as bears on a mark.
#[derive(Debug, Deserialize)]
pub struct Metadata {
    pub(super) created_at: Timestamp,
    #[serde(default)]
    assignment: Dates,
    /// Several for a group, and none when staff test the autograder.
    #[serde(default)]
    users: Vec<User>,
    #[serde(default)]
    previous_submissions: Vec<Previous>,
}

#[derive(Debug, Deserialize)]
struct Previous {
    submission_time: Timestamp,
    /// Its `results.json`, which another autograder may have written.
    #[serde(default)]
    results: Value,
}

#[derive(Debug, Default, Deserialize)]
struct Dates {
    due_date: Option<Timestamp>,
    late_due_date: Option<Timestamp>,
}

impl Dates {
    fn last(&self) -> Option<Timestamp> {
        self.due_date.max(self.late_due_date)
    }
}

#[derive(Debug, Deserialize)]
struct User {
    name: Option<String>,
    /// Their own dates, which an extension moves.
    assignment: Option<Dates>,
}

impl Metadata {
    /// When Gradescope says that the work is due. One member's extension counts for a whole group.
    pub(super) fn due(&self) -> Option<Timestamp> {
        let own = self.users.iter().flat_map(|user| &user.assignment);
        own.chain([&self.assignment]).filter_map(|dates| dates.due_date).max()
    }

    /// When Gradescope stops taking work, late work included, from those who have no extension.
    pub(super) fn closes_for_class(&self) -> Option<Timestamp> {
        self.assignment.last()
    }

    /// When it stops taking work from those who sent this, if they have dates of their own.
    pub(super) fn closes_for_student(&self) -> Option<Timestamp> {
        self.users.iter().flat_map(|user| &user.assignment).filter_map(Dates::last).max()
    }

    /// The times of the earlier submissions that got feedback at once.
    pub(super) fn times_of_feedback(&self) -> Vec<Timestamp> {
        let earlier =
            self.previous_submissions.iter().filter(|it| it.submission_time < self.created_at);
        earlier
            .filter(|it| it.results["extra_data"]["gave_feedback"] == true)
            .map(|it| it.submission_time)
            .collect()
    }

    /// Whoever handed it in, under one name.
    pub(super) fn sender(&self) -> Person {
        let names: Vec<&str> = self.users.iter().filter_map(|user| user.name.as_deref()).collect();
        Person { name: (!names.is_empty()).then(|| names.join(", ")), ..Person::default() }
    }
}
