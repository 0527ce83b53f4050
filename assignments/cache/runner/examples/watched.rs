//! `cargo run -- help` lists the commands.

fn main() -> std::process::ExitCode {
    #[rustfmt::skip]
    let extras = ludus_games::cache::extras::<assignment::Lru<_>>();
    ludus_student::main(&runner::HANDOUT, &extras)
}
