//! A token for a site, and the place outside the course where it is kept.

use anyhow::{Context, Result, ensure};
use ludus_course::read_format;
use ludus_grader::internal::{digest, make_private_folder};
use ludus_grader::tool::TOKEN_VARIABLE;
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, PathBuf};
use std::{env, fs};
use tempfile::NamedTempFile;

const FORMAT: u32 = 1;

/// It has neither `Debug` nor `Display`, so it can't be printed by accident.
#[derive(Clone)]
pub struct Token(String);

#[derive(Serialize, Deserialize)]
struct TokenFile {
    format: u32,
    site: String,
    token: String,
}

impl Token {
    /// A token as somebody typed or pasted it.
    pub fn new(text: &str) -> Result<Token> {
        let text = text
            .trim_matches(|letter: char| letter.is_whitespace() || "\"'\u{feff}".contains(letter));
        let is_plain = !text.is_empty() && text.chars().all(|letter| letter.is_ascii_graphic());
        ensure!(is_plain, "that is not a token: a token is one word of letters, digits and signs");
        Ok(Token(text.to_string()))
    }

    /// A password, which needs the same care.
    pub(crate) fn password(text: &str) -> Token {
        Token(text.to_string())
    }

    /// The token in `LUDUS_TOKEN`, if there is one.
    pub fn from_environment() -> Result<Option<Token>> {
        let text = env::var(TOKEN_VARIABLE).ok().filter(|text| !text.trim().is_empty());
        text.map(|text| Token::new(&text).context(TOKEN_VARIABLE)).transpose()
    }

    /// The token that is kept for a site, if there is one.
    pub fn load(site: &str) -> Result<Option<Token>> {
        let path = path_for(site)?;
        let Ok(file) = path.metadata() else { return Ok(None) };
        let shown = path.display();
        ensure!(
            file.permissions().mode() & 0o077 == 0,
            "others can read the token in {shown}; cancel it in the LMS, delete the file and connect again"
        );
        // The cause is left out, as it might quote the token.
        let file = read_format::<TokenFile>(&fs::read_to_string(&path)?, FORMAT).ok();
        let file =
            file.with_context(|| format!("can't read {shown}; delete it and connect again"))?;
        Token::new(&file.token).map(Some)
    }

    /// Keeps it for a site, where only this user can read it. Returns the place.
    pub fn save(&self, site: &str) -> Result<PathBuf> {
        let (folder, path) = (tokens_folder()?, path_for(site)?);
        make_private_folder(&folder)?;
        let content = TokenFile { format: FORMAT, site: site.into(), token: self.0.clone() };
        // A temporary file is private from the moment that it is made.
        let mut file = NamedTempFile::new_in(&folder)?;
        file.write_all(&serde_json::to_vec_pretty(&content)?)?;
        file.persist(&path).with_context(|| format!("can't write {}", path.display()))?;
        Ok(path)
    }

    pub(crate) fn expose(&self) -> &str {
        &self.0
    }
}

/// The folder in which this user's tokens are kept.
pub fn tokens_folder() -> Result<PathBuf> {
    let chosen =
        env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let settings = chosen.or_else(|| Some(env::home_dir()?.join(".config")));
    let settings = settings.context("there is no home folder; set XDG_CONFIG_HOME")?;
    Ok(path::absolute(settings.join("ludus/tokens"))?)
}

fn path_for(site: &str) -> Result<PathBuf> {
    Ok(tokens_folder()?.join(format!("{}.json", digest([site]))))
}
