//! `connect`.

use super::connected::{Connected, KeptAutograder};
use super::options::CourseChoice;
use crate::misuse::Misuse;
use crate::{Catalog, prompt, say};
use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use clap::Args;
use jiff::Timestamp;
use ludus_course::Course;
use ludus_grader::internal::{Status, Work};
use ludus_lms::{Connection, Connections, Fault, Link, Page, Token, sample_feedback};
use ludus_student::{Row, rows};
use ludus_ui::{BOLD, wrapped};
use std::path::{self, Path, PathBuf};

/// Join an assignment to its page in Moodle or Canvas
#[derive(Args)]
#[command(after_help = "Example:\n  \
    ludus connect flip \"https://moodle.example.edu/mod/assign/view.php?id=12\"\n\n\
    It asks for a token once for each site, unless LUDUS_TOKEN has one.")]
pub(super) struct Connect {
    /// The assignment; `ludus list` shows them all
    assignment: String,
    /// The address of its page, from your browser [default: the one that it has]
    address: Option<String>,
    /// The folder for the results [default: results/ASSIGNMENT in the course]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Decides the larger hidden questions [default: 0]
    #[arg(long)]
    seed: Option<u64>,
    /// Agree that students get early feedback, without being asked
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    course: CourseChoice,
}

impl Connect {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (folder, name) = (self.course.required()?, self.assignment.to_lowercase());
        let course = catalog.course(&folder)?;
        catalog.entry(&course, &name)?;
        let mut connections = Connections::read(&course)?;
        let mut connection = self.connection(&connections, &name, &folder)?;
        let connected = Connected::new(catalog, &course, &name, &connection)?;

        let (link, description) = log_in(&course, &name, &connected.page)?;
        connected.inbox()?;
        connections.assignments.insert(name.clone(), connection.clone());
        connections.save(&folder)?;
        say!("{BOLD}{name} is connected to {}{BOLD:#}\n{}\n", connected.page, rows(&description))?;

        let policy = course.policy(&name);
        let checks = policy.points.unwrap_or(connected.edition()?.points().into());
        let differences =
            link.differences(policy.manual.iter().fold(checks, |sum, part| sum + part.points))?;
        if !differences.is_empty() {
            let list: Vec<_> =
                differences.iter().map(|difference| wrapped("  - ", difference)).collect();
            say!("{BOLD}Look at these{BOLD:#}\n{}\n", list.join("\n"))?;
        }

