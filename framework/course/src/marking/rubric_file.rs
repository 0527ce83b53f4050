//! `rubrics/ASSIGNMENT.toml`.

use super::markers_file::read_toml;
use crate::Course;
use anyhow::{Context, Result};
use ludus_gradebook::Rubric;
use ludus_grader::internal::Edition;

/// A rubric for an assignment that has none, to be edited.
pub const BLANK_RUBRIC: &str = include_str!("blank_rubric.toml");

/// Where an assignment's rubric is, in a course folder.
pub fn rubric_path(assignment: &str) -> String {
    format!("rubrics/{assignment}.toml")
}

impl Course {
    /// The course's rubric for an assignment. It is empty if the course has none.
    pub fn rubric(&self, assignment: &str) -> Result<Rubric> {
        let name = rubric_path(assignment);
        self.file(&name).map_or(Ok(Rubric::default()), |path| read(&self.read_text(&path)?, &name))
    }

    /// The one that students are shown: the course's, or else the assignment's own.
    pub fn rubric_for_brief(&self, edition: &Edition) -> Result<Rubric> {
        match (self.file(&rubric_path(&edition.name)), edition.entry.rubric) {
            (None, Some(text)) => read(text, "the assignment's rubric"),
            _ => self.rubric(&edition.name),
        }
    }
}

fn read(text: &str, file: &str) -> Result<Rubric> {
    let rubric: Rubric = read_toml(text, file, 1)?;
    rubric.check().with_context(|| format!("in {file}"))?;
    Ok(rubric)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ludus_gradebook::ManualPart;

    #[test]
    fn the_blank_rubric_is_sound_once_its_examples_are_used() {
        let rubric = read(&BLANK_RUBRIC.replace("\n#> ", "\n"), "blank").unwrap();
        let brief =
            rubric.markdown(&[ManualPart { name: "report".into(), points: 20.0, threshold: None }]);
        assert!(
            brief.contains("4 points, which are scaled to 20") && brief.contains("cargo clippy"),
            "{brief}"
        );
    }

    #[test]
    fn a_mistake_is_named() {
        let criterion = "[[criterion]]\nname = 'A'\nlevels = [{ name = 'B', points = 1 }]\n";
        for (text, words) in [
            (criterion.repeat(2), "two criteria are called `A`"),
            (criterion.replace("1 }", "1 }, { name = 'B', points = 0 }"), "two levels"),
            (criterion.replace("1 }", "1 }, { name = 'C', points = nan }"), "are from 0 to"),
            (criterion.replace('1', "0"), "more than 0"),
            (criterion.replace("points", "pionts"), "line 3"),
            ("format = 2\nnew = 1".into(), "newer Ludus"),
        ] {
            let refusal = format!("{:#}", read(&text, "r.toml").unwrap_err());
            assert!(refusal.contains(words) && refusal.contains("r.toml"), "{refusal}");
        }
    }
}
