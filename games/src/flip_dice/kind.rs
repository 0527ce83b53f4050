use std::fmt;
use std::str::FromStr;

/// One of the two ways of keeping a bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A count for each face.
    Table,
    /// An entry for each die.
    List,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Kind::Table => "table",
            Kind::List => "list",
        })
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(word: &str) -> Result<Kind, String> {
        match word {
            "table" => Ok(Kind::Table),
            "list" => Ok(Kind::List),
            _ => Err(format!("a bag is a `table` or a `list`, not `{word}`")),
        }
    }
}
