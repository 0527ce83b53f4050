//! `cargo run -- help` lists the commands.

fn main() -> std::process::ExitCode {
    let solution = std::sync::Arc::<assignment::Solution>::default();
    ludus_student::main(&runner::HANDOUT, &ludus_games::flush_and_straight::extras(solution))
}
