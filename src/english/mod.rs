//! English text: tokens, inflection, the grammar engine, parts of speech, questions, changes that keep the
//! meaning, and the existence measure. Knows nothing of Java or of chatbots.

pub mod changes;
mod existence;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod grammar;
mod keywords;
mod questions;
mod replies;
mod similarity;
mod stems;
mod syntax;
mod token;
mod words;

pub use existence::{
    Agreement, Compared, Comparison, Existence, Judgement, Pair, Reason, affirms, yes_or_no,
};
pub use grammar::{Argument, Code, Example, Grammar, Parse, Term, Vocabulary, WordList};
pub use keywords::{is_stop_word, keywords, word_spans};
pub use questions::{Form, Question, Role, Statement, Target, Unreadable, ask_if_true};
pub use replies::{Gist, Latitude, Shape, abstains, latitude};
pub use similarity::{bleu, cosine, word_distance};
pub use stems::stems;
pub use syntax::{Tag, Word, inflect, lists, noun_phrases, phrase_end, plain_form, spell, tag};
pub use token::{Token, TokenKind, join, sentences, tokenize};
pub use words::{abbreviates, deny, is_plural, same_stem, singular, split_identifier};
