//! Holding an assignment to the promises that Ludus makes of every one.

mod design;
mod marks;
mod secrets;
mod skeleton;
mod variants;

pub(crate) use skeleton::update as update_skeleton;
pub(crate) use variants::{claims as variant_claims, mark_answer};

use crate::Catalog;
use crate::handout::{Form, render_with_notes};
use anyhow::Result;
use indicatif::ProgressBar;
use ludus_grader::course::Course;
use ludus_grader::{Builder, Offering};

/// An assignment as a course sets it, and where it was found.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) course: &'a Course,
    pub(crate) offering: &'a Offering,
}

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
pub(crate) fn claims(subject: Subject, builder: &Builder, bar: ProgressBar) -> Result<Vec<Claim>> {
    let Subject { catalog, course, offering } = subject;
    let (handout, left_out) =
        render_with_notes(catalog.sources(), course, offering, Form::Skeleton)?;
    let mut claims = marks::claims(offering, &handout, &left_out, builder, &bar)?;
    claims.extend(design::claims(offering)?);
    claims.extend(secrets::claims(subject, handout, &left_out)?);
    claims.extend(skeleton::claim(subject)?);
    Ok(claims)
}
