//! What grounding knows while it reads one sentence of one member.

use std::cell::{OnceCell, RefCell};
use std::sync::OnceLock;

use super::forks::Forks;
use super::offers::{Offer, Paraphrases};
use super::profile::Profile;
use super::referent::Referent;
use crate::english::Token;
use crate::javadoc::java::{Class, Member, Section, Symbols, Topic, Type};
use crate::javadoc::oracle::{Checker, Claim, Condition, Quantifier, Value};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{Form, Language, Lexicon, Start, Term, Words};
use crate::javadoc::translate::types::is_unmodifiable;

/// One member, and what its comment has said so far.
pub struct Scope<'a> {
    pub symbols: &'a Symbols,
    pub language: &'a Language,
    pub member: &'a Member,
    pub sections: &'a [(Section, Vec<Sentence>)],
    pub may_call: &'a dyn Fn(&Member) -> bool,
    pub paraphrases: Option<&'a Paraphrases<'a>>,
    /// Where `explain` wants them, the parses of each sentence.
    pub trace: Option<&'a RefCell<Vec<Derivation>>>,
    pub forks: &'a Forks,
    /// By parameter, what its `@param` demands, and whether it allows null.
    pub demands: Vec<Condition>,
    pub allows_null: Vec<bool>,
    /// Whether the member's class says that its objects never change. All its members share the answer.
    pub is_sealed: &'a OnceLock<bool>,
    pub profiles: OnceCell<Vec<Profile>>,
    pub of_receiver: OnceCell<Profile>,
    /// What the models may choose for a clause.
    pub offers: OnceCell<Vec<Offer>>,
    /// The claims about what the result usually is, which give way to any case.
    pub usual: RefCell<Vec<Claim>>,
}

/// The parses of one sentence, for `explain`.
#[derive(Debug)]
pub struct Derivation {
    pub line: u32,
    pub sentence: String,
    pub candidates: Vec<Candidate>,
    pub stumble: Option<Stumble>,
}

/// Where the reading of a sentence failed.
#[derive(Debug)]
pub struct Stumble {
    pub phrase: String,
    pub is_noun: bool,
}

#[derive(Debug)]
pub struct Candidate {
    pub term: String,
    pub cost: u32,
    pub unread: usize,
    pub is_chosen: bool,
}

pub struct Reading<'a> {
    pub scope: &'a Scope<'a>,
    pub lexicon: &'a Lexicon,
    pub checker: Checker<'a>,
    pub section: &'a Section,
    pub tokens: &'a [Token],
    /// What "the arrays are null" means: any of them, in the guard of an exception.
    pub plural: Quantifier,
    /// Whether the state that the text speaks of is that before the call.
    pub trusts_state: bool,
    /// What "it" would mean here.
    pub last_subject: RefCell<Option<Referent>>,
    /// What "its" would.
    pub last_owner: RefCell<Option<Referent>>,
}

