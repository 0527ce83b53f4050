//! A course's cargo workspace: its own assignments, and in `.ludus/` all that they are built with.

mod build;
mod folder;
pub(crate) mod manifests;

pub(crate) use build::NeedsBuild;
pub(crate) use folder::Workspace;
