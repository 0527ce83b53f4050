use crate::Scale;
use jiff::{SignedDuration, Timestamp, ToSpan, ZonedDateTime};
use serde::Deserialize;

/// What late work loses.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LatePolicy {
    /// The share of the points on offer that each day costs.
    pub(crate) percent_a_day: Option<f64>,
    /// The days by which each step down the scale has been taken. Later work gets the bottom grade.
    pub(crate) steps: Option<Vec<u32>>,
    /// The most that lateness takes, as a share of the points on offer.
    pub(crate) most_percent: Option<f64>,
    #[serde(default)]
    pub(crate) grace_minutes: u32,
}

/// How late some work is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Late {
    /// By how many days, counting a day that has begun. It is at least 1.
    pub days: u32,
    /// Whether others had their marked work back by then.
    pub after_return: bool,
}

impl LatePolicy {
    /// Names the first mistake in it.
    pub fn check(&self, has_scale: bool) -> Result<(), &'static str> {
        match (self.percent_a_day, &self.steps) {
            (Some(_), Some(_)) => Err("choose `percent_a_day` or `steps`, not both"),
            (Some(daily), _) if !(0.0..=100.0).contains(&daily) => {
                Err("`percent_a_day` is from 0 to 100")
            }
            (_, Some(_)) if !has_scale => Err("`steps` needs a `scale` of letter grades"),
            (_, Some(steps)) if steps.is_empty() || !steps.is_sorted() => {
                Err("`steps` is a rising list of days, such as [3]")
            }
            _ if self.most_percent.is_some_and(|most| !(0.0..=100.0).contains(&most)) => {
                Err("`most_percent` is from 0 to 100")
            }
            _ if self.grace_minutes > 366 * 24 * 60 => Err("`grace_minutes` is over a year"),
            _ => Ok(()),
        }
    }

    pub fn has_penalty(&self) -> bool {
        self.percent_a_day.is_some() || self.steps.is_some()
    }

    /// How late work that was sent at some moment is, if it is late at all.
    ///
    /// Days are the calendar's, not 24 hours, so that a change of the clocks never adds one. Each
    /// limit includes the whole of its minute.
    pub fn lateness(
        &self,
        sent: Timestamp,
        deadline: &ZonedDateTime,
        returned: Option<&ZonedDateTime>,
    ) -> Option<Late> {
        let grace = SignedDuration::from_mins(self.grace_minutes.into());
        let minute = start_of_minute(sent);
        let in_time = |days: &u32| {
            let limit = deadline.checked_add(i64::from(*days).days());
            limit.map_or(true, |limit| minute.duration_since(limit.timestamp()) <= grace)
        };
        // No day is longer than 25 hours, so the count needn't start from 0.
        let fewest =
            (minute.duration_since(deadline.timestamp()) - grace).as_hours().max(0) as u32 / 25;
        let days = (fewest..).find(in_time).filter(|days| *days > 0)?;
        Some(Late {
            days,
            after_return: returned.is_some_and(|returned| sent >= returned.timestamp()),
        })
    }

    /// What a percentage becomes for being late.
    pub fn apply(&self, percent: f64, late: Late, scale: Option<&Scale>) -> f64 {
        let left = match (self.percent_a_day, &self.steps, scale) {
            (Some(daily), ..) => (percent - daily * f64::from(late.days)).max(0.0),
            (None, Some(steps), Some(scale)) => {
                match steps.iter().position(|days| late.days <= *days) {
                    Some(step) if !late.after_return => {
                        (0..=step).fold(percent, |percent, _| scale.stepped_down(percent))
                    }
                    _ => 0.0,
                }
            }
            _ => percent,
        };
        left.max(percent - self.most_percent.unwrap_or(100.0))
    }

    /// The policy in a sentence, for the brief.
    pub fn in_words(&self, scale: Option<&Scale>) -> Option<String> {
        let most = self
            .most_percent
            .map(|most| format!(" It never loses more than {most}%."))
            .unwrap_or_default();
        if let Some(daily) = self.percent_a_day {
            return Some(format!(
                "Late work loses {daily}% of the full marks for each day. Part of a day counts as a day.{most}"
            ));
        }
        let steps = self.steps.as_ref()?.iter().zip(1..).map(|(days, count)| {
            let unit = if count == 1 { "step" } else { "steps" };
            format!("Work that is up to {} late goes down {count} {unit}. ", in_days(*days))
        });
        Some(format!(
            "{}Work that is later than that gets the lowest grade. So does late work that you send \
             after the marks are returned. One step changes {}.{most}",
            steps.collect::<String>(),
            scale?.steps_in_words()
        ))
    }
}

/// Whether a time is within a deadline, which includes the whole of its minute.
pub(crate) fn is_by(time: Timestamp, deadline: Timestamp) -> bool {
    start_of_minute(time) <= deadline
}

fn start_of_minute(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second().div_euclid(60) * 60).unwrap_or(time)
}

/// "1 day", "2 days".
pub fn in_days(days: u32) -> String {
    format!("{days} {}", if days == 1 { "day" } else { "days" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days_late(deadline: &str, sent: &str) -> Option<u32> {
        let late =
            LatePolicy::default().lateness(sent.parse().unwrap(), &deadline.parse().unwrap(), None);
        late.map(|late| late.days)
    }

    #[test]
    fn a_change_of_the_clocks_adds_no_day() {
        // The clocks go back on the 31st, so this day is 25 hours long.
        let deadline = "2027-10-30T17:00[Europe/London]";
        assert_eq!(days_late(deadline, "2027-10-31T17:00:59Z"), Some(1));
        assert_eq!(days_late(deadline, "2027-10-31T17:01:00Z"), Some(2));
    }

    #[test]
    fn the_zone_decides_what_is_on_time() {
        assert_eq!(
            days_late("2027-03-12T23:59[America/Los_Angeles]", "2027-03-13T07:59:59Z"),
            None
        );
        assert_eq!(days_late("2027-03-12T23:59[Europe/London]", "2027-03-13T07:59:59Z"), Some(1));
    }
}
