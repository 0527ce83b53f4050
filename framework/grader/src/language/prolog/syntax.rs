//! Finding the predicates in Prolog, and the small changes that are worth making to their rules.

use crate::code::{Code, Item, LONGEST_BODY, Mutation, is_in_a_word, neighbours};
use std::ops::Range;

const OPERATORS: [(&str, &[&str]); 14] = [
    ("<", &["=<", ">"]),
    ("=<", &["<", ">"]),
    (">", &[">=", "<"]),
    (">=", &[">", "<"]),
    ("==", &["\\=="]),
    ("\\==", &["=="]),
    ("=:=", &["=\\="]),
    ("=\\=", &["=:="]),
    ("=", &["\\="]),
    ("\\=", &["="]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("//", &["*", "mod"]),
    ("\\+", &[""]),
];

/// Adds what is in one file to the code.
pub(super) fn read(code: &mut Code, file: &str, text: &str) {
    let tokens = tokens(text);
    code.add_file(file, text, tokens.iter().cloned());
    let word = |token: &Range<usize>| &text[token.clone()];
    let is_full_stop = |token: &Range<usize>| {
        word(token) == "."
            && !text[token.end..].starts_with(|it: char| !it.is_whitespace() && it != '%')
    };
    let mut predicate = "";
    for clause in tokens.split_inclusive(is_full_stop) {
        let (first, last) = (&clause[0], &clause[clause.len() - 1]);
        if !word(first).starts_with(char::is_lowercase) {
            predicate = "";
            continue;
        }
        if std::mem::replace(&mut predicate, word(first)) != predicate {
            code.items.push(Item {
                file: file.to_string(),
                range: first.clone(),
                ..Item::default()
            });
        }
        let at = code.items.len() - 1;
        let item = &mut code.items[at];
        item.range.end = last.end;
        let Some(neck) = clause.iter().find(|token| word(token) == ":-") else {
            // A fact is not seen to run.
            item.names = vec![predicate.to_string()];
            continue;
        };
        let start = first.start;
        item.insertions.push((neck.end, format!(" probe:enter({at}, {start}), (")));
        item.insertions.push((last.start, " )".to_string()));
        let is_short = last.end - start <= LONGEST_BODY;
        let found = changes_in(if is_short { clause } else { &[] }, text).into_iter();
        code.changes.extend(found.map(|(range, new)| Mutation {
            item: at,
            copy_at: start,
            body: start..last.end,
            range,
            new,
        }));
    }
}

fn changes_in(clause: &[Range<usize>], text: &str) -> Vec<(Range<usize>, String)> {
    let word = |token: &Range<usize>| &text[token.clone()];
    let is_variable = |word: &&str| word.starts_with(char::is_uppercase);
    let mut found = Vec::new();
    for (at, token) in clause.iter().enumerate() {
        let old = word(token);
        let operators = OPERATORS.iter().filter(|(it, _)| *it == old).flat_map(|(_, new)| *new);
        // One that has appeared already is likely to have a value.
        let earlier: Vec<_> = clause[..at].iter().map(word).filter(is_variable).collect();
        let variables = earlier.iter().rev().filter(|it| **it != old && earlier.contains(&old));
        let all =
            operators.chain(variables.take(1)).map(|it| it.to_string()).chain(neighbours(old));
        found.extend(all.map(|new| (token.clone(), new)));
    }
    found
}

/// The words, numbers, quoted texts, operators and brackets. Comments are left out.
pub(super) fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_symbol = |it: char| "+-*/\\^<>=~:.?@#&$".contains(it);
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let through = |end: &str| rest[1..].find(end).map_or(rest.len(), |it| 1 + it + end.len());
        let run =
            |is_like: &dyn Fn(char) -> bool| rest.find(|it| !is_like(it)).unwrap_or(rest.len());
        let (length, is_token) = match first {
            '%' => (through("\n"), false),
            '/' if rest.starts_with("/*") => (through("*/"), false),
            '0' if rest.starts_with("0'") => (rest.chars().take(3).map(char::len_utf8).sum(), true),
            '\'' | '"' | '`' => (quoted_length(rest, first), true),
            _ if is_in_a_word(first) => (run(&is_in_a_word), true),
            _ if is_symbol(first) => (run(&is_symbol), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        tokens.extend(is_token.then_some(at..at + length));
        at += length;
    }
    tokens
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, letter) in text.char_indices().skip(1) {
        if letter == quote && !is_escaped {
            return at + 1;
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_stop_in_a_comment_or_a_quote_ends_no_clause() {
        let text = ":- table a/1.\na(0). % One. Two.\na(X) :- /* 1. */ X > 0'., say('it\\'s. 2').\nb :- true.";
        let mut code = Code::default();
        read(&mut code, "f.pl", text);
        let squeezed = |at| code.text(at).split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(
            [0, 1].map(squeezed),
            ["a(0). a(X) :- X > 0'., say('it\\'s. 2').", "b :- true."]
        );
        assert_eq!(code.changes.iter().map(|it| &it.new).collect::<Vec<_>>(), [">=", "<"]);
    }
}
