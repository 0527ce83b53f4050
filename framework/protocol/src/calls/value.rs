use std::cmp::Ordering;
use std::fmt;

/// Two floats agree if they differ by at most this much, or by this share of the larger.
pub(super) const TOLERANCE: f64 = 1e-6;

/// An argument, a result or a whole call, without its type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// `true`
    Bool(bool),
    /// `-3`
    Integer(i128),
    /// `0.5`
    Float(Float),
    /// `'a'`
    Char(char),
    /// `"abc"`
    Text(String),
    /// Some values, put together.
    Compound(Form, Vec<Value>),
}

/// How the parts of a [`Value::Compound`] are put together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// `(1, 2)`
    Tuple,
    /// `[1, 2]`
    List,
    /// `{1, 2}`: a set, a map, or a list whose order doesn't matter. Its parts are sorted.
    Unordered,
    /// `1: 2`, in a map.
    Entry,
    /// `None`, `Some(1)` or `get(1)`.
    Named(String),
    /// `Point { x: 1, y: 2 }`, with the names of the fields.
    Record(String, Vec<String>),
}

/// A float that can be sorted.
#[derive(Clone, Copy, Debug)]
pub struct Float(pub f64);

impl Value {
    /// `()`
    pub const UNIT: Value = Value::Compound(Form::Tuple, Vec::new());

    /// Some parts put together, and sorted if their order doesn't matter.
    pub fn compound(form: Form, mut parts: Vec<Value>) -> Value {
        if form == Form::Unordered {
            parts.sort();
        }
        Value::Compound(form, parts)
    }

    /// A struct or a variant. Fields that have no names are numbered, as in Rust.
    pub fn named(name: &str, fields: Vec<(&str, Value)>) -> Value {
        let form = Form::of(name, fields.iter().map(|(field, _)| *field));
        Value::Compound(form, fields.into_iter().map(|(_, value)| value).collect())
    }

    /// The same items, in no order.
    #[must_use]
    pub fn in_any_order(self) -> Value {
        match self {
            Value::Compound(Form::List, items) => Value::compound(Form::Unordered, items),
            Value::Compound(form @ Form::Named(_), parts) => {
                Value::Compound(form, parts.into_iter().map(Value::in_any_order).collect())
            }
            other => other,
        }
    }

    /// The name of its variant, struct or method, or nothing.
    pub fn name(&self) -> &str {
        match self {
            Value::Compound(Form::Named(name) | Form::Record(name, _), _) => name,
            _ => "",
        }
    }

    /// Its items, fields or arguments.
    pub fn parts(&self) -> &[Value] {
        match self {
            Value::Compound(_, parts) => parts,
            _ => &[],
        }
    }

    /// Whether two results mean the same. Floats need only be close, and a list may stand for a set.
    pub fn agrees_with(&self, other: &Value) -> bool {
        use Value::{Compound, Integer};
        let pairwise = |ours: &[Value], theirs: &[Value]| {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.agrees_with(b))
        };
        match (self, other) {
            (Value::Float(a), Value::Float(b)) => a.is_close_to(*b),
            (Value::Float(a), Integer(b)) | (Integer(b), Value::Float(a)) => {
                a.is_close_to(Float(*b as f64))
            }
            (Compound(Form::Unordered, set), Compound(Form::List, list))
            | (Compound(Form::List, list), Compound(Form::Unordered, set)) => {
                pairwise(set, Value::compound(Form::Unordered, list.clone()).parts())
            }
            (Compound(Form::Record(a, names), ours), Compound(Form::Record(b, others), theirs)) => {
                let has = |(name, value): (&String, &Value)| {
                    others.iter().zip(theirs).any(|it| it.0 == name && value.agrees_with(it.1))
                };
                a == b && ours.len() == theirs.len() && names.iter().zip(ours).all(has)
            }
            (Compound(a, ours), Compound(b, theirs)) => a == b && pairwise(ours, theirs),
            _ => self == other,
        }
    }
}

impl Form {
    /// That of a struct or a variant with these fields.
    pub fn of<'a>(name: &str, fields: impl Iterator<Item = &'a str>) -> Form {
        let named = fields.filter(|field| !field.starts_with(|it: char| it.is_ascii_digit()));
        match Vec::from_iter(named.map(String::from)) {
            fields if fields.is_empty() => Form::Named(name.into()),
            fields => Form::Record(name.into(), fields),
        }
    }

    /// Writes some parts in this form.
    pub(super) fn around(&self, parts: Vec<String>) -> String {
        match self {
            Form::Tuple if parts.len() == 1 => format!("({},)", parts[0]),
            Form::Tuple => format!("({})", parts.join(", ")),
            Form::List => format!("[{}]", parts.join(", ")),
            Form::Unordered => format!("{{{}}}", parts.join(", ")),
            Form::Entry => parts.join(": "),
            // A method's name begins in lower case, and a call always has its brackets.
            Form::Named(name) if parts.is_empty() && name.starts_with(char::is_uppercase) => {
                name.clone()
            }
            Form::Named(name) => format!("{name}({})", parts.join(", ")),
            Form::Record(name, fields) => {
                let fields = fields.iter().zip(parts).map(|(name, it)| format!("{name}: {it}"));
                format!("{name} {{ {} }}", Vec::from_iter(fields).join(", "))
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Bool(it) => write!(f, "{it}"),
            Value::Integer(it) => write!(f, "{it}"),
            Value::Float(Float(it)) => write!(f, "{it:?}"),
            Value::Char(it) => write!(f, "{it:?}"),
            // A bar between two spaces would be taken for the one between two right answers.
            Value::Text(it) => f.write_str(&format!("{it:?}").replace(" | ", " \\u{7c} ")),
            Value::Compound(form, parts) => {
                f.write_str(&form.around(parts.iter().map(Value::to_string).collect()))
            }
        }
    }
}

impl Float {
    fn is_close_to(self, other: Float) -> bool {
        let (a, b) = (self.0, other.0);
        let room = TOLERANCE * a.abs().max(b.abs()).max(1.0);
        a == b || a.is_nan() && b.is_nan() || room.is_finite() && (a - b).abs() <= room
    }
}

impl Ord for Float {
    fn cmp(&self, other: &Float) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Float {
    fn partial_cmp(&self, other: &Float) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Float {
    fn eq(&self, other: &Float) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Float {}
