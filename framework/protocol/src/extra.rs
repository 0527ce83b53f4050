/// Lines of cells, of which the first holds the headings.
pub type Table = Vec<Vec<String>>;

type Work = dyn Fn(&[&str]) -> Result<(), String> + Send + Sync;

/// A command that an assignment adds to the student's command line, to run on their solution.
///
/// It gives plain data, so that a game needn't know how options are parsed or tables are laid out.
pub struct Extra {
    /// The word after `cargo run --`.
    pub name: &'static str,
    /// One line about it.
    pub about: &'static str,
    /// What it does, which decides its options too.
    pub action: Action,
}

/// What an [`Extra`] command does.
pub enum Action {
    /// Draws random examples, given a seed and how many. It takes `--seed` and `--count`.
    Sample(Box<dyn Fn(u64, usize) -> Table + Send + Sync>),
    /// Counts things, and says what each figure means.
    Count(Box<dyn Fn() -> Vec<(u64, String)> + Send + Sync>),
    /// Makes what it can of the words that follow, and talks to the student itself.
    Run {
        /// Some words for the command's help to show.
        example: &'static str,
        /// The work, whose error is for the student to read.
        work: Box<Work>,
    },
}
