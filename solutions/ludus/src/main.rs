//! `ludus`, the staff command. It joins the grader to the references, so it holds every secret: don't
//! give it to students.

fn main() -> std::process::ExitCode {
    ludus_cli::main(&ludus::catalog())
}
