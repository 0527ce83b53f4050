use super::Bug;

/// A mistake that students are known to make, written as a change to the reference.
///
/// A student whose answers are those of a slip is told so. It has no effect on marks.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Slip {
    /// What goes wrong. Feedback puts it after "In your code,".
    pub name: &'static str,
    /// Text that is in the reference exactly once.
    pub right: &'static str,
    /// What it is replaced with.
    pub wrong: &'static str,
    /// What to look for, without giving the code.
    pub advice: &'static str,
}

impl Slip {
    /// A slip with all of its fields.
    pub const fn new(
        name: &'static str,
        right: &'static str,
        wrong: &'static str,
        advice: &'static str,
    ) -> Slip {
        Slip { name, right, wrong, advice }
    }
}

/// Every planted bug is a known slip too. Its hint is about writing tests, so it is no advice here.
impl From<Bug> for Slip {
    fn from(Bug { name, right, wrong, .. }: Bug) -> Slip {
        Slip { name, right, wrong, advice: "" }
    }
}
