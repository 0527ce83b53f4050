use ludus_gradebook::LatePolicy;
use std::fmt::Display;
use std::ops::Range;
use toml::Spanned;

/// A mistake, and the bytes of the file that it is in.
pub(super) struct Misprint(pub(super) Range<usize>, pub(super) String);

pub(super) fn misprint<T>(at: &Spanned<T>, what: impl Display) -> Misprint {
    Misprint(at.span(), what.to_string())
}

impl From<toml::de::Error> for Misprint {
    fn from(error: toml::de::Error) -> Misprint {
        Misprint(error.span().unwrap_or_default(), error.message().to_string())
    }
}

pub(super) fn read_late(
    late: Option<Spanned<LatePolicy>>,
    has_scale: bool,
) -> Result<Option<LatePolicy>, Misprint> {
    let Some(late) = late else { return Ok(None) };
    late.get_ref().check(has_scale).map_err(|what| misprint(&late, what))?;
    Ok(Some(late.into_inner()))
}
