//! Questions that read like Rust: `new(2); put(7, 70); get(7)`.
//!
//! Ludus describes an assignment's trait as [`Calls`], in a source file that it generates. Arguments and
//! results travel as [`Value`]s, whatever their types.

mod counted;
mod data;
mod explanation;
mod reader;
mod sequence;
mod shape;
mod value;

pub use counted::{Counted, take_key_operations};
pub use data::{Data, FromValue};
pub use explanation::explain;
pub use reader::{masked, read_values};
pub use sequence::{Calls, Instance, Method, PRECONDITION, Receiver, answers_agree, write_values};
pub use shape::{Shape, Variant};
pub use value::{Float, Form, Value};

#[cfg(test)]
mod tests;
