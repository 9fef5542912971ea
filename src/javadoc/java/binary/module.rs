//! What a `module-info.class` makes visible.

use noak::reader::Class;
use noak::reader::cpool::{Index, Item};

use super::pool::{Pool, all};

const TRANSITIVE: u16 = 0x20;

pub struct Module {
    pub name: String,
    /// The packages that every module may use, in the form `java/util`.
    pub exports: Vec<String>,
    /// The modules that come with it: `requires transitive`.
    pub implies: Vec<String>,
}

impl Module {
    /// noak rejects a `requires` without a version, so the attribute (JVMS 4.7.25) is decoded here.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let file = Class::new(bytes).ok()?;
        let pool = Pool(file.pool());
        let attribute =
            all(file.attributes()).find(|one| pool.text(one.name()).is_some_and(|name| name == "Module"))?;
        let mut words = attribute.content().as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair));

        let name = |index| match pool.0.get(Index::<Item>::new(index).ok()?).ok()? {
            Item::Module(module) => pool.text(module.name).map(String::from),
            Item::Package(package) => pool.text(package.name).map(String::from),
            _ => None,
        };

        let [own, _flags, _version] = [words.next()?, words.next()?, words.next()?];
        let mut module = Self { name: name(own)?, exports: Vec::new(), implies: Vec::new() };
        for _ in 0..words.next()? {
            let [required, flags, _version] = [words.next()?, words.next()?, words.next()?];
            if flags & TRANSITIVE != 0 {
                module.implies.push(name(required)?);
            }
        }
        for _ in 0..words.next()? {
            let [package, _flags, friends] = [words.next()?, words.next()?, words.next()?];
            match friends.checked_sub(1) {
                Some(last) => _ = words.nth(last.into())?,
                None => module.exports.push(name(package)?),
            }
        }
        Some(module)
    }
}
