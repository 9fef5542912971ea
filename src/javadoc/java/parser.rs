//! Runs tree-sitter on Java text, with one parser for each thread.

use std::cell::RefCell;

use tree_sitter::{Parser, Tree};

/// The tree may have errors in it.
pub fn parse(text: &str) -> Option<Tree> {
    thread_local! {
        static PARSER: RefCell<Parser> = RefCell::new({
            let mut parser = Parser::new();
            parser.set_language(&tree_sitter_java::LANGUAGE.into()).expect("the grammar fits the library");
            parser
        });
    }
    PARSER.with_borrow_mut(|parser| parser.parse(text, None))
}
