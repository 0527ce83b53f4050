/// A natural slip, planted in the reference by replacing some of its text.
///
/// Planted bugs show that the hidden checks have teeth, and students' own tests are marked by how
/// many of them they catch.
#[derive(Clone, Copy, Debug)]
pub struct Bug {
    /// What goes wrong. A student who makes the same mistake reads it after "In your code,".
    pub name: &'static str,
    /// Text that is in the reference exactly once.
    pub right: &'static str,
    /// What it is replaced with.
    pub wrong: &'static str,
    /// For a student whose tests missed it: where to look, without giving a case away.
    pub hint: &'static str,
}

impl Bug {
    /// A bug whose fields are short enough to be read on one line.
    pub const fn new(
        name: &'static str,
        right: &'static str,
        wrong: &'static str,
        hint: &'static str,
    ) -> Bug {
        Bug { name, right, wrong, hint }
    }
}
