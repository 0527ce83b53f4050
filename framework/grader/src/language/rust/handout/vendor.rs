//! A handout for a lab with no network.

use crate::files::{Files, write_files};
use crate::tool;
use anyhow::Result;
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
pub fn vendor(handout: &Path) -> Result<()> {
    let handout = &handout.canonicalize()?;
    tool::offline_first(|| {
        let mut cargo = tool::command("cargo");
        cargo.args(["vendor", "--locked", "--respect-source-config", "--manifest-path"]);
        cargo.args([handout.join("Cargo.toml"), handout.join(FOLDER)]);
        cargo
    })?;
    write_files(handout, &Files::from(SETTINGS.map(|(path, text)| (path.into(), text.into()))))
}
