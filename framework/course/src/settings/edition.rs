//! An assignment as a course sets it.

use super::Course;
use anyhow::{Context, Result, anyhow};
use ludus_grader::Entry;
use ludus_grader::internal::{Api, Edition, GENERATED, Planted, digest, files_in, names_in};

impl Course {
    /// The assignment that it calls `name`, under rules that are given as `KEY=VALUE`. `ludus_digest`
    /// stands for all the code that is not the course's own.
    pub fn edition(
        &self,
        entry: Entry,
        name: &str,
        rules: &[String],
        ludus_digest: &str,
    ) -> Result<Edition> {
        let (changes, mut edition) = (self.policy(name).changes, Edition::new(entry, rules)?);
        changes
            .apply(&mut edition)
            .map_err(|(_, reason)| anyhow!("under these rules, {reason}"))?;

        let own = self.assignment_folder(entry.name).filter(|_| self.owns(entry.name));
        let mut evidence =
            vec![ludus_digest.into(), entry.name.into(), format!("{changes:?}").into()];
        for folder in own.iter().flat_map(|own| [own.join("api"), own.join("staff")]) {
            evidence.extend(files_in(&folder)?.into_iter().flat_map(|(at, it)| [at.into(), it]));
        }
        let planted = own.as_ref().map(|own| own.join("staff").join(Planted::PATH));
        if let Some(path) = planted.filter(|path| path.exists()) {
            edition.read_planted(&self.read_text(&path)?)?;
        }
        let api = own.map(|own| own.join("api")).filter(|api| api.exists());
        let api = api.as_deref().map(Api::read).transpose()?;
        Ok(Edition { name: name.into(), api, digest: digest(evidence), ..edition })
    }

    /// A digest of all that the course has to say about an assignment's checks. A newer Ludus leaves it as it is.
    pub(crate) fn checks_digest(&self, assignment: &str) -> Result<String> {
        let policy = self.policy(assignment);
        let (base, mut evidence) = (
            policy.based_on.as_deref().unwrap_or(assignment),
            vec![policy.typed_checks.into_bytes()],
        );
        for (name, inner) in
            [(base, "api/src"), (base, "staff/src"), (assignment, "public"), (assignment, "hidden")]
        {
            let files = self
                .assignment_folder(name)
                .map(|folder| files_in(&folder.join(inner)))
                .transpose()?;
            // Git may change the line ends of a colleague's copy.
            let files = files.into_iter().flatten().filter(|(path, _)| !path.ends_with(GENERATED));
            evidence.extend(files.flat_map(|(path, bytes)| {
                [path, self.encoding.decode(&bytes).text].map(String::into_bytes)
            }));
        }
        Ok(digest(evidence))
    }

    /// Adds the questions in its `assignments/NAME/public/` and `hidden/`.
    pub fn add_questions(&self, edition: &mut Edition) -> Result<()> {
        let Some(folder) = self.assignment_folder(&edition.name) else { return Ok(()) };
        let asked = edition.checks().filter(|(_, spec)| spec.rung().is_none());
        let ids: Vec<String> = asked.map(|(check, _)| check.id).collect();
        for kind in ["public", "hidden"] {
            for file in names_in(&folder.join(kind)) {
                let path = folder.join(kind).join(&file);
                let id = ids.iter().find(|id| file == format!("{id}.txt")).with_context(|| {
                    let (path, files) = (path.display(), ids.join(".txt, "));
                    format!("{path} is for no check that is set; choose from {files}.txt")
                })?;
                for (line, number) in self.read_text(&path)?.lines().zip(1..) {
                    let question = edition.term.reference.before(line, "#");
                    if !question.is_empty() {
                        edition.add_question(id, question, kind == "public").map_err(|why| {
                            anyhow!("{}, line {number}: {why}\n    {question}", path.display())
                        })?;
                    }
                }
            }
        }
        Ok(())
    }
}
