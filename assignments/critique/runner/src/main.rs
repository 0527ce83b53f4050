//! `cargo run -- help` lists the commands that all assignments share. This one adds `play`.

use assignment::Solution;
use std::process::ExitCode;
use std::{env, io};

fn main() -> ExitCode {
    let words: Vec<String> = env::args().skip(1).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>().split_first() {
        Some((&"play", game)) => play(game),
        _ => ludus_student::main(&runner::HANDOUT),
    }
}

fn play(game: &[&str]) -> ExitCode {
    let solution = Box::<Solution>::default();
    let (mut input, mut output) = (io::stdin().lock(), io::stdout());
    if let Err(error) = ludus_games::critique::play(&*solution, game, &mut input, &mut output) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
