//! Downloads and whole terms, from the files to the marks. They need no compiler.

mod downloads;
mod terms;
