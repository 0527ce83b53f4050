use ludus_grader::internal::hash;
use std::str::FromStr;

/// One of several equal shares of a class, written `2/8`. They are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Whether a student is in this share. That depends on nothing but their id, so machines that
    /// see different downloads still never share a student.
    pub fn holds(self, student: &str) -> bool {
        hash(&[student]) % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        match text
            .split_once('/')
            .map(|(index, count)| (index.trim().parse(), count.trim().parse()))
        {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Shard { index, count })
            }
            _ => Err("a shard is I/N, with I from 1 to N".to_string()),
        }
    }
}
