//! What `course.toml` can change about an assignment's parts and checks.

use super::term::OWN_CHECKS;
use super::{Edition, Term};
use std::collections::{BTreeMap, BTreeSet};

/// A part is named `part-3`, and a check by its id.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub leave_out: BTreeSet<String>,
    pub points_for: BTreeMap<String, u32>,
    pub max_cases: Option<usize>,
}

/// A check's id, and its points.
type Worth<'a> = (&'a str, &'a mut u32);

/// Each part's name and its checks, with the student's own tests last.
fn parts(term: &mut Term) -> Vec<(String, Vec<Worth<'_>>)> {
    let own = [&mut term.own_tests.points_for_right, &mut term.own_tests.points_for_catching];
    let asked = term.parts.iter_mut().map(|part| {
        part.rules.iter_mut().map(|it| (&*it.check.id, &mut it.check.points)).collect::<Vec<_>>()
    });
    let all = asked.chain([OWN_CHECKS.into_iter().zip(own).collect()]);
    (1..).map(part_name).zip(all).collect()
}

fn part_name(number: usize) -> String {
    format!("part-{number}")
}

impl Changes {
    /// Every name that a change can use.
    pub fn names(term: &mut Term) -> Vec<String> {
        let names = |(part, checks): (String, Vec<Worth>)| {
            [vec![part], checks.iter().map(|(id, _)| id.to_string()).collect()].concat()
        };
        parts(term).into_iter().flat_map(names).collect()
    }

    fn keeps(&self, part: &str, check: &str) -> bool {
        !self.leave_out.contains(part) && !self.leave_out.contains(check)
    }

    /// Sets every check's points. A part's are shared among its checks as they were before, and what is
    /// left out has none.
    fn set_points(&self, term: &mut Term) -> Result<(), (String, String)> {
        for (part, checks) in parts(term) {
            let (mut fixed, mut free) = (0, Vec::new());
            for (id, points) in checks {
                match (self.keeps(&part, id), self.points_for.get(id)) {
                    (false, Some(_)) => return Err((id.into(), format!("`{id}` is left out"))),
                    (false, None) => *points = 0,
                    (true, Some(own)) => (*points, fixed) = (*own, fixed + own),
                    (true, None) => free.push(points),
                }
            }
            let Some(&total) = self.points_for.get(&part) else { continue };
            let least = fixed + free.len() as u32;
            let reason = if least == 0 {
                format!("`{part}` is left out")
            } else if free.is_empty() && total != fixed {
                format!("the checks of `{part}` have {fixed} points in all")
            } else if total < least {
                format!("`{part}` needs at least {least} points, so that each check has one")
            } else {
                share(total - fixed, &mut free);
                continue;
            };
            return Err((part, reason));
        }
        Ok(())
    }

    /// Makes the changes. An error has the name whose points can't be set, and the reason.
    pub fn apply(&self, edition: &mut Edition) -> Result<(), (String, String)> {
        edition.max_cases = self.max_cases.unwrap_or(edition.max_cases);
        for (part, name) in edition.term.parts.iter_mut().zip((1..).map(part_name)) {
            for spec in &mut part.rules {
                spec.is_left_out = !self.keeps(&name, &spec.check.id);
            }
        }
        self.set_points(&mut edition.term)
    }
}

/// Shares out whole points in the old proportions, by Sainte-Laguë's method, with at least one each.
fn share(total: u32, checks: &mut [&mut u32]) {
    let old: Vec<_> = checks.iter_mut().map(|points| std::mem::replace(*points, 1)).collect();
    for _ in checks.len() as u32..total {
        let claim = |at: &usize| f64::from(old[*at]) / f64::from(2 * *checks[*at] + 1);
        if let Some(at) = (0..old.len()).max_by(|a, b| claim(a).total_cmp(&claim(b))) {
            *checks[at] += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn shared_points_add_up_and_keep_their_proportions() {
        let shared = |total, mut points: [u32; 3]| {
            super::share(total, &mut points.each_mut());
            points
        };
        assert_eq!(shared(10, [5, 3, 2]), [5, 3, 2]);
        assert_eq!(shared(30, [5, 3, 2]), [15, 9, 6]);
        assert_eq!(shared(7, [5, 3, 2]), [4, 2, 1]);
        assert_eq!(shared(3, [50, 1, 1]), [1, 1, 1]);
    }
}
