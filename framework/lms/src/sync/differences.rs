//! What `connect` finds, and each way in which the LMS and the course disagree.

use super::Link;
use crate::api::LatePenalty;
use anyhow::Result;
use jiff::Timestamp;
use ludus_student::{Row, clipped, points};
use std::collections::BTreeSet;

impl Link<'_> {
    /// What the LMS has, in rows. Only a token that may read the class and its work gets this far.
    pub fn description(&self, now: Timestamp) -> Result<Vec<Row>> {
        let (remote, students) = (self.api.assignment(), self.api.students()?);
        self.api.attempts(Some(now))?;
        let groups: BTreeSet<u64> =
            students.iter().filter_map(|student| Some(student.group.as_ref()?.id)).collect();
        let in_groups = if remote.has_groups {
            format!(", in groups: {}", groups.len())
        } else {
            String::new()
        };
        let rows = [
            ("title", clipped(&format!("{}, in {}", remote.title, remote.course))),
            ("students", format!("{}{in_groups}", students.len())),
            (
                "deadline",
                remote.deadline.map_or("none".into(), |time| self.course.clock.write(time)),
            ),
            ("points", remote.points.map_or("none".into(), points)),
        ];
        Ok(rows.into_iter().map(|(label, text)| (label.to_string(), text)).collect())
    }

    /// Each difference, with what comes of it. `total` is what the course marks the assignment out of.
    pub fn differences(&self, total: f64) -> Result<Vec<String>> {
        let (remote, system, policy) =
            (self.api.assignment(), self.system(), self.course.policy(self.assignment));
        let (time, mut found) = (|time| self.course.clock.write(time), Vec::new());
        found.extend(match (policy.deadline.map(|deadline| deadline.timestamp()), remote.deadline) {
            (Some(ours), Some(theirs)) if ours.as_second() / 60 != theirs.as_second() / 60 => Some(format!(
                "The deadline is {} in the course, but {} in {system}. The later one counts.",
                time(ours),
                time(theirs)
            )),
            (Some(ours), None) => Some(format!("{system} shows no deadline, but the course has {}, and that counts.", time(ours))),
            (None, Some(_)) => Some(format!("The course sets no deadline, so {system}'s counts. The brief won't show it.")),
            _ => None,
        });
        found.extend(match remote.points {
            Ok(theirs) if theirs == total => None,
            Ok(theirs) => Some(format!(
                "The course marks it out of {}, but {system} out of {}. Marks will be scaled, and the feedback will show the course's points.",
                points(total),
                points(theirs)
            )),
            Err(why) => Some(format!("No marks can be sent, as {why}. Have it marked in points before you release them.")),
        });
        found.extend(match (self.api.late_penalty()?, self.has_own_penalty()) {
            (LatePenalty::None, _) => None,
            (_, false) => Some(format!("{system} takes a late penalty, and the course takes none. So a late student's mark will be lower there than in their feedback.")),
            (LatePenalty::Avoidable, true) => Some(format!("Both the course and {system} take a late penalty. Ludus will switch {system}'s off for each late mark that it sends.")),
            (LatePenalty::Unavoidable, true) => Some(format!("Both the course and {system} take a late penalty. Switch one off, or no late student's mark will be sent.")),
        });
        found.extend(remote.is_anonymous.then(|| "Marking is anonymous. The results have no names, and students see no marks, until that ends.".to_string()));
        found.extend(self.api.remarks(policy.attempt)?);
        Ok(found)
    }
}
