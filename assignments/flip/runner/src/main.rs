//! The commands that need your code. The launcher builds and starts this program.

fn main() -> std::process::ExitCode {
    ludus_student::main(&runner::HANDOUT, &[])
}
