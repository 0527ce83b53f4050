//! What the runner and the launcher both know. There is nothing to change here.

/// The facts about this handout.
#[rustfmt::skip]
pub const PROJECT: ludus_student::Project = ludus_student::Project {
    stamp: "// Ludus assignment: flags takes=1-3 floor=1 overshoot=no",
    package_folder: env!("CARGO_MANIFEST_DIR"),
    encoding: "",
    sealed: &[
        ("Cargo.toml", 0xae97356c),
    ],
};
