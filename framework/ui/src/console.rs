use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};

/// A conversation with a person, or with whatever is piped in as one.
pub struct Console<'a> {
    input: Box<dyn BufRead + 'a>,
    output: Box<dyn Write + 'a>,
    /// A terminal shows what is typed; for any other input we must, or the output makes no sense.
    echo: bool,
}

impl<'a> Console<'a> {
    /// Standard input and output. Colour is left out in a pipe, and under `NO_COLOR`.
    pub fn standard() -> Self {
        let echo = !(io::stdin().is_terminal() && io::stdout().is_terminal());
        Console { input: Box::new(io::stdin().lock()), output: Box::new(anstream::stdout()), echo }
    }

    /// A console that reads a prepared text, and writes without colour.
    pub fn scripted(input: &'a str, output: &'a mut Vec<u8>) -> Self {
        let output = Box::new(anstream::StripStream::new(output));
        Console { input: Box::new(input.as_bytes()), output, echo: true }
    }

    /// Writes a line.
    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.output, "{text}")
    }

    /// Asks for a line, and trims it. There is none at the end of the input.
    pub fn ask(&mut self, prompt: impl Display) -> io::Result<Option<String>> {
        write!(self.output, "{prompt} ")?;
        self.output.flush()?;
        let mut bytes = Vec::new();
        let ended = self.input.read_until(b'\n', &mut bytes)? == 0;
        let line =
            String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_string();
        if self.echo || ended {
            self.say(&line)?;
        }
        Ok((!ended).then_some(line))
    }

    /// Asks a question whose usual answer is yes. The end of the input is a no.
    pub fn confirm(&mut self, question: &str) -> io::Result<bool> {
        while let Some(answer) = self.ask(format_args!("{question} [Y/n]"))? {
            match answer.to_lowercase().as_str() {
                "" | "y" | "yes" => return Ok(true),
                "n" | "no" | "q" | "quit" => break,
                _ => self.say("Please answer y or n.")?,
            }
        }
        Ok(false)
    }
}
