//! Holding an assignment to the promises that Ludus makes of every one.

mod claim;
mod design;
mod mutants;
mod scores;
mod secrets;
mod skeleton;
mod variants;

pub(crate) use claim::{Claim, Subject};
pub(crate) use mutants::{store, try_mutants};
pub(crate) use skeleton::{update_questions, update_skeleton};
pub(crate) use variants::{check_answer, variant_claims};

use crate::handout::{Form, render_with_notes};
use anyhow::Result;
use indicatif::ProgressBar;
use ludus_grader::internal::Builder;
use std::sync::Arc;

/// Tries every claim.
pub(crate) fn all_claims(
    subject: Subject,
    builder: &Arc<Builder>,
    bar: ProgressBar,
) -> Result<Vec<Claim>> {
    let Subject { catalog, course, edition } = subject;
    let (handout, left_out) =
        render_with_notes(catalog.sources(), course, edition, Form::Skeleton)?;
    let mut claims = scores::claims(edition, &handout, &left_out, builder, &bar)?;
    claims.extend(design::claims(edition)?);
    claims.extend(secrets::claims(subject, handout, &left_out)?);
    claims.extend(skeleton::claim(subject)?);
    Ok(claims)
}
