use crate::{Ends, Process};
use anyhow::Result;
use rustix::event::{PollFd, PollFlags};
use std::io::{self, PipeReader, PipeWriter, Read, Write};

/// A process as a stream, apart from all that it prints. Two pipes cost the kernel less than a socket.
pub struct Channel {
    pub process: Process,
    /// It never blocks, so that the process is watched during every wait.
    questions: PipeWriter,
    replies: PipeReader,
}

impl Channel {
    /// Opens a channel to the process that `start` starts.
    pub fn to(start: impl FnOnce(Ends) -> Result<Process>) -> Result<Channel> {
        let ((asked, questions), (replies, replying)) = (io::pipe()?, io::pipe()?);
        rustix::io::ioctl_fionbio(&questions, true)?;
        Ok(Channel { process: start((asked, replying))?, questions, replies })
    }
}

impl Read for Channel {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.process.wait_for(&PollFd::new(&self.replies, PollFlags::IN))?;
        self.replies.read(buffer)
    }
}

impl Write for Channel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.questions.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    self.process.wait_for(&PollFd::new(&self.questions, PollFlags::OUT))?;
                }
                written => return written,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
