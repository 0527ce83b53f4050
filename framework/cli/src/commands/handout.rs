//! `handout`.

use super::options::Rules;
use crate::handout::{Form, ensure_builds, render_with_notes};
use crate::output::{ensure_vacant, quoted};
use crate::{Catalog, say};
use anyhow::Result;
use clap::Args;
use ludus_grader::internal::{write_files, write_whole};
use ludus_lms::zipped;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Write the project that students are given
#[derive(Args)]
#[command(after_help = "Example:\n  ludus handout flip --out flip --rule taken=locked --zip")]
pub(super) struct Handout {
    /// The assignment; `ludus list` shows them all
    assignment: String,
    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Fill in the reference and its cases.txt, for staff only
    #[arg(long)]
    solved: bool,
    #[command(flatten)]
    rules: Rules,
    /// Include every crate that it needs, for a lab with no network
    #[arg(long)]
    vendor: bool,
    /// Also write DIR.zip, ready to upload
    #[arg(long)]
    zip: bool,
}

impl Handout {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (course, edition) = self.rules.edition(catalog, &self.assignment)?;
        let form = if self.solved { Form::Solved } else { Form::Skeleton };
        let (files, left_out) = render_with_notes(catalog.sources(), &course, &edition, form)?;
        ensure_vacant(&self.out)?;
        if !self.solved {
            ensure_builds(catalog.sources(), &course, &edition)?;
        }
        write_files(&self.out, &files)?;
        if self.vendor {
            edition.assignment.language.support().vendor(&self.out)?;
        }

        let (name, out) = (&edition.name, self.out.display());
        let audience = if self.solved {
            "It holds the solution: keep it from students"
        } else {
            "README.md is the brief"
        };
        say!("Wrote the handout for {name} in {out}. {audience}.")?;
        if !left_out.given.is_empty() && !self.solved {
            let given = Vec::from_iter(left_out.given).join(", ");
            say!("It gives students the reference for {given}: what is left in needs that.")?;
        }
        if self.zip {
            let folder = fs::canonicalize(&self.out)?;
            let root = folder.file_name().unwrap_or_default().to_string_lossy();
            let archive = folder.with_file_name(format!("{root}.zip"));
            write_whole(&archive, &zipped(contents(&folder)?)?)?;
            say!("Wrote {}.", archive.display())?;
        }
        let (folder, rules) = (quoted(&self.out), self.rules.flags());
        say!("  Try it:    cd {folder} && {} check", edition.conventions().runner)?;
        Ok(say!("  Grade it:  ludus grade {name} DOWNLOAD.zip --out results/{name}{rules}")?)
    }
}

/// Every file in a folder, by a path that starts with the folder's own name.
fn contents(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(folder.parent().unwrap_or(folder))?;
            files.push((name.to_string_lossy().into_owned(), fs::read(&path)?));
        }
    }
    Ok(files)
}
