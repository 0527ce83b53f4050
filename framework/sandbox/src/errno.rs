use std::io;

/// The error of a call that rustix lacks, if it failed.
pub(crate) fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
