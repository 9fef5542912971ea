//! What must hold of any source file and any class file.

use std::sync::{Arc, LazyLock};

use super::binary::module::Module;
use super::binary::{ClassFiles, read_class};
use super::source::Sources;
use super::source::lexer::{Lexer, TokenKind};
use super::{Class, ClassName, Jdk, Place, SourceFile, Symbols, Warnings};

/// A symbol table of this one file, and the classes that it declares.
pub fn read(file: &Arc<SourceFile>) -> (Symbols, Vec<Arc<Class>>) {
    // Opening the JDK takes far longer than reading a file.
    static JDK: LazyLock<Arc<ClassFiles>> = LazyLock::new(|| {
        Arc::new(ClassFiles::open(&[], &Jdk::find(None).unwrap().home, Arc::default()).unwrap())
    });
    let (files, warnings) = ([file.clone()], Arc::<Warnings>::default());
    let symbols = Symbols::over(Sources::new(&files, Vec::new(), warnings.clone()), JDK.clone(), warnings);
    let classes = symbols.declared_in(&files).iter().filter_map(|name| symbols.class(name)).collect();
    (symbols, classes)
}

/// The tokens advance through the text, and every place is in the file.
pub fn source(bytes: &[u8]) {
    let file = SourceFile::in_memory("p/A.java", bytes);
    let text = file.text().unwrap();
    let (mut lexer, mut end) = (Lexer::new(&text), 0);
    while lexer.token.kind != TokenKind::End {
        let token = lexer.advance();
        assert!(token.start >= end && !token.text.is_empty() && text[token.start..].starts_with(token.text));
        end = token.start + token.text.len();
    }

    let lines = 1..=text.split('\n').count() as u32;
    let is_in_file = |place: &Place| lines.contains(&place.line);
    let (symbols, classes) = read(&file);
    for class in &classes {
        assert!(class.place.iter().all(is_in_file));
        assert!(symbols.class_description(class).iter().all(|span| is_in_file(&span.place)));
        assert!(symbols.methods(&class.name).iter().all(|method| !method.is_constructor()));
        for member in class.members() {
            assert!(member.place.iter().all(is_in_file));
            let mut spans = symbols.sections(&member).into_iter().flat_map(|section| section.spans);
            assert!(spans.all(|span| !span.text.is_empty() && is_in_file(&span.place)));
        }
    }
    symbols.services(&file);
    assert!(symbols.warnings().iter().all(|warning| is_in_file(&warning.place)));
}

/// A class file yields the class that was asked for, or none. The names are those of the seeds.
pub fn class_file(bytes: &[u8]) {
    Module::read(bytes);
    for name in
        ["p/A", "p/A.Inner", "p/A.Inner.Deep", "p/A.E", "p/A.I", "p/A.R", "p/A.Kept"].map(ClassName::new)
    {
        let Ok(class) = read_class(bytes, &name, &Default::default()) else { return };
        if let Some(class) = class {
            assert!(class.name == name && class.nested.iter().all(|own| own.path().starts_with(name.path())));
        }
    }
}
