//! The names in `@SuppressWarnings`, which only sources have.

use super::source::lexer::{Lexer, TokenKind};
use super::{ClassName, Member, Symbols};

impl Symbols {
    /// Those on the class, and on the classes around it.
    pub fn suppressed_in_class(&self, class: &ClassName) -> Vec<String> {
        let Some(top) = self.source_class(&class.outermost(), || true) else { return Vec::new() };
        let around = std::iter::successors(Some(class.clone()), ClassName::outer);
        around.filter_map(|name| top.unit.find(&name)).flat_map(|class| names(&class.annotations)).collect()
    }

    /// Those on the member, and on the classes around it.
    pub fn suppressed_in(&self, member: &Member) -> Vec<String> {
        let name = &member.class.name;
        let class = self.source_class(&name.outermost(), || true).and_then(|top| top.unit.find(name));
        // The members that are written come first, in the same order.
        let own = class.and_then(|class| Some(names(&class.methods.get(member.index)?.annotations)));
        [own.unwrap_or_default(), self.suppressed_in_class(name)].concat()
    }
}

fn names(annotations: &[String]) -> Vec<String> {
    let written = annotations.iter().map(|own| own.strip_prefix("java.lang.").unwrap_or(own));
    let mut names = Vec::new();
    for arguments in written.filter_map(|own| own.strip_prefix("SuppressWarnings(")) {
        let mut lexer = Lexer::new(arguments);
        while lexer.token.kind != TokenKind::End {
            let token = lexer.advance();
            if token.kind == TokenKind::Quoted {
                names.push(token.text.trim_matches('"').trim().to_owned());
            }
        }
    }
    names
}
