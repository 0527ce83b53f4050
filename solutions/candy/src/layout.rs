use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior};

/// Some templates, together with the drawings that paper and screen share.
pub(crate) fn templates(sources: &[(&'static str, &'static str)]) -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.add_template("drawings.html", include_str!("drawings.html"))?;
    for (name, source) in sources {
        templates.add_template(name, source)?;
    }
    Ok(templates)
}
