//! What goes back to an LMS.

use super::Coverage;
use crate::{Gradebook, Moved, lms};
use anyhow::{Context, Result};
use std::io::{Cursor, Write};
use std::path::Path;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The files to upload, and what they will do.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Upload {
    /// The sheet of marks, as CSV.
    pub sheet: Vec<u8>,
    /// A zip of feedback files, for an LMS that takes one.
    pub feedback: Option<Vec<u8>>,
    /// Whose marks it has.
    pub coverage: Coverage,
    /// Each mark that the LMS has already, and that this would change.
    pub changes: Vec<Moved>,
    /// What staff should know before they upload it.
    pub notes: Vec<String>,
}

/// What staff may choose about an upload.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct UploadOptions {
    /// The title or id of the column, if that is not named after the assignment.
    pub column: Option<String>,
    /// Whether those who sent nothing get 0, even where the sheet can't show that they have no group.
    pub zeros: bool,
    /// Whether comments are uploaded although those that the LMS has would lose their formatting.
    pub rewrite_comments: bool,
}

/// Fills in a sheet that was downloaded from the LMS with this name, in lower case.
pub fn upload(
    book: &Gradebook,
    lms: &str,
    sheet: &Path,
    options: &UploadOptions,
) -> Result<Upload> {
    let lms = lms::named(lms).with_context(|| format!("there is no LMS `{lms}`"))?;
    let mut notes = Vec::new();
    let sheet = book.course.read_sheet(sheet, &lms::headings(), &mut notes)?;
    let mut upload = lms.fill(book, sheet, options)?;
    upload.notes.append(&mut notes);
    Ok(upload)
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
