//! The answer to a script: what each of its steps reported, as in `yes, 6, [1 5]`.

use ludus_protocol::Answer;

const NOTHING: &str = "nothing";

pub(super) struct Transcript(pub(super) Vec<Report>);

/// What one step reported.
pub(super) enum Report {
    Found(bool),
    Total(u32),
    Bags(Vec<Vec<u32>>),
}

impl Report {
    /// Sorts the bags and their dice, as no order matters. Repeats are kept: they are a mistake.
    pub(super) fn of_bags(mut bags: Vec<Vec<u32>>) -> Report {
        bags.iter_mut().for_each(|dice| dice.sort_unstable());
        bags.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Report::Bags(bags)
    }
}

impl Answer for Report {
    fn read(text: &str) -> Result<Report, String> {
        let text = text.trim();
        let report = if text.eq_ignore_ascii_case(NOTHING) {
            Some(Report::Bags(Vec::new()))
        } else if text.starts_with('[') {
            text.split_inclusive(']').map(read_bag).collect::<Option<_>>().map(Report::of_bags)
        } else {
            bool::read(text).map(Report::Found).or(u32::read(text).map(Report::Total)).ok()
        };
        report.ok_or_else(|| format!("`{text}` is not yes, no, a total, or dice such as `[1 5]`"))
    }

    fn write(&self) -> String {
        match self {
            Report::Found(found) => found.write(),
            Report::Total(total) => total.write(),
            Report::Bags(bags) if bags.is_empty() => NOTHING.to_string(),
            Report::Bags(bags) => Vec::from_iter(bags.iter().map(|bag| bracketed(bag))).join(" "),
        }
    }
}

impl Answer for Transcript {
    fn read(text: &str) -> Result<Transcript, String> {
        if text
            .split('[')
            .skip(1)
            .any(|bag| bag.split(']').next().is_some_and(|it| it.contains(',')))
        {
            return Err("dice have spaces between them, and no commas: `[1 2]`".to_string());
        }
        text.split(',').map(Report::read).collect::<Result<_, _>>().map(Transcript)
    }

    fn write(&self) -> String {
        self.0.iter().map(Report::write).collect::<Vec<_>>().join(", ")
    }

    /// No bags and one empty bag look much alike, so they are put in words.
    fn draw(&self) -> String {
        match &self.0[..] {
            [Report::Bags(bags)] if bags.is_empty() => {
                "no bags at all, not even the empty one".into()
            }
            [Report::Bags(bags)] if *bags == [[]] => "one bag, which has no dice in it".into(),
            _ => self.write(),
        }
    }

    /// A lone list of sub-bags is itemised, so that a failure can say which are missing or extra.
    fn items(&self) -> Option<Vec<String>> {
        let [Report::Bags(bags)] = &self.0[..] else {
            return None;
        };
        Some(bags.iter().map(|bag| bracketed(bag)).collect())
    }
}

pub(super) fn bracketed(dice: &[u32]) -> String {
    format!("[{}]", dice.iter().map(u32::to_string).collect::<Vec<_>>().join(" "))
}

fn read_bag(text: &str) -> Option<Vec<u32>> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    inside.split_whitespace().map(|die| die.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_steps_matters_but_not_of_bags_or_dice() {
        let tidied = |text| Transcript::read(text).map(|transcript| transcript.write());
        assert_eq!(tidied("21,Yes, [2 1][] [3] [3]").as_deref(), Ok("21, yes, [] [3] [3] [1 2]"));
        assert!(tidied("[1 2").is_err());
        assert!(tidied("yes, [1, 2]").unwrap_err().contains("no commas: `[1 2]`"));
    }

    #[test]
    fn no_bags_and_an_empty_bag_are_told_apart_in_words() {
        let drawn = |text| Transcript::read(text).unwrap().draw();
        assert_eq!(drawn("nothing"), "no bags at all, not even the empty one");
        assert_eq!(drawn("[]"), "one bag, which has no dice in it");
    }
}
