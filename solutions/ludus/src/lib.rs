//! The built-in catalog. A course's own command adds its assignments to it.

mod catalog;
mod demo;

pub use catalog::catalog;
