//! The git repository that students clone.

mod contents;
mod repository;

pub(crate) use contents::{public_sources, published_files, trim_lockfile};
pub(crate) use repository::Repository;
