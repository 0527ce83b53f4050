//! `cargo run -- help` lists the commands.

fn main() -> std::process::ExitCode {
    ludus_student::main(&runner::HANDOUT, &[])
}