impl<'a> Scope<'a> {
    pub fn checker(&self, section: &'a Section) -> Checker<'a> {
        Checker {
            symbols: self.symbols,
            member: self.member,
            aliases: &section.aliases,
            author: section.inherited_from.as_ref(),
            bindings: &[],
            may_call: self.may_call,
        }
    }

    pub fn reading(&'a self, section: &'a Section, tokens: &'a [Token]) -> Reading<'a> {
        Reading {
            scope: self,
            lexicon: &self.language.lexicon,
            checker: self.checker(section),
            section,
            tokens,
            plural: if matches!(section.topic, Topic::Throws(_)) { Quantifier::Any } else { Quantifier::All },
            trusts_state: true,
            last_subject: RefCell::new(None),
            last_owner: RefCell::new(None),
        }
    }

    /// "True if the task is done", of a method that may do it, speaks of the state afterwards.
    pub fn reading_results(&'a self, section: &'a Section, tokens: &'a [Token]) -> Reading<'a> {
        let trusts_state = self.member.returns != Type::BOOLEAN
            || is_pure(self.member, self.symbols, &self.language.lexicon);
        Reading { trusts_state, plural: Quantifier::All, ..self.reading(section, tokens) }
    }

    pub fn is_unmodifiable(&self, class: &Class) -> bool {
        let says_so = || is_unmodifiable(class, self.symbols);
        if class.name == self.member.class.name { *self.is_sealed.get_or_init(says_so) } else { says_so() }
    }

    pub fn profiles(&self) -> &[Profile] {
        self.profiles
            .get_or_init(|| (0..self.member.parameters.len()).map(|index| self.profile(index)).collect())
    }

    /// If the value is a parameter.
    pub fn profile_of(&self, value: &Value) -> Option<&Profile> {
        Some(&self.profiles()[value.as_parameter()?])
    }

    fn profile(&self, index: usize) -> Profile {
        let (parameters, own) = (&self.member.parameters, &self.member.parameters[index]);
        let is_own = |topic: &Topic| matches!(topic, Topic::Param { index: Some(at), .. } if *at == index);
        let section = self.sections.iter().find(|(section, _)| is_own(&section.topic));
        let description =
            section.and_then(|(_, sentences)| sentences.first()).map_or(&[][..], |first| &first.tokens);
        // Trailing variable arguments are not "the array" unless their own text says so.
        let is_trailing = self.member.is_varargs
            && index > 0
            && index + 1 == parameters.len()
            && parameters[0].ty.is_reference()
            && own.ty.erased_name() == "java.lang.Object[]";
        let ty = if is_trailing { &Type::Void } else { &own.ty };
        Profile::new(&own.name, ty, description, self.symbols, &self.language.lexicon)
    }
}

impl Reading<'_> {
    pub fn tokens_of(&self, words: Words) -> &[Token] {
        words.0.map_or(&[], |span| &self.tokens[span.clone()])
    }

    /// Where in the sentence these tokens of it start.
    pub fn position_of(&self, words: &[Token]) -> Option<usize> {
        self.tokens.iter().position(|token| words.first().is_some_and(|first| std::ptr::eq(token, first)))
    }

    /// Grounds the sentence's parses, and keeps the cheapest of those that leave
    /// the least unread. `ground` gives what a parse says, and how much of it is unread.
    pub fn best<T>(&self, start: Start, ground: impl Fn(&Term) -> (T, usize)) -> Option<T> {
        let parses = self.scope.language.parse_or_recall(start, self.tokens);
        let mut best: Option<(usize, T, usize)> = None;
        let mut candidates = Vec::new();
        let asked_before = self.scope.paraphrases.map_or(0, |paraphrases| paraphrases.asked.borrow().len());
        for (index, parse) in parses.iter().enumerate() {
            // Unknown text alone can rule a parse out, without the work of grounding it.
            let mut least = 0;
            parse.term.walk(&mut |term| {
                least += if let Form::Unread(text) = term.form() { text.extent().len() } else { 0 }
            });
            // Once the models have answered, it may be unknown no longer.
            let has_answers =
                self.scope.paraphrases.is_some_and(|paraphrases| !paraphrases.answers.is_empty());
            let is_beaten = |unread: usize| unread <= if has_answers { 0 } else { least };
            if best.as_ref().is_some_and(|(_, _, unread)| is_beaten(*unread)) && self.scope.trace.is_none() {
                continue;
            }
            self.last_subject.replace(None);
            self.last_owner.replace(None);
            let (said, unread) = ground(&parse.term);
            if self.scope.trace.is_some() {
                candidates.push(Candidate {
                    term: parse.term.render(self.tokens),
                    cost: parse.cost,
                    unread,
                    is_chosen: false,
                });
            }
            if best.as_ref().is_none_or(|(_, _, least)| unread < *least) {
                best = Some((index, said, unread));
            }
        }
        // The models are not asked about a sentence that some parse has read in full.
        if let (Some(paraphrases), Some((.., 0)), None) = (self.scope.paraphrases, &best, self.scope.trace) {
            paraphrases.asked.borrow_mut().truncate(asked_before);
        }
        if let Some(trace) = self.scope.trace {
            best.iter().for_each(|(index, ..)| candidates[*index].is_chosen = true);
            let stumble = match &best {
                Some((.., 0)) => None,
                _ => self.stumble(start, best.as_ref().map(|(index, ..)| &parses[*index].term)),
            };
            trace.borrow_mut().push(Derivation {
                stumble,
                line: self.section.place.line,
                sentence: crate::english::join(self.tokens).into(),
                candidates,
            });
        }
        best.map(|(_, said, _)| said)
    }
}