        if let Some(why) = link.obstacle_to_feedback()? {
            say!("{}", wrapped("", &format!("Early feedback is off, as {why}.")))?;
        } else if connection.early_feedback || self.agrees_to_feedback(&connected)? {
            connection.early_feedback = true;
            connections.assignments.insert(name.clone(), connection);
            connections.save(&folder)?;
            say!("Early feedback is on.")?;
        } else {
            say!("Early feedback is off. To switch it on, run `ludus connect {name}` again.")?;
        }
        Ok(say!(
            "Next, run `ludus sync --watch`. When the marks are ready, run `ludus release {name}`."
        )?)
    }

    /// What is to be stored. What staff have not typed this time stays as it was.
    fn connection(
        &self,
        connections: &Connections,
        name: &str,
        folder: &Path,
    ) -> Result<Connection> {
        let earlier = connections.assignments.get(name);
        let address = self.address.as_ref().or(earlier.map(|earlier| &earlier.address));
        let address = address.ok_or_else(|| {
            Misuse::of("add the address of the assignment's page in Moodle or Canvas")
        })?;
        let address = Page::read(address).map_err(Misuse::of)?.to_string();
        let results = match &self.out {
            Some(out) if out.is_relative() && folder.as_os_str().is_empty() => out.clone(),
            Some(out) => path::absolute(out)?,
            None => {
                earlier.map_or(Path::new("results").join(name), |earlier| earlier.results.clone())
            }
        };
        for (other, theirs) in connections.assignments.iter().filter(|(other, _)| *other != name) {
            ensure!(
                theirs.address != address,
                "that page is connected to `{other}` already; see connections.toml"
            );
            ensure!(
                theirs.results != results,
                "{} has the results of `{other}`",
                results.display()
            );
        }
        Ok(Connection {
            early_feedback: earlier
                .is_some_and(|earlier| earlier.early_feedback && earlier.address == address),
            seed: self.seed.or(earlier.map(|earlier| earlier.seed)).unwrap_or_default(),
            address,
            results,
        })
    }

    /// Shows the feedback on the reference with one known slip in it, and asks.
    fn agrees_to_feedback(&self, connected: &Connected) -> Result<bool> {
        let mut kept = KeptAutograder::default();
        let autograder = connected.autograder(&mut kept)?;
        let edition = autograder.edition();
        let main = match autograder.known_slips()?.first() {
            Some(slip) => edition.source_with_slip(slip)?,
            None => edition.source(edition.assignment.answer),
        };
        let work = Work {
            sources: edition.sources(main),
            cases: Some(autograder.model_cases()?),
            ..Work::default()
        };
        let evaluation = autograder.check(&work);
        ensure!(
            evaluation.status == Status::Graded,
            "can't make a sample of the feedback: {}",
            evaluation.remark()
        );
        let sample =
            sample_feedback(connected.course, connected.name, &evaluation, Timestamp::now());
        let sample: Vec<_> =
            sample.lines().map(|line| format!("  | {line}").trim_end().to_string()).collect();
        say!("{BOLD}A sample of the early feedback{BOLD:#}\n{}\n", sample.join("\n"))?;
        let question =
            "Send feedback like this, in your name, on all work that is there or comes in?";
        Ok(self.yes
            || prompt::agrees(question)
                .context("early feedback is still off; to agree in a script, pass --yes")?)
    }
}

/// Opens the assignment with a token that is proved to work, and describes it. A new token is then kept.
fn log_in<'a>(course: &'a Course, name: &'a str, page: &Page) -> Result<(Link<'a>, Vec<Row>)> {
    let prove = |token: Token| {
        let link = Link::open(course, name, page, token)?;
        let description = link.description(Timestamp::now()).context("can't read the class")?;
        anyhow::Ok((link, description))
    };
    if let Some(token) = Token::from_environment()? {
        return prove(token).context("the token in LUDUS_TOKEN did not work");
    }
    if let Some(token) = Token::load(page.site())? {
        match prove(token) {
            Err(error)
                if matches!(error.downcast_ref(), Some(Fault::Token(_) | Fault::Refused(_))) =>
            {
                eprintln!(
                    "{}\n",
                    wrapped(
                        "",
                        &format!(
                            "With the token that is kept, Ludus {error:#}. If the address is right, give another token."
                        )
                    )
                );
            }
            proved => return proved,
        }
    }
    let token = ask_for_token(page)?;
    let proved = prove(token.clone())?;
    eprintln!(
        "The token works. It is kept in {}, for your eyes only.\n",
        token.save(page.site())?.display()
    );
    Ok(proved)
}

fn ask_for_token(page: &Page) -> Result<Token> {
    const NO_ANSWER: &str = "no token was given; a script can put one in LUDUS_TOKEN";
    eprintln!(
        "{}",
        wrapped("", &format!("Ludus needs a token for {}. {}", page.site(), page.token_advice()))
    );
    let or_log_in = if page.takes_passwords() { ", or press Enter to log in" } else { "" };
    let typed = prompt::secret(&format!("Paste the token{or_log_in}: "))?.context(NO_ANSWER)?;
    if !typed.trim().is_empty() || !page.takes_passwords() {
        return Token::new(&typed);
    }
    let username = prompt::line("Username: ")?.context(NO_ANSWER)?;
    let password = prompt::secret("Password (it is not kept): ")?.filter(|typed| !typed.is_empty());
    page.log_in(username.trim(), &password.context("no password was given")?)
}
