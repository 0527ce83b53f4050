use serde::Deserialize;

/// Letter grades, from the best down.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Band>")]
pub struct Scale(Vec<Band>);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Band {
    grade: String,
    /// The lowest percentage that earns it.
    from: f64,
    /// What one step of lateness makes of it. Without one, it is the bottom grade.
    late: Option<String>,
}

impl TryFrom<Vec<Band>> for Scale {
    type Error = String;

    fn try_from(bands: Vec<Band>) -> Result<Scale, String> {
        if let Some(pair) = bands.windows(2).find(|pair| pair[0].from <= pair[1].from) {
            return Err(format!(
                "the grades go from the best down, so {} must start below {}",
                pair[1].grade, pair[0].grade
            ));
        }
        if bands.last().is_none_or(|band| band.from != 0.0)
            || !bands.iter().all(|band| band.from <= 100.0)
        {
            return Err("the grades are percentages, and the last must start from 0".to_string());
        }
        for (index, band) in bands.iter().enumerate() {
            if let Some(late) = band
                .late
                .as_ref()
                .filter(|late| bands[index..].iter().all(|lower| lower.grade != **late))
            {
                return Err(format!(
                    "the late grade of {} is `{late}`, which is not a grade below it",
                    band.grade
                ));
            }
        }
        Ok(Scale(bands))
    }
}

impl Scale {
    pub fn grade(&self, percent: f64) -> &str {
        &self.0[self.band(percent)].grade
    }

    /// What one step of lateness makes of each grade, as in `A to B, B to C`.
    pub(crate) fn steps_in_words(&self) -> String {
        let step = |band: &Band| Some(format!("{} to {}", band.grade, band.late.as_ref()?));
        self.0.iter().filter_map(step).collect::<Vec<_>>().join(", ")
    }

    /// The percentage after one step of lateness: as far up its late grade as it was up its own.
    pub(crate) fn stepped_down(&self, percent: f64) -> f64 {
        let from = self.band(percent);
        let late = self.0.iter().position(|band| Some(&band.grade) == self.0[from].late.as_ref());
        let Some(to) = late else { return 0.0 };
        let width = |band: usize| {
            band.checked_sub(1).map_or(100.0, |above| self.0[above].from) - self.0[band].from
        };
        // Short of the very top, which belongs to the grade above.
        let height =
            ((percent - self.0[from].from) / width(from).max(f64::EPSILON)).clamp(0.0, 0.95);
        percent.min(self.0[to].from + height * width(to))
    }

    fn band(&self, percent: f64) -> usize {
        // 0.29 * 100 is a hair below 29, and must not cost a grade.
        self.0.iter().position(|band| percent + 1e-9 >= band.from).unwrap_or(self.0.len() - 1)
    }
}
