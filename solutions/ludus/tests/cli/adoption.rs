//! Installing Ludus.

use crate::support::{Desk, ludus, run};
use serde_json::Value;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

#[test]
fn it_has_a_version_and_completions() {
    ludus("--version").exits(0).says(concat!("ludus ", env!("CARGO_PKG_VERSION")));
    ludus("completions bash").exits(0).says("--worksheet");
}

#[test]
fn no_crate_with_secrets_can_be_published() {
    let listing =
        run(Command::new("cargo").args(["metadata", "--no-deps", "--format-version=1"]), b"");
    let packages = listing.json()["packages"].take();
    let is_secret =
        |package: &&Value| package["manifest_path"].as_str().unwrap().contains("/solutions/");
    let secret = Vec::from_iter(packages.as_array().unwrap().iter().filter(is_secret));
    assert!(secret.len() > crate::catalog::assignments().len());
    for package in secret {
        assert_eq!(package["publish"], Value::Array(Vec::new()), "{}", package["name"]);
    }
}

#[test]
fn a_missing_or_old_tool_is_named_with_its_remedy() {
    let desk = Desk::new();
    let prepare = || run(desk.command("prepare").env("PATH", desk.path("bin")), b"").exits(1);
    prepare().says("grading needs rustc: install Rust from https://rustup.rs");

    // A script that is still open for writing can't be run, so a shell writes it.
    let pretend = |version: &str| {
        let script = format!(
            "#!/bin/sh\nif [ $1 = -vV ]; then echo rustc {version}; else echo {}; fi",
            desk.path("").display()
        );
        let mut shell = Command::new("sh");
        run(
            shell.args(["-c", "mkdir -p bin; cat > bin/rustc"]).current_dir(desk.path("")),
            script.as_bytes(),
        );
        fs::set_permissions(desk.path("bin/rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    };
    pretend("1.70.0");
    prepare().says("not rustc 1.70.0").says("rustup update");
    pretend("1.999.0");
    prepare().says("there is no `cc`: install gcc");
    symlink("/bin/true", desk.path("bin/cc")).unwrap();
    let no_cargo =
        run(desk.command("prepare").env("PATH", desk.path("bin")).env("LUDUS_CACHE", "cache"), b"");
    no_cargo.exits(1).says("grading needs cargo");
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn a_vendored_handout_needs_no_registry_and_can_be_handed_in_whole() {
    let desk = Desk::new();
    desk.ludus("handout flip --solved --vendor --out lab").exits(0);
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--frozen", "--all-features", "--format-version=1"]);
    cargo.current_dir(desk.path("lab")).env("CARGO_HOME", desk.path("empty"));
    run(&mut cargo, b"").exits(0).says("/lab/ludus/vendor/axum/");
    assert_eq!(desk.ludus("grade flip lab --out results --json").json()[0]["score"], 100.0);
}
