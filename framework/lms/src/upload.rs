//! What goes back to an LMS.

use crate::Coverage;
use anyhow::Result;
use ludus_pages::Moved;
use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The files to upload, and what they will do.
#[derive(Debug, Default)]
pub struct Upload {
    pub sheet: Vec<u8>,
    /// A zip of feedback files, for an LMS that takes one.
    pub feedback: Option<Vec<u8>>,
    pub coverage: Coverage,
    /// The ids of those students.
    pub students: BTreeSet<String>,
    /// The heading of the column that it fills.
    pub column: String,
    /// Each mark that the LMS has already, and that this would change.
    pub changes: Vec<Moved>,
    /// How many of the marks the LMS has already.
    pub unchanged: usize,
    /// What staff should know before they upload it.
    pub notes: Vec<String>,
}

/// What staff may choose about an upload.
#[derive(Clone, Debug, Default)]
pub struct UploadOptions {
    /// The title or id of the column, if that is not named after the assignment.
    pub column: Option<String>,
    /// Whether those who sent nothing get 0, even where the sheet can't show that they have no group.
    pub zeros: bool,
    /// Whether comments are uploaded although those that the LMS has would lose their formatting.
    pub rewrite_comments: bool,
}

/// A zip of files, by their paths.
pub fn zipped(
    files: impl IntoIterator<Item = (impl ToString, impl AsRef<[u8]>)>,
) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(bytes.as_ref())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Text without the characters that XML forbids even when they are escaped.
pub(crate) fn without_forbidden(text: &str) -> String {
    let is_forbidden = |it| !matches!(it, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    text.replace(is_forbidden, "\u{fffd}")
}
