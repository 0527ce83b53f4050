//! The code that staff wrote: the skeleton, and the API.

use anyhow::Result;
use ludus_grader::Language;
use ludus_grader::internal::{Code, Files, read_code};
use std::collections::{BTreeMap, HashSet};

pub struct Given {
    /// Each of the skeleton's items, and each of their lines after its item's first, all without spaces.
    items: HashSet<String>,
    lines: HashSet<(String, String)>,
    types: BTreeMap<String, String>,
}

/// A formatter may also have added a comma.
fn squeezed(text: &str) -> String {
    text.replace(|letter: char| letter.is_whitespace() || letter == ',', "")
}

fn first_line(code: &Code, item: usize) -> String {
    squeezed(code.text(item).lines().next().unwrap_or_default())
}

impl Given {
    pub fn read([skeleton, api]: [Files; 2], language: Language) -> Result<Given> {
        let skeleton = &read_code(skeleton, language)?;
        let lines_of = |at| {
            skeleton.text(at).lines().map(move |line| (first_line(skeleton, at), squeezed(line)))
        };
        Ok(Given {
            items: (0..skeleton.items.len()).map(|at| squeezed(skeleton.text(at))).collect(),
            lines: (0..skeleton.items.len()).flat_map(lines_of).collect(),
            types: read_code(api, language)?.types,
        })
    }

    /// Says which of a student's items are staff's, drops the changes to staff's lines, and adds the API's types.
    pub(crate) fn apply_to(&self, code: &mut Code) {
        let is_given: Vec<bool> =
            (0..code.items.len()).map(|at| self.items.contains(&squeezed(code.text(at)))).collect();
        let mut changes = std::mem::take(&mut code.changes);
        changes.retain(|change| {
            let (file, number) = code.place(change);
            let line = squeezed(code.bare[file].lines().nth(number - 1).unwrap_or_default());
            !is_given[change.item] && !self.lines.contains(&(first_line(code, change.item), line))
        });
        code.changes = changes;
        for (item, _) in code.items.iter_mut().zip(is_given).filter(|(_, is_given)| *is_given) {
            item.within = Some("Given by staff".into());
        }
        for (name, declaration) in &self.types {
            code.types.entry(name.clone()).or_insert_with(|| declaration.clone());
        }
    }
}
