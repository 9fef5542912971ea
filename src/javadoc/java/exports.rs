//! The packages that a project's modules keep to themselves.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::SourceFile;
use super::source::lexer::{Lexer, TokenKind};
use super::source::text::unescape;

/// Those of the `files` that lie under one of the `module-info.java` files, and that none of them exports to all.
/// They are in the form `java/util`. A module that exports nothing to all is an application, and conceals nothing.
pub fn concealed_packages(declarations: &[Arc<SourceFile>], files: &[Arc<SourceFile>]) -> BTreeSet<String> {
    let (mut concealed, mut exported) = (BTreeSet::new(), BTreeSet::new());
    for declaration in declarations {
        let exports = declaration.text().ok().and_then(|text| exports(&unescape(&text)));
        let Some(exports) = exports.filter(|own| !own.is_empty()) else { continue };
        let root = declaration.name().strip_suffix("module-info.java").unwrap_or_default();
        let own = files.iter().filter(|file| file.is_stored_with(declaration));
        let folders: BTreeSet<_> = own.filter_map(|file| file.folder().strip_prefix(root)).collect();
        concealed.extend(folders.into_iter().map(String::from));
        exported.extend(exports);
    }
    &concealed - &exported
}

/// None if the declaration has no end, so that a torn file hides nothing.
fn exports(text: &str) -> Option<Vec<String>> {
    let (mut lexer, mut names, mut exports, mut is_closed) =
        (Lexer::new(text), Vec::new(), Vec::new(), false);
    while lexer.token.kind != TokenKind::End {
        if let Some(name) = lexer.dotted_name() {
            names.push(name);
            continue;
        }
        let token = lexer.advance();
        if let [keyword, package] = &names[..]
            && keyword == "exports"
            && token.is(b';')
        {
            exports.push(package.replace('.', "/"));
        }
        is_closed = token.is(b'}');
        names.clear();
    }
    is_closed.then_some(exports)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn concealed(declaration: &str) -> Vec<String> {
        let files = ["m/a/A.java", "m/a/b/B.java", "m/c/C.java", "m/d/D.java", "m2/e/E.java"];
        let declaration = SourceFile::in_memory("m/module-info.java", declaration.as_bytes());
        concealed_packages(&[declaration], &files.map(|name| SourceFile::in_memory(name, b"")))
            .into_iter()
            .collect()
    }

    #[test]
    fn only_an_export_to_all_opens_a_package() {
        let declaration =
            "@Deprecated open module m { exports a; exports c to x, y; // exports d;\n opens d; }";
        assert_eq!(concealed(declaration), ["a/b", "c", "d"]);
        assert_eq!(concealed("module m { exports a . b; exports c; exports d; }"), ["a"]);
        assert!(concealed("module m { exports a;").is_empty());
    }
}
