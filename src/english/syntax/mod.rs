//! Parts of speech, noun phrases and the forms of verbs. Knows nothing of what a text is for.

mod lexicon;
mod phrases;
mod tags;
mod verbs;
mod word;

pub use lexicon::{can_be_adjective, can_be_noun, can_be_verb, lists};
pub use phrases::{noun_phrases, phrase_end};
pub use tags::tag;
pub use verbs::{has_form, inflect, plain_form};
pub use word::{Tag, Word, spell};
