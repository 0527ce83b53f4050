//! Blanking students' names in their own files, for marking blind.

use ludus_course::{Person, squashed, without_accents};
use std::collections::HashSet;
use std::ops::Range;

/// The most words that a name or an address is looked for in.
const MOST_WORDS: usize = 8;

/// An id, or a part of a long name, would match too much else if it had fewer bytes than this.
const SHORTEST: usize = 5;

/// Finds some students' names in any order and letter case, with or without accents and punctuation.
#[derive(Default)]
pub(crate) struct NameFilter {
    /// Each way to write one of them, as [`plain`] letters.
    spellings: HashSet<String>,
}

impl NameFilter {
    /// Looks for one more student too.
    pub(crate) fn add(&mut self, id: &str, person: &Person) {
        let ids = [Some(id), person.email.as_deref(), person.login.as_deref()];
        self.spellings
            .extend(ids.into_iter().flatten().map(plain).filter(|id| id.len() >= SHORTEST));

        // Without a roster, a folder's name is all that is known of the name.
        let name = person.name.as_deref().unwrap_or(id);
        let parts: Vec<String> = words(name).into_iter().map(|word| plain(&name[word])).collect();
        let whole = parts.concat();
        if let [one, other] = &parts[..] {
            self.spellings.extend([whole, format!("{other}{one}")]);
            return;
        }
        // Canvas writes `sampleada`, so the name may begin at any letter.
        let turned =
            whole.char_indices().map(|(at, _)| format!("{}{}", &whole[at..], &whole[..at]));
        let pairs = parts.iter().flat_map(|one| {
            parts
                .iter()
                .filter(move |other| *other != one)
                .map(move |other| format!("{one}{other}"))
        });
        self.spellings.extend(turned.chain(pairs).filter(|spelling| spelling.len() >= SHORTEST));
    }

    /// The text without their names. It keeps its lines, so that comments stay in their places.
    pub(crate) fn hide(&self, text: &str) -> String {
        if self.spellings.is_empty() {
            return text.to_string();
        }
        text.split_inclusive('\n').map(|line| self.hide_in_line(line)).collect()
    }

    fn hide_in_line(&self, line: &str) -> String {
        let words = words(line);
        let letters: Vec<String> = words.iter().map(|word| plain(&line[word.clone()])).collect();
        let (mut shown, mut done) = (String::new(), 0);
        for (first, word) in words.iter().enumerate() {
            let is_joined = |pair: &&[Range<usize>]| may_join(&line[pair[0].end..pair[1].start]);
            let last =
                first + words[first..].windows(2).take(MOST_WORDS).take_while(is_joined).count();
            let Some(count) = self.name_at_start_of(&letters[first..=last]) else { continue };
            if word.start >= done {
                shown.extend([&line[done..word.start], "[hidden]"]);
            }
            done = done.max(words[first + count - 1].end);
        }
        shown + &line[done..]
    }

    /// The most words that make a name. An initial may stand between them.
    fn name_at_start_of(&self, words: &[String]) -> Option<usize> {
        let (mut all, mut without_initials, mut found) = (String::new(), String::new(), None);
        for (word, count) in words.iter().zip(1..=MOST_WORDS) {
            all += word;
            let is_initial = count > 1 && word.len() == 1;
            without_initials += if is_initial { "" } else { word };
            if self.spellings.contains(&all)
                || !is_initial && self.spellings.contains(&without_initials)
            {
                found = Some(count);
            }
        }
        found
    }
}

/// Whether this can stand between two parts of a name or an address, as `=` or a bracket can't.
fn may_join(gap: &str) -> bool {
    gap.chars().all(|sign| sign.is_whitespace() || ",._-+@'’・".contains(sign))
}

/// Only the letters and digits of some text, in lower case and without accents.
fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.replace(|letter: char| !letter.is_alphanumeric(), "").to_lowercase();
    }
    // Going by way of capitals makes `ß` and `SS` the same.
    squashed(&without_accents(&text.to_uppercase()))
}

/// Where each word is. `AdaSample` is two, and in Chinese, Japanese or Korean each letter is one.
fn words(text: &str) -> Vec<Range<usize>> {
    let stands_alone = |letter: char| letter > '\u{2e80}' && letter.is_alphabetic();
    let (mut words, mut before) = (Vec::<Range<usize>>::new(), ' ');
    for (at, letter) in text.char_indices() {
        let is_accent = unicode_normalization::char::is_combining_mark(letter);
        let is_break = before.is_lowercase() && letter.is_uppercase()
            || stands_alone(before)
            || stands_alone(letter);
        match words.last_mut() {
            _ if !letter.is_alphanumeric() && !is_accent => {}
            Some(word) if word.end == at && (is_accent || !is_break) => {
                word.end += letter.len_utf8()
            }
            _ => words.push(at..at + letter.len_utf8()),
        }
        before = letter;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hidden(name: &str, text: &str) -> String {
        let mut filter = NameFilter::default();
        let (name, email) = (Some(name.into()), Some("s11@example.edu".into()));
        filter.add("u4021", &Person { name, email, ..Person::default() });
        filter.hide(text)
    }

    #[test]
    fn a_name_is_hidden_however_it_is_written() {
        for name in ["Ada Sample", "Sample, Ada", "sampleada", "Ada Mary Sample"] {
            for written in [
                "Ada Sample",
                "ADA SAMPLE",
                "sample, ada",
                "ada_sample",
                "AdaSample",
                "Ada M. Sample",
            ] {
                assert_eq!(
                    hidden(name, &format!("// By {written}.\n")),
                    "// By [hidden].\n",
                    "{name}"
                );
            }
        }
        for (name, written) in [
            ("Ada Mary Sample", "Mary Ada Sample"),
            ("Björn Groß", "GROSS, BJORN"),
            ("Björn Groß", "Bjo\u{308}rn Groß"),
            ("Li Wu", "Wu Li"),
            ("見本 太郎", "太郎見本"),
            ("Ada Sample", "S11@Example.edu"),
            ("Ada Sample", "U4021"),
        ] {
            assert_eq!(hidden(name, written), "[hidden]", "{name}");
        }
    }

    #[test]
    fn code_that_shares_a_word_with_a_name_is_left_as_it_is() {
        let code = "let long = a.max(max);\nlet max\n= long_list;";
        assert_eq!(hidden("Max Long", code), code);
    }
}
