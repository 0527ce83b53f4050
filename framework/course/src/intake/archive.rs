//! Opening a zip or a tar as though it were a folder.
//!
//! No name from an archive ever names a file on disk. A zip is read in place, and a tar is copied
//! to one nameless scratch file.

use super::error::IntakeError;
use super::limits::{DEEPEST_FOLDER, MEGABYTE, MOST_REPORT_BYTES, Quota};
use super::packed::Packed;
use super::tree::Storage;
use super::{FileTree, MOST_ENTRIES, layout, names};
use crate::text::file_name;
use flate2::read::MultiGzDecoder;
use ludus_ui::Encoding;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

/// What an archive holds, each by the steps of its path.
type Contents = Vec<(Vec<String>, Storage)>;

/// The top level of an archive. Its first bytes tell its format, since names often lie.
pub(super) fn unpack(
    archive: &FileTree,
    room: &mut Quota,
    encoding: Encoding,
) -> Result<Vec<FileTree>, IntakeError> {
    if matches!(archive.content, Storage::PackedFile { .. }) {
        room.spend(archive.size())?;
    }
    let mut file = archive.seekable()?;
    let head = peek(&mut file, SeekFrom::Start(0)).map_err(|error| archive.error(error))?;
    let listing = match &head[..] {
        [b'P', b'K', ..] => list_zip(file, encoding).map_err(|error| archive.error(error))?,
        [0x1F, 0x8B, ..] => list_tar(archive, MultiGzDecoder::new(file), room)?,
        _ if head.get(257..262) == Some(b"ustar") => list_tar(archive, BufReader::new(file), room)?,
        _ => return Err(archive.error(io::Error::other("it is not a zip, tar or tar.gz"))),
    };
    Ok(tree(listing, 0))
}

fn peek(file: &mut File, from: SeekFrom) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(from)?;
    file.take(512).read_to_end(&mut bytes)?;
    file.rewind()?;
    Ok(bytes)
}

fn within_limit(entries: u64) -> io::Result<()> {
    if entries > MOST_ENTRIES as u64 {
        let excess = format!("it is over the limit of {MOST_ENTRIES} entries in an archive");
        return Err(io::Error::other(excess));
    }
    Ok(())
}

/// A zip of very many entries ends by counting them, so it can be refused before they are loaded.
fn declared_entries(file: &mut File) -> Option<u64> {
    const ZIP64_END: SeekFrom = SeekFrom::End(-98);
    let end = peek(file, ZIP64_END).ok().filter(|end| end.starts_with(b"PK\x06\x06"))?;
    Some(u64::from_le_bytes(end.get(32..40)?.try_into().ok()?))
}

fn list_zip(mut file: File, encoding: Encoding) -> io::Result<Contents> {
    within_limit(declared_entries(&mut file).unwrap_or(0))?;
    let shared = Arc::new(Mutex::new(ZipArchive::new(BufReader::new(file))?));
    let mut zip = shared.lock().unwrap_or_else(PoisonError::into_inner);
    within_limit(zip.len() as u64)?;

    let mut listing = Contents::new();
    for index in 0..zip.len() {
        let Some(mut path) = zip.name_for_index(index).and_then(steps) else { continue };
        let packed = Packed::Zip { zip: Arc::clone(&shared), index };
        // A damaged entry stays listed: only the student who needs it should hear of it.
        let Ok(file) = zip.by_index_raw(index) else {
            listing.push((path, Storage::PackedFile { packed, size: 0 }));
            continue;
        };
        // Many tools write UTF-8 without saying so. Other names are in the course's encoding, or else in code page 437.
        let name = encoding.decode(file.name_raw());
        if let Some(known) =
            steps(&name.text).filter(|_| !name.is_assumed && name.bad_line.is_none())
        {
            path = known;
        }
        let content = if file.is_dir() {
            Storage::PackedFolder(Arc::default())
        } else if file.is_symlink() {
            Storage::Link
        } else {
            Storage::PackedFile { packed, size: file.size() }
        };
        listing.push((path, content));
    }
    Ok(listing)
}

fn list_tar(
    archive: &FileTree,
    stream: impl Read,
    room: &mut Quota,
) -> Result<Contents, IntakeError> {
    let error = |error| archive.error(error);
    let shared = Arc::new(Mutex::new(tempfile::tempfile().map_err(IntakeError::Ours)?));
    let mut scratch = shared.lock().unwrap_or_else(PoisonError::into_inner);
    let ration = Cell::new(MEGABYTE);
    let mut tar = tar::Archive::new(Rationed { stream, ration: &ration });

    let mut listing = Contents::new();
    for (file, count) in tar.entries().map_err(error)?.zip(1..) {
        let mut file = file.map_err(error)?;
        let (kind, size) = (file.header().entry_type(), file.size());
        within_limit(count).map_err(error)?;
        room.spend(size.saturating_add(file.path_bytes().len() as u64))?;
        ration.set(size + MEGABYTE);

        let name = file_name(&file.path_bytes());
        let Some(path) = steps(&name).filter(|_| !kind.is_pax_global_extensions()) else {
            continue;
        };
        let content = if kind.is_dir() {
            Storage::PackedFolder(Arc::default())
        } else if !kind.is_file() {
            Storage::Link
        } else if size > MOST_REPORT_BYTES && !names::is_archive(&name) {
            Storage::PackedFile { packed: Packed::TooLarge, size }
        } else {
            let start = scratch.stream_position().map_err(IntakeError::Ours)?;
            io::copy(&mut file, &mut *scratch).map_err(error)?;
            let packed = Packed::Tar { scratch: Arc::clone(&shared), start };
            Storage::PackedFile { packed, size }
        };
        listing.push((path, content));
    }
    // A gzip's checksum comes after the end of the tar.
    io::copy(&mut tar.into_inner().stream.take(MEGABYTE), &mut io::sink()).map_err(error)?;
    Ok(listing)
}

/// A stream that ends when its ration does. The tar reader would otherwise load a file name of any
/// length.
struct Rationed<'a, R> {
    stream: R,
    ration: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.stream).take(self.ration.get()).read(buffer)?;
        self.ration.set(self.ration.get() - count as u64);
        Ok(count)
    }
}

/// The steps of a path in an archive, unless it is not worth listing.
fn steps(path: &str) -> Option<Vec<String>> {
    let steps = path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "."));
    let steps: Vec<&str> = steps.skip_while(|step| *step == "..").collect();
    let wanted = (1..=DEEPEST_FOLDER).contains(&steps.len())
        && !steps.iter().any(|step| names::is_litter(step))
        && !layout::is_build_output(&steps);
    wanted.then(|| steps.iter().map(|step| step.nfc().collect()).collect())
}

/// Nests paths that agree in their first `depth` steps.
fn tree(listing: Contents, depth: usize) -> Vec<FileTree> {
    let mut folders: BTreeMap<String, Contents> = BTreeMap::new();
    let mut entries = Vec::new();
    for (path, content) in listing {
        let name = path[depth].clone();
        if path.len() > depth + 1 {
            folders.entry(name).or_default().push((path, content));
        } else if matches!(content, Storage::PackedFolder(_)) {
            folders.entry(name).or_default();
        } else {
            entries.push(FileTree { name, content });
        }
    }
    for (name, inside) in folders {
        entries.push(FileTree {
            name,
            content: Storage::PackedFolder(tree(inside, depth + 1).into()),
        });
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries
}
