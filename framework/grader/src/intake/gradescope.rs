//! The file in which a Gradescope export says who sent each folder.

use super::Sent;
use crate::course::Person;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use yaml_rust2::{Yaml, YamlLoader};

pub(super) const METADATA_FILE: &str = "submission_metadata.yml";

/// Who sent one folder, and when.
pub(super) struct Receipt {
    pub senders: Vec<Person>,
    pub sent: Option<Sent>,
}

/// The receipts, by the names of their folders.
pub(super) fn receipts(text: &str) -> Result<BTreeMap<String, Receipt>> {
    let documents = YamlLoader::load_from_str(text)?;
    let folders = documents.first().and_then(Yaml::as_hash).context("it lists no submissions")?;
    let read = |(folder, facts): (&Yaml, &Yaml)| {
        let folder = scalar(folder).context("a submission has no name")?;
        let senders = facts[":submitters"].as_vec().into_iter().flatten().map(person).collect();
        let sent = scalar(&facts[":created_at"]).map(|text| time(&text)).transpose();
        let sent = sent.with_context(|| format!("the time of {folder} can't be read"))?;
        Ok((folder, Receipt { senders, sent }))
    };
    folders.iter().map(read).collect()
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
