//! Turning Rust's own types into values, and back.

use super::shape::{Shape, Variant};
use super::value::{Float, Form, Value};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::rc::Rc;

/// A type that a method may return.
pub trait Data {
    /// What its values are like.
    fn shape() -> Shape;

    /// This one, without its type.
    fn to_value(&self) -> Value;
}

/// A type that a method may take.
pub trait FromValue: Data {
    /// Gives a value its type.
    ///
    /// # Panics
    ///
    /// If it does not [conform](Shape::conform) to the type's shape.
    fn from_value(value: &Value) -> Self;
}

fn wrapped(before: &'static str, inner: Shape, after: &'static str) -> Shape {
    Shape::Wrapped([before, after], Box::new(inner))
}

macro_rules! scalars {
    ($($type:ty),*: $shape:expr, |$own:ident| $to:expr, $pattern:pat => $from:expr) => {$(
        impl Data for $type {
            fn shape() -> Shape {
                $shape
            }

            fn to_value(&self) -> Value {
                let $own = self;
                $to
            }
        }

        impl FromValue for $type {
            fn from_value(value: &Value) -> Self {
                match value {
                    $pattern => $from,
                    other => panic!("`{other}` is not {}", Self::shape().description()),
                }
            }
        }
    )*};
}

scalars!(bool: Shape::Bool, |it| Value::Bool(*it), Value::Bool(it) => *it);
scalars!(char: Shape::Char, |it| Value::Char(*it), Value::Char(it) => *it);
scalars!(f64: Shape::Float, |it| Value::Float(Float(*it)), Value::Float(it) => it.0);
// By way of its digits, so that 0.1 is not written as 0.10000000149011612.
scalars!(f32: Shape::Float, |it| Value::Float(Float(it.to_string().parse().unwrap_or(f64::NAN))), Value::Float(it) => it.0 as f32);
scalars!(String: wrapped("", Shape::Text, ".to_string()"), |it| Value::Text(it.clone()), Value::Text(it) => it.clone());
scalars!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize:
    Shape::Integer(Self::MIN as i128..=Self::MAX as i128), |it| Value::Integer(*it as i128), Value::Integer(it) => *it as Self);

impl Data for str {
    fn shape() -> Shape {
        Shape::Text
    }

    fn to_value(&self) -> Value {
        Value::Text(self.into())
    }
}

impl<T: Data + ?Sized> Data for &T {
    fn shape() -> Shape {
        match T::shape() {
            Shape::Text => Shape::Text,
            other => wrapped("&", other, ""),
        }
    }

    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

macro_rules! pointers {
    ($($pointer:ident $path:literal),*) => {$(
        impl<T: Data> Data for $pointer<T> {
            fn shape() -> Shape {
                wrapped($path, T::shape(), ")")
            }

            fn to_value(&self) -> Value {
                T::to_value(self)
            }
        }

        impl<T: FromValue> FromValue for $pointer<T> {
            fn from_value(value: &Value) -> Self {
                $pointer::new(T::from_value(value))
            }
        }
    )*};
}

pointers!(Box "Box::new(", Rc "std::rc::Rc::new(");

fn list<T: Data>(length: Option<usize>) -> Shape {
    Shape::List(Box::new(T::shape()), length)
}

impl<T: Data> Data for [T] {
    fn shape() -> Shape {
        list::<T>(None)
    }

    fn to_value(&self) -> Value {
        Value::Compound(Form::List, self.iter().map(T::to_value).collect())
    }
}

impl<T: Data, const N: usize> Data for [T; N] {
    fn shape() -> Shape {
        list::<T>(Some(N))
    }

