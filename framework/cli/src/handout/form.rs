/// Which rendering of an assignment is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// For students: the skeleton, with the shared crates in `ludus/`.
    Skeleton,
    /// For staff: the same, with the reference and its cases filled in.
    Solved,
    /// For `assignments/NAME` in a repository: the skeleton, using that repository's shared crates.
    CheckedIn,
}
