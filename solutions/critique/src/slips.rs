//! Further mistakes that feedback can name. Unlike the planted bugs, they count for no marks.

use ludus_grader::Slip;

pub(crate) const SLIPS: &[Slip] = &[
    Slip::new(
        "exactly half of a heap can't be taken",
        "(1..=self.heap / 2)",
        "(1..self.heap / 2)",
        "A range with `..` leaves out its end.",
    ),
    Slip::new(
        "taking no counters is a move",
        "(1..=self.heap / 2)",
        "(0..=self.heap / 2)",
        "Look at where your range starts.",
    ),
    Slip::new(
        "the player who is left with 1 wins",
        "1 => Turn::Over(Outcome::Win(self.mover.other()))",
        "1 => Turn::Over(Outcome::Win(self.mover))",
        "`Outcome::Win` names the winner, who is not the seat to move.",
    ),
    Slip::new(
        "a move in Nim doesn't pass the turn",
        "self.heap - taken, mover: self.mover.other()",
        "self.heap - taken, mover: self.mover",
        "A move changes more than the heap.",
    ),
    Slip::new(
        "the seat that has lost is named as the winner",
        "(true, _) => Turn::Over(Outcome::Win(self.mover.other()))",
        "(true, _) => Turn::Over(Outcome::Win(self.mover))",
        "`has_lost` is about the mover, and `Outcome::Win` names the winner.",
    ),
    Slip::new(
        "there are still moves when no turns are left",
        "if self.turns == 0 {",
        "if false {",
        "The rules know nothing about the clock, so `moves` must look at it.",
    ),
    Slip::new(
        "a flip or a play uses no turn",
        "turns: self.turns - 1 };",
        "turns: self.turns };",
        "Look for the place where the clock runs down.",
    ),
    Slip::new(
        "`push` makes a move that is not legal",
        "if !self.moves().contains(&mv) {",
        "if false {",
        "The rules trust you. Check the move before you pass it to them.",
    ),
    Slip::new(
        "`pop` leaves the seat as it was",
        "self.now = self.earlier.pop()?;",
        "self.now = Moment { mover: self.now.mover, ..self.earlier.pop()? };",
        "List all that `push` changes, and see that each comes back.",
    ),
    Slip::new(
        "`pop` leaves the move in `played`",
        "self.played.pop()",
        "self.played.last().cloned()",
        "List all that `push` changes, and see that each comes back.",
    ),
    Slip::new(
        "dice in the middle are not among the pieces",
        "ours.chain(theirs).chain(loose)",
        "ours.chain(theirs).chain(loose.take(0))",
        "They have no owner, but they are still pieces.",
    ),
    Slip::new(
        "a typed line still has its newline when you look at it",
        "match line.trim() {",
        "match line.as_str() {",
        "`read_line` keeps the line's ending, so \"1\" arrives as \"1\\n\". Trim the line first.",
    ),
    Slip::new(
        "a typed move still has its newline when you parse it",
        "text => match text.parse() {",
        "_ => match line.parse() {",
        "`read_line` keeps the line's ending, so \"1\" arrives as \"1\\n\". Trim the line first.",
    ),
    Slip::new(
        "a typed word such as `undo` still has its newline when you compare it",
        "match line.trim() {",
        "match if line.starts_with(char::is_numeric) { line.trim() } else { &line } {",
        "`read_line` keeps the line's ending. Trim the line first.",
    ),
    Slip::new(
        "the lines go to the screen, and not to `output`",
        "        let (human, actions) = Human::new();",
        "        let output = &mut io::stdout(); let (human, actions) = Human::new();",
        "`println!` always prints to the screen. Use `writeln!` with the writer that you are given.",
    ),
    Slip::new(
        "the prompt goes to the screen, and not to `output`",
        "writeln!(output, \"choose {}\", board.describe_moves().join(\", \"))?;",
        "println!(\"choose {}\", board.describe_moves().join(\", \"));",
        "`println!` always prints to the screen. Use `writeln!` with the writer that you are given.",
    ),
    Slip::new(
        "what happens in the game goes to the screen, and not to `output`",
        "Ok(()) => writeln!(output, \"{line}\")?,",
        "Ok(()) => println!(\"{line}\"),",
        "`println!` always prints to the screen. Use `writeln!` with the writer that you are given.",
    ),
    Slip::new(
        "the end of the input is taken for a bad line",
        "if input.read_line(&mut line)? == 0 {\n            return",
        "if input.read_line(&mut line)? == 0 {\n            writeln!(output, \"sorry unreadable\")?;\n            return",
        "`read_line` says how many bytes it read. What does 0 mean?",
    ),
    Slip::new(
        "a refused move gets no reply",
        "Err(_) => writeln!(output, \"sorry illegal\")?,",
        "Err(_) => {}",
        "Look at what `step` returns.",
    ),
    Slip::new(
        "quitting is announced as a loss",
        "\"result none\"",
        "\"result loss\"",
        "Quitting and resigning end a game in different ways.",
    ),
    Slip::new(
        "resigning is announced as quitting",
        "\"resign\" => return Ok(Action::Resign)",
        "\"resign\" => return Ok(Action::Quit)",
        "Resigning is a loss.",
    ),
    Slip::new(
        "there is no new prompt after `look` or an unreadable line",
        "    loop {\n        writeln!(output, \"choose {}\", board.describe_moves().join(\", \"))?;",
        "    writeln!(output, \"choose {}\", board.describe_moves().join(\", \"))?;\n    loop {",
        "Prompt before every line that you read.",
    ),
];
