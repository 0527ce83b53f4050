use std::fmt;

/// How the mean cost of a call may grow with the size of the input, `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// Not at all.
    Constant,
    /// As log n.
    Logarithmic,
    /// As n.
    Linear,
}

/// How much faster than that it may grow. Lower terms and chance stay within this, and a factor of log n doesn't.
const SLACK: f64 = 1.5;

impl Growth {
    /// The values of `n` at which it is counted.
    pub(crate) fn sizes(self) -> [u32; 4] {
        if self == Growth::Linear { [16, 64, 256, 1024] } else { [32, 128, 512, 2048] }
    }

    fn at(self, n: u32) -> f64 {
        match self {
            Growth::Constant => 1.0,
            Growth::Logarithmic => f64::from(n).log2(),
            Growth::Linear => f64::from(n),
        }
    }

    /// The most that a call may cost at any size, so that nobody passes by being as slow at small sizes.
    pub(crate) fn ceiling(self, n: u32) -> f64 {
        (25.0 * self.at(n)).max(100.0)
    }

    /// The most that a call may cost at size `n`, if it costs `first` at the smallest size.
    pub(crate) fn allowed(self, first: f64, n: u32) -> f64 {
        (SLACK * first * self.at(n) / self.at(self.sizes()[0])).min(self.ceiling(n))
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Growth::Constant => "stay the same as n grows",
            Growth::Logarithmic => "grow no faster than log n",
            Growth::Linear => "grow no faster than n",
        })
    }
}
