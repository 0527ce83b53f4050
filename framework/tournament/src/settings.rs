//! What a tournament's folder remembers besides its games: its secret, its nicknames and what its page shows.

use crate::nickname::Nicknames;
use anyhow::{Context, Result};
use ludus_course::read_format;
use ludus_grader::internal::{lock, make_private_folder, write_whole};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::Path;

/// The subfolder that has the settings. Only its owner can enter it.
const FOLDER: &str = "staff";
const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
pub(crate) struct Settings {
    format: u32,
    /// Drawn once. Nicknames and dice follow from it, so nobody without it can work them out.
    pub(crate) secret: String,
    /// Whether staff have asked for students' names on the page.
    pub(crate) shows_names: bool,
    pub(crate) nicknames: Nicknames,
}

impl Settings {
    /// Reads a tournament's settings or makes them, and saves a change to them. Shards take turns.
    pub(crate) fn update(
        tournament: &Path,
        change: impl FnOnce(&mut Settings),
    ) -> Result<Settings> {
        let folder = tournament.join(FOLDER);
        let path = folder.join("settings.json");
        let update = || {
            make_private_folder(&folder)?;
            let _lock = lock(&folder.join("lock"))?;
            let mut settings = match path.exists() {
                true => read_format(&fs::read_to_string(&path)?, FORMAT)?,
                false => Settings {
                    format: FORMAT,
                    secret: ludus_ui::web::secret()?,
                    shows_names: false,
                    nicknames: Nicknames::given_out_in(tournament)?,
                },
            };
            change(&mut settings);
            write_whole(&path, &serde_json::to_vec_pretty(&settings)?)?;
            anyhow::Ok(settings)
        };
        update()
            .with_context(|| format!("can't keep the tournament's settings in {}", path.display()))
    }
}
