use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};

/// Each month in English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
];

/// Each day of the week in the same languages, from Monday.
const WEEKDAYS: [&str; 7] = [
    "monday montag lundi lunes lunedì segunda maandag",
    "tuesday dienstag mardi martes martedì terça dinsdag",
    "wednesday mittwoch mercredi miércoles mercoledì quarta woensdag",
    "thursday donnerstag jeudi jueves giovedì quinta donderdag",
    "friday freitag vendredi viernes venerdì sexta vrijdag",
    "saturday samstag samedi sábado sabato zaterdag",
    "sunday sonntag dimanche domingo domenica zondag",
];

/// The other words that a date may have. They say nothing.
const FILLERS: &str = "t at of st nd rd th um le à er de a las às feira ore om";

/// Reads the times that staff and learning systems write.
#[derive(Clone, Debug)]
pub struct Clock {
    /// The zone of a time that names none.
    pub zone: TimeZone,
    pub(crate) order: Option<DateOrder>,
}

/// When an attempt was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sent {
    At(Timestamp),
    /// By the clock of an unnamed time zone.
    Local(DateTime),
}

/// What `03/04/2027` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl Default for Clock {
    fn default() -> Clock {
        Clock { zone: TimeZone::UTC, order: None }
    }
}

impl Clock {
    /// Reads `2027-03-12 17:00`, `Friday, 12 March 2027, 5:00 PM`, `12.3.2027 17:00` and the like,
    /// with or without an offset. A day on its own means its last second.
    pub fn read(&self, text: &str) -> Result<ZonedDateTime, String> {
        let text = text.trim();
        if let Ok(instant) = text.parse::<Timestamp>() {
            return Ok(self.zoned(instant));
        }
        let unreadable = || format!("`{text}` is not a time; write it as 2027-03-12 17:00");
        let (date, time) = split_off_time(&text.to_lowercase()).ok_or_else(unreadable)?;
        let readings: Vec<Date> = self.readings(&date);
        match readings[..] {
            [date] => self.local(date.to_datetime(time)).ok_or_else(unreadable),
            [] => Err(unreadable()),
            _ => Err(format!(
                "`{text}` could have the day or the month first; write it as 2027-03-12 17:00, or set \
                 `dates` in course.toml"
            )),
        }
    }

    /// The same, but a time with no offset stays without one. Such a time can be stored, and will
    /// still be right after the course's zone is corrected.
    pub fn read_sent(&self, text: &str) -> Result<Sent, String> {
        let instant = text.trim().parse().map(Sent::At);
        instant.or_else(|_| self.read(text).map(|time| Sent::Local(time.datetime())))
    }

    /// The moment that a stored time stands for.
    pub fn instant(&self, time: Sent) -> Option<Timestamp> {
        match time {
            Sent::At(instant) => Some(instant),
            Sent::Local(time) => self.local(time).map(|time| time.timestamp()),
        }
    }

    /// A time on the course's own clocks.
    pub fn local(&self, time: DateTime) -> Option<ZonedDateTime> {
        time.to_zoned_datetime(self.zone.clone()).ok()
    }

    /// A moment, in the course's zone.
    pub fn zoned(&self, time: Timestamp) -> ZonedDateTime {
        time.to_zoned_datetime(self.zone.clone())
    }

    /// Writes a time for people, with its zone.
    pub fn write(&self, time: Timestamp) -> String {
        self.zoned(time).strftime("%a %-d %B %Y, %H:%M %Z").to_string()
    }

