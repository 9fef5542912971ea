//! The top of a source file: its package and its imports.

use super::lexer::{Lexer, TokenKind};

#[derive(Debug, Default)]
pub struct Header {
    /// In the form `java/util`.
    pub package: String,
    /// Those of the package.
    pub annotations: Vec<String>,
    pub imports: Vec<Import>,
}

#[derive(Debug)]
pub struct Import {
    pub kind: ImportKind,
    /// Dotted, without a final `.*`.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportKind {
    Single,
    OnDemand,
    Static,
    StaticOnDemand,
    Module,
}

impl Header {
    pub fn read(lexer: &mut Lexer) -> Self {
        let mut header = Self::default();
        header.read_package(lexer);
        loop {
            while lexer.eat(b';') {}
            if lexer.token.text != "import" {
                return header;
            }
            let start = lexer.advance().start;
            header.imports.extend(read_import(lexer));
            if !lexer.eat(b';') {
                lexer.report(start, "this import does not end with `;`");
            }
        }
    }

    fn read_package(&mut self, lexer: &mut Lexer) {
        // Until `package` is seen, annotations may be those of a class.
        let mut ahead = *lexer;
        let annotations = std::iter::from_fn(|| read_annotation(&mut ahead)).collect();
        if ahead.token.text != "package" {
            return;
        }
        *lexer = ahead;
        let start = lexer.advance().start;
        self.annotations = annotations;
        self.package = lexer.dotted_name().unwrap_or_default().replace('.', "/");
        if !lexer.eat(b';') || self.package.is_empty() {
            lexer.report(start, "`package` needs a name and a `;`");
        }
    }

    pub fn imports(&self, kind: ImportKind) -> impl Iterator<Item = &str> {
        self.imports.iter().filter(move |import| import.kind == kind).map(|import| import.name.as_str())
    }

    /// For each import of this kind that ends in `.simple`, the whole name and what precedes that.
    pub fn imports_of(&self, kind: ImportKind, simple: &str) -> impl Iterator<Item = (&str, &str)> {
        self.imports(kind).filter_map(move |name| Some((name, name.strip_suffix(simple)?.strip_suffix('.')?)))
    }
}

fn read_import(lexer: &mut Lexer) -> Option<Import> {
    // `module` is no keyword: `import module.Thing;` imports a class.
    let has_keyword = matches!(lexer.token.text, "static" | "module") && lexer.peek().kind == TokenKind::Word;
    let keyword = if has_keyword { lexer.advance().text } else { "" };
    let name = lexer.dotted_name()?;
    let kind = match (keyword, lexer.eat(b'.') && lexer.eat(b'*')) {
        ("module", _) => ImportKind::Module,
        ("static", true) => ImportKind::StaticOnDemand,
        ("static", false) => ImportKind::Static,
        (_, true) => ImportKind::OnDemand,
        (_, false) => ImportKind::Single,
    };
    Some(Import { kind, name })
}

/// If an annotation is next, moves past it and its arguments, and gives its name.
pub fn read_annotation(lexer: &mut Lexer) -> Option<String> {
    if !lexer.token.is(b'@') {
        return None;
    }
    let next = lexer.peek();
    if next.kind != TokenKind::Word || next.text == "interface" {
        return None;
    }
    lexer.advance();
    let name = lexer.dotted_name();
    if lexer.token.is(b'(') && lexer.skip_group().is_none() {
        lexer.report(next.start, "this annotation's `(` is never closed");
    }
    name
}
