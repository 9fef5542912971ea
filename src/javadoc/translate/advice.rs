//! Helps the writer of a statement that was not read: names the phrase that failed, and tries other wordings until it
//! has some that work. Which of them is meant is for the writer to say.

use std::cell::RefCell;

use super::corrections::Corrections;
use super::ground::reading::{Derivation, Stumble};
use super::language::List;
use super::member::{Aids, Context, Reader};
use crate::english::split_identifier;
use crate::javadoc::java::{Member, Topic, Type, Visibility};
use crate::javadoc::oracle::{Contract, Statement};

/// Each costs one more reading of the member.
const MOST_TRIES: usize = 8;
const MOST_OFFERS: usize = 3;

impl Reader<'_> {
    pub fn advise(&self, Contract { member, statements }: &mut Contract, context: &Context) {
        let is_lost =
            |own: &&mut Statement| own.partial || own.skipped.is_some_and(|reason| reason.is_loss());
        let mut lost: Vec<_> = statements.iter_mut().filter(is_lost).collect();
        if lost.is_empty() {
            return;
        }
        let (trace, aids) =
            (RefCell::default(), Aids { context, paraphrases: None, trace: None, doubts: false });
        self.statements(member, Aids { trace: Some(&trace), ..aids });
        let trace = trace.into_inner();
        let mut tries = Vec::new();
        for statement in &mut lost {
            let stumble = trace.iter().find_map(|own| stumble_in(statement, own));
            statement.advice.phrase = stumble.map(|own| own.phrase.clone());
            statement.advice.is_noun = stumble.is_some_and(|own| own.is_noun);
            tries.push(stumble.map(|own| self.rewordings(member, statement, own)).unwrap_or_default());
        }
        // Each is tried as a correction, so that it can be pasted as one.
        for round in 0..tries.iter().map(Vec::len).max().unwrap_or(0).min(MOST_TRIES) {
            let pairs =
                lost.iter().zip(&tries).filter_map(|(own, texts)| Some((&*own.text, &**texts.get(round)?)));
            let read = Reader { corrections: &Corrections::trial(pairs), ..*self }.statements(member, aids);
            for (statement, texts) in lost.iter_mut().zip(&tries) {
                let is_whole = |own: &Statement| {
                    (&own.topic, &own.text) == (&statement.topic, &statement.text)
                        && !own.partial
                        && !own.oracles.is_empty()
                };
                let works = read.iter().any(is_whole) && statement.advice.wordings.len() < MOST_OFFERS;
                statement.advice.wordings.extend(texts.get(round).filter(|_| works).cloned());
            }
        }
    }

    /// A noun becomes a parameter or a getter, and a guard a test of the receiver. A method is offered only if its name
    /// has a word of the text.
    fn rewordings(&self, member: &Member, statement: &Statement, stumble: &Stumble) -> Vec<String> {
        let lexicon = &self.language.lexicon;
        let words: Vec<_> =
            statement.text.split(|own: char| !own.is_alphabetic()).map(str::to_lowercase).collect();
        let is_akin = |name: &str| {
            let telling = split_identifier(name).into_iter().filter(|own| own.len() > 3);
            telling
                .into_iter()
                .any(|own| words.iter().any(|word| word.len() > 3 && word.get(..4) == own.get(..4)))
        };
        let methods = self.symbols.methods(&member.class.name);
        let queries = methods.iter().filter(|own| {
            let is_query = own.parameters.is_empty() && own.returns != Type::Void && !own.modifiers.is_static;
            is_query
                && own.modifiers.visibility == Visibility::Public
                && own.place.is_some()
                && !member.modifiers.is_static
        });
        let (tests, getters): (Vec<_>, Vec<_>) =
            queries.filter(|own| is_akin(&own.name)).partition(|own| own.returns == Type::BOOLEAN);
        let parameters = member.parameters.iter().map(|own| own.name.to_string());
        let mut names: Vec<_> =
            parameters.chain(getters.iter().map(|own| format!("{}()", own.name))).collect();
        names.sort_by_key(|name| !is_akin(name));
        let around = statement.text.split_once(&stumble.phrase).filter(|_| stumble.is_noun);
        let of_nouns = around
            .into_iter()
            .flat_map(|(before, after)| names.iter().map(move |name| format!("{before}`{name}`{after}")));
        let is_guard = |word: &&str| {
            matches!(statement.topic, Topic::Throws(_)) && lexicon.has(List::WordCase, &word.to_lowercase())
        };
        let of_test =
            |opening: &str, test: &Member| ["", "!"].map(|sign| format!("{opening} `{sign}{}()`", test.name));
        let opening = statement.text.split(' ').next().filter(is_guard);
        of_nouns.chain(tests.iter().filter_map(|test| Some(of_test(opening?, test))).flatten()).collect()
    }
}

fn stumble_in<'d>(statement: &Statement, derivation: &'d Derivation) -> Option<&'d Stumble> {
    let letters = |text: &str| text.chars().filter(|own| own.is_alphanumeric()).collect::<String>();
    let (stumble, text) = (derivation.stumble.as_ref()?, letters(&statement.text));
    let is_there = match statement.topic {
        Topic::Description => {
            text.starts_with(&letters(&derivation.sentence).chars().take(24).collect::<String>())
        }
        _ => derivation.line == statement.place.line,
    };
    (is_there && text.contains(&letters(&stumble.phrase))).then_some(stumble)
}
