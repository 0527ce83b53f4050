//! `cargo run -- help` lists the commands.

fn main() -> std::process::ExitCode {
    #[rustfmt::skip]
    let extras = ludus_games::critique::extras(std::sync::Arc::<assignment::Solution>::default());
    ludus_student::main(&runner::HANDOUT, &extras)
}
