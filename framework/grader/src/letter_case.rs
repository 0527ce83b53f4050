//! Windows and macOS find `Util.rs` for `mod util;`, and Linux doesn't.

use crate::files::Files;
use std::collections::{BTreeSet, HashMap};

/// The most names that one file is given.
const MOST_SPELLINGS: usize = 16;

/// The sources, with a copy of each file under every spelling of its name that the code uses.
pub(crate) fn with_other_spellings(sources: &Files) -> Files {
    if sources.len() == 1 {
        return sources.clone();
    }
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
    let words = sources.values().flat_map(|text| text.split(|letter| !is_in_a_name(letter)));
    let mut spellings: HashMap<String, BTreeSet<&str>> = HashMap::new();
    for word in words {
        spellings.entry(word.to_lowercase()).or_default().insert(word);
    }

    let mut all = sources.clone();
    for (path, text) in sources {
        let inside = path.strip_prefix("src/").and_then(|inside| inside.rsplit_once('.'));
        let Some((stem, extension)) = inside else { continue };
        let mut stems = vec!["src".to_string()];
        for step in stem.split('/') {
            let mut steps = spellings.get(&step.to_lowercase()).cloned().unwrap_or_default();
            steps.insert(step);
            let longer = |stem| steps.iter().map(move |step| format!("{stem}/{step}"));
            stems = stems.iter().flat_map(longer).take(MOST_SPELLINGS).collect();
        }
        for stem in stems {
            // Windows also takes `#[path = "dice\\roll.rs"]`. To Linux, that is one file's name.
            let from_windows = stem.replace('/', "\\").replacen('\\', "/", 1);
            for stem in [stem, from_windows].iter().filter(|stem| stem.len() < 200) {
                all.entry(format!("{stem}.{extension}")).or_insert_with(|| text.clone());
            }
        }
    }
    all
}
