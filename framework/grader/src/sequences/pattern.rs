//! Reading a check's calls, which look like Rust's patterns: `put(0..4, _)`.

use super::domain::Domain;
use crate::language::text_of;
use anyhow::{Context, Result, anyhow, bail, ensure};
use ludus_protocol::calls::{Calls, Float, Form, Method, Shape, Value, read_values};
use std::ops::RangeInclusive;
use syn::{BinOp, Expr, ExprRange, RangeLimits, UnOp};

/// A range of floats stands for this many steps across it.
const FLOAT_STEPS: u8 = 8;

/// The method that a pattern calls, and those calls. `n` is the size, in a check of cost.
pub(super) fn read<'a>(
    calls: &'a Calls,
    text: &str,
    n: Option<u32>,
) -> Result<(&'a Method, Domain)> {
    let any =
        Expr::Infer(syn::ExprInfer { attrs: Vec::new(), underscore_token: Default::default() });
    let call: Expr = syn::parse_str(text)?;
    let (name, arguments) = match &call {
        Expr::Call(call) => (text_of(&call.func), Some(&call.args)),
        name => (text_of(name), None),
    };
    let method = calls.method(&name).map_err(|reason| anyhow!(reason))?;
    let arguments = arguments.map_or(vec![&any; method.parameters.len()], Vec::from_iter);
    let parts = Reader { n }.all(&arguments, &Vec::from_iter(&method.parameters));
    let parts = parts.with_context(|| format!("the method is `{}`", method.usage))?;
    Ok((method, Domain::Parts(Form::Named(name), parts)))
}

struct Reader {
    n: Option<u32>,
}

impl Reader {
    fn all(&self, patterns: &[&Expr], shapes: &[&Shape]) -> Result<Vec<Domain>> {
        let (given, wanted) = (patterns.len(), shapes.len());
        ensure!(given == wanted, "it has {given} values where there should be {wanted}");
        patterns.iter().zip(shapes).map(|(pattern, shape)| self.domain(pattern, shape)).collect()
    }

    fn domain(&self, pattern: &Expr, shape: &Shape) -> Result<Domain> {
        let many = |item, lengths: &Expr, is_text| {
            let lengths = self.integers(lengths)?;
            let lengths = usize::try_from(*lengths.start())?..=usize::try_from(*lengths.end())?;
            anyhow::Ok(Domain::Many { item: Box::new(item), lengths, is_text })
        };
        Ok(match (pattern, shape.bare()) {
            (Expr::Infer(_), Shape::Integer(all)) if self.n.is_some() => {
                Domain::up_to(2 * i128::from(self.n.unwrap_or_default()), all)
            }
            (Expr::Infer(_), _) => Domain::Any(shape.clone()),
            (Expr::Paren(it), _) => self.domain(&it.expr, shape)?,
            (Expr::Reference(it), _) => self.domain(&it.expr, shape)?,
            (Expr::Binary(it), _) if matches!(it.op, BinOp::BitOr(_)) => {
                let choices = |side| match self.domain(side, shape)? {
                    Domain::Either(choices) => anyhow::Ok(choices),
                    only => Ok(vec![only]),
                };
                Domain::Either([choices(&it.left)?, choices(&it.right)?].concat())
            }
            (_, Shape::Integer(all)) => {
                let range = self.integers(pattern)?;
                let fits = all.contains(range.start()) && all.contains(range.end());
                ensure!(fits, "`{}` is not {}", text_of(pattern), shape.description());
                Domain::Integers(range)
            }
            (Expr::Range(range), Shape::Char | Shape::Text | Shape::Float) => steps(range, shape)?,
            (Expr::Lit(syn::ExprLit { lit: syn::Lit::Char(letter), .. }), Shape::Text) => {
                Domain::One(Value::Text(letter.value().into()))
            }
            (Expr::Repeat(it), Shape::Text) => {
                let piece = if matches!(*it.expr, Expr::Infer(_)) { &Shape::Char } else { shape };
                many(self.domain(&it.expr, piece)?, &it.len, true)?
            }
            (Expr::Repeat(it), Shape::List(item, _) | Shape::Set(item)) => {
                many(self.domain(&it.expr, item)?, &it.len, false)?
            }
            (Expr::Array(it), Shape::List(item, _)) => {
                let items = Vec::from_iter(&it.elems);
                Domain::Parts(Form::List, self.all(&items, &vec![&**item; items.len()])?)
            }
            (Expr::Tuple(it), bare @ (Shape::Tuple(shapes) | Shape::Entry(shapes))) => {
                let form = if matches!(bare, Shape::Entry(_)) { Form::Entry } else { Form::Tuple };
                Domain::Parts(form, self.all(&Vec::from_iter(&it.elems), &Vec::from_iter(shapes))?)
            }
            (Expr::Call(it), Shape::Named(_)) => {
                let numbered = it.args.iter().enumerate().map(|(at, it)| (at.to_string(), it));
                self.variant(&text_of(&it.func), numbered.collect(), shape)?
            }
            (Expr::Struct(it), Shape::Named(_)) => {
                let fields = it.fields.iter().map(|field| (text_of(&field.member), &field.expr));
                self.variant(&text_of(&it.path), fields.collect(), shape)?
            }
            _ => Domain::One(literal(pattern, shape)?),
        })
    }

