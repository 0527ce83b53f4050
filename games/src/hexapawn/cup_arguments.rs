//! What the questions about the Candy Computer may be asked about.

use super::cup::{read_candies, write_candies};
use super::{Cup, Move, Position, drawing};
use ludus_core::text::ParsePositionError;
use ludus_protocol::Arguments;

/// The most cups, and the most candies in one, that marking asks about.
const MOST_CUPS: usize = 40;
const MOST_CANDIES: usize = 10;

/// What one cup holds, to be drawn from so many times: `b3-b2 b3xa2`, or `empty`.
pub(super) struct Candies<const DRAWS: u32>(pub(super) Vec<Move>);

impl<const DRAWS: u32> Arguments for Candies<DRAWS> {
    fn read(text: &str) -> Result<Self, String> {
        read_candies(text).map(Candies)
    }

    fn write(&self) -> String {
        write_candies(&self.0)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("candies", self.write()), ("draws", DRAWS.to_string())]
    }

    fn excess(&self) -> Option<String> {
        too_full(&self.0)
    }
}

/// A position with its legal moves, then the cups that there are so far, with commas between.
pub(super) struct Filling {
    pub(super) position: Position,
    pub(super) moves: Vec<Move>,
    pub(super) cups: Vec<Cup>,
}

impl Arguments for Filling {
    fn read(text: &str) -> Result<Filling, String> {
        let first = items(text).next().unwrap_or_default();
        let others = text.split_once(first).map_or("", |(_, others)| others);
        let Cup { position, candies: moves } = read_cup(first)?;
        if moves.is_empty() {
            return Err("the position's moves must follow it".to_string());
        }
        Ok(Filling { position, moves, cups: read_cups(others)? })
    }

    fn write(&self) -> String {
        let cups: String = self.cups.iter().map(|cup| format!(", {cup}")).collect();
        format!("{} {}{cups}", self.position, write_candies(&self.moves))
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![
            ("position", drawing::small(&self.position)),
            ("moves", write_candies(&self.moves)),
            ("cups", lines(self.cups.iter().map(Cup::to_string))),
        ]
    }

    fn excess(&self) -> Option<String> {
        too_full(&self.moves).or_else(|| too_many(&self.cups))
    }
}

/// `won` or `lost`, then the cups. A plus marks each candy that was drawn, from first to last.
pub(super) struct Lesson {
    pub(super) won: bool,
    pub(super) cups: Vec<Cup>,
    pub(super) drawn: Vec<(Position, Move)>,
}

impl Lesson {
    fn result(&self) -> &'static str {
        if self.won { "won" } else { "lost" }
    }

    fn marked(&self, cup: &Cup) -> String {
        match self.drawn.iter().find(|(position, _)| *position == cup.position) {
            Some((_, mv)) => cup.to_string().replace(&mv.to_string(), &format!("+{mv}")),
            None => cup.to_string(),
        }
    }
}

impl Arguments for Lesson {
    fn read(text: &str) -> Result<Lesson, String> {
        let (result, text) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let won = match result.to_lowercase().as_str() {
            "won" => true,
            "lost" => false,
            _ => return Err(format!("the result is `won` or `lost`, not `{result}`")),
        };
        let cups = read_cups(&text.replace('+', ""))?;
        let mut drawn = Vec::new();
        for (cup, text) in cups.iter().zip(items(text)) {
            let marks = text.split_whitespace().filter_map(|word| word.strip_prefix('+'));
            match marks.collect::<Vec<_>>()[..] {
                [] => {}
                [mv] => drawn.push((cup.position.clone(), Move::read(mv)?)),
                _ => return Err(format!("two candies are drawn from {}", cup.position)),
            }
        }
        Ok(Lesson { won, cups, drawn })
    }

    fn write(&self) -> String {
        let cups: Vec<String> = self.cups.iter().map(|cup| self.marked(cup)).collect();
        format!("{} {}", self.result(), cups.join(", "))
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        let drawn = self.drawn.iter().map(|(position, mv)| format!("{mv} from {position}"));
        vec![
            ("cups", lines(self.cups.iter().map(Cup::to_string))),
            ("drawn", lines(drawn)),
            ("result", self.result().to_string()),
        ]
    }

    fn excess(&self) -> Option<String> {
        too_many(&self.cups)
    }
}

/// The items of a list. Each begins with its position, so the commas are not needed, which is as
/// well: PowerShell drops them from a command line.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let starts = text.match_indices('/').map(|(slash, _)| slash.saturating_sub(1));
    let is_mover =
        |at: &usize| text.get(*at..).is_some_and(|rest| rest.starts_with(['W', 'B', 'w', 'b']));
    let mut cuts: Vec<usize> =
        [0].into_iter().chain(starts.filter(is_mover)).chain([text.len()]).collect();
    cuts.dedup();
    let items = (1..cuts.len()).flat_map(move |cut| text[cuts[cut - 1]..cuts[cut]].split(','));
    items.filter(|item| !item.trim().is_empty())
}

fn read_cup(text: &str) -> Result<Cup, String> {
    text.parse().map_err(|ParsePositionError(reason)| reason)
}

fn read_cups(text: &str) -> Result<Vec<Cup>, String> {
    let mut cups: Vec<Cup> = Vec::new();
    for item in items(text) {
        let cup = read_cup(item)?;
        if cups.iter().any(|earlier| earlier.position == cup.position) {
            return Err(format!("there are two cups for {}", cup.position));
        }
        cups.push(cup);
    }
    Ok(cups)
}

fn lines(items: impl Iterator<Item = String>) -> String {
    items.reduce(|above, line| format!("{above}\n{line}")).unwrap_or_else(|| "none".to_string())
}

fn too_full(candies: &[Move]) -> Option<String> {
    (candies.len() > MOST_CANDIES).then(|| format!("a cup has at most {MOST_CANDIES} candies"))
}

fn too_many(cups: &[Cup]) -> Option<String> {
    let excess = (cups.len() > MOST_CUPS).then(|| format!("there are at most {MOST_CUPS} cups"));
    excess.or_else(|| cups.iter().find_map(|cup| too_full(&cup.candies)))
}
