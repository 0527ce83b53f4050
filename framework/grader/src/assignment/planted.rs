//! The bugs that Ludus plants when the author has written none. They are stored, so that a student's
//! cases meet the same ones after an upgrade.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

const HEADER: &str = "# The bugs that students' own cases are marked against. `ludus verify` writes this file.\n\
    # Keep it in git, and delete it to have others chosen.\n\n";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Planted {
    format: u32,
    /// A digest of the source that they are planted in.
    pub(crate) reference: String,
    #[serde(default, rename = "bug")]
    pub bugs: Vec<PlantedBug>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlantedBug {
    #[serde(flatten)]
    pub change: Change,
    /// The id of the first check that catches it, and a question that does.
    pub check: String,
    pub question: String,
}

/// A small change to the reference. The line counts from 1, and the column is in bytes from 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Change {
    pub line: usize,
    pub column: usize,
    pub old: String,
    pub new: String,
}

impl Planted {
    /// Its file, in a staff crate.
    pub const PATH: &str = "src/planted.toml";

    pub(crate) fn new(reference: String, bugs: Vec<PlantedBug>) -> Planted {
        Planted { format: FORMAT, reference, bugs }
    }

    pub(crate) fn read(text: &str) -> Result<Planted> {
        let format = text.parse::<toml::Table>()?.get("format").and_then(toml::Value::as_integer);
        ensure!(format.is_none_or(|it| it <= FORMAT.into()), "a newer Ludus wrote it");
        Ok(toml::from_str(text)?)
    }

    pub fn write(&self) -> Result<String> {
        Ok(format!("{HEADER}{}", toml::to_string(self)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_opens_and_a_newer_one_is_refused() {
        let text = "format = 1\r\nreference = 'ab'\r\n[[bug]]\r\nline = 3\r\ncolumn = 8\r\nold = '<'\r\n\
                    new = '<='\r\ncheck = 'put'\r\nquestion = 'new(1); put(0)'\r\n";
        let planted = Planted::read(text).unwrap();
        assert_eq!(
            planted.bugs[0].change,
            Change { line: 3, column: 8, old: "<".into(), new: "<=".into() }
        );
        assert_eq!(Planted::read(&planted.write().unwrap()).unwrap(), planted);
        assert_eq!(Planted::read("format = 2").unwrap_err().to_string(), "a newer Ludus wrote it");
    }
}
