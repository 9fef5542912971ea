//! Remembers the parses of the sentences that were read lately. Overloads repeat one another's sentences, and a
//! member with a rival reading is read twice. Knows no rule.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::start::Start;
use super::terms::Head;
use crate::english::{Parse, Token};

/// For each thread. Most repeats are within one class, and a thread takes a class's members in a row.
const KEPT: usize = 1024;

pub type Parses = Arc<[Parse<Head>]>;

pub struct Recent(Vec<Mutex<FxHashMap<Vec<u8>, Parses>>>);

impl Default for Recent {
    fn default() -> Self {
        Self((0..rayon::current_num_threads()).map(|_| Mutex::default()).collect())
    }
}

impl Recent {
    pub fn get_or(&self, start: Start, tokens: &[Token], parse: impl FnOnce() -> Vec<Parse<Head>>) -> Parses {
        let own = &self.0[rayon::current_thread_index().unwrap_or(0) % self.0.len()];
        let mut known = own.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= KEPT {
            known.clear();
        }
        known.entry(key(start, tokens)).or_insert_with(|| parse().into()).clone()
    }
}

/// All that the parser sees of the tokens. No UTF-8 has the byte that ends a word.
fn key(start: Start, tokens: &[Token]) -> Vec<u8> {
    let mut key = Vec::with_capacity(tokens.len() * 10);
    key.push(start as u8);
    for token in tokens {
        key.extend([token.kind as u8, token.is_name.into()]);
        key.extend(token.word.as_bytes());
        key.push(u8::MAX);
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::english::tokenize;

    #[test]
    fn a_sentence_is_parsed_again_only_if_the_parser_could_tell() {
        let recent = Recent::default();
        let is_parsed = |start, tokens: &[Token]| {
            let mut is_parsed = false;
            recent.get_or(start, tokens, || {
                is_parsed = true;
                Vec::new()
            });
            is_parsed
        };
        let mut tokens = tokenize("if size is odd");
        assert!(is_parsed(Start::Throws, &tokens));
        assert!(!is_parsed(Start::Throws, &tokenize("If size is odd")));
        assert!(is_parsed(Start::Return, &tokens));
        tokens[1].is_name = true;
        assert!(is_parsed(Start::Throws, &tokens));
    }
}
