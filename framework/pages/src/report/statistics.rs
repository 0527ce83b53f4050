//! The class as a whole: how its marks are spread, and which checks it found hard.

use ludus_course::{Grades, StudentGrade};
use serde::Serialize;

const BANDS: usize = 10;

/// How many marks fall in each tenth of the points on offer.
#[derive(Debug, Serialize)]
pub(super) struct Histogram {
    title: &'static str,
    most: f64,
    bands: [usize; BANDS],
    mean: f64,
    median: f64,
}

impl Histogram {
    /// There is none until some mark is known.
    fn of(title: &'static str, mut marks: Vec<f64>, most: f64) -> Option<Histogram> {
        marks.sort_by(f64::total_cmp);
        let median = marks.get(marks.len() / 2)?.midpoint(marks[(marks.len() - 1) / 2]);
        let mean = marks.iter().sum::<f64>() / marks.len() as f64;
        let mut bands = [0; BANDS];
        for mark in marks {
            // Full marks belong to the top band, not to one of their own.
            bands[((mark * BANDS as f64 / most) as usize).min(BANDS - 1)] += 1;
        }
        Some(Histogram { title, most, bands, mean, median })
    }
}

/// The final marks. Those may wait weeks for manual parts, so then the checks are also shown alone.
pub(super) fn histograms(grades: &Grades) -> Vec<Histogram> {
    let known =
        |mark: fn(&StudentGrade) -> Option<f64>| grades.rows.iter().filter_map(mark).collect();
    let finals = Histogram::of("Final marks", known(|row| row.grade.mark), grades.scheme.total());
    let checks =
        Histogram::of("Automatic checks", known(|row| row.grade.checks), grades.scheme.points);
    finals
        .into_iter()
        .chain(checks.filter(|_| grades.scheme.earning_parts().next().is_some()))
        .collect()
}

/// How one check went, among the students whose code ran.
#[derive(Default, Serialize)]
pub(super) struct PassRate<'a> {
    id: &'a str,
    part: &'a str,
    title: &'a str,
    asked: usize,
    passed: usize,
    not_started: usize,
}

/// Every check, in the order of the brief.
pub(super) fn pass_rates(rows: &[StudentGrade]) -> Vec<PassRate<'_>> {
    let mut rates: Vec<PassRate> = Vec::new();
    for check in rows.iter().flat_map(|row| &row.record.evaluation.checks) {
        let at = rates.iter().position(|rate| rate.id == check.id).unwrap_or_else(|| {
            let (id, part, title) = (&check.id, &check.part, &check.title);
            rates.push(PassRate { id, part, title, ..PassRate::default() });
            rates.len() - 1
        });
        rates[at].asked += 1;
        match &check.failure {
            None => rates[at].passed += 1,
            Some(failure) if !failure.started => rates[at].not_started += 1,
            Some(_) => {}
        }
    }
    rates
}

/// The nearest whole percentage. But 100 is only for all, and 0 only for none.
pub(super) fn percent(part: usize, whole: usize) -> usize {
    let nearest = (200 * part + whole) / (2 * whole).max(1);
    if part == 0 || part == whole { nearest } else { nearest.clamp(1, 99) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_rate_is_rounded_to_the_nearest_but_never_to_all_or_none() {
        let rates = [(2, 3), (1, 3), (299, 300), (1, 300), (0, 7), (7, 7)];
        assert_eq!(rates.map(|(part, whole)| percent(part, whole)), [67, 33, 99, 1, 0, 100]);
    }

    #[test]
    fn a_band_holds_its_lower_edge_and_the_top_one_holds_full_marks() {
        let histogram = Histogram::of("", vec![80.0, 0.0, 7.9, 8.0], 80.0).unwrap();
        assert_eq!(histogram.bands, [2, 1, 0, 0, 0, 0, 0, 0, 0, 1]);
        assert_eq!(histogram.median, 7.95);
        assert!(Histogram::of("", Vec::new(), 80.0).is_none());
    }
}
