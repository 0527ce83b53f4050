use std::fmt;

const PREFIX: &str = "Ludus assignment:";

/// What begins a comment in Rust, and in Prolog.
const COMMENTS: [&str; 2] = ["// ", "% "];

/// The line in a main file that says which assignment, under which rules, the code was written for.
///
/// ```
/// use ludus_student::Stamp;
///
/// let stamp = Stamp { assignment: "nim".into(), rules: vec!["heaps=3".into()] };
/// assert_eq!(stamp.to_string(), "// Ludus assignment: nim heaps=3");
/// assert_eq!(Stamp::find(&format!("\n{stamp}\nfn main() {{}}")), Some(stamp));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The assignment's name.
    pub assignment: String,
    /// Each rule that bears on the marks, as `KEY=VALUE`.
    pub rules: Vec<String>,
}

impl Stamp {
    /// The stamp in a source file, if it has one.
    pub fn find(source: &str) -> Option<Stamp> {
        let mut comments = source
            .lines()
            .filter_map(|line| COMMENTS.iter().find_map(|sign| line.trim().strip_prefix(sign)));
        let line = comments.find_map(|comment| comment.strip_prefix(PREFIX))?;
        let mut words = line.split_whitespace().map(String::from);
        Some(Stamp { assignment: words.next()?, rules: words.collect() })
    }

    /// The line, in a language whose comments begin with `sign`.
    pub fn after(&self, sign: &str) -> String {
        let rules: String = self.rules.iter().map(|rule| format!(" {rule}")).collect();
        format!("{sign} {PREFIX} {}{rules}", self.assignment)
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.after("//"))
    }
}
