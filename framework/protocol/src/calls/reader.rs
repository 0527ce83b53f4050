//! Reading values. What Rust needs only for its types may be written or left out: `&`, `vec!`,
//! `Box::new`, `.to_string()` and the name of an enum.

use super::value::{Float, Form, Value};

/// Reading recurses, and the text may be a student's.
const DEEPEST: usize = 200;

/// Reads values that have `;` between them.
pub fn read_values(text: &str) -> Result<Vec<Value>, String> {
    let (mut reader, mut values) = (Reader { rest: text, depth: 0 }, Vec::new());
    loop {
        values.push(reader.value()?);
        let goes_on = reader.skip(";");
        match reader.rest.trim() {
            "" => return Ok(values),
            _ if goes_on => {}
            _ => return Err(reader.expected("`;`")),
        }
    }
}

/// A text with `_` for each byte between quotes, so that a `#` in a string is not found in it.
pub fn masked(text: &str) -> String {
    let (mut masked, mut quote, mut is_escaped) = (String::new(), None, false);
    for letter in text.chars() {
        if quote.is_none() || quote == Some(letter) && !is_escaped {
            quote = (quote.is_none() && matches!(letter, '"' | '\'')).then_some(letter);
            masked.push(letter);
        } else {
            is_escaped = letter == '\\' && !is_escaped;
            masked.extend(std::iter::repeat_n('_', letter.len_utf8()));
        }
    }
    masked
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn skip(&mut self, mark: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(mark);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let taken;
        (taken, self.rest) = rest.split_at(rest.find(|it| !wanted(it)).unwrap_or(rest.len()));
        taken
    }

    fn expected(&self, what: &str) -> String {
        match String::from_iter(self.rest.trim().chars().take(20)) {
            rest if rest.is_empty() => format!("{what} is missing at the end"),
            rest => format!("{what} should come before `{rest}`"),
        }
    }

    fn value(&mut self) -> Result<Value, String> {
        if self.depth == DEEPEST {
            return Err(format!("it has more than {DEEPEST} brackets inside each other"));
        }
        self.depth += 1;
        _ = (self.skip("&"), self.skip("vec!"));
        let value = if self.skip("[") {
            Value::Compound(Form::List, self.items("]", Reader::value)?)
        } else if self.skip("{") {
            Value::compound(Form::Unordered, self.items("}", Reader::entry)?)
        } else if self.skip("(") {
            Value::Compound(Form::Tuple, self.items(")", Reader::value)?)
        } else if self.skip("\"") {
            Value::Text(self.quoted('"')?)
        } else if self.skip("'") {
            let letter = self.quoted('\'')?.parse();
            Value::Char(letter.map_err(|_| "a string has double quotes, and a `char` one letter")?)
        } else if self.rest.trim_start().starts_with(|it: char| it.is_ascii_digit() || it == '-') {
            self.number()?
        } else {
            self.named()?
        };
        _ = self.skip(".to_string()") || self.skip(".into()");
        self.depth -= 1;
        Ok(value)
    }

    fn items<T>(
        &mut self,
        end: &str,
        item: fn(&mut Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let mut items = Vec::new();
        while !self.skip(end) {
            items.push(item(self)?);
            if !self.skip(",") && !self.rest.trim_start().starts_with(end) {
                return Err(self.expected(&format!("`,` or `{end}`")));
            }
        }
        Ok(items)
    }

    fn entry(&mut self) -> Result<Value, String> {
        let key = self.value()?;
        Ok(if self.skip(":") {
            Value::Compound(Form::Entry, vec![key, self.value()?])
        } else {
            key
        })
    }

    fn field(&mut self) -> Result<(String, Value), String> {
        let name = self.word();
        if name.is_empty() || !self.skip(":") {
            return Err(self.expected("a field's name and `:`"));
        }
        Ok((name.into(), self.value()?))
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|it| it.is_alphanumeric() || it == '_')
    }

    fn number(&mut self) -> Result<Value, String> {
        let typed = self.take_while(|it| it.is_ascii_alphanumeric() || "-+._".contains(it));
        let digits = typed.replace('_', "");
        let float = || digits.parse().map(|it| Value::Float(Float(it)));
        let number = digits.parse().map(Value::Integer).or_else(|_| float());
        number.map_err(|_| format!("`{typed}` is not a number"))
    }

    fn named(&mut self) -> Result<Value, String> {
        let (mut owner, mut name) = ("", self.word());
        while self.skip("::") {
            (owner, name) = (name, self.word());
        }
        Ok(match name {
            "" => return Err(self.expected("a value")),
            "true" | "false" => Value::Bool(name == "true"),
            _ if self.skip("(") => match (owner, self.items(")", Reader::value)?) {
                ("Box" | "Rc" | "String", mut inner) if inner.len() == 1 => inner.remove(0),
                (_, parts) => Value::Compound(Form::Named(name.into()), parts),
            },
            "NaN" | "NAN" => Value::Float(Float(f64::NAN)),
            "inf" | "INFINITY" => Value::Float(Float(f64::INFINITY)),
            _ if self.skip("{") => {
                let (fields, parts) = self.items("}", Reader::field)?.into_iter().unzip();
                Value::Compound(Form::Record(name.into(), fields), parts)
            }
            _ => Value::Compound(Form::Named(name.into()), Vec::new()),
        })
    }

    fn quoted(&mut self, quote: char) -> Result<String, String> {
        let (mut text, mut letters) = (String::new(), self.rest.chars());
        loop {
            text.push(match letters.next().ok_or(format!("a closing {quote} is missing"))? {
                '\\' => escaped(&mut letters).ok_or("a `\\` begins no escape that Rust has")?,
                letter if letter == quote => break,
                letter => letter,
            });
        }
        self.rest = letters.as_str();
        Ok(text)
    }
}

fn escaped(letters: &mut std::str::Chars) -> Option<char> {
    match letters.next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        '0' => Some('\0'),
        'u' => {
            let digits = String::from_iter(letters.skip(1).take_while(|it| *it != '}'));
            char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
        }
        letter => "\\\"'".contains(letter).then_some(letter),
    }
}
