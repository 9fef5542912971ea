//! A source file on disk or in an archive, read no sooner and no further than it is needed.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::header::Header;
use super::lexer::{Lexer, TokenKind};
use super::skim::{Form, skim};
use super::unit::Unit;
use super::{assemble, text};
use crate::javadoc::java::storage::Archive;
use crate::javadoc::java::{ClassName, DocComments, Name, Place, Warning};
use crate::system::reading::read_file;

/// Of all the sources in one archive.
const MAX_ARCHIVE_BYTES: u64 = 1 << 30;

pub struct SourceFile {
    /// As users see it.
    name: Name,
    origin: Origin,
    comments: DocComments,
    package: OnceLock<String>,
    unit: OnceLock<Arc<Unit>>,
}

enum Origin {
    Disk(PathBuf),
    Entry(Arc<Archive>, usize),
    Memory(Vec<u8>),
}

impl SourceFile {
    fn new(name: &str, origin: Origin) -> Arc<Self> {
        Self::with(name, origin, DocComments::default())
    }

    fn with(name: &str, origin: Origin, comments: DocComments) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            origin,
            comments,
            package: OnceLock::new(),
            unit: OnceLock::new(),
        })
    }

    pub fn on_disk(path: &Path) -> Arc<Self> {
        Self::on_disk_with(path, DocComments::default())
    }

    pub fn on_disk_with(path: &Path, comments: DocComments) -> Arc<Self> {
        let name = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
        Self::with(&name.replace(std::path::MAIN_SEPARATOR, "/"), Origin::Disk(path.to_owned()), comments)
    }

    /// The Java files of a jar or zip, ordered by name.
    pub fn in_archive(path: &Path) -> io::Result<Vec<Arc<Self>>> {
        let archive = Arc::new(Archive::open(path)?);
        let entries: Vec<_> = archive.entries().filter(|(_, name)| name.ends_with(".java")).collect();
        if entries.iter().map(|(index, _)| archive.size(*index)).sum::<u64>() > MAX_ARCHIVE_BYTES {
            return Err(io::Error::other(
                "its Java files unpack to more than 1 GiB; unpack those that you need",
            ));
        }
        let mut files: Vec<_> = entries
            .into_iter()
            .map(|(index, name)| Self::new(&name.replace('\\', "/"), Origin::Entry(archive.clone(), index)))
            .collect();
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }

    pub fn in_memory(name: &str, bytes: &[u8]) -> Arc<Self> {
        Self::new(name, Origin::Memory(bytes.to_vec()))
    }

    /// Whether all of it parses. What is wrong with it is then no symbol table's warning.
    pub fn is_well_formed(&self) -> bool {
        self.unit(|_| {}).warning.is_none()
    }

    /// Another file of the same folder, if there is one.
    pub(in crate::javadoc::java) fn beside(&self, name: &str) -> Option<Arc<Self>> {
        match &self.origin {
            Origin::Disk(path) => Some(path.with_file_name(name))
                .filter(|p| p.is_file())
                .map(|p| Self::on_disk_with(&p, self.comments)),
            Origin::Entry(archive, _) => {
                let name = format!("{}/{name}", self.folder());
                Some(Self::new(&name, Origin::Entry(archive.clone(), archive.find(&name)?)))
            }
            Origin::Memory(_) => None,
        }
    }

    /// Whether both are in one archive, or neither is in any. Only then can their names be compared.
    pub(in crate::javadoc::java) fn is_stored_with(&self, other: &Self) -> bool {
        let archive = |file: &Self| match &file.origin {
            Origin::Entry(archive, _) => Some(Arc::as_ptr(archive)),
            _ => None,
        };
        archive(self) == archive(other)
    }

    /// As [`Unit::skipped_markdown`]. None until the file has been parsed.
    pub fn skipped_markdown(&self) -> Option<Place> {
        Some(Place { file: self.name.clone(), line: self.unit.get()?.skipped_markdown? })
    }

    pub(super) fn comments(&self) -> DocComments {
        self.comments
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    /// None for an archive's entry.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Disk(path) => Some(path),
            _ => None,
        }
    }

    /// `Map` for `src/java/util/Map.java`.
    pub fn stem(&self) -> &str {
        let last = self.name.rsplit('/').next().unwrap_or_default();
        last.strip_suffix(".java").unwrap_or(last)
    }

    /// `src/java/util` for `src/java/util/Map.java`.
    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// Whatever the encoding was, with `\n` for every line end.
    pub fn text(&self) -> io::Result<String> {
        self.bytes().map(crate::system::text::decode)
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        match &self.origin {
            Origin::Disk(path) => read_file(path),
            Origin::Entry(archive, index) => archive.read(*index),
            Origin::Memory(bytes) => Ok(bytes.clone()),
        }
    }

    /// The package that the file declares, in the form `java/util`. Found without parsing it.
    pub fn package(&self) -> &str {
        if let Some(unit) = self.unit.get() {
            return &unit.header.package;
        }
        self.package.get_or_init(|| {
            let text = self.text().unwrap_or_default();
            Header::read(&mut Lexer::new(&text::unescape(&text))).package
        })
    }

    /// Found without parsing the file.
    pub(super) fn top_level(&self) -> Vec<ClassName> {
        if let Some(unit) = self.unit.get() {
            return unit.top_level().cloned().collect();
        }
        let text = self.text().unwrap_or_default();
        let text = text::unescape(&text);
        let outline = skim(&text, self.comments);
        let names = outline.declarations.iter().filter_map(|declaration| match declaration.form {
            Form::Class(_, name) if declaration.owner.is_none() => Some(name),
            _ => None,
        });
        names.map(|name| ClassName::top_level(&outline.header.package, name)).collect()
    }

    /// Every simple or dotted name in the file's code, bodies included.
    pub(in crate::javadoc::java) fn mentions(&self) -> BTreeSet<String> {
        let text = self.text().unwrap_or_default();
        let text = text::unescape(&text);
        let mut lexer = Lexer::new(&text);
        let mut names = BTreeSet::new();
        while lexer.token.kind != TokenKind::End {
            match lexer.dotted_name() {
                Some(name) => _ = names.insert(name),
                None => _ = lexer.advance(),
            }
        }
        names
    }

    /// Parsing needs nothing else, so a thread that waits for another's cannot deadlock.
    /// `first_read` sees the unit before any other thread does.
    pub(super) fn unit(&self, first_read: impl FnOnce(&Unit)) -> &Arc<Unit> {
        self.unit.get_or_init(|| {
            let unit = match self.text() {
                Ok(text) => assemble::parse(self.name.clone(), self.stem(), &text, self.comments),
                Err(error) => {
                    let place = Place { file: self.name.clone(), line: 1 };
                    let warning = Some(Warning { place, message: format!("cannot read this file: {error}") });
                    Unit { file: self.name.clone(), warning, ..Unit::default() }
                }
            };
            first_read(&unit);
            Arc::new(unit)
        })
    }
}
