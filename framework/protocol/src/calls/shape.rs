use super::value::{Float, Form, Value};
use std::ops::RangeInclusive;

/// What a question needs to know about a type.
#[derive(Clone, Debug)]
pub enum Shape {
    /// `bool`
    Bool,
    /// An integer type, which has these values.
    Integer(RangeInclusive<i128>),
    /// `f32` or `f64`
    Float,
    /// `char`
    Char,
    /// `str`
    Text,
    /// A tuple.
    Tuple(Vec<Shape>),
    /// A slice, or an array of some length.
    List(Box<Shape>, Option<usize>),
    /// A set, or a map, which is a set of entries.
    Set(Box<Shape>),
    /// A key and its value.
    Entry(Vec<Shape>),
    /// A struct or an enum. Its variants are listed only on demand, as they may hold the type itself.
    Named(fn() -> Vec<Variant>),
    /// A type with another's values. Rust writes some text before and after each: `Box::new(` and `)`.
    Wrapped([&'static str; 2], Box<Shape>),
}

/// A variant of an enum, or the only one of a struct.
#[derive(Clone, Debug)]
pub struct Variant {
    /// How Rust names it: `Tree::Leaf`.
    pub path: &'static str,
    /// Each field's name or number, and its shape.
    pub fields: Vec<(&'static str, Shape)>,
}

impl Variant {
    /// How a question names it: `Leaf`.
    pub fn name(&self) -> &'static str {
        self.path.rsplit("::").next().unwrap_or_default()
    }

    /// The form of its values.
    pub fn form(&self) -> Form {
        Form::of(self.name(), self.fields.iter().map(|(name, _)| *name))
    }

    /// Each of its fields, taken from a value that has just those.
    pub fn fields_of<'a, T>(&self, form: &Form, parts: &'a [T]) -> Option<Vec<&'a T>> {
        let field = |(name, _): &(&str, Shape)| match form {
            Form::Record(_, names) => parts.get(names.iter().position(|it| it == name)?),
            _ => parts.get(name.parse::<usize>().ok()?),
        };
        self.fields
            .iter()
            .map(field)
            .collect::<Option<Vec<_>>>()
            .filter(|it| it.len() == parts.len())
    }
}

impl Shape {
    /// The shape inside any wrapping.
    pub fn bare(&self) -> &Shape {
        match self {
            Shape::Wrapped(_, inner) => inner.bare(),
            bare => bare,
        }
    }

    /// A value as this type has it, or why it is not of this type.
    pub fn conform(&self, value: &Value) -> Result<Value, String> {
        use Value::{Compound, Integer};
        let all = |shapes: &mut dyn Iterator<Item = &Shape>,
                   parts: &mut dyn Iterator<Item = &Value>| {
            shapes.zip(parts).map(|(shape, it)| shape.conform(it)).collect::<Result<Vec<_>, _>>()
        };
        let misfit = || format!("`{value}` is not {}", self.description());
        Ok(match (self.bare(), value) {
            (Shape::Bool, Value::Bool(_))
            | (Shape::Float, Value::Float(_))
            | (Shape::Char, Value::Char(_))
            | (Shape::Text, Value::Text(_)) => value.clone(),
            (Shape::Integer(range), Integer(number)) if range.contains(number) => value.clone(),
            (Shape::Float, Integer(number)) => Value::Float(Float(*number as f64)),
            (Shape::Tuple(shapes), Compound(Form::Tuple, parts)) if shapes.len() == parts.len() => {
                Compound(Form::Tuple, all(&mut shapes.iter(), &mut parts.iter())?)
            }
            (Shape::Entry(shapes), Compound(Form::Entry | Form::Tuple, parts))
                if parts.len() == 2 =>
            {
                Compound(Form::Entry, all(&mut shapes.iter(), &mut parts.iter())?)
            }
            (Shape::List(item, length), Compound(Form::List, items))
                if length.is_none_or(|it| it == items.len()) =>
            {
                Compound(Form::List, all(&mut std::iter::repeat(&**item), &mut items.iter())?)
            }
            (Shape::Set(item), Compound(Form::List | Form::Unordered, items)) => {
                let mut items = all(&mut std::iter::repeat(&**item), &mut items.iter())?;
                items.sort();
                items.dedup_by(|a, b| match **item {
                    Shape::Entry(_) => a.parts()[0] == b.parts()[0],
                    _ => a == b,
                });
                Compound(Form::Unordered, items)
            }
            (Shape::Named(variants), Compound(form, parts)) => {
                let variant = variants().into_iter().find(|it| it.name() == value.name());
                let variant = variant.ok_or_else(misfit)?;
                let fields = variant.fields_of(form, parts).ok_or_else(misfit)?;
                let mut shapes = variant.fields.iter().map(|(_, shape)| shape);
                Compound(variant.form(), all(&mut shapes, &mut fields.into_iter())?)
            }
            _ => return Err(misfit()),
        })
    }

