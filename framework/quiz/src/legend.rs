//! What a page explains before its questions: the notation, and the types that its code uses.

use crate::question::Question;
use ludus_grader::internal::{Code, Edition, words};
use serde::{Deserialize, Serialize};

/// About how many characters fit in one row of the page. `templates/quiz.css` must agree.
const PROSE_COLUMNS: usize = 150;
const CODE_COLUMNS: usize = 120;

/// A longer declaration would take the room of a question, and so would more of them.
const LONGEST_TYPE: usize = 160;
const MOST_TYPES: usize = 6;

const CALLS: &str = "An input is some calls of your methods, with `;` between them. Its result has what each call returns, \
    unless that is nothing.";

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Legend {
    notation: String,
    types: Vec<String>,
}

impl Legend {
    /// The legend of a page that has no question yet.
    pub(crate) fn of(edition: &Edition) -> Legend {
        let of_game = || Some((edition.entry.game?)(&edition.settings).ok()?.describe().notation);
        let notation = match edition.entry.notation {
            "" if edition.term.reference.calls().is_some() => CALLS,
            "" => of_game().unwrap_or_default(),
            notation => notation,
        };
        Legend { notation: notation.into(), types: Vec::new() }
    }

    /// The same with the types that a question's code names, and then those that they name.
    pub(crate) fn with(&self, question: &Question, code: &Code) -> Legend {
        let (mut legend, mut texts) =
            (self.clone(), Vec::from_iter(question.code.iter().map(|line| &line.text)));
        let mut done = 0;
        while let Some(text) = texts.get(done).copied() {
            for declaration in words(text).filter_map(|word| code.types.get(word)) {
                let has_room = declaration.len() <= LONGEST_TYPE && legend.types.len() < MOST_TYPES;
                if has_room && !legend.types.contains(declaration) {
                    legend.types.push(declaration.clone());
                    texts.push(declaration);
                }
            }
            done += 1;
        }
        legend
    }

    /// How many of the page's rows it takes.
    pub(crate) fn rows(&self) -> usize {
        let types = self.types.join("   ");
        let types = textwrap::wrap(&types, CODE_COLUMNS).into_iter().filter(|row| !row.is_empty());
        self.notation.chars().count().div_ceil(PROSE_COLUMNS) + types.count()
    }
}
