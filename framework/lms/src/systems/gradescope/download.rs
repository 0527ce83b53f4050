//! The file in which a Gradescope export says who sent each folder.

use crate::lms::Lms;
use anyhow::{Context, Result};
use ludus_course::{Person, Sent, Submission};
use std::collections::HashMap;
use yaml_rust2::{Yaml, YamlLoader};

const METADATA_FILE: &str = "submission_metadata.yml";

pub(crate) struct Gradescope;

impl Lms for Gradescope {
    fn name(&self) -> &'static str {
        "gradescope"
    }

    fn wrote(&self, name: &str) -> bool {
        name == METADATA_FILE
    }

    fn revise(&self, download: &mut Vec<Submission>) -> Result<()> {
        let Some(at) = download.iter().position(|file| file.names == [METADATA_FILE]) else {
            return Ok(());
        };
        let text =
            download.remove(at).text().with_context(|| format!("{METADATA_FILE} can't be read"))?;
        let folders = download.iter().enumerate().map(|(at, folder)| (folder.origin.clone(), at));
        let folders: HashMap<String, usize> = folders.collect();
        for Receipt { folder, senders, sent } in receipts(&text).context(METADATA_FILE)? {
            let at = folders.get(&folder).copied().unwrap_or(download.len());
            if at == download.len() {
                let sender = Person { login: Some(folder.clone()), ..Person::default() };
                download.push(Submission::new(sender, folder));
            }
            (download[at].sent, download[at].is_from_lms) = (sent, true);
            if !senders.is_empty() {
                download[at].senders = senders;
            }
        }
        Ok(())
    }
}

/// Who sent one folder, and when.
struct Receipt {
    folder: String,
    senders: Vec<Person>,
    sent: Option<Sent>,
}

fn receipts(text: &str) -> Result<Vec<Receipt>> {
    // Ruby writes `...` after some blocks of text. To any other reader, that ends the document.
    let lines = text.split_inclusive('\n').filter(|line| line.trim_end() != "...");
    let documents = YamlLoader::load_from_str(&lines.collect::<String>())?;
    let mut receipts = Vec::new();
    for document in &documents {
        for (folder, facts) in document.as_hash().context("it lists no submissions")? {
            let folder = scalar(folder).context("a submission has no name")?;
            let senders = facts[":submitters"].as_vec().into_iter().flatten().map(person).collect();
            let sent = scalar(&facts[":created_at"]).map(|text| time(&text)).transpose();
            let sent = sent.with_context(|| format!("the time of {folder} can't be read"))?;
            receipts.push(Receipt { folder, senders, sent });
        }
    }
    receipts.first().context("it lists no submissions")?;
    Ok(receipts)
}

fn person(submitter: &Yaml) -> Person {
    let field = |key: &str| scalar(&submitter[key]);
    Person {
        name: field(":name"),
        email: field(":email"),
        login: field(":sid"),
        ..Person::default()
    }
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Ruby writes `2030-01-31 23:59:00.000000000 -08:00`, with a space that RFC 3339 doesn't allow.
fn time(text: &str) -> Result<Sent> {
    Ok(Sent::At(text.replacen(' ', "T", 1).replace(' ', "").parse()?))
}
