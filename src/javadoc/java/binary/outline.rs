//! What a compiler reads of a class file: its declarations, less its code and its line numbers.

use std::sync::LazyLock;

use noak::AccessFlags;
use noak::reader::cpool::{self, Index, Item};
use noak::reader::{self, Attribute, AttributeContent, DecodeMany};
use regex::Regex;

use super::pool::{Pool, all};
use crate::system::cache::Key;

/// In a descriptor or a signature. It also takes a part of a type variable's name for a class, which does no harm.
static CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new("L([^;:<>.]+)[;<]").expect("it is a pattern"));

const DECLARING: [&[u8]; 5] =
    [b"Signature", b"Exceptions", b"ConstantValue", b"InnerClasses", b"PermittedSubclasses"];

pub struct Outline {
    pub digest: Key,
    /// The classes that the declarations name, as `java/util/Map$Entry`. A compiler may go on to read those.
    pub mentions: Vec<String>,
}

impl Outline {
    /// A file that cannot be read counts by all its bytes.
    pub fn of(bytes: &[u8]) -> Self {
        let read = reader::Class::new(bytes).ok().and_then(|file| Self::read(&file));
        read.unwrap_or_else(|| Self { digest: Key::of([bytes]), mentions: Vec::new() })
    }

    fn read(file: &reader::Class) -> Option<Self> {
        let pool = Pool(file.pool());
        let own = pool.class(file.this_class())?.into_owned();
        let mut sketch = Sketch { pool, own, parts: Vec::new(), mentions: Vec::new() };
        sketch.word(format!("{:?} {:?}", file.version(), file.access_flags()));
        let parents = file.super_class().into_iter().chain(all(file.interfaces()));
        [file.this_class()].into_iter().chain(parents).try_for_each(|class| sketch.class(class))?;
        sketch.attributes(file.attributes())?;

        let fields = all(file.fields()).map(|f| (f.access_flags(), f.name(), f.descriptor(), f.attributes()));
        let methods =
            all(file.methods()).map(|m| (m.access_flags(), m.name(), m.descriptor(), m.attributes()));
        for (flags, name, descriptor, attributes) in fields.chain(methods) {
            // Such as the body of a lambda.
            if !flags.contains(AccessFlags::SYNTHETIC | AccessFlags::PRIVATE) {
                sketch.word(format!("member {flags:?}"));
                sketch.text(name)?;
                sketch.types(descriptor)?;
                sketch.attributes(attributes)?;
            }
        }
        let Sketch { parts, mut mentions, .. } = sketch;
        mentions.sort_unstable();
        mentions.dedup();
        Some(Self { digest: Key::of(parts), mentions })
    }
}

/// Each method adds to it, and gives None for what is malformed.
struct Sketch<'f, 'a> {
    pool: Pool<'f, 'a>,
    own: String,
    parts: Vec<Vec<u8>>,
    mentions: Vec<String>,
}

impl<'a> Sketch<'_, 'a> {
    fn word(&mut self, word: impl Into<Vec<u8>>) {
        self.parts.push(word.into());
    }

    fn text(&mut self, index: Index<cpool::Utf8<'a>>) -> Option<()> {
        self.word(self.pool.0.get(index).ok()?.content.as_bytes());
        Some(())
    }

    fn types(&mut self, index: Index<cpool::Utf8<'a>>) -> Option<()> {
        self.mentions.extend(CLASS.captures_iter(&self.pool.text(index)?).map(|found| found[1].to_owned()));
        self.text(index)
    }

    fn class(&mut self, index: Index<cpool::Class<'a>>) -> Option<()> {
        let name = self.pool.class(index)?.into_owned();
        self.word(&*name);
        self.mentions.push(name);
        Some(())
    }

    fn attributes(&mut self, table: DecodeMany<'a, Attribute<'a>, u16>) -> Option<()> {
        let pool = self.pool;
        for content in pool.contents(table, |name| DECLARING.contains(&name)) {
            match content {
                AttributeContent::Signature(generic) => self.types(generic.signature())?,
                AttributeContent::Exceptions(clause) => {
                    self.word("throws");
                    all(clause.exceptions()).try_for_each(|class| self.class(class))?;
                }
                AttributeContent::PermittedSubclasses(clause) => {
                    self.word("permits");
                    all(clause.classes()).try_for_each(|class| self.class(class))?;
                }
                AttributeContent::ConstantValue(constant) => match pool.0.get(constant.value()).ok()? {
                    Item::String(text) => self.text(text.string)?,
                    number => self.word(format!("{number:?}")),
                },
                AttributeContent::InnerClasses(table) => {
                    // The table also has the nested classes of others that the code uses.
                    for entry in all(table.classes()) {
                        let Some(outer) = entry.outer_class() else { continue };
                        let pair = [outer, entry.inner_class()];
                        if pair.iter().any(|class| pool.class(*class).is_some_and(|name| name == self.own)) {
                            self.word(format!("nested {:?}", entry.inner_access_flags()));
                            pair.into_iter().try_for_each(|class| self.class(class))?;
                        }
                    }
                }
                _ => {}
            }
        }
        Some(())
    }
}
