/// The most that anything may be out of. More is surely a slip.
pub const MOST_POINTS: f64 = 100_000.0;

/// Writes points with no more decimals than they need, and two at most.
pub fn points(points: f64) -> String {
    rounded(points).to_string()
}

/// Points to the nearest hundredth.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
