//! The folder of proposals, with a page for each class.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::page::{Entry, Page, Sentence, Status};
use crate::system::files::write_atomically;
use crate::system::reading::{load_text, read_text};

const EXTENSION: &str = ".toml";

/// Classes go by their qualified names.
#[derive(Default)]
pub struct Shelf {
    pub folder: PathBuf,
    pages: BTreeMap<String, Page>,
    changed: BTreeSet<String>,
    /// By id, as they were in the files.
    statuses: BTreeMap<String, Status>,
}

impl Shelf {
    /// A folder that is not there has none.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut pages = BTreeMap::new();
        for (class, path) in Self::files(folder)? {
            let page = Page::parse(&load_text(&path)?, &class);
            pages.insert(
                class,
                page.with_context(|| format!("cannot read the proposals in {}", path.display()))?,
            );
        }
        let mut shelf = Self { folder: folder.into(), pages, ..Self::default() };
        shelf.statuses = shelf.entries().map(|(.., own)| (own.id.clone(), own.status)).collect();
        Ok(shelf)
    }

    fn files(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(folder)
            .with_context(|| format!("cannot list the proposals in {}", folder.display()))?;
        let page = |entry: fs::DirEntry| {
            let class = entry.file_name().to_str()?.strip_suffix(EXTENSION)?.to_owned();
            (!class.starts_with('.')).then(|| (class, entry.path()))
        };
        Ok(entries.flatten().filter_map(page).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    pub fn path(&self, class: &str) -> PathBuf {
        self.folder.join(class.to_owned() + EXTENSION)
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.pages.keys().map(String::as_str)
    }

    pub fn sentences(&self, class: &str) -> &[Sentence] {
        self.pages.get(class).map_or(&[], |page| &page.sentences)
    }

    pub fn sentence(&self, class: &str, member: &str, text: &str) -> Option<&Sentence> {
        self.sentences(class).iter().find(|own| own.member == member && own.text == text)
    }

    /// With its class and its sentence.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Sentence, &Entry)> {
        let sentences =
            self.classes().flat_map(|class| self.sentences(class).iter().map(move |own| (class, own)));
        sentences.flat_map(|(class, own)| own.entries.iter().map(move |entry| (class, own, entry)))
    }

    /// The page is then written by the next [`Self::save`].
    pub fn edit(&mut self, class: &str) -> &mut Vec<Sentence> {
        self.changed.insert(class.into());
        &mut self.pages.entry(class.into()).or_default().sentences
    }

    /// It is added if it is new.
    pub fn edit_sentence(&mut self, class: &str, member: &str, text: &str) -> &mut Sentence {
        let sentences = self.edit(class);
        let known = sentences.iter().position(|own| own.member == member && own.text == text);
        let position = known.unwrap_or_else(|| {
            sentences.push(Sentence { member: member.into(), text: text.into(), ..Sentence::default() });
            sentences.len() - 1
        });
        &mut sentences[position]
    }

    /// A page with nothing to remember has no file.
    pub fn save(&mut self) -> Result<()> {
        for class in std::mem::take(&mut self.changed) {
            let path = self.path(&class);
            let theirs =
                read_text(&path).ok().and_then(|text| Page::parse(&text, &class).ok()).unwrap_or_default();
            let page = self.pages.entry(class).or_default();
            for own in page.sentences.iter_mut().flat_map(|own| &mut own.entries) {
                // A person may have reviewed it while a model was being asked.
                let same = theirs.sentences.iter().flat_map(|it| &it.entries).find(|it| it.id == own.id);
                own.status = same
                    .filter(|it| Some(&it.status) != self.statuses.get(&it.id))
                    .map_or(own.status, |it| it.status);
                self.statuses.insert(own.id.clone(), own.status);
            }
            page.sentences.retain(|own| own.by.is_some() || !own.entries.is_empty());
            if !page.sentences.is_empty() {
                write_atomically(&path, page.text()?.as_bytes())?;
            } else if path.exists() {
                fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::javadoc::proposals::Reading;

    #[test]
    fn a_decision_that_is_made_during_a_run_outlasts_it() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Shelf::open(folder.path()).unwrap();
        let mut run = open();
        let add = |shelf: &mut Shelf, line: &str| {
            shelf.edit_sentence("a.B", "f()", "It is.").add("a.B", Reading::Oracle(line.into()));
            shelf.save().unwrap();
        };
        add(&mut run, "first");
        let mut review = open();
        review.edit("a.B")[0].entries[0].status = Status::Rejected;
        review.save().unwrap();
        add(&mut run, "second");
        assert_eq!(
            open().entries().map(|own| own.2.status).collect::<Vec<_>>(),
            [Status::Rejected, Status::Untried]
        );
    }
}
