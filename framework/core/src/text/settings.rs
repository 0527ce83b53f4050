use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// One way in which a game's rules can be varied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleKey {
    /// The name, as in `name=value`.
    pub name: &'static str,
    /// The value when none is given.
    pub default: &'static str,
    /// What it decides, and which values it takes.
    pub about: &'static str,
}

/// Values for a game's [`RuleKey`]s.
///
/// ```
/// use ludus_core::text::{RuleKey, Settings};
///
/// const KEYS: &[RuleKey] = &[RuleKey { name: "size", default: "3", about: "3 to 8" }];
///
/// assert_eq!(Settings::parse(KEYS, &["size = 5"])?.number("size", 3..=8)?, 5);
/// assert!(Settings::parse(KEYS, &["size=9"])?.number("size", 3..=8).is_err());
/// assert!(Settings::parse(KEYS, &["sise=5"]).is_err());
/// # Ok::<(), ludus_core::text::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    keys: &'static [RuleKey],
    given: BTreeMap<&'static str, String>,
}

impl Settings {
    /// Reads `KEY=VALUE` pairs. Of two values for one key, the later counts.
    pub fn parse(
        keys: &'static [RuleKey],
        pairs: &[impl AsRef<str>],
    ) -> Result<Self, SettingError> {
        let mut given = BTreeMap::new();
        for pair in pairs {
            let pair = pair.as_ref().to_lowercase();
            let Some((name, value)) = pair.split_once('=') else {
                return Err(SettingError(format!("a rule is written KEY=VALUE, not `{pair}`")));
            };
            let Some(key) = keys.iter().find(|key| key.name == name.trim()) else {
                let known: Vec<_> = keys.iter().map(|key| key.name).collect();
                let known = if known.is_empty() { "none".into() } else { known.join(", ") };
                let name = name.trim();
                return Err(SettingError(format!("there is no rule `{name}`; the rules: {known}")));
            };
            given.insert(key.name, value.trim().to_string());
        }
        Ok(Settings { keys, given })
    }

    /// The value that was given for a key, if one was.
    pub fn given(&self, name: &str) -> Option<&str> {
        self.given.get(name).map(String::as_str)
    }

    /// A key's value, given or default.
    ///
    /// # Panics
    ///
    /// If the game has no such key.
    pub fn text(&self, name: &str) -> &str {
        let key = self.keys.iter().find(|key| key.name == name).expect("a declared rule key");
        self.given(name).unwrap_or(key.default)
    }

    /// The meaning of a key whose value is one of a few words.
    pub fn choice<T: Clone>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, SettingError> {
        match choices.iter().find(|(word, _)| *word == self.text(name)) {
            Some((_, meaning)) => Ok(meaning.clone()),
            None => {
                let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
                Err(self.refusal(name, words.join(" or ")))
            }
        }
    }

    /// The value of a key that is a whole number. Its digits may be grouped, as in `2,999,999`.
    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, SettingError>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = self.text(name).replace([',', '_'], "").parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.refusal(name, format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// The error for a key whose value is not what was `wanted`.
    pub fn refusal(&self, name: &str, wanted: impl Display) -> SettingError {
        SettingError(format!("the rule `{name}` must be {wanted}, not `{}`", self.text(name)))
    }
}

/// A rule that the game doesn't have, or a value that it doesn't take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingError(pub String);

impl Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for SettingError {}
