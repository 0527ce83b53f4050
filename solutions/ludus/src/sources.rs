//! All that `ludus` is built from, solutions included. No handout reads this table.

/// Each file, by its path in the repository.
pub(crate) const SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
