use super::Entry;
use crate::digest::hash;
use ludus_core::text::SettingError;

/// One of the sets of rules that a term may be given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Its place in the assignment's list. Number 1 has the default rules.
    pub number: usize,
    /// Each rule that varies, as `KEY=VALUE`.
    pub rules: Vec<String>,
}

#[doc(hidden)]
impl Entry {
    /// Every combination of its `variants`, the default first.
    pub fn all_variants(&self) -> Vec<Variant> {
        let mut combinations = vec![Vec::new()];
        for (key, values) in self.assignment.variants {
            let with_each = |rules: Vec<String>| {
                values.iter().map(move |value| [&rules[..], &[format!("{key}={value}")]].concat())
            };
            combinations = combinations.into_iter().flat_map(with_each).collect();
        }
        combinations.into_iter().zip(1..).map(|(rules, number)| Variant { number, rules }).collect()
    }

    /// The variant that a name stands for, now and in every later release. `default` and numbers
    /// such as `v12` name one outright. Any other name draws one, though never the default, whose
    /// answers are the likeliest to be going round.
    pub fn variant(&self, name: &str) -> Result<Variant, SettingError> {
        let (mut all, name) = (self.all_variants(), name.trim().to_lowercase());
        let numbered = name.strip_prefix('v').and_then(|digits| digits.parse::<usize>().ok());
        let number = match numbered {
            _ if name == "default" => 1,
            _ if name.is_empty() => return Err(SettingError("a variant needs a name".to_string())),
            Some(number) if (1..=all.len()).contains(&number) => number,
            Some(_) => {
                return Err(SettingError(format!(
                    "{} has the variants v1 to v{}",
                    self.name,
                    all.len()
                )));
            }
            None if all.len() == 1 => 1,
            None => 2 + (hash(&[self.name, &name]) % (all.len() as u64 - 1)) as usize,
        };
        Ok(all.swap_remove(number - 1))
    }
}
