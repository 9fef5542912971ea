//! The services that a `module-info.java` provides.

use std::sync::Arc;

use super::scope::Scope;
use super::source::lexer::{Lexer, TokenKind};
use super::source::text::unescape;
use super::source::{Header, Unit};
use super::{ClassName, SourceFile, Symbols};

impl Symbols {
    /// Each service with one of its providers, from `provides S with P, Q;`.
    pub fn services(&self, declaration: &SourceFile) -> Vec<(ClassName, ClassName)> {
        let text = declaration.text().unwrap_or_default();
        let text = unescape(&text);
        let header = Header::read(&mut Lexer::new(&text));
        let scope = Scope::of_file(Arc::new(Unit { header, ..Unit::default() }));

        let (mut lexer, mut names, mut services) = (Lexer::new(&text), Vec::new(), Vec::new());
        while lexer.token.kind != TokenKind::End {
            if let Some(name) = lexer.dotted_name() {
                names.push(name);
            } else if !lexer.advance().is(b',') {
                if let [keyword, service, _with, providers @ ..] = &names[..]
                    && keyword == "provides"
                    && let Some(service) = self.resolve_in(service, &scope)
                {
                    let providers = providers.iter().filter_map(|name| self.resolve_in(name, &scope));
                    services.extend(providers.map(|provider| (service.clone(), provider)));
                }
                names.clear();
            }
        }
        services
    }
}
