use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};
use zip::ZipArchive;

/// Where a packed file's bytes are. The files of an archive share it, so it is only opened once.
#[derive(Clone, Debug)]
pub enum Packed {
    Zip { zip: Arc<Mutex<ZipArchive<BufReader<File>>>>, index: usize },
    Tar { scratch: Arc<Mutex<File>>, start: u64 },
    TooLarge,
}

impl Packed {
    pub fn copy_to(&self, size: u64, out: &mut impl Write) -> io::Result<u64> {
        match self {
            Packed::Zip { zip, index } => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                // Asking for a byte more gets the checksum tested, and exposes a false size.
                let mut file = zip.by_index(*index)?.take(size.saturating_add(1));
                if io::copy(&mut file, out)? != size {
                    return Err(io::Error::other("it is not the size that it claims"));
                }
                Ok(size)
            }
            Packed::Tar { scratch, start } => {
                let mut scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
                scratch.seek(SeekFrom::Start(*start))?;
                io::copy(&mut (&*scratch).take(size), out)
            }
            Packed::TooLarge => Err(io::Error::other("it is too large")),
        }
    }
}
