use crate::{Case, Check, read_cases};
use ludus_protocol::Questions;
use std::fmt::Write;
use std::time::Duration;

/// A public check and its cases, as kept in an insta snapshot.
///
/// The text is a case file whose comments describe the check. The last comment is a seal on all the
/// rest, so that accepting one's own wrong answers as the new snapshot is noticed. It is there to
/// catch an accident, not a cheat: marks never depend on a student's snapshots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The rule that is checked.
    pub check: Check,
    /// The questions, with the reference's answers.
    pub cases: Vec<Case>,
}

impl Snapshot {
    /// The folder that holds the snapshots, from the root of a handout.
    pub const FOLDER: &str = "runner/tests/snapshots";

    /// Where a check's snapshot is, from the root of a handout.
    pub fn path(id: &str) -> String {
        format!("{}/{id}.snap", Snapshot::FOLDER)
    }

    /// The whole file, in insta's format.
    pub fn file(&self) -> String {
        format!("---\nsource: runner/tests/public.rs\n---\n{}", self.text(&self.cases))
    }

    /// The snapshot's text, with these cases in place of its own.
    pub(crate) fn text(&self, cases: &[Case]) -> String {
        let seal = crc32fast::hash(self.unsealed(&self.cases).as_bytes());
        format!("{}# seal: {seal:08x}\n", self.unsealed(cases))
    }

    fn unsealed(&self, cases: &[Case]) -> String {
        let Check { part, title, hint, points, facts, limit, .. } = &self.check;
        let mut text = format!("# part: {part}\n# check: {title}\n# points: {points}\n");
        let _ = writeln!(text, "# seconds: {}\n# hint: {hint}", limit.as_secs_f64());
        text.extend(facts.iter().map(|fact| format!("# compares: {fact}\n")));
        text.extend(cases.iter().map(|case| format!("{case}\n")));
        text
    }

    /// Reads a snapshot's file, unless it is not as it was handed out.
    pub(crate) fn read(id: &str, file: &str, questions: &Questions) -> Option<Snapshot> {
        let (_header, text) = file.rsplit_once("---\n")?;
        let fields = |name: &'static str| {
            let value = move |line: &'_ str| {
                Some(line.strip_prefix("# ")?.strip_prefix(name)?.strip_prefix(": ")?.to_string())
            };
            text.lines().filter_map(value)
        };
        let check = Check {
            id: id.to_string(),
            part: fields("part").next()?,
            title: fields("check").next()?,
            hint: fields("hint").next()?,
            points: fields("points").next()?.parse().ok()?,
            facts: fields("compares").collect(),
            limit: Duration::try_from_secs_f64(fields("seconds").next()?.parse().ok()?).ok()?,
        };
        let cases = read_cases(text, questions).into_iter().map(|line| line.case.ok());
        let snapshot = Snapshot { check, cases: cases.collect::<Option<_>>()? };
        let seal = format!("# seal: {}\n", fields("seal").next()?);
        snapshot.text(&[]).ends_with(&seal).then_some(snapshot)
    }
}
