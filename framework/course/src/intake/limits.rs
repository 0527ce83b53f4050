//! How much the intake accepts. The limit on source is [`ludus_student::MOST_SOURCE_BYTES`], since
//! students are warned of it at home.

use super::error::IntakeError;

/// The most students in a class.
pub const MOST_STUDENTS: usize = 10_000;

/// The most files and folders in one archive.
pub const MOST_ENTRIES: usize = 200_000;

/// How deeply a student's archives may nest. The class's download doesn't count, so that unzipping
/// it changes no mark.
pub(super) const DEEPEST_ARCHIVE: usize = 3;

/// How deeply folders may nest in an archive. Whatever lies deeper is ignored.
pub(super) const DEEPEST_FOLDER: usize = 100;

/// The most copies of a solution that are compared.
pub const MOST_COPIES: usize = 20;

/// The most that is kept of one student's reports. No larger file is ever read into memory.
pub(super) const MOST_REPORT_BYTES: u64 = 20 * MEGABYTE;

/// The most that one student's archives may unpack to. A tar can't skip `target/` as a zip can, so
/// this leaves room for a large one.
pub const MOST_UNPACKED_BYTES: u64 = 1_000 * MEGABYTE;

/// The most that the archives around a whole class may unpack to.
pub(super) const MOST_DOWNLOAD_BYTES: u64 = 10_000 * MEGABYTE;

pub(super) const MEGABYTE: u64 = 1_000_000;

/// A limit that many files share.
pub(super) struct Quota {
    limit: u64,
    spent: u64,
    what: &'static str,
}

impl Quota {
    pub fn new(limit: u64, what: &'static str) -> Quota {
        Quota { limit, spent: 0, what }
    }

    /// Call this before doing the work, so that a refusal costs nothing.
    pub fn spend(&mut self, bytes: u64) -> Result<(), IntakeError> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.limit {
            let (megabytes, what) = (self.limit / MEGABYTE, self.what);
            return Err(format!("It is over the limit of {megabytes} MB of {what}").into());
        }
        Ok(())
    }
}
