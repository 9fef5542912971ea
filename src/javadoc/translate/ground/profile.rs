//! The words that a parameter or a class answers to, and how well a noun phrase fits them.

use compact_str::CompactString;

use crate::english::{Token, TokenKind, abbreviates, same_stem, singular, split_identifier};
use crate::javadoc::java::{Primitive, Symbols, Type};
use crate::javadoc::translate::language::{Lexicon, List};

pub type Word = CompactString;

/// A noun phrase's content words, in lower case and singular.
#[derive(Debug)]
pub struct Nouns {
    pub words: Vec<Word>,
    /// Which of them the phrase is about: "number" in "maximal number of iterations".
    pub head: usize,
}

/// How a word fits, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// "Argument" and "value" fit anything.
    Generic,
    /// It occurs in the description, but not as its subject.
    Mention,
    Supertype,
    /// The declared type, or the subject of the description.
    Kind,
    Name,
}

#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub score: usize,
    pub head: Evidence,
    /// Every word of the name is in the phrase.
    pub is_whole_name: bool,
}

#[derive(Debug, Default)]
pub struct Profile {
    name: Vec<Word>,
    kind: Vec<Word>,
    supertypes: Vec<Word>,
    mentions: Vec<Word>,
    /// The words of `kind` that come from the description.
    subject: Vec<Word>,
    /// The words of `kind` and `supertypes` that come from the type.
    type_words: Vec<Word>,
}

pub fn words_of(text: &str) -> Vec<Word> {
    split_identifier(text).into_iter().map(|word| singular(&word)).collect()
}

impl Nouns {
    pub fn of(tokens: &[Token], lexicon: &Lexicon) -> Nouns {
        let mut words = Vec::new();
        let mut head = None;
        for token in tokens {
            if lexicon.has(List::Preposition, &token.word) && !words.is_empty() {
                head.get_or_insert(words.len() - 1);
            }
            if !lexicon.has(List::Filler, &token.word) && !lexicon.has(List::Given, &token.word) {
                // Of `Map.Entry`, only the last part names the thing.
                let is_dotted = token.kind == TokenKind::Code
                    && token.text.chars().all(|c| c.is_alphanumeric() || c == '.');
                if token.kind == TokenKind::Code
                    && token.text.contains(['(', '[', ' '])
                    && !token.text.ends_with("[]")
                {
                    // A formula is no noun, and must fit nothing.
                    words.push("?".into());
                    continue;
                }
                words.extend(words_of(if is_dotted {
                    token.text.rsplit('.').next().unwrap_or_default()
                } else {
                    &token.text
                }));
            }
        }
        // "The index argument" is about the index.
        let is_generic =
            |word: &Word| lexicon.has(List::AnyParameter, word) || lexicon.has(List::AnyValue, word);
        let last = words.iter().rposition(|word| !is_generic(word)).unwrap_or(words.len().saturating_sub(1));
        Nouns { head: head.unwrap_or(last), words }
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    pub fn has_any(&self, list: List, lexicon: &Lexicon) -> bool {
        self.words.iter().any(|word| lexicon.has(list, word))
    }
}

impl Profile {
    pub fn new(
        name: &str,
        ty: &Type,
        description: &[Token],
        symbols: &Symbols,
        lexicon: &Lexicon,
    ) -> Profile {
        let mut profile = Profile { name: words_of(name), ..Profile::default() };
        profile.add_type(ty, symbols, lexicon);
        profile.type_words = [profile.kind.as_slice(), &profile.supertypes].concat();
        let broader = lexicon.words(List::NounBroader).iter().filter_map(|entry| entry.split_once(':'));
        profile.kind.extend(broader.filter(|(own, _)| *own == name).map(|(_, word)| Word::from(word)));
        let words = description.iter().filter(|token| !lexicon.has(List::WordEndMark, &token.word));
        let clause: Vec<_> = words.take_while(|token| token.kind != TokenKind::Symbol).cloned().collect();
        let phrase = |start: usize| {
            clause[start..].iter().take_while(|token| !lexicon.has(List::NounStop, &token.word)).count()
        };
        let mut lead = clause.iter().take_while(|token| lexicon.has(List::Article, &token.word)).count();
        // A number that is "the element's index" is no element.
        if let Some(owner) = clause.iter().take(lead + phrase(lead) + 1).position(|token| token.is("'s"))
            && ty.number().is_some()
        {
            profile.mentions.extend(Nouns::of(&clause[lead..owner], lexicon).words);
            lead = owner + 1;
        }
        let subject = phrase(lead);
        profile.subject = Nouns::of(&clause[lead..lead + subject], lexicon).words;
        profile.kind.extend(profile.subject.clone());
        profile.mentions.extend(Nouns::of(&clause[lead + subject..], lexicon).words);
        profile
    }

    fn add_type(&mut self, ty: &Type, symbols: &Symbols, lexicon: &Lexicon) {
        let called = |list: List| lexicon.words(list).iter().map(Word::from);
        if let Type::Array(element) = ty {
            self.kind.extend(called(List::CalledArray));
            self.mentions.extend(words_of(element.erased_name().rsplit('.').next().unwrap_or_default()));
        }
        if let Some(primitive) = ty.unboxed() {
            self.supertypes.push(primitive.keyword().into());
            self.supertypes.extend(called(match primitive {
                Primitive::Boolean => List::CalledBoolean,
                Primitive::Char => List::CalledCharacter,
                _ => List::CalledNumber,
            }));
            if matches!(primitive, Primitive::Int | Primitive::Long) {
                self.supertypes.extend(called(List::CalledWholeNumber));
            }
        }
        if let Type::Unresolved(name) = ty {
            self.kind.extend(words_of(name.rsplit('.').next().unwrap_or_default()));
        }
        let Some(class) = ty.class_name() else { return };
        self.kind.extend(words_of(class.simple()));
        if class.package() == "java.util.function" {
            self.supertypes.extend(called(List::CalledFunction));
        }
        for ancestor in symbols.supertypes(class).iter() {
            match ancestor.name.path() {
                "java/lang/Object" => {}
                "java/lang/CharSequence" => self.supertypes.extend(called(List::CalledText)),
                "java/lang/Iterable" => {
                    self.supertypes.extend(called(List::CalledCollection).chain(called(List::NounIterable)))
                }
                _ => self.supertypes.extend(words_of(ancestor.name.simple()).pop()),
            }
        }
    }

