use sha2::{Digest, Sha256};

/// A number that depends on all of some text, and on nothing else: not the machine, nor the release.
pub fn hash(parts: &[&str]) -> u64 {
    u64::from_str_radix(&digest(parts)[..12], 16).expect("a digest is hexadecimal")
}

/// A name for some content, which changes whenever any part of it does.
pub fn digest(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        // With the lengths, "ab" then "c" differs from "a" then "bc".
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}
