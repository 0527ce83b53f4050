//! Noticing changes to the files that the grader replaces with its own.

/// Whether a file of a handout bears on how the student's library builds, without being submitted.
pub fn is_sealed(path: &str) -> bool {
    let shared =
        path.starts_with("ludus/framework/core/src/") || path.starts_with("ludus/games/src/");
    path == "Cargo.toml" || (shared && path.ends_with(".rs"))
}

/// A checksum of what matters in such a file. Comments, layout and a manifest's profiles and test
/// dependencies don't.
pub fn seal(text: &str) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    let mut matters = true;
    for line in text.lines() {
        if line.starts_with('[') {
            matters = !(line.starts_with("[profile") || line.starts_with("[dev-dependencies"));
        }
        let line = line.trim();
        if matters && !line.starts_with("//") && !line.starts_with("# ") {
            line.split_whitespace().for_each(|word| checksum.update(word.as_bytes()));
        }
    }
    checksum.finalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_dependency_breaks_the_seal_and_a_new_profile_does_not() {
        let manifest = "[dependencies]\nrand = \"1\"\n";
        let tuned = "# mine\r\n[dependencies]\r\nrand=\"1\"\r\n[profile.dev]\r\nopt-level = 3\r\n";
        assert_eq!(seal(manifest), seal(tuned));
        assert_ne!(seal(manifest), seal(&format!("{manifest}itertools = \"1\"\n")));
    }
}
