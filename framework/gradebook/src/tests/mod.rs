//! The laws, tried on thousands of random terms. Law 7 needs no test here: [`grade`] is given one student's facts.

mod examples;
mod laws;
mod marking;
mod term;
