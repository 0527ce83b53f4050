//! A handout for a lab with no network.

use crate::tool;
use anyhow::Result;
use ludus_grader::{Files, write_files};
use std::path::Path;

/// The grader ignores all of `ludus/`, so a student who hands in the whole folder comes to no harm.
const FOLDER: &str = "ludus/vendor";

const SETTINGS: [(&str, &str); 2] = [
    (
        ".cargo/config.toml",
        "# Every crate comes from this folder, so cargo needs no network.\n\
         [source.crates-io]\nreplace-with = \"vendored\"\n\n\
         [source.vendored]\ndirectory = \"ludus/vendor\"\n",
    ),
    (
        ".gitattributes",
        "# Cargo checks these files byte for byte, so git must leave their line ends alone.\n\
         ludus/vendor/** -text\n",
    ),
];

/// Copies into a written handout all the crates that it needs, on any system.
pub(crate) fn vendor(handout: &Path) -> Result<()> {
    tool::cargo(handout, &["vendor", "--locked", "--respect-source-config", FOLDER])?;
    write_files(handout, &Files::from(SETTINGS.map(|(path, text)| (path.into(), text.into()))))
}
