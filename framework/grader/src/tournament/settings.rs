//! What a tournament's folder remembers besides its games: its secret, its nicknames and what its page shows.

use super::nickname::Nicknames;
use crate::results::read_format;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;

/// The subfolder that has the settings. Only its owner can enter it.
const FOLDER: &str = "staff";
const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
pub(super) struct Settings {
    format: u32,
    /// Drawn once. Nicknames and dice follow from it, so nobody without it can work them out.
    pub(super) secret: String,
    /// Whether staff have asked for students' names on the page.
    pub(super) shows_names: bool,
    pub(super) nicknames: Nicknames,
}

impl Settings {
    /// Reads a tournament's settings or makes them, and saves a change to them. Shards take turns.
    pub(super) fn update(
        tournament: &Path,
        change: impl FnOnce(&mut Settings),
    ) -> Result<Settings> {
        let folder = tournament.join(FOLDER);
        let path = folder.join("settings.json");
        let update = || {
            DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
            let lock = File::create(folder.join("lock"))?;
            lock.lock()?;
            let mut settings = match path.exists() {
                true => read_format(&fs::read_to_string(&path)?, FORMAT)?,
                false => Settings {
                    format: FORMAT,
                    secret: format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?),
                    shows_names: false,
                    nicknames: Nicknames::given_out_in(tournament)?,
                },
            };
            change(&mut settings);
            crate::write_whole(&path, &serde_json::to_vec_pretty(&settings)?)?;
            anyhow::Ok(settings)
        };
        update()
            .with_context(|| format!("can't keep the tournament's settings in {}", path.display()))
    }
}
