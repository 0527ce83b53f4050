use ludus_protocol::calls::{FromValue, Value};

/// One call of a sequence, with the reference's result. See [`CheckSpec::only_if`](crate::CheckSpec::only_if).
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// The method's name.
    pub method: &'a str,
    pub(super) arguments: &'a [Value],
    pub(super) result: &'a Value,
}

impl Call<'_> {
    /// An argument after `self`, counting from 0. It panics if that is not a `T`.
    pub fn argument<T: FromValue>(&self, place: usize) -> T {
        T::from_value(&self.arguments[place])
    }

    /// The result. It panics if that is not a `T`.
    pub fn result<T: FromValue>(&self) -> T {
        T::from_value(self.result)
    }

    /// Whether the result begins like this, as an answer writes it: `"None"`, `"Ok"`, `"Err(Empty"`.
    pub fn returns(&self, start: &str) -> bool {
        self.result.to_string().starts_with(start)
    }
}
