use crate::Builder;
use crate::build::Program;
use crate::confine::{Exit, Process};
use anyhow::{Result, bail};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::time::Duration;

/// The longest reply that is read. The rest of a longer one is taken for the next reply, and fails.
const LONGEST_REPLY: u64 = 1 << 20;

/// One confined run of a program, which is asked questions over a socket of its own.
///
/// Hearing needs no time-out of its own: when a limit ends the process, the socket closes.
pub(super) struct Connection {
    process: Process,
    channel: BufReader<UnixStream>,
    line: Vec<u8>,
    /// Whether the program stopped of its own accord.
    silent: bool,
}

impl Connection {
    pub(super) fn start(builder: &Builder, program: &Program, cpu: Duration) -> Result<Connection> {
        let (ours, theirs) = UnixStream::pair()?;
        let process = builder.start_program(program, cpu, theirs.into())?;
        Ok(Connection {
            process,
            channel: BufReader::with_capacity(1 << 16, ours),
            line: Vec::new(),
            silent: false,
        })
    }

    /// Has [`hear`](Connection::hear) give up after this long.
    pub(super) fn wait_at_most(&self, time: Duration) -> io::Result<()> {
        self.channel.get_ref().set_read_timeout(Some(time))
    }

    /// Sends a batch of questions.
    pub(super) fn ask<'q>(&mut self, questions: impl Iterator<Item = &'q str>) {
        let batch: String = questions.flat_map(|question| [question, "\n"]).chain(["\n"]).collect();
        // If the program has died, the lack of a reply will tell.
        let _ = self.channel.get_mut().write_all(batch.as_bytes());
    }

    /// The next line of reply, unless the program has stopped.
    pub(super) fn hear(&mut self) -> Option<&str> {
        self.line.clear();
        let heard = self.channel.by_ref().take(LONGEST_REPLY).read_until(b'\n', &mut self.line);
        let has_a_line = matches!(heard, Ok(1..));
        self.silent = !has_a_line && !heard.is_err_and(|it| it.kind() == io::ErrorKind::WouldBlock);
        has_a_line.then(|| str::from_utf8(&self.line).unwrap_or_default().trim_end_matches('\n'))
    }

    /// Ends the run. It is an error if the run says nothing about the program.
    pub(super) fn finish(self) -> Result<Exit> {
        let _ = self.channel.get_ref().shutdown(Shutdown::Both);
        if !self.silent {
            self.process.kill();
        }
        let exit = self.process.wait()?;
        if self.silent && exit.was_killed() && !exit.stalled {
            bail!("the program was killed from outside; perhaps the machine ran out of memory");
        }
        Ok(exit)
    }
}
