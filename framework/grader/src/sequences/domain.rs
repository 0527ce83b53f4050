//! Sets of values, which can be listed from the smallest up, or drawn from at random.

use ludus_core::Seeded;
use ludus_protocol::calls::{Float, Form, Shape, Value, Variant};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::ops::RangeInclusive;

/// No more values of one size are listed.
pub(super) const MOST_OF_A_SIZE: usize = 4_000;

/// Where a check doesn't narrow them: the largest number, and the most items in a list or a string.
pub(super) const LARGEST_NUMBER: i128 = 99;
const LONGEST_LIST: usize = 20;

const FLOATS: [f64; 8] = [0.0, 1.0, -1.0, 0.5, 2.0, 0.1, -2.5, 100.0];
const CHARS: [char; 6] = ['a', 'b', 'A', '1', ' ', 'é'];

/// A value that is drawn has structs and enums no more than about this deep.
const DEEPEST: usize = 4;

#[derive(Clone, Debug)]
pub(super) enum Domain {
    /// Every value of a type.
    Any(Shape),
    One(Value),
    Integers(RangeInclusive<i128>),
    Either(Vec<Domain>),
    /// A tuple, a struct, a variant or a call.
    Parts(Form, Vec<Domain>),
    /// A list or a set; or a string, whose pieces are joined.
    Many {
        item: Box<Domain>,
        lengths: RangeInclusive<usize>,
        is_text: bool,
    },
}

/// One sequence's draws. With a narrow `spread`, its values often meet again, as keys must.
pub(super) struct Draw<'a> {
    pub(super) rng: &'a mut Seeded,
    pub(super) spread: Option<usize>,
}

impl Domain {
    /// The values of a type, spelled out by one level.
    pub(super) fn of(shape: &Shape) -> Domain {
        let any = |shapes: &[Shape]| shapes.iter().cloned().map(Domain::Any).collect();
        let many = |item: &Shape, length: Option<usize>, is_text| {
            let lengths = length.map_or(0..=LONGEST_LIST, |it| it..=it);
            Domain::Many { item: Box::new(Domain::Any(item.clone())), lengths, is_text }
        };
        match shape {
            Shape::Bool => Domain::among([false, true].map(Value::Bool)),
            Shape::Integer(all) => Domain::up_to(LARGEST_NUMBER, all),
            Shape::Float => Domain::among(FLOATS.map(|it| Value::Float(Float(it)))),
            Shape::Char => Domain::among(CHARS.map(Value::Char)),
            Shape::Text => many(&Shape::Char, None, true),
            Shape::Tuple(shapes) => Domain::Parts(Form::Tuple, any(shapes)),
            Shape::Entry(shapes) => Domain::Parts(Form::Entry, any(shapes)),
            Shape::List(item, length) => many(item, *length, false),
            Shape::Set(item) => many(item, None, false),
            Shape::Named(variants) => {
                let parts = |it: Variant| {
                    Domain::Parts(
                        it.form(),
                        it.fields.into_iter().map(|it| Domain::Any(it.1)).collect(),
                    )
                };
                Domain::Either(variants().into_iter().map(parts).collect())
            }
            Shape::Wrapped(_, inner) => Domain::of(inner),
        }
    }

    pub(super) fn among(values: impl IntoIterator<Item = Value>) -> Domain {
        Domain::Either(values.into_iter().map(Domain::One).collect())
    }

    /// Those of `all` the integers that are no further than `most` from 0.
    pub(super) fn up_to(most: i128, all: &RangeInclusive<i128>) -> Domain {
        Domain::Integers(*all.start().max(&-most)..=*all.end().min(&most))
    }

    /// Its values of one size. Each step away from the simplest number counts 1, as does each item that a
    /// list need not have, and each struct or variant.
    pub(super) fn of_size(&self, size: usize) -> Vec<Value> {
        match self {
            Domain::Any(shape) if matches!(shape.bare(), Shape::Named(_)) => {
                size.checked_sub(1).map(|size| Domain::of(shape).of_size(size)).unwrap_or_default()
            }
            Domain::Any(shape) => Domain::of(shape).of_size(size),
            Domain::One(value) => Vec::from_iter((size == 0).then(|| value.clone())),
            Domain::Integers(range) => {
                let near = [1, -1].map(|sign| simplest(range).saturating_add(sign * size as i128));
                let near = near.into_iter().take(size + 1).filter(|it| range.contains(it));
                near.map(Value::Integer).collect()
            }
            Domain::Either(all) => {
                all.iter().flat_map(|it| it.of_size(size)).take(MOST_OF_A_SIZE).collect()
            }
            Domain::Parts(form, parts) => {
                let all = combinations(&Vec::from_iter(parts), size).into_iter();
                all.map(|parts| Value::Compound(form.clone(), parts)).collect()
            }
            Domain::Many { item, lengths, is_text } => {
                let all = lengths.clone().zip((0..=size).rev());
                let all = all.flat_map(|(length, rest)| combinations(&vec![&**item; length], rest));
                all.take(MOST_OF_A_SIZE).map(|items| joined(items, *is_text)).collect()
            }
        }
    }

