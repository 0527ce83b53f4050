use std::fmt;

/// A die in a player's hand. It is written `3`, or `.3` when it is locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die {
    /// The number that it shows, 1 to 6.
    pub pips: u8,
    /// Whether its owner is barred from flipping it.
    pub locked: bool,
}

impl Die {
    /// An unlocked die.
    pub const fn free(pips: u8) -> Die {
        Die { pips, locked: false }
    }

    /// A locked die.
    pub const fn locked(pips: u8) -> Die {
        Die { pips, locked: true }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.locked { "." } else { "" }, self.pips)
    }
}

/// Which numbers a die may show in the text that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Faces {
    /// 1 to 6.
    Real,
    /// Any digit, because a wrong answer has to be read before it can be explained.
    Any,
}

/// Reads dice such as `135` or `1 3 5`.
pub(super) fn read_pips(text: &str, faces: Faces) -> Result<Vec<u8>, String> {
    let read = |digit: char| match digit.to_digit(10) {
        Some(pips) if faces == Faces::Any || (1..=6).contains(&pips) => Ok(pips as u8),
        _ => Err(format!("a die shows 1 to 6, not `{digit}`")),
    };
    text.chars().filter(|digit| !digit.is_whitespace()).map(read).collect()
}

/// Reads a hand such as `13.56`, in which the dice after the dot are locked.
pub(super) fn read_hand(text: &str, faces: Faces) -> Result<Vec<Die>, String> {
    let (free, locked) = text.split_once('.').unwrap_or((text, ""));
    if locked.contains('.') {
        return Err(format!("a hand has at most one dot, but `{}` has more", text.trim()));
    }
    let free = read_pips(free, faces)?.into_iter().map(Die::free);
    Ok(free.chain(read_pips(locked, faces)?.into_iter().map(Die::locked)).collect())
}

/// Writes dice in rising order. A number too large for one digit, which only a bug can make, is
/// bracketed so that it isn't taken for two dice.
pub(super) fn write_pips(pips: impl IntoIterator<Item = u8>, between: &str) -> String {
    let mut pips: Vec<u8> = pips.into_iter().collect();
    pips.sort_unstable();
    let write = |pips: &u8| if *pips < 10 { pips.to_string() } else { format!("<{pips}>") };
    pips.iter().map(write).collect::<Vec<_>>().join(between)
}

pub(super) fn write_hand(hand: &[Die]) -> String {
    let pips = |locked| write_pips(hand.iter().filter(|d| d.locked == locked).map(|d| d.pips), "");
    format!("{}.{}", pips(false), pips(true)).trim_end_matches('.').to_string()
}
