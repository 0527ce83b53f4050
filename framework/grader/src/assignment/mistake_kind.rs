/// A kind of mistake that a [surveying](super::CheckSpec::surveying) check counts.
#[derive(Clone, Copy, Debug)]
pub struct MistakeKind {
    /// Asks whether the code ever makes it: "Can a valid move be refused?"
    pub question: &'static str,
    /// Whether it was made, given the expected answer and a different one. The second is untrusted,
    /// and may be no answer at all.
    pub arises: fn(expected: &str, given: &str) -> bool,
}
