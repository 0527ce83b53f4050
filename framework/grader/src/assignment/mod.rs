//! What the author of an assignment declares.

mod bug;
#[allow(missing_docs)]
mod changes;
mod check_spec;
mod declaration;
#[allow(missing_docs)]
mod edition;
#[allow(missing_docs)]
mod entry;
mod mistake_kind;
#[allow(missing_docs)]
mod planted;
mod player_spec;
mod slip;
mod term;
mod variant;

pub use bug::Bug;
pub use changes::Changes;
pub use check_spec::{CheckSpec, Part};
pub use declaration::Assignment;
pub use edition::Edition;
pub(crate) use edition::forbidden;
pub use entry::{Census, Entry, Welcome};
pub use mistake_kind::MistakeKind;
pub use planted::{Change, Planted, PlantedBug};
pub use player_spec::{MakeGame, PlayerSpec};
pub use slip::Slip;
pub use term::{OwnTests, Term};
pub use variant::Variant;
