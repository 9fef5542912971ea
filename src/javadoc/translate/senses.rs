//! What the names of a member's parameters say of the calls that make sense. No oracle comes of it.

use std::sync::LazyLock;

use compact_str::CompactString;

use crate::english::{Grammar, singular, split_identifier};
use crate::javadoc::java::{Member, Parameter, Primitive, Type};
use crate::javadoc::oracle::Sense;

static LISTS: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new(&[("grammars/parameters.grammar", include_str!("../../../grammars/parameters.grammar"))])
        .expect("the built-in word lists are valid")
});

pub fn senses(member: &Member) -> Vec<Sense> {
    let slots = || (1..).zip(&member.parameters);
    let numbers = || slots().filter(|(_, own)| own.ty.number().is_some());
    let mut senses = Vec::new();
    for (slot, own) in numbers() {
        let upper = numbers().find(|(later, other)| *later > slot && are_ends(own, other));
        senses.extend(upper.map(|(high, _)| Sense::Range { low: slot, high }));
        if is_count(own) {
            senses.push(Sense::Count(slot));
            let store = slots().find(|(_, other)| is_store(&other.ty));
            senses.extend(store.map(|(store, _)| Sense::Measure { count: slot, store }));
        } else if own.ty.number() <= Some(Primitive::Long)
            && words(own).iter().any(|word| LISTS.lists("position", word))
        {
            senses.push(Sense::Position(slot));
        }
    }
    senses.extend(slots().filter(|(_, own)| is_never_empty(own)).map(|(slot, _)| Sense::Filled(slot)));
    senses
}

fn words(parameter: &Parameter) -> Vec<CompactString> {
    split_identifier(&parameter.name).iter().map(|word| singular(word)).collect()
}

/// The names differ in just the word that tells the ends apart: `minX` goes with `maxX`, and not with `maxY`.
fn are_ends(low: &Parameter, high: &Parameter) -> bool {
    let rest = |parameter, list| {
        let mut words = words(parameter);
        words.remove(words.iter().position(|word| LISTS.lists(list, word))?);
        Some(words)
    };
    rest(low, "lower").zip(rest(high, "upper")).is_some_and(|(one, other)| one == other)
}

fn is_count(parameter: &Parameter) -> bool {
    let words = words(parameter);
    words.last().is_some_and(|last| LISTS.lists("count", last))
        || matches!(&words[..], [first, _, ..] if LISTS.lists("count-prefix", first))
}

fn is_never_empty(parameter: &Parameter) -> bool {
    let list = match &*parameter.ty.erased_name() {
        "java.lang.String" | "java.lang.CharSequence" | "java.lang.StringBuilder" => "name",
        "byte[]" | "char[]" => "room",
        _ => return false,
    };
    words(parameter).last().is_some_and(|last| LISTS.lists(list, last))
}

fn is_store(ty: &Type) -> bool {
    matches!(ty, Type::Array(_)) || ty.class_name().is_some_and(|class| class.package_path() == "java/nio")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::javadoc::java::Symbols;

    fn of(parameters: &str) -> Vec<Sense> {
        let source = format!("class A {{ void f({parameters}) {{}} }}");
        senses(&Symbols::of_sources(&[("A.java", &source)]).expect_member("A", "f"))
    }

    #[test]
    fn the_ends_of_a_range_are_paired_by_their_names() {
        assert_eq!(of("int lowWater, int highWater"), [Sense::Range { low: 1, high: 2 }]);
        assert_eq!(
            of("double minX, double minY, double maxX, double maxY"),
            [Sense::Range { low: 1, high: 3 }, Sense::Range { low: 2, high: 4 }]
        );
        assert_eq!(of("int numerator, int denominator"), []);
        assert_eq!(of("String from, String to"), []);
    }

    #[test]
    fn a_name_and_a_buffer_are_not_empty_but_a_text_may_be() {
        assert_eq!(
            of("String fieldName, String text, byte[] buf, byte[] data"),
            [Sense::Filled(1), Sense::Filled(3)]
        );
    }

    #[test]
    fn a_count_measures_the_array_beside_it() {
        assert_eq!(of("int srcPos"), [Sense::Position(1)]);
        assert_eq!(of("int numRuns"), [Sense::Count(1)]);
        assert_eq!(
            of("long[] bits, int cardinality"),
            [Sense::Count(2), Sense::Measure { count: 2, store: 1 }]
        );
        assert_eq!(of("int number, int sizeChange"), []);
    }
}