    pub(super) fn draw(&self, draw: &mut Draw, depth: usize) -> Value {
        match self {
            Domain::Any(shape) if matches!(shape.bare(), Shape::Named(_)) && depth >= DEEPEST => {
                let smallest = (1..64).map(|size| self.of_size(size)).find(|it| !it.is_empty());
                smallest.and_then(|it| it.choose(draw.rng).cloned()).unwrap_or(Value::UNIT)
            }
            Domain::Any(shape) => Domain::of(shape)
                .draw(draw, depth + usize::from(matches!(shape.bare(), Shape::Named(_)))),
            Domain::One(value) => value.clone(),
            Domain::Integers(range) => {
                let (low, high, middle) = (*range.start(), *range.end(), simplest(range));
                Value::Integer(match draw.spread.map(|it| it as i128) {
                    Some(spread) => draw.rng.random_range(
                        low.max(middle.saturating_sub(spread))
                            ..=high.min(middle.saturating_add(spread)),
                    ),
                    None if draw.rng.random_ratio(1, 16) => {
                        [low, high][draw.rng.random_range(..2_usize)]
                    }
                    None => draw.rng.random_range(range.clone()),
                })
            }
            Domain::Either(all) => {
                all.choose(draw.rng).map_or(Value::UNIT, |it| it.draw(draw, depth))
            }
            Domain::Parts(form, parts) => {
                Value::Compound(form.clone(), parts.iter().map(|it| it.draw(draw, depth)).collect())
            }
            Domain::Many { item, lengths, is_text } => {
                let more = if depth == 0 { draw.spread.map_or(usize::MAX, |it| 2 * it) } else { 3 };
                let longest = lengths.start().saturating_add(more).min(*lengths.end());
                let length = draw.rng.random_range(*lengths.start()..=longest);
                joined((0..length).map(|_| item.draw(draw, depth + 1)).collect(), *is_text)
            }
        }
    }

    /// Whether it has a value, which is of its type.
    pub(super) fn contains(&self, value: &Value) -> bool {
        match (self, value) {
            (Domain::Any(_), _) => true,
            (Domain::One(only), _) => only == value,
            (Domain::Integers(range), Value::Integer(number)) => range.contains(number),
            (Domain::Either(all), _) => all.iter().any(|it| it.contains(value)),
            (Domain::Parts(ours, domains), Value::Compound(form, parts)) => {
                ours == form && domains.iter().zip(parts).all(|(domain, it)| domain.contains(it))
            }
            (Domain::Many { item, lengths, .. }, Value::Compound(_, items)) => {
                lengths.contains(&items.len()) && items.iter().all(|it| item.contains(it))
            }
            (Domain::Many { item, lengths, .. }, Value::Text(text)) => {
                item.pieces_in(text).is_some_and(|count| lengths.contains(&count))
            }
            _ => false,
        }
    }

    /// How many of its letters and strings a text is made of, if the longest is taken each time.
    fn pieces_in(&self, mut text: &str) -> Option<usize> {
        let mut count = 0;
        while let Some(letter) = text.chars().next() {
            let ends = text.char_indices().map(|(at, it)| at + it.len_utf8()).take(LONGEST_LIST);
            let string = ends.filter(|end| self.contains(&Value::Text(text[..*end].into()))).last();
            let end =
                string.or(self.contains(&Value::Char(letter)).then_some(letter.len_utf8()))?;
            (text, count) = (&text[end..], count + 1);
        }
        Some(count)
    }
}

fn simplest(range: &RangeInclusive<i128>) -> i128 {
    0.clamp(*range.start(), *range.end())
}

/// Each way of taking a value from each domain, so that their sizes add up to `size`.
fn combinations(domains: &[&Domain], size: usize) -> Vec<Vec<Value>> {
    let Some((first, rest)) = domains.split_first() else {
        return Vec::from_iter((size == 0).then(Vec::new));
    };
    let mut all = Vec::new();
    for own in if rest.is_empty() { size } else { 0 }..=size {
        let heads = first.of_size(own);
        let tails = if heads.is_empty() { Vec::new() } else { combinations(rest, size - own) };
        let pairs = heads.iter().flat_map(|head| tails.iter().map(move |tail| (head, tail)));
        let pairs = pairs.take(MOST_OF_A_SIZE - all.len());
        all.extend(pairs.map(|(head, tail)| [std::slice::from_ref(head), tail].concat()));
        if all.len() == MOST_OF_A_SIZE {
            break;
        }
    }
    all
}

fn joined(items: Vec<Value>, is_text: bool) -> Value {
    let piece = |item| match item {
        Value::Char(letter) => letter.to_string(),
        Value::Text(text) => text,
        other => other.to_string(),
    };
    match is_text {
        true => Value::Text(items.into_iter().map(piece).collect()),
        false => Value::Compound(Form::List, items),
    }
}
