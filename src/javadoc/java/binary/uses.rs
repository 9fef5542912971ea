//! The fields and methods that a class file's code can reach.

use noak::reader::cpool::Item;

use super::pool::{Pool, all};

/// Names of classes are binary ones.
pub struct Uses {
    pub name: String,
    pub parents: Vec<String>,
    /// Its own fields and methods.
    pub declared: Vec<Use>,
    /// All that it names, in a cast or a class literal too.
    pub classes: Vec<String>,
    pub used: Vec<Use>,
}

#[derive(Clone, PartialEq)]
pub struct Use {
    /// The type that the code names, which may only inherit the member.
    pub owner: String,
    pub name: String,
    /// As [`Type::binary_name`](crate::javadoc::java::Type::binary_name) spells them. None for a field.
    pub parameters: Option<Vec<String>>,
}

impl Uses {
    /// None if any of it is malformed.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let file = noak::reader::Class::new(bytes).ok()?;
        let pool = Pool(file.pool());
        let class = |index| Some(pool.class(index)?.replace('/', "."));
        let references = file.pool().iter().filter_map(|item| match item {
            Item::FieldRef(own) => Some((own.class, own.name_and_type)),
            Item::MethodRef(own) => Some((own.class, own.name_and_type)),
            Item::InterfaceMethodRef(own) => Some((own.class, own.name_and_type)),
            _ => None,
        });
        let used = references.map(|(owner, member)| {
            let member = file.pool().get(member).ok()?;
            let parameters = parameters(&pool.text(member.descriptor)?);
            Some(Use { owner: class(owner)?, name: pool.text(member.name)?.into(), parameters })
        });
        let name: String = class(file.this_class())?;
        let fields = all(file.fields()).map(|own| (own.name(), own.descriptor()));
        let declared =
            fields.chain(all(file.methods()).map(|own| (own.name(), own.descriptor()))).filter_map(|own| {
                Some(Use {
                    owner: name.clone(),
                    name: pool.text(own.0)?.into(),
                    parameters: parameters(&pool.text(own.1)?),
                })
            });
        let classes = file.pool().iter().filter_map(|item| match item {
            Item::Class(own) => Some(pool.text(own.name)?.replace('/', ".")),
            _ => None,
        });
        Some(Self {
            parents: file
                .super_class()
                .into_iter()
                .chain(all(file.interfaces()))
                .map(class)
                .collect::<Option<_>>()?,
            declared: declared.collect(),
            classes: classes.collect(),
            used: used.collect::<Option<_>>()?,
            name,
        })
    }
}

/// From a descriptor such as `(I[Ljava/lang/String;)V`.
fn parameters(descriptor: &str) -> Option<Vec<String>> {
    let (mut rest, mut types) = (descriptor.strip_prefix('(')?.split_once(')')?.0, Vec::new());
    while !rest.is_empty() {
        let element = rest.trim_start_matches('[');
        let brackets = "[]".repeat(rest.len() - element.len());
        let (name, after) = match element.strip_prefix('L') {
            Some(class) => class.split_once(';')?,
            None => {
                let keywords = ["boolean", "byte", "char", "short", "int", "long", "float", "double"];
                (keywords["ZBCSIJFD".find(element.get(..1)?)?], &element[1..])
            }
        };
        types.push(name.replace('/', ".") + &brackets);
        rest = after;
    }
    Some(types)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_descriptor_gives_its_parameters_and_a_field_has_none() {
        assert_eq!(parameters("(J[[ILa/B$C;)V").unwrap(), ["long", "int[][]", "a.B$C"]);
        assert_eq!((parameters("()I"), parameters("La/B;")), (Some(Vec::new()), None));
    }
}
