//! The commands that an assignment adds for itself.

use super::common::{CommandResult, words};
use anstream::println;
use clap::{Arg, ArgMatches, Command, value_parser};
use ludus_protocol::{Action, Extra, catch};
use ludus_ui::{columns, fresh_seed, grouped};
use std::process::ExitCode;

pub(super) fn command(extra: &Extra) -> Command {
    let option = |name: &'static str| Arg::new(name).long(name).value_name("N");
    let command = Command::new(extra.name).about(extra.about);
    let example = format!("Example:\n  cargo run -- {}", extra.name);
    match extra.action {
        Action::Count(_) => command.after_help(example),
        Action::Run { example: typed, .. } => command
            .arg(words("WORD").allow_hyphen_values(true))
            .after_help(format!("{example} {typed}")),
        Action::Sample(_) => {
            let seed = option("seed").value_parser(value_parser!(u64));
            let count = option("count").value_parser(value_parser!(u16).range(1..));
            command
                .arg(seed.help("Repeat the same draws"))
                .arg(count.default_value("10").help("How many to show"))
                .after_help(format!("{example} --seed 7 --count 20"))
        }
    }
}

pub(super) fn run(extra: &Extra, matches: &ArgMatches) -> CommandResult {
    catch(|| act(extra, matches)).map_err(|panic| {
        format!("`{}` was stopped by your code: {panic}. Try `cargo run -- check`.", extra.name)
    })??;
    Ok(ExitCode::SUCCESS)
}

fn act(extra: &Extra, matches: &ArgMatches) -> Result<(), String> {
    match &extra.action {
        Action::Count(count) => {
            let rows = count().into_iter().map(|(figure, meaning)| [grouped(figure), meaning]);
            println!("{}", columns(rows, &[0]));
        }
        Action::Sample(sample) => {
            let seed = matches.get_one("seed").copied().unwrap_or_else(fresh_seed);
            let count: u16 = *matches.get_one("count").expect("it has a default");
            let (table, name) = (columns(sample(seed, count.into()), &[]), extra.name);
            println!(
                "{table}\n\nThe same again: cargo run -- {name} --seed {seed} --count {count}"
            );
        }
        Action::Run { work, .. } => {
            let typed = matches.get_many::<String>("WORD").unwrap_or_default();
            work(&Vec::from_iter(typed.map(String::as_str)))?;
        }
    }
    Ok(())
}
