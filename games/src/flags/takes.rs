use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

const LARGEST_IN_A_RANGE: u32 = 1_000_000;
const LONGEST_LIST: usize = 100;
/// Few enough numbers to stay in the processor's fastest cache.
const SIEVED_AT_ONCE: usize = 1 << 15;

/// Which numbers of flags may be taken, however large the heap: `1-3`, `2,7`, `primes` or `squares`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Any number in a range.
    Range(RangeInclusive<u32>),
    /// Any of these, which rise and are not a range.
    List(Vec<u32>),
    /// Any prime.
    Primes,
    /// Any square: 1, 4, 9 and so on.
    Squares,
}

impl Takes {
    /// Those that are no more than `most`, in rising order.
    pub fn up_to(&self, most: u32) -> Vec<u32> {
        match self {
            Takes::Range(range) => (*range.start()..=most.min(*range.end())).collect(),
            Takes::List(list) => list.iter().copied().filter(|take| *take <= most).collect(),
            Takes::Primes => primes_up_to(most),
            Takes::Squares => (1..=most.isqrt()).map(|root| root * root).collect(),
        }
    }

    /// The takes as they would be said: "1, 2 or 3 flags".
    pub fn in_words(&self) -> String {
        match self {
            Takes::Primes => "any prime number of flags".to_string(),
            Takes::Squares => "any square number of flags (1, 4, 9 and so on)".to_string(),
            Takes::Range(range) if range.end() - range.start() > 2 => {
                format!("from {} to {} flags", range.start(), range.end())
            }
            _ => match &Vec::from_iter(self.up_to(u32::MAX).iter().map(u32::to_string))[..] {
                [only] if only == "1" => "1 flag".to_string(),
                [some @ .., last] if !some.is_empty() => {
                    format!("{} or {last} flags", some.join(", "))
                }
                only => format!("{} flags", only.concat()),
            },
        }
    }
}

/// The primes that are no more than `most`, by the sieve of Eratosthenes.
pub fn primes_up_to(most: u32) -> Vec<u32> {
    if most < 2 {
        return Vec::new();
    }
    // Only odd numbers are sieved, so index `n` stands for 2n + 1.
    let odds = (most as usize).div_ceil(2);
    let factors = primes_up_to(most.isqrt()).into_iter().skip(1).map(|factor| factor as usize);
    let mut multiples: Vec<_> = factors.map(|factor| (factor, factor * factor / 2)).collect();
    let mut primes = vec![2];
    for first in (1..odds).step_by(SIEVED_AT_ONCE) {
        let mut is_prime = vec![true; SIEVED_AT_ONCE.min(odds - first)];
        for (factor, next) in &mut multiples {
            while let Some(multiple) = is_prime.get_mut(*next - first) {
                *multiple = false;
                *next += *factor;
            }
        }
        // Each number is written, and kept only if it is prime: a branch would be mispredicted.
        let mut found = primes.len();
        primes.resize(found + is_prime.len(), 0);
        for (index, is_prime) in (first..).zip(is_prime) {
            primes[found] = 2 * index as u32 + 1;
            found += usize::from(is_prime);
        }
        primes.truncate(found);
    }
    primes
}

impl FromStr for Takes {
    type Err = String;

    /// Lists may have spaces for commas. Equal takes read as equal values, however they are written.
    fn from_str(text: &str) -> Result<Takes, String> {
        let number = |word: &str| match word.trim().parse() {
            Ok(take @ 1..) => Ok(take),
            _ => Err(format!("a take is a whole number, 1 or more, not `{}`", word.trim())),
        };
        match (text.trim(), text.split_once('-')) {
            ("primes", _) => Ok(Takes::Primes),
            ("squares", _) => Ok(Takes::Squares),
            (_, Some((least, most))) => match (number(least)?, number(most)?) {
                (least, most) if least <= most && most <= LARGEST_IN_A_RANGE => {
                    Ok(Takes::Range(least..=most))
                }
                _ => Err(format!("a range of takes rises, to at most {LARGEST_IN_A_RANGE}")),
            },
            (list, None) => {
                let words = list.split([',', ' ']).filter(|word| !word.is_empty());
                let mut takes = words.map(number).collect::<Result<Vec<u32>, _>>()?;
                takes.sort_unstable();
                takes.dedup();
                match (takes.first(), takes.last()) {
                    (Some(&least), Some(&most)) if (most - least) as usize + 1 == takes.len() => {
                        Ok(Takes::Range(least..=most))
                    }
                    _ if (1..=LONGEST_LIST).contains(&takes.len()) => Ok(Takes::List(takes)),
                    _ => Err(format!("a list has from 1 to {LONGEST_LIST} takes")),
                }
            }
        }
    }
}

impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Takes::Range(range) if range.start() == range.end() => write!(f, "{}", range.start()),
            Takes::Range(range) => write!(f, "{}-{}", range.start(), range.end()),
            Takes::List(list) => {
                f.write_str(&Vec::from_iter(list.iter().map(u32::to_string)).join(","))
            }
            Takes::Primes => f.write_str("primes"),
            Takes::Squares => f.write_str("squares"),
        }
    }
}
