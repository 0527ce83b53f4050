//! Files and folders that look the same on disk and in an archive.

use super::error::IntakeError;
use super::packed::Packed;
use crate::text::file_name;
use ludus_ui::Encoding;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// A handle on a file or folder. It holds none of the bytes, so it is cheap to keep.
#[derive(Clone, Debug)]
pub struct FileTree {
    pub name: String,
    pub content: Storage,
}

#[derive(Clone, Debug)]
pub enum Storage {
    File {
        path: PathBuf,
        size: u64,
    },
    Folder(PathBuf),
    PackedFile {
        packed: Packed,
        size: u64,
    },
    PackedFolder(Arc<[FileTree]>),
    /// A link, pipe or device, none of which is ever opened.
    Link,
}

impl FileTree {
    pub fn at(path: &Path) -> FileTree {
        let name = path.file_name().unwrap_or(path.as_os_str());
        let name = file_name(name.as_encoded_bytes()).nfc().collect();
        let content = match fs::symlink_metadata(path) {
            Ok(found) if found.is_file() => Storage::File { path: path.into(), size: found.len() },
            Ok(found) if !found.is_dir() => Storage::Link,
            // If there is an error, listing the path will meet it again and report it.
            Ok(_) | Err(_) => Storage::Folder(path.into()),
        };
        FileTree { name, content }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Storage::Folder(_) | Storage::PackedFolder(_))
    }

    pub fn is_link(&self) -> bool {
        matches!(self.content, Storage::Link)
    }

    /// The size that a file claims. No more than this is ever read from it.
    pub fn size(&self) -> u64 {
        match self.content {
            Storage::File { size, .. } | Storage::PackedFile { size, .. } => size,
            _ => 0,
        }
    }

    /// What a folder holds, in order of name.
    pub fn children(&self) -> Result<Vec<FileTree>, IntakeError> {
        let list =
            |path| fs::read_dir(path)?.map(|child| Ok(FileTree::at(&child?.path()))).collect();
        let children: io::Result<Vec<FileTree>> = match &self.content {
            Storage::Folder(path) => list(path),
            Storage::PackedFolder(children) => Ok(children.to_vec()),
            _ => Ok(Vec::new()),
        };
        let mut children = children.map_err(|error| self.error(error))?;
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    pub fn read(&self) -> Result<Vec<u8>, IntakeError> {
        let mut bytes = Vec::new();
        self.copy_to(&mut bytes).map_err(|error| self.error(error))?;
        Ok(bytes)
    }

    /// A zero byte is in no text that we can read, so nothing in such a file can be trusted.
    pub fn text(&self, encoding: Encoding) -> Result<String, IntakeError> {
        let text = encoding.decode(&self.read()?).text;
        if text.contains('\0') {
            return Err(
                format!("`{}` is not text in UTF-8 or the course's encoding", self.name).into()
            );
        }
        Ok(text)
    }

    /// A file that can be read in any order, which a packed one can't until it is copied out.
    pub fn seekable(&self) -> Result<File, IntakeError> {
        if let Storage::File { path, .. } = &self.content {
            return File::open(path).map_err(|error| self.error(error));
        }
        let mut scratch = tempfile::tempfile().map_err(IntakeError::Ours)?;
        self.copy_to(&mut scratch).map_err(|error| self.error(error))?;
        Ok(scratch)
    }

    pub fn error(&self, error: io::Error) -> IntakeError {
        IntakeError::reading(&self.name, error)
    }

    fn copy_to(&self, out: &mut impl Write) -> io::Result<u64> {
        match &self.content {
            Storage::File { path, size } => io::copy(&mut File::open(path)?.take(*size), out),
            Storage::PackedFile { packed, size } => packed.copy_to(*size, out),
            _ => Err(io::Error::other("it is not a file")),
        }
    }
}
