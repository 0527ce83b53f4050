//! `cargo run -- help` lists the commands.

use assignment::Solution;
use ludus_games::flush_and_straight::extras;
use std::sync::Arc;

fn main() -> std::process::ExitCode {
    ludus_student::main_with(&runner::HANDOUT, &extras(Arc::<Solution>::default()))
}