    /// None unless every word is accounted for, and the head by more than a mention.
    pub fn fit(&self, nouns: &Nouns, lexicon: &Lexicon) -> Option<Fit> {
        let evidence =
            nouns.words.iter().map(|word| self.evidence(word, lexicon)).collect::<Option<Vec<_>>>();
        let joined = |words: &[Word]| words.concat();
        if !self.name.is_empty() && joined(&self.name) == joined(&nouns.words) {
            return Some(Fit { score: usize::MAX, head: Evidence::Name, is_whole_name: true });
        }
        let mut evidence = evidence?;
        // "The encoded string" is not "the string to be encoded".
        let is_outcome = |(word, evidence): (&Word, &Evidence)| {
            *evidence == Evidence::Mention && lexicon.ends(List::AffixParticiple, word)
        };
        if nouns.words.iter().zip(&evidence).take(nouns.head).any(is_outcome) {
            return None;
        }
        // In "the search string", it is "search" that tells two strings apart, even if one is `str`.
        let is_modified = evidence.iter().filter(|evidence| **evidence > Evidence::Generic).count() > 1;
        let is_type_word = is_modified
            && self.name.len() == 1
            && nouns
                .words
                .get(nouns.head)
                .is_some_and(|word| self.type_words.contains(word) && alike(&self.name[0], word, lexicon));
        if is_type_word {
            evidence[nouns.head] = evidence[nouns.head].min(Evidence::Kind);
        }
        let head = *evidence.get(nouns.head).filter(|head| **head != Evidence::Mention)?;
        // "The number of samples" is not just any number, nor "the destination file" `destDir`.
        let is_by_type =
            head <= Evidence::Kind && !self.subject.contains(&nouns.words[nouns.head]) && !is_type_word;
        let is_class_word = ![List::CalledArray, List::CalledText]
            .iter()
            .any(|list| lexicon.has(*list, &nouns.words[nouns.head]))
            && head == Evidence::Kind;
        let has_own_head = is_class_word
            && self.name.len() > 1
            && evidence.contains(&Evidence::Name)
            && !nouns
                .words
                .iter()
                .any(|word| self.name.last().is_some_and(|last| alike(last, word, lexicon)));
        let is_vague = head == Evidence::Generic
            && nouns.head + 1 < evidence.len()
            && evidence.iter().any(|evidence| *evidence > Evidence::Generic);
        if is_vague
            || is_by_type
                && head > Evidence::Generic
                && (has_own_head || (head < Evidence::Kind && evidence.last() == Some(&Evidence::Mention)))
        {
            return None;
        }
        let is_whole_name = !self.name.is_empty()
            && !is_type_word
            && self.name.iter().all(|own| nouns.words.iter().any(|word| alike(own, word, lexicon)));
        let score = evidence.iter().map(|evidence| *evidence as usize).sum::<usize>()
            + 2 * usize::from(is_whole_name);
        Some(Fit { score, head, is_whole_name })
    }

    /// What the description says that it is: "initial size".
    pub fn subject(&self) -> String {
        self.subject.join(" ")
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.mentions.iter().any(|own| same_stem(own, word))
    }

    pub fn is_about(&self, word: &str, lexicon: &Lexicon) -> bool {
        self.evidence(word, lexicon) >= Some(Evidence::Kind)
    }

    pub fn is_about_any(&self, list: List, lexicon: &Lexicon) -> bool {
        lexicon.words(list).iter().any(|word| self.is_about(word, lexicon))
    }

    /// Whether its name, or what its description says that it is, has one of these very words.
    pub fn is_called_any(&self, list: List, lexicon: &Lexicon) -> bool {
        self.name.iter().chain(&self.subject).any(|word| lexicon.has(list, word))
    }

    fn evidence(&self, word: &str, lexicon: &Lexicon) -> Option<Evidence> {
        let among = |words: &[Word]| words.iter().any(|own| own == word || are_synonyms(own, word, lexicon));
        if self.name.iter().any(|own| alike(own, word, lexicon)) {
            Some(Evidence::Name)
        } else if among(&self.kind) {
            Some(Evidence::Kind)
        } else if among(&self.supertypes) {
            Some(Evidence::Supertype)
        } else if lexicon.has(List::AnyParameter, word) || lexicon.has(List::AnyValue, word) {
            Some(Evidence::Generic)
        } else {
            self.mentions(word).then_some(Evidence::Mention)
        }
    }
}

/// Whether a word of an identifier stands for this word of the text.
pub fn alike(own: &str, word: &str, lexicon: &Lexicon) -> bool {
    own == word || abbreviates(own, word) || are_synonyms(own, word, lexicon)
}

fn are_synonyms(a: &str, b: &str, lexicon: &Lexicon) -> bool {
    lexicon.partners(List::Synonyms, a).iter().any(|partner| partner == b)
}
