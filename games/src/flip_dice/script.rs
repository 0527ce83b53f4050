//! A few calls on one bag, written as a line: `table 125 remove 2 total`.

use super::start::read_die;
use super::transcript::{Report, Transcript};
use super::{Bag, Bags, MOST_DICE, Start};
use ludus_protocol::Arguments;
use std::fmt;

/// The most steps that a script may have.
pub const MOST_STEPS: usize = 12;

pub(super) struct Script {
    start: Start,
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
enum Step {
    Add(u32),
    Remove(u32),
    Flip(u32),
    Below(u32),
    Total,
    Show,
}

impl Script {
    pub(super) fn run(&self, bags: &dyn Bags) -> Transcript {
        let mut bag = self.start.make(bags);
        Transcript(self.steps.iter().filter_map(|step| step.run(bag.as_mut())).collect())
    }

    fn adds(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Add(_))).count()
    }

    fn steps_with(&self, between: &str) -> String {
        self.steps.iter().map(Step::to_string).collect::<Vec<_>>().join(between)
    }
}

impl Arguments for Script {
    fn read(text: &str) -> Result<Script, String> {
        let text = text.to_lowercase();
        let mut words = text.split_whitespace();
        let start = Start::read(&words.by_ref().take(2).collect::<Vec<_>>().join(" "))?;
        let mut script = Script { start, steps: Vec::new() };
        while let Some(name) = words.next() {
            script.steps.push(Step::read(name, &mut words)?);
        }
        if script.adds() == script.steps.len() {
            return Err("this script reports nothing; end it with `show`".to_string());
        }
        Ok(script)
    }

    fn write(&self) -> String {
        format!("{} {}", self.start, self.steps_with(" "))
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        [self.start.rows(), vec![("steps", self.steps_with(", "))]].concat()
    }

    fn excess(&self) -> Option<String> {
        if self.start.dice.len() + self.adds() > MOST_DICE {
            return Some(format!("a script has at most {MOST_DICE} dice, counting those it adds"));
        }
        (self.steps.len() > MOST_STEPS).then(|| format!("a script has at most {MOST_STEPS} steps"))
    }
}

impl Step {
    fn read<'a>(name: &str, rest: &mut impl Iterator<Item = &'a str>) -> Result<Step, String> {
        let mut number = || rest.next().ok_or_else(|| format!("`{name}` needs a number after it"));
        match name {
            "add" => read_die(number()?).map(Step::Add),
            "remove" => read_die(number()?).map(Step::Remove),
            "flip" => read_die(number()?).map(Step::Flip),
            "below" => u32::read(number()?).map(Step::Below),
            "total" => Ok(Step::Total),
            "show" => Ok(Step::Show),
            _ => Err(format!("a step is add, remove, flip, below, total or show, not `{name}`")),
        }
    }

    fn run(self, bag: &mut dyn Bag) -> Option<Report> {
        match self {
            Step::Add(die) => {
                bag.add(die);
                None
            }
            Step::Remove(die) => Some(Report::Found(bag.remove(die))),
            Step::Flip(die) => Some(Report::Found(bag.flip(die))),
            Step::Below(limit) => Some(Report::of_bags(bag.sub_bags_below(limit))),
            Step::Total => Some(Report::Total(bag.total())),
            Step::Show => Some(Report::of_bags(vec![bag.dice()])),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Step::Add(die) => write!(f, "add {die}"),
            Step::Remove(die) => write!(f, "remove {die}"),
            Step::Flip(die) => write!(f, "flip {die}"),
            Step::Below(limit) => write!(f, "below {limit}"),
            Step::Total => f.write_str("total"),
            Step::Show => f.write_str("show"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_tidied_but_its_dice_keep_their_order() {
        let script = Script::read(" List 521  ADD 3 below 4 show").unwrap();
        assert_eq!(script.write(), "list 521 add 3 below 4 show");
    }

    #[test]
    fn a_bad_script_is_refused_with_the_reason() {
        let reason = |text| Script::read(text).err().unwrap();
        assert!(reason("heap 1 show").contains("not `heap`"));
        assert!(reason("list 17 show").contains("not `7`"));
        assert!(reason("list 1 flip").contains("needs a number"));
        assert!(reason("list 1 add 2").contains("reports nothing"));
    }

    #[test]
    fn added_dice_count_towards_the_largest_input() {
        let is_too_large = |text| Script::read(text).unwrap().excess().is_some();
        assert!(!is_too_large("table 1111122222 show"));
        assert!(is_too_large("table 1111122222 add 1 show"));
    }
}
