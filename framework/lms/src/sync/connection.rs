//! `connections.toml`: which of a course's assignments are connected to an LMS. It has no token.

use super::Page;
use anyhow::{Context, Result, ensure};
use ludus_course::Course;
use ludus_grader::internal::write_whole;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const FILE: &str = "connections.toml";
const FORMAT: u32 = 1;
const HEADING: &str =
    "# `ludus connect` writes this file. To disconnect an assignment, delete its table.\n\n";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Connections {
    format: u32,
    #[serde(default)]
    pub assignments: BTreeMap<String, Connection>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Connection {
    pub address: String,
    /// The folder of results, from the course's folder.
    pub results: PathBuf,
    #[serde(default)]
    pub seed: u64,
    /// Whether staff have seen a sample of the early feedback, and agreed that students get it.
    #[serde(default)]
    pub early_feedback: bool,
}

impl Connections {
    /// There are none outside a course.
    pub fn read(course: &Course) -> Result<Connections> {
        let Some(path) = course.file(FILE) else {
            return Ok(Connections { format: FORMAT, assignments: BTreeMap::new() });
        };
        let read = || {
            let text = course.encoding.decode(&fs::read(&path)?).text;
            let format =
                text.parse::<toml::Table>()?.get("format").and_then(toml::Value::as_integer);
            ensure!(format <= Some(FORMAT.into()), "it is from a newer Ludus; upgrade to read it");
            Ok(toml::from_str(&text)?)
        };
        read().with_context(|| format!("can't read {}", path.display()))
    }

    pub fn save(&self, course_folder: &Path) -> Result<()> {
        write_whole(
            &course_folder.join(FILE),
            format!("{HEADING}{}", toml::to_string(self)?).as_bytes(),
        )
    }
}

impl Connection {
    pub fn page(&self) -> Result<Page> {
        Page::read(&self.address).with_context(|| format!("{FILE} has a wrong `address`"))
    }

    /// The folder of results, from the current folder.
    pub fn results_in(&self, course: &Course) -> PathBuf {
        course.folder.clone().unwrap_or_default().join(&self.results)
    }
}
