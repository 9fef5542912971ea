//! The classes that the declarations in a class file name. A compiler that reads the file may go on to read those.

use std::sync::LazyLock;

use noak::reader::{self, AttributeContent};
use regex::Regex;

use super::pool::{Pool, all};

/// In a descriptor or a signature. It also takes a part of a type variable's name for a class, which does no harm.
static CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new("L([^;:<>.]+)[;<]").expect("it is a pattern"));

/// In the form `java/util/Map$Entry`. A file that cannot be read names none.
pub fn mentions(bytes: &[u8]) -> Vec<String> {
    let Ok(file) = reader::Class::new(bytes) else { return Vec::new() };
    let pool = Pool(file.pool());
    let fields = all(file.fields()).map(|field| (field.descriptor(), field.attributes()));
    let methods = all(file.methods()).map(|method| (method.descriptor(), method.attributes()));
    let (mut texts, mut attributes): (Vec<_>, Vec<_>) = fields.chain(methods).unzip();
    attributes.push(file.attributes());

    let mut classes: Vec<_> = file.super_class().into_iter().chain(all(file.interfaces())).collect();
    let own = pool.class(file.this_class());
    let is_wanted =
        |name: &[u8]| matches!(name, b"Signature" | b"Exceptions" | b"InnerClasses" | b"PermittedSubclasses");
    for content in attributes.into_iter().flat_map(|table| pool.contents(table, is_wanted)) {
        match content {
            AttributeContent::Signature(generic) => texts.push(generic.signature()),
            AttributeContent::Exceptions(thrown) => classes.extend(all(thrown.exceptions())),
            AttributeContent::PermittedSubclasses(permitted) => classes.extend(all(permitted.classes())),
            AttributeContent::InnerClasses(table) => {
                // The table also has the nested classes of others that the code uses.
                for entry in all(table.classes()) {
                    let pair = entry.outer_class().map(|outer| [outer, entry.inner_class()]);
                    let is_own = |pair: &[_; 2]| pair.iter().any(|class| pool.class(*class) == own);
                    classes.extend(pair.filter(is_own).into_iter().flatten());
                }
            }
            _ => {}
        }
    }
    let mut names: Vec<_> = classes.into_iter().filter_map(|class| Some(pool.class(class)?.into())).collect();
    for text in texts.into_iter().filter_map(|text| pool.text(text)) {
        names.extend(CLASS.captures_iter(&text).map(|found| found[1].to_owned()));
    }
    names.sort_unstable();
    names.dedup();
    names
}
