//! The commands that need your code. The launcher builds and starts this program.

fn main() -> std::process::ExitCode {
    #[rustfmt::skip]
    let extras = ludus_games::critique::extras(std::sync::Arc::<assignment::Solution>::default());
    ludus_student::main(&runner::HANDOUT, &extras)
}