    fn to_value(&self) -> Value {
        self[..].to_value()
    }
}

impl<T: FromValue, const N: usize> FromValue for [T; N] {
    fn from_value(value: &Value) -> Self {
        std::array::from_fn(|at| T::from_value(&value.parts()[at]))
    }
}

macro_rules! collections {
    ($($name:ident<T $(: $($bound:path),*)?>, $form:ident, $shape:expr;)*) => {$(
        impl<T: Data> Data for $name<T> {
            fn shape() -> Shape {
                $shape
            }

            fn to_value(&self) -> Value {
                Value::compound(Form::$form, self.iter().map(T::to_value).collect())
            }
        }

        impl<T: FromValue $($(+ $bound)*)?> FromValue for $name<T> {
            fn from_value(value: &Value) -> Self {
                value.parts().iter().map(T::from_value).collect()
            }
        }
    )*};
}

fn set(constructor: &'static str, item: Shape) -> Shape {
    wrapped(constructor, Shape::Set(Box::new(item)), ")")
}

collections! {
    Vec<T>, List, wrapped("vec!", list::<T>(None), "");
    VecDeque<T>, List, wrapped("std::collections::VecDeque::from(", list::<T>(None), ")");
    BTreeSet<T: Ord>, Unordered, set("std::collections::BTreeSet::from(", T::shape());
    HashSet<T: Eq, Hash>, Unordered, set("std::collections::HashSet::from(", T::shape());
}

macro_rules! maps {
    ($($name:ident<K: $($bound:path),*>;)*) => {$(
        impl<K: Data, V: Data> Data for $name<K, V> {
            fn shape() -> Shape {
                let constructor = concat!("std::collections::", stringify!($name), "::from(");
                set(constructor, Shape::Entry(vec![K::shape(), V::shape()]))
            }

            fn to_value(&self) -> Value {
                let entry = |(key, it): (&K, &V)| {
                    Value::Compound(Form::Entry, vec![key.to_value(), it.to_value()])
                };
                Value::compound(Form::Unordered, self.iter().map(entry).collect())
            }
        }

        impl<K: FromValue $(+ $bound)*, V: FromValue> FromValue for $name<K, V> {
            fn from_value(value: &Value) -> Self {
                value.parts().iter().map(<(K, V)>::from_value).collect()
            }
        }
    )*};
}

maps! {
    BTreeMap<K: Ord>;
    HashMap<K: Eq, Hash>;
}

macro_rules! tuples {
    ($(($($type:ident $at:tt),*))*) => {$(
        impl<$($type: Data),*> Data for ($($type,)*) {
            fn shape() -> Shape {
                Shape::Tuple(vec![$($type::shape()),*])
            }

            fn to_value(&self) -> Value {
                Value::Compound(Form::Tuple, vec![$(self.$at.to_value()),*])
            }
        }

        impl<$($type: FromValue),*> FromValue for ($($type,)*) {
            #[allow(clippy::unused_unit)]
            fn from_value(_value: &Value) -> Self {
                ($($type::from_value(&_value.parts()[$at]),)*)
            }
        }
    )*};
}

tuples!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

fn holding<T: Data>(path: &'static str) -> Variant {
    Variant { path, fields: vec![("0", T::shape())] }
}

impl<T: Data> Data for Option<T> {
    fn shape() -> Shape {
        Shape::Named(|| vec![Variant { path: "None", fields: Vec::new() }, holding::<T>("Some")])
    }

    fn to_value(&self) -> Value {
        match self {
            None => Value::named("None", Vec::new()),
            Some(it) => Value::named("Some", vec![("0", it.to_value())]),
        }
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Self {
        value.parts().first().map(T::from_value)
    }
}

impl<T: Data, E: Data> Data for Result<T, E> {
    fn shape() -> Shape {
        Shape::Named(|| vec![holding::<T>("Ok"), holding::<E>("Err")])
    }

    fn to_value(&self) -> Value {
        match self {
            Ok(it) => Value::named("Ok", vec![("0", it.to_value())]),
            Err(it) => Value::named("Err", vec![("0", it.to_value())]),
        }
    }
}

impl<T: FromValue, E: FromValue> FromValue for Result<T, E> {
    fn from_value(value: &Value) -> Self {
        let inner = &value.parts()[0];
        if value.name() == "Ok" { Ok(T::from_value(inner)) } else { Err(E::from_value(inner)) }
    }
}
