use crate::Questions;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

/// Answers questions until the input ends.
///
/// Questions come one to a line, in batches that end with an empty line, and each gets one line of
/// [`Reply`](crate::Reply). A batch is read whole before it is answered, so the two sides can't
/// both be stuck writing; and it is sent whole, which is what makes millions of questions cheap.
pub fn serve(
    questions: &Questions,
    input: &mut dyn Read,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    let mut output = BufWriter::with_capacity(1 << 16, output);
    let mut batch = String::new();
    loop {
        batch.clear();
        while input.read_line(&mut batch)? > "\n".len() {}
        if batch.is_empty() {
            return Ok(());
        }
        for line in batch.lines().filter(|line| !line.is_empty()) {
            writeln!(output, "{}", questions.reply(line))?;
        }
        output.flush()?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Reply;
    use std::sync::Arc;

    #[test]
    fn every_question_gets_one_line_whatever_the_method_does() {
        let questions = Questions::about(Arc::new(()))
            .with("half N", "half 4", |(), number: u32| match number {
                0 => todo!("part 1"),
                1 => panic!("two\nlines"),
                _ => number / 2,
            })
            .finish();
        let mut output = Vec::new();
        let mut input = "HALF  8\nhalf 0\n\nhalf 1\nhalf x\ndouble 2\n\n".as_bytes();
        serve(&questions, &mut input, &mut output).unwrap();

        let output = String::from_utf8(output).unwrap();
        let replies: Vec<_> = output.lines().map(|line| Reply::read(line).unwrap()).collect();
        assert_eq!(replies.len(), 5);
        assert_eq!(replies[0], Reply::Answer("4".into()));
        assert!(matches!(&replies[1], Reply::NotStarted(text) if text.starts_with("part 1 is")));
        assert!(matches!(&replies[2], Reply::Broke(text) if text.ends_with("two lines")));
        assert!(
            matches!(&replies[3], Reply::Refused(text) if text.contains("a good question: `half 4`"))
        );
        assert!(matches!(&replies[4], Reply::Refused(text) if text.ends_with("from half")));
    }
}
