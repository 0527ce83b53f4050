//! `cargo run -- help` lists the commands.

#[path = "../src/project.rs"]
mod project;

fn main() -> std::process::ExitCode {
    ludus_student::launch(&project::PROJECT)
}
