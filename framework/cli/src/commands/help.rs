//! The first page of help, which groups the commands by who uses them.

use clap::Command;

/// The commands under each heading, in the order in which people come to need them.
const GROUPS: [(&str, &str); 5] = [
    ("To begin", "demo list status"),
    ("For instructors", "init handout publish variants verify new adopt connect tournament"),
    ("For graders", "grade sync mark rubric quiz explain export release ask prepare"),
    ("For players", "play serve candy match replay moves solve census"),
    ("Other commands", "completions"),
];

/// The same command, with its subcommands in groups. One that no group names is in the last.
pub(super) fn grouped(command: Command) -> Command {
    let place = |name: &str| {
        let mut groups = GROUPS.iter().enumerate();
        groups
            .find_map(|(group, (_, names))| {
                Some((group, names.split(' ').position(|it| it == name)?))
            })
            .unwrap_or((GROUPS.len() - 1, usize::MAX))
    };
    let mut shown: Vec<&Command> =
        command.get_subcommands().filter(|it| !it.is_hide_set()).collect();
    shown.sort_by_key(|it| place(it.get_name()));
    let width = shown.iter().map(|it| it.get_name().len()).max().unwrap_or_default();
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());

    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for group in shown.chunk_by(|a, b| place(a.get_name()).0 == place(b.get_name()).0) {
        template += &format!("\n{header}{}:{header:#}\n", GROUPS[place(group[0].get_name()).0].0);
        for it in group {
            let about = it.get_about().unwrap_or_default();
            template += &format!("  {literal}{:width$}{literal:#}  {about}\n", it.get_name());
        }
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}