    fn variant(&self, path: &str, fields: Vec<(String, &Expr)>, shape: &Shape) -> Result<Domain> {
        let all = if let Shape::Named(variants) = shape.bare() { variants() } else { Vec::new() };
        let misfit = || format!("`{path}` and its fields are not {}", shape.description());
        let variant = all.iter().find(|it| Some(it.name()) == path.rsplit("::").next());
        let variant = variant.with_context(misfit)?;
        let form = Form::of(path, fields.iter().map(|(name, _)| name.as_str()));
        let patterns = variant.fields_of(&form, &fields).with_context(misfit)?;
        let shapes = Vec::from_iter(variant.fields.iter().map(|(_, shape)| shape));
        let patterns = Vec::from_iter(patterns.into_iter().map(|(_, it)| *it));
        Ok(Domain::Parts(variant.form(), self.all(&patterns, &shapes)?))
    }

    /// A range, or one number.
    fn integers(&self, pattern: &Expr) -> Result<RangeInclusive<i128>> {
        let Expr::Range(range) = pattern else { return self.number(pattern).map(|it| it..=it) };
        let [start, end] = ends(range)?.map(|it| self.number(it));
        let integers = start?..=end? - i128::from(!is_inclusive(range));
        ensure!(!integers.is_empty(), "`{}` is empty", text_of(range));
        Ok(integers)
    }

    fn number(&self, pattern: &Expr) -> Result<i128> {
        let text = text_of(pattern);
        let number = match pattern {
            Expr::Paren(it) => Some(self.number(&it.expr)?),
            Expr::Unary(it) if matches!(it.op, UnOp::Neg(_)) => {
                self.number(&it.expr)?.checked_neg()
            }
            Expr::Binary(it) => {
                let (left, right) = (self.number(&it.left)?, self.number(&it.right)?);
                match it.op {
                    BinOp::Add(_) => left.checked_add(right),
                    BinOp::Sub(_) => left.checked_sub(right),
                    BinOp::Mul(_) => left.checked_mul(right),
                    BinOp::Div(_) => left.checked_div(right),
                    _ => {
                        bail!("`{text}` is not a number; put each range in brackets: `(0..3) | 9`")
                    }
                }
            }
            _ if text == "n" => {
                Some(self.n.context("only a check with `.costing(..)` has `n`")?.into())
            }
            _ => text.replace('_', "").parse().ok(),
        };
        number.with_context(|| format!("`{text}` is not a whole number"))
    }
}

fn ends(range: &ExprRange) -> Result<[&Expr; 2]> {
    let ends = range.start.as_deref().zip(range.end.as_deref());
    Ok(ends.with_context(|| format!("`{}` needs both its ends", text_of(range)))?.into())
}

fn is_inclusive(range: &ExprRange) -> bool {
    matches!(range.limits, RangeLimits::Closed(_))
}

fn literal(pattern: &Expr, shape: &Shape) -> Result<Value> {
    let value = read_values(&text_of(pattern)).and_then(|values| shape.conform(&values[0]));
    value.map_err(|reason| {
        anyhow!("{reason}; among choices, a range has brackets: `('a'..='c') | ' '`")
    })
}

/// The letters or floats of a range.
fn steps(range: &ExprRange, shape: &Shape) -> Result<Domain> {
    let is_text = matches!(shape.bare(), Shape::Text);
    let [start, end] =
        ends(range)?.map(|it| literal(it, if is_text { &Shape::Char } else { shape }));
    let mut all: Vec<Value> = match (start?, end?) {
        (Value::Char(start), Value::Char(end)) if is_text => {
            (start..=end).map(|it| Value::Text(it.into())).collect()
        }
        (Value::Char(start), Value::Char(end)) => (start..=end).map(Value::Char).collect(),
        (Value::Float(Float(start)), Value::Float(Float(end))) => {
            let at = |step| start + (end - start) * f64::from(step) / f64::from(FLOAT_STEPS);
            (0..=FLOAT_STEPS).map(|step| Value::Float(Float(at(step)))).collect()
        }
        _ => Vec::new(),
    };
    all.truncate(all.len().saturating_sub(usize::from(!is_inclusive(range))));
    ensure!(!all.is_empty(), "`{}` is empty", text_of(range));
    Ok(Domain::among(all))
}
