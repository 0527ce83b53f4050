//! What `hint` says about a panic.

use crate::{Project, RUNNER, for_a_shell};
use ludus_protocol::Panic;

/// Some words of each common panic's message, and what that panic means.
const MEANINGS: [(&[&str], &str); 7] = [
    (
        &["index out of bounds", "out of range", "index (is", "slice index"],
        "Your code asked for an item that is not there. Indexes start at 0, so the last item of a \
         list is at `len() - 1`, and an empty list has none. Look at the limits of your loop, and \
         at whether the list can be empty or has just become shorter.",
    ),
    (
        &["subtract with overflow"],
        "A subtraction went below the smallest number of its type. A `usize` or a `u32` can't be \
         negative, so `0 - 1` panics. Compare the two numbers before you subtract.",
    ),
    (
        &["with overflow"],
        "A result was too large for its type. Use a larger type, or look for a loop that goes on \
         for too long.",
    ),
    (
        &["by zero", "divisor of zero"],
        "Your code divided by 0. Work out when the divisor is 0, and deal with that case first.",
    ),
    (
        &["on a `None` value", "no entry found"],
        "Your code expected a value, and there was none. Work out when that happens, and deal with \
         that case in a `match` or an `if let`.",
    ),
    (
        &["on an `Err` value"],
        "Your code called `unwrap` on something that had failed. The message says why it failed.",
    ),
    (
        &["already borrowed", "already mutably borrowed"],
        "Your code borrowed a `RefCell` while an earlier borrow was still in use. End the earlier \
         borrow first.",
    ),
];

const OTHERWISE: &str = "A panic stops your code where it finds something that should be \
    impossible. Read the message, and work out which values made it happen.";

/// Where a panic happened, what it means, and how to make it happen again.
pub(super) fn explain(panic: &Panic, question: &str, project: &Project) -> String {
    let Panic { place, message } = panic;
    let place = match source_line(place, project) {
        Some(line) => format!("Your code panicked at {place}, which is this line:\n    {line}"),
        None => format!("There was a panic at {place}, in code that your code called."),
    };
    format!(
        "{place}\nThe message was: {message}\n\n{}\n\n\
         To see the values there, print them with `dbg!` just before, and run:\n    {RUNNER} ask {}",
        meaning(message),
        for_a_shell(question)
    )
}

fn meaning(message: &str) -> &'static str {
    let found = MEANINGS.iter().find(|(signs, _)| signs.iter().any(|sign| message.contains(sign)));
    found.map_or(OTHERWISE, |(_, meaning)| meaning)
}

/// The line at a place, if that is in the student's own code.
fn source_line(place: &str, project: &Project) -> Option<String> {
    let (file, number) = place.rsplit_once(':').filter(|_| place.starts_with("src"))?;
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    Some(project.read(file).ok()?.lines().nth(index)?.trim().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::hint::black_box;

    #[test]
    fn each_common_panic_is_known_by_its_real_message() {
        let (zero, dice) = (black_box(0_usize), black_box(vec![1_u8]));
        let panics: [(&dyn Fn() -> usize, &str); 8] = [
            (&|| dice[zero + 1].into(), "not there"),
            (&|| dice[zero + 2..].len(), "not there"),
            (&|| dice.clone().remove(3).into(), "not there"),
            (&|| zero - 1, "can't be negative"),
            (&|| (dice[0] + 255).into(), "too large"),
            (&|| 1 % zero, "divided by 0"),
            (&|| dice.get(1).copied().unwrap().into(), "there was none"),
            (&|| panic!("too many dice"), "should be impossible"),
        ];
        for (work, words) in panics {
            let message = ludus_protocol::catch(work).unwrap_err().message;
            assert!(meaning(&message).contains(words), "{message}");
        }
    }
}
