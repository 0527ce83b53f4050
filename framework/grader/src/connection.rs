use crate::builder::Builder;
use crate::program::Program;
use anyhow::{Result, bail};
use ludus_sandbox::{Channel, Exit};
use std::io::{BufRead, BufReader, Read, Write};
use std::time::Duration;

/// The longest reply that is read. The rest of a longer one is taken for the next reply, and fails.
const LONGEST_REPLY: u64 = 1 << 20;

/// One confined run of a program, which is asked questions over pipes of its own.
///
/// Hearing needs no time-out of its own: when a limit ends the process, the pipes close.
pub struct Connection {
    channel: BufReader<Channel>,
    line: Vec<u8>,
    /// Whether the program has stopped.
    silent: bool,
}

impl Connection {
    pub fn start(builder: &Builder, program: &Program, cpu: Duration) -> Result<Connection> {
        let channel = Channel::to(|ends| builder.sandbox.start_program(program, cpu, ends))?;
        let channel = BufReader::with_capacity(1 << 16, channel);
        Ok(Connection { channel, line: Vec::new(), silent: false })
    }

    /// Ends the program once it has been waited for this much longer.
    pub fn wait_at_most(&mut self, time: Duration) {
        self.channel.get_mut().process.wait_at_most(time);
    }

    pub fn ask<'q>(&mut self, questions: impl Iterator<Item = &'q str>) {
        let batch: String = questions.flat_map(|question| [question, "\n"]).chain(["\n"]).collect();
        // If the program has died, the lack of a reply will tell.
        let _ = self.channel.get_mut().write_all(batch.as_bytes());
    }

    /// The next line of reply, unless the program has stopped.
    pub fn hear(&mut self) -> Option<&str> {
        self.line.clear();
        let heard = self.channel.by_ref().take(LONGEST_REPLY).read_until(b'\n', &mut self.line);
        self.silent = !matches!(heard, Ok(1..));
        let line = str::from_utf8(&self.line).unwrap_or_default().trim_end_matches('\n');
        (!self.silent).then_some(line)
    }

    /// Ends the run. It is an error if the run says nothing about the program.
    pub fn finish(self) -> Result<Exit> {
        let mut process = self.channel.into_inner().process;
        if !self.silent {
            process.kill();
        }
        let exit = process.wait()?;
        if self.silent && exit.was_killed() && !exit.stalled {
            bail!("the program was killed from outside; perhaps the machine ran out of memory");
        }
        Ok(exit)
    }
}
