/// A part that staff mark, such as a report.
#[derive(Clone, Debug, PartialEq)]
pub struct ManualPart {
    /// Its name, which heads its column in the sheet of marks.
    pub name: String,
    pub points: f64,
    /// The score that it must reach, if it is a hurdle. Such a part earns nothing.
    pub threshold: Option<f64>,
}
