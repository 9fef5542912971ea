//! Whether a public member is not for callers.

use super::{LISTS, Prose, has, is, lately};
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{Member, Symbols, Topic};

/// Whether its comment tells callers to keep away from it, or its class's comment sends them from the constructors to
/// a builder.
pub fn is_reserved(member: &Member, symbols: &Symbols) -> bool {
    let mut sections = if member.comment.is_some() { symbols.sections(member) } else { Vec::new() };
    sections.retain(|own| own.topic == Topic::Description && own.inherited_from.is_none());
    let mut own = Prose::of_sections(&sections);
    own.0.retain(|sentence| !has("condition", sentence));
    let phrases: Vec<_> = LISTS.list("reserved").iter().map(|phrase| phrase.replace('-', " ")).collect();
    let of_class = || Prose::new(&symbols.class_description(&member.class));
    own.mention(&phrases).is_some()
        || own.0.iter().any(|sentence| forbids_use(sentence))
        || member.is_constructor()
            && !member
                .parameters
                .iter()
                .filter_map(|own| own.ty.class_name())
                .any(|ty| names_workshop(ty.simple()))
            && own.0.iter().chain(&of_class().0).any(|sentence| forbids_construction(sentence))
}

/// "Do not call it", but not "Do not call it twice".
fn forbids_use(sentence: &[Token]) -> bool {
    (0..sentence.len()).any(|at| {
        let mut rest = sentence[at + 1..].iter().skip_while(|token| is("member", token));
        is("using", &sentence[at])
            && lately("negator", sentence, at)
            && lately("command", sentence, at)
            && rest.next().is_none_or(|token| token.kind != TokenKind::Word)
    })
}

fn forbids_construction(sentence: &[Token]) -> bool {
    let forbids = |at: usize| match &sentence[at + 1..] {
        [next, ..] if lately("negator", sentence, at) => is("unaided", next),
        [next, rest @ ..] => is("means", next) && rest.iter().any(|token| names_workshop(&token.text)),
        [] => false,
    };
    !has("condition", sentence)
        && (0..sentence.len())
            .any(|at| is("making", &sentence[at]) && lately("duty", sentence, at) && forbids(at))
}

fn names_workshop(name: &str) -> bool {
    let lower = name.to_lowercase();
    LISTS.list("workshop").iter().any(|word| lower.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::javadoc::java::ClassName;

    #[test]
    fn a_member_is_reserved_if_its_comment_or_its_class_sends_callers_elsewhere() {
        for (of_class, of_member, expected) in [
            ("A row.", "Makes a row. For internal use only.", true),
            ("A row.", "Do not call this constructor directly; the table does.", true),
            ("A row.", "It must not be used.", true),
            ("A row. Rows must be constructed with the {@link Builder}.", "Makes a row.", true),
            ("A row. It should not be instantiated directly.", "Makes a row.", true),
            ("A row.", "Do not call it from two threads.", false),
            ("A row.", "The width is not used.", false),
            ("A row.", "If the table is full, do not call this.", false),
            ("A row. Rows can be created with a builder too.", "Makes a row.", false),
            ("A row. It must be created with a width.", "Makes a row.", false),
        ] {
            let source = format!("/** {of_class} */ class Row {{ /** {of_member} */ Row(int width) {{}} }}");
            let symbols = Symbols::of_sources(&[("Row.java", &source)]);
            let member = symbols.class(&ClassName::new("Row")).unwrap().members().next().unwrap();
            assert_eq!(is_reserved(&member, &symbols), expected, "{source}");
        }
    }
}
