//! Plain access to a class file's constants and attributes. What is malformed is absent.

use std::borrow::Cow;

use noak::error::DecodeError;
use noak::reader::cpool::{self, ConstantPool, Index};
use noak::reader::{Attribute, AttributeContent, DecodeMany};

/// Of one declaration. The decoder recurses into their values, which take three bytes a level.
const MAX_ANNOTATION_BYTES: usize = 8 << 10;

#[derive(Clone, Copy)]
pub struct Pool<'f, 'a>(pub &'f ConstantPool<'a>);

impl<'a> Pool<'_, 'a> {
    /// None for a text with a lone surrogate.
    pub fn text(self, index: Index<cpool::Utf8<'a>>) -> Option<Cow<'a, str>> {
        let text = self.0.get(index).ok()?.content;
        text.to_str().map(Cow::Borrowed).or_else(|| text.chars().map(Result::ok).collect())
    }

    /// In the form `java/util/Map$Entry`.
    pub fn class(self, index: Index<cpool::Class<'a>>) -> Option<Cow<'a, str>> {
        self.text(self.0.get(index).ok()?.name)
    }

    /// Decodes the attributes whose names are wanted, and no others.
    pub fn contents(
        self,
        attributes: DecodeMany<'a, Attribute<'a>, u16>,
        wanted: impl Fn(&[u8]) -> bool,
    ) -> impl Iterator<Item = AttributeContent<'a>> {
        let named = all(attributes).filter(move |one| {
            let name = self.0.get(one.name()).map_or(&[][..], |name| name.content.as_bytes());
            wanted(name) && (!name.ends_with(b"Annotations") || one.content().len() <= MAX_ANNOTATION_BYTES)
        });
        named.filter_map(move |attribute| attribute.read_content(self.0).ok())
    }

    pub fn find(
        self,
        attributes: DecodeMany<'a, Attribute<'a>, u16>,
        name: &str,
    ) -> Option<AttributeContent<'a>> {
        self.contents(attributes, |found| found == name.as_bytes()).next()
    }
}

/// The items of a table, up to the first that is malformed.
pub fn all<T>(table: impl IntoIterator<Item = Result<T, DecodeError>>) -> impl Iterator<Item = T> {
    table.into_iter().map_while(Result::ok)
}
