use crate::Arguments;

/// One thing that an answer says, under a label: `("the middle", "1 4")`.
pub type Fact = (&'static str, String);

/// What a method returns.
pub trait Answer: Sized {
    /// Reads an answer, or says why it is none. It reads wrong and impossible answers too, so that
    /// they can be shown and compared.
    fn read(text: &str) -> Result<Self, String>;

    /// Writes the answer on one line. Answers that mean the same are written the same.
    fn write(&self) -> String;

    /// Shows the answer to a student.
    fn draw(&self) -> String {
        self.write()
    }

    /// The answer taken apart, so that a check can compare only what its rule governs.
    fn facts(&self) -> Vec<Fact> {
        Vec::new()
    }

    /// The items, if the answer is a list.
    fn items(&self) -> Option<Vec<String>> {
        None
    }

    /// Whether `given` will do where this answer is expected.
    fn accepts(&self, given: &Self) -> bool {
        self.write() == given.write()
    }
}

impl Answer for bool {
    fn read(text: &str) -> Result<bool, String> {
        match text.trim().to_lowercase().as_str() {
            "yes" | "true" => Ok(true),
            "no" | "false" => Ok(false),
            other => Err(format!("the answer is `yes` or `no`, not `{other}`")),
        }
    }

    fn write(&self) -> String {
        if *self { "yes" } else { "no" }.to_string()
    }
}

impl Answer for u32 {
    fn read(text: &str) -> Result<u32, String> {
        Arguments::read(text)
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

impl Answer for i32 {
    fn read(text: &str) -> Result<i32, String> {
        text.trim().parse().map_err(|_| format!("`{}` is not a whole number", text.trim()))
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

/// Answers whose order doesn't matter. They are written sorted, with commas between them, or as
/// `nothing`. Repeats are kept, so that a check can object to them.
#[derive(Clone, Debug)]
pub struct List<T>(Vec<T>);

const NOTHING: &str = "nothing";

impl<T: Ord> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items: Vec<T> = items.into_iter().collect();
        items.sort();
        List(items)
    }
}

impl<T: Answer + Ord> Answer for List<T> {
    fn read(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case(NOTHING) {
            return Ok(List(Vec::new()));
        }
        let text = text.trim().trim_end_matches(',');
        let may_lack_commas = text.contains(' ') && !text.contains(',');
        let advice = if may_lack_commas { "; a list has commas between its items" } else { "" };
        text.split(',').map(|item| T::read(item).map_err(|reason| reason + advice)).collect()
    }

    fn write(&self) -> String {
        match self.items() {
            Some(items) if !items.is_empty() => items.join(", "),
            _ => NOTHING.to_string(),
        }
    }

    fn facts(&self) -> Vec<Fact> {
        self.0.iter().flat_map(T::facts).collect()
    }

    fn items(&self) -> Option<Vec<String>> {
        Some(self.0.iter().map(T::write).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_sorted_and_keeps_its_repeats() {
        let tidied = |text| List::<u32>::read(text).map(|list| list.write());
        assert_eq!(tidied(" 10,2 , 2,").as_deref(), Ok("2, 2, 10"));
        assert_eq!(tidied("Nothing").as_deref(), Ok("nothing"));
        assert!(tidied("").is_err());
    }

    #[test]
    fn a_list_without_commas_is_told_to_have_them() {
        let reason = |text| List::<u32>::read(text).unwrap_err();
        assert_eq!(
            reason("1 2"),
            "`1 2` is not a whole number; a list has commas between its items"
        );
        assert_eq!(reason("1, x"), "`x` is not a whole number");
    }
}