    /// Its values, in words.
    pub fn description(&self) -> String {
        match self {
            Shape::Bool => "`true` or `false`".into(),
            Shape::Integer(it) => format!("a whole number from {} to {}", it.start(), it.end()),
            Shape::Float => "a number".into(),
            Shape::Char => "a letter in single quotes".into(),
            Shape::Text => "a string in double quotes".into(),
            Shape::Tuple(parts) => format!("a tuple of {} values", parts.len()),
            Shape::List(_, None) => "a list, in `[` and `]`".into(),
            Shape::List(_, Some(length)) => format!("a list of {length} values"),
            Shape::Set(_) => "a set or a map, in `{` and `}`".into(),
            Shape::Entry(_) => "an entry, written `key: value`".into(),
            Shape::Named(variants) => {
                let outline = |it: &Variant| it.form().around(vec!["_".into(); it.fields.len()]);
                format!("`{}`", Vec::from_iter(variants().iter().map(outline)).join("` or `"))
            }
            Shape::Wrapped(_, inner) => inner.description(),
        }
    }

    /// A value to show in an example.
    pub(super) fn sample(&self) -> Value {
        let all = |shapes: &[Shape]| shapes.iter().map(Shape::sample).collect();
        match self {
            Shape::Bool => Value::Bool(true),
            Shape::Integer(_) => Value::Integer(2),
            Shape::Float => Value::Float(Float(0.5)),
            Shape::Char => Value::Char('a'),
            Shape::Text => Value::Text("1".into()),
            Shape::Tuple(shapes) => Value::Compound(Form::Tuple, all(shapes)),
            Shape::Entry(shapes) => Value::Compound(Form::Entry, all(shapes)),
            Shape::List(item, length) => Value::Compound(
                Form::List,
                (0..length.unwrap_or(0)).map(|_| item.sample()).collect(),
            ),
            Shape::Set(_) => Value::Compound(Form::Unordered, Vec::new()),
            Shape::Named(variants) => {
                let nested = |it: &Variant| {
                    it.fields.iter().filter(|(_, it)| matches!(it.bare(), Shape::Named(_))).count()
                };
                variants().into_iter().min_by_key(nested).map_or(Value::UNIT, |it| {
                    Value::Compound(it.form(), it.fields.iter().map(|it| it.1.sample()).collect())
                })
            }
            Shape::Wrapped(_, inner) => inner.sample(),
        }
    }

    /// A value of this type, as an expression in Rust.
    pub(super) fn source(&self, value: &Value) -> String {
        let parts = value.parts().iter();
        match (self, value) {
            (Shape::Wrapped([before, after], inner), _) => {
                format!("{before}{}{after}", inner.source(value))
            }
            (Shape::Tuple(shapes) | Shape::Entry(shapes), _) => {
                Form::Tuple.around(shapes.iter().zip(parts).map(|(a, it)| a.source(it)).collect())
            }
            (Shape::List(item, _) | Shape::Set(item), _) => {
                Form::List.around(parts.map(|it| item.source(it)).collect())
            }
            (Shape::Named(variants), Value::Compound(form, parts)) => {
                let write = |variant: Variant| {
                    let fields = variant.fields.iter().zip(variant.fields_of(form, parts)?);
                    let form = Form::of(variant.path, variant.fields.iter().map(|it| it.0));
                    Some(form.around(fields.map(|((_, shape), it)| shape.source(it)).collect()))
                };
                let variant = variants().into_iter().find(|it| it.name() == value.name());
                variant.and_then(write).unwrap_or_else(|| value.to_string())
            }
            (Shape::Float, Value::Integer(number)) => format!("{number}.0"),
            _ => value.to_string(),
        }
    }
}