    /// Every date that some text might mean.
    fn readings(&self, text: &str) -> Vec<Date> {
        let numbers =
            text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let numbers: Vec<i16> = numbers.map(|digits| digits.parse().unwrap_or(0)).collect();
        let is_among = |names: &str, word: &str| {
            word.chars().count() >= 3 && names.split(' ').any(|name| name.starts_with(word))
        };
        let mut words: Vec<&str> = text
            .split(|letter: char| !letter.is_alphabetic())
            .filter(|word| !word.is_empty())
            .collect();
        words.retain(|word| FILLERS.split(' ').all(|filler| filler != *word));
        // The month is the last word, since a weekday may look like one: "mar".
        let month = words
            .last()
            .and_then(|word| (1..).zip(MONTHS).find(|(_, names)| is_among(names, word)));
        words.truncate(words.len() - usize::from(month.is_some()));
        let is_on_its_weekday = |date: &Date| {
            words.iter().all(|word| {
                is_among(WEEKDAYS[date.weekday().to_monday_zero_offset() as usize], word)
            })
        };
        // Only a spreadsheet's `12-Mar-27` has a short year beside a month's name. Elsewhere that may be an hour.
        let has_a_year = |year| year >= 1000 || text.matches('-').count() == 2;
        let triples = match (&numbers[..], month, self.order) {
            (&[day, year], Some((month, _)), _) if has_a_year(year) => vec![(year, month, day)],
            (&[year @ 1000..=9999, month, day], None, _) => vec![(year, month, day)],
            (&[day, month, year], None, _) if text.contains('.') => vec![(year, month, day)],
            (&[day, month, year], None, Some(DateOrder::DayFirst)) => vec![(year, month, day)],
            (&[month, day, year], None, Some(DateOrder::MonthFirst)) => vec![(year, month, day)],
            (&[one, other, year], None, None) => vec![(year, one, other), (year, other, one)],
            _ => Vec::new(),
        };
        let date = |(year, month, day): (i16, i16, i16)| {
            let year = if year < 100 { year + 2000 } else { year };
            Date::new(year, month.try_into().ok()?, day.try_into().ok()?)
                .ok()
                .filter(|_| year >= 1970)
        };
        let mut dates: Vec<Date> =
            triples.into_iter().filter_map(date).filter(is_on_its_weekday).collect();
        dates.dedup();
        dates
    }
}

/// The text before the time of day, and that time. Anything else after it, such as the name of a
/// zone, is refused instead of being ignored.
fn split_off_time(text: &str) -> Option<(String, Time)> {
    let Some((before, after)) = text.split_once(':') else {
        return Some((text.to_string(), Time::constant(23, 59, 59, 0)));
    };
    let date = before.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let suffix =
        after.trim_start_matches(|letter: char| letter.is_ascii_digit() || ":.".contains(letter));
    let mut rest = after[..after.len() - suffix.len()].split([':', '.']).map(str::parse::<i8>);
    let (minute, second) = (rest.next()?.ok()?, rest.next().unwrap_or(Ok(0)).ok()?);
    let hour = match (before[date.len()..].parse::<i8>().ok()?, &*suffix.trim().replace('.', "")) {
        (hour @ 1..=12, "am") => hour % 12,
        (hour @ 1..=12, "pm") => hour % 12 + 12,
        (hour, "" | "uhr" | "h") => hour,
        _ => return None,
    };
    Some((date.to_string(), Time::new(hour, minute, second, 0).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn berlin(order: Option<DateOrder>) -> Clock {
        Clock { zone: TimeZone::get("Europe/Berlin").unwrap(), order }
    }

    #[test]
    fn every_spelling_is_the_same_moment() {
        let spellings = [
            "2027-03-16 17:05",
            "2027-03-16T17:05:00.000",
            "2027-03-16T16:05:00Z",
            "2027-03-16T08:05:00-08:00",
            "Tuesday, 16 March 2027, 5:05 PM",
            "Tuesday, March 16, 2027, 5:05 p.m.",
            "Dienstag, 16. März 2027, 17:05",
            "mardi 16 mars 2027, 17:05",
            "martes, 16 de marzo de 2027, 17:05",
            "16.3.2027 17:05",
            "3/16/27 17:05",
            "16/03/2027 17:05:00",
        ];
        for text in spellings {
            assert_eq!(
                berlin(None).read(text).unwrap().timestamp().to_string(),
                "2027-03-16T16:05:00Z",
                "{text}"
            );
        }
    }

    #[test]
    fn doubt_is_never_settled_by_a_guess() {
        assert!(berlin(None).read("03/04/2027").unwrap_err().contains("day or the month first"));
        let read = |order| berlin(Some(order)).read("03/04/2027").unwrap().datetime().to_string();
        assert_eq!(read(DateOrder::DayFirst), "2027-04-03T23:59:59");
        assert_eq!(read(DateOrder::MonthFirst), "2027-03-04T23:59:59");
        for text in [
            "March 12 5pm",
            "March 12 17",
            "12 March",
            "before 12 March 2027",
            "Monday 12 March 2027",
            "2027-02-30",
            "2027-03-16 17:05 EST",
            "soon",
            "46462.7",
            "2027-03-16 25:00",
        ] {
            assert!(berlin(None).read(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_tests())]

        #[test]
        fn whatever_is_read_is_read_again_from_its_own_timestamp(text in "[0-9]{1,4}[-/. ][0-9]{1,2}[-/. ][0-9]{1,4}( [0-9]{1,2}:[0-9]{2})?|\\PC{0,20}") {
            if let Ok(time) = berlin(None).read(&text) {
                prop_assert_eq!(berlin(None).read(&time.timestamp().to_string()), Ok(time));
            }
        }
    }
}
