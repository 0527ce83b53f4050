use super::data::{Data, FromValue};
use super::shape::Shape;
use super::value::Value;
use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

thread_local! {
    static OPERATIONS: Cell<u64> = const { Cell::new(0) };
}

/// How often keys have been compared or hashed, since this was last called.
pub fn take_key_operations() -> u64 {
    OPERATIONS.take()
}

fn count() {
    OPERATIONS.set(OPERATIONS.get() + 1);
}

/// A key that counts each time that it is compared or hashed. A generic trait is tried with these.
#[derive(Clone, Copy, Default)]
pub struct Counted<T>(T);

impl<T: PartialEq> PartialEq for Counted<T> {
    fn eq(&self, other: &Self) -> bool {
        count();
        self.0 == other.0
    }
}

impl<T: Eq> Eq for Counted<T> {}

impl<T: PartialOrd> PartialOrd for Counted<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        count();
        self.0.partial_cmp(&other.0)
    }
}

impl<T: Ord> Ord for Counted<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        count();
        self.0.cmp(&other.0)
    }
}

impl<T: Hash> Hash for Counted<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        count();
        self.0.hash(hasher);
    }
}

impl<T: fmt::Debug> fmt::Debug for Counted<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: fmt::Display> fmt::Display for Counted<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Data> Data for Counted<T> {
    fn shape() -> Shape {
        T::shape()
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }
}

impl<T: FromValue> FromValue for Counted<T> {
    fn from_value(value: &Value) -> Self {
        Counted(T::from_value(value))
    }
}
