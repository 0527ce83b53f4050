//! Holding an assignment to the promises that Ludus makes of every one.

mod design;
mod marks;
mod secrets;
mod skeleton;
mod variants;

pub(crate) use skeleton::update as update_skeleton;
pub(crate) use variants::{claims as variant_claims, mark_answer};

use crate::handout::{Form, render};
use anyhow::Result;
use indicatif::ProgressBar;
use ludus_grader::{Edition, Workshop};

/// Something that must be true of an assignment.
pub(crate) struct Claim {
    pub(crate) claim: String,
    /// Whether it is, or `None` if that can't be found out here.
    pub(crate) holds: Option<bool>,
    pub(crate) evidence: String,
}

impl Claim {
    fn new(claim: impl Into<String>, holds: bool, evidence: impl Into<String>) -> Claim {
        Claim { claim: claim.into(), holds: Some(holds), evidence: evidence.into() }
    }

    /// A claim that holds unless there are faults. With none, `searched` says where we looked.
    fn unless(claim: &str, faults: Vec<String>, searched: String) -> Claim {
        let evidence =
            if faults.is_empty() { searched } else { faults[..faults.len().min(5)].join("; ") };
        Claim::new(claim, faults.is_empty(), evidence)
    }
}

/// Tries every claim.
pub(crate) fn claims(
    edition: &Edition,
    workshop: &Workshop,
    bar: ProgressBar,
) -> Result<Vec<Claim>> {
    let handout = render(edition, Form::Skeleton)?;
    let mut claims = marks::claims(edition, &handout, workshop, &bar)?;
    claims.extend(design::claims(edition)?);
    claims.extend([secrets::claim(edition, &handout)?, skeleton::claim(edition)?]);
    Ok(claims)
}
