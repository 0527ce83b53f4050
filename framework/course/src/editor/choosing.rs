//! Which student a marker sees next.

use super::Editor;
use super::unmarked::is_unmarked;
use anyhow::Result;

/// Where to go from a student.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Go {
    #[default]
    #[serde(rename = "")]
    Nowhere,
    Next,
    Previous,
    /// To the next whom this marker has still to mark.
    Unmarked,
}

impl Editor {
    /// The place of a student, or else of the first whom this marker has still to mark.
    pub fn choose(&mut self, marker: &str, student: Option<&str>, go: Go) -> Result<usize> {
        let count = self.grades.rows.len();
        let from = student.map(|id| self.place(id)).transpose()?;
        match (from, go) {
            (Some(at), Go::Next) => return Ok((at + 1) % count),
            (Some(at), Go::Previous) => return Ok((at + count - 1) % count),
            (Some(at), Go::Nowhere) => return Ok(at),
            _ => {}
        }
        let start = from.map_or(0, |at| at + 1);
        for at in (start..start + count).map(|at| at % count) {
            // Somebody else may have marked them since the gradebook was read.
            if self.is_for(marker, at) && is_unmarked(&self.grades.rows[at]) {
                self.grades.refresh(at);
                if is_unmarked(&self.grades.rows[at]) {
                    return Ok(at);
                }
            }
        }
        Ok(from.unwrap_or(0))
    }

    /// One who has no share of their own may mark anybody.
    pub fn is_for(&self, marker: &str, at: usize) -> bool {
        let shares = &self.shares;
        shares.markers.iter().all(|it| it != marker)
            || shares.marker_of(at).is_none_or(|it| it == marker)
    }
}
