//! Which method each check is about, and so which failures follow from which.

/// The code that a check runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// The check's id.
    pub check: String,
    /// The method that it tests.
    pub method: String,
    /// The other methods in which a mistake can fail it too.
    pub uses: Vec<String>,
}

impl Scope {
    /// Whether a mistake in another check's method can fail this check.
    pub fn relies_on(&self, other: &Scope) -> bool {
        self.method != other.method && self.uses.contains(&other.method)
    }

    /// The place among the `failed` checks of the one to fix before this. That one follows from no other.
    pub fn cause(&self, failed: &[&Scope]) -> Option<usize> {
        let direct = |scope: &Scope| failed.iter().position(|other| scope.relies_on(other));
        let chain = std::iter::successors(direct(self), |at| direct(failed[*at]));
        // Methods that use each other have no first.
        chain.take(failed.len()).last().filter(|last| direct(failed[*last]).is_none())
    }
}

/// The titles of the checks that follow from a mistake in `method`, to go under its explanation.
pub fn folded(method: &str, titles: &[&str]) -> String {
    let which = match titles.len() {
        1 => "this check uses it too".to_string(),
        count => format!("these {count} checks use it too"),
    };
    let list: String = titles.iter().map(|title| format!("\n    {title}")).collect();
    format!("  Fix `{method}` first; {which}:{list}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn causes(lines: &[&str]) -> Vec<Option<usize>> {
        let scope = |line: &&str| {
            let words: Vec<String> = line.split(' ').map(String::from).collect();
            Scope { check: words[0].clone(), method: words[1].clone(), uses: words[2..].to_vec() }
        };
        let scopes: Vec<Scope> = lines.iter().map(scope).collect();
        let failed = Vec::from_iter(&scopes);
        scopes.iter().map(|scope| scope.cause(&failed)).collect()
    }

    #[test]
    fn a_failure_is_traced_to_its_root_even_if_that_comes_later() {
        let lines = ["a moves lost", "b lost", "c lost", "d won moves", "e mirror"];
        assert_eq!(causes(&lines), [Some(1), None, None, Some(1), None]);
    }

    #[test]
    fn methods_that_use_each_other_are_both_shown() {
        assert_eq!(causes(&["a even odd", "b odd even"]), [None, None]);
    }
}
