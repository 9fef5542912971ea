//! What grounding asks the models, where no rule or name matches.
//!
//! A question offers only candidates that already type-check, so a model chooses and never writes
//! Java. Grounding notes its questions; they are answered together, in batches, and the members
//! that asked are then translated again.

use super::holdings::holds;
use super::meaning::Meaning;
use super::offers::Offer;
use super::profile::{Nouns, Profile, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::{self, Token, TokenKind, split_identifier};
use crate::javadoc::java::{Member, Topic, Type};
use crate::javadoc::oracle::{Condition, Reason, Target, Value, ValueKind};
use crate::javadoc::translate::language::{Form, List, Start, Term};
use crate::javadoc::translate::questions::{Candidate, Kind, Question};

const LONGEST_WORDING: usize = 7;
const LONGEST_CLAUSE: usize = 12;

impl Reading<'_> {
    /// "Has been shut", of a subject that is known.
    pub fn guess_wording(&self, words: &[Token], focus: Focus) -> Option<Meaning> {
        let subject = focus.it.and_then(Referent::value).filter(|_| !focus.is_guessed)?;
        let verb = &words.first()?.word;
        let is_verbal = self.lexicon.ends(List::AffixParticiple, verb)
            || (words.len() > 1
                && (self.lexicon.has(List::Auxiliary, verb)
                    || self.lexicon.ends(List::AffixThirdPerson, verb)));
        let wording =
            self.open(words, LONGEST_WORDING).filter(|_| is_verbal && self.mentioned(words).is_empty())?;
        let noun = noun_for(subject);
        let offers = self.wordings(subject, focus).into_iter().map(|(wording, denial, meaning)| {
            (
                Candidate {
                    sentence: format!("{noun} {wording}"),
                    denial: Some(format!("{noun} {denial}")),
                    key: wording,
                },
                meaning,
            )
        });
        self.ask(Kind::Wording, wording.clone(), format!("{noun} {wording}"), offers.collect())
    }

    /// "The price is negative", where the predicate is known and no parameter is called that.
    pub fn guess_noun(&self, subject: &Term, say: impl Fn(&Referent) -> Meaning) -> Option<Meaning> {
        let (Form::The(words) | Form::Given(words)) = subject.form() else { return None };
        let is_other = self.lexicon.has_any(List::OtherThing, self.tokens_of(words));
        let noun = self.plain(self.tokens_of(words), 3).filter(|_| !is_other)?;
        let parameters = self.scope.member.parameters.iter().enumerate().flat_map(|(index, parameter)| {
            let described =
                Some(self.scope.profiles()[index].subject()).filter(|subject| !subject.is_empty());
            let named = Some(split_identifier(&parameter.name).join(" ")).filter(|name| name.len() > 2);
            let meaning = say(&Referent::Likely(self.checker.parameter(index)));
            described.into_iter().chain(named).map(move |key| (key, meaning.clone()))
        });

        let receiver = self.checker.this().ok().map(|_| {
            (
                split_identifier(self.scope.member.class.name.simple()).join(" "),
                Meaning::unknown(Reason::Ambiguous, 1),
            )
        });
        // The receiver and what the predicate does not fit stay in, so that none wins for want of a rival.
        let offers: Vec<_> = parameters
            .chain(receiver)
            .map(|(key, meaning)| {
                (Candidate { sentence: format!("the {key} is wrong"), denial: None, key }, meaning)
            })
            .collect();
        offers.iter().any(|(_, meaning)| !meaning.is_unknown()).then_some(())?;
        self.ask(Kind::Noun, noun.clone(), format!("the {noun} is wrong"), offers)
    }

    /// A whole clause, against the tests that the receiver offers and what their docs say.
    pub fn guess_clause(&self, words: &[Token]) -> Option<Meaning> {
        let clause = self.open(words, LONGEST_CLAUSE).filter(|_| words.len() > 1)?;
        let mentioned = self.mentioned(words);
        let this = self.checker.this().ok()?;
        let offers = self.scope.offers.get_or_init(|| self.states_of(&this));
        // "Does not contain the key" is about the key, and "is empty" is not.
        let offers = offers.iter().filter(|(_, meaning)| meaning.sufficient.parameters() == mentioned);
        self.ask(Kind::Clause, clause.clone(), clause, offers.cloned().collect())
    }

    fn states_of(&self, this: &Value) -> Vec<Offer> {
        let offer = |sentence: String, denial, meaning| {
            (Candidate { key: sentence.clone(), sentence, denial: Some(denial) }, meaning)
        };
        let noun = noun_for(this);
        let wordings =
            self.wordings(this, Focus { it: Some(&Referent::One(this.clone())), ..Focus::default() });
        let named = wordings.into_iter().map(|(wording, denial, meaning)| {
            offer(format!("{noun} {wording}"), format!("{noun} {denial}"), meaning)
        });
        let documented = self.tests(this, 1).into_iter().filter_map(|(method, test)| {
            let gloss = self.gloss(&method)?;
            Some(offer(
                gloss.clone(),
                english::deny(&gloss, self.lexicon.words(List::Finite)),
                Meaning::exact(test),
            ))
        });
        named.chain(documented).collect()
    }

    /// The words as text, if the rules have left their meaning open.
    fn open(&self, words: &[Token], most: usize) -> Option<String> {
        let is_settled = words.iter().any(|word| {
            self.lexicon.has(List::Settled, &word.word) || self.lexicon.has(List::OtherThing, &word.word)
        });
        // A test's text is nearest to that of its sibling tests, which mean something else.
        let is_test =
            self.scope.member.returns == Type::BOOLEAN && !matches!(self.section.topic, Topic::Throws(_));
        self.plain(words, most).filter(|_| !is_test && !is_settled)
    }

    /// The parameters that some word here stands for.
    fn mentioned(&self, words: &[Token]) -> Vec<usize> {
        let class = words_of(self.scope.member.class.name.simple());
        let nouns: Vec<_> =
            Nouns::of(words, self.lexicon).words.into_iter().filter(|word| !class.contains(word)).collect();
        let is_mentioned = |profile: &Profile| nouns.iter().any(|noun| profile.is_about(noun, self.lexicon));
        self.scope
            .profiles()
            .iter()
            .enumerate()
            .filter(|(_, profile)| is_mentioned(profile))
            .map(|(index, _)| index)
            .collect()
    }

    /// The words as text, if they are few and hold no Java.
    fn plain(&self, words: &[Token], most: usize) -> Option<String> {
        self.scope.paraphrases?;
        let is_plain = |token: &Token| {
            token.kind == TokenKind::Word
                && !self.lexicon.has(List::WordNull, &token.word)
                && !self.lexicon.has(List::TextException, &token.word)
        };
        (words.len() <= most && words.iter().all(is_plain))
            .then(|| english::join(words).to_lowercase().into())
    }

    fn ask(&self, kind: Kind, key: String, sentence: String, offers: Vec<Offer>) -> Option<Meaning> {
        let paraphrases = self.scope.paraphrases.filter(|_| !offers.is_empty())?;
        let (mut candidates, mut meanings): (Vec<Candidate>, Vec<Meaning>) = (Vec::new(), Vec::new());
        let mut groups = Vec::new();
        for (candidate, meaning) in offers {
            let same = meanings.iter().position(|known| {
                known.sufficient == meaning.sufficient && known.necessary == meaning.necessary
            });
            if !candidates
                .iter()
                .zip(&groups)
                .any(|(known, group)| *known == candidate && Some(*group) == same)
            {
                groups.push(same.unwrap_or(meanings.len()));
                candidates.push(candidate);
                meanings.push(meaning);
            }
        }
        let question = Question { kind, key, sentence, candidates, groups };
        let answer = paraphrases.answers.get(&question).copied();
        paraphrases.asked.borrow_mut().push(question);
        let answer = answer.filter(|answer| answer.is_accepted)?;
        let meaning = Meaning {
            model: true,
            ..meanings.into_iter().nth(answer.nearest).filter(|meaning| !meaning.is_unknown())?
        };
        Some(if answer.is_denied { meaning.negated() } else { meaning })
    }

    /// All that can be said of the subject, each with its denial.
    fn wordings(&self, subject: &Value, focus: Focus) -> Vec<(String, String, Meaning)> {
        let known = self.scope.language.paraphrases.iter().map(|known| {
            let meaning = self
                .scope
                .reading(self.section, &known.tokens)
                .meaning(&known.term, Focus { is_guessed: true, ..focus });
            (known.wording.clone(), known.denial.clone(), meaning)
        });
        let mut found: Vec<_> = known.filter(|(.., meaning)| meaning.is_exact()).collect();
        for (method, test) in self.tests(subject, 0) {
            let words = split_identifier(&method.name);
            let Some((verb, rest @ [_, ..])) = words.split_first() else { continue };
            let [denied, ..] = self.lexicon.partners(List::MethodDenials, verb) else { continue };
            let denial = format!("{} {}", denied.replace('_', " "), rest.join(" "));
            found.push((words.join(" "), denial, Meaning::exact(test)));
        }
        found
    }

    /// The subject's boolean methods that may be called. One may take the only parameter that fits it.
    fn tests(&self, subject: &Value, most_arguments: usize) -> Vec<(Member, Condition)> {
        let target = Target::of(subject.clone());
        let is_test = |method: &Member| {
            method.returns == Type::BOOLEAN
                && method.parameters.len() <= most_arguments
                && &*method.name != "equals"
        };
        let tests = self.checker.methods_where(&target, is_test).into_iter().filter_map(|method| {
            let fitting = |ty: &Type| {
                self.scope
                    .member
                    .parameters
                    .iter()
                    .enumerate()
                    .filter(|(_, own)| own.ty.erasure() == ty.erasure())
                    .map(|(index, _)| self.checker.parameter(index))
                    .collect::<Vec<_>>()
            };
            let arguments: Vec<_> =
                method.parameters.iter().flat_map(|parameter| fitting(&parameter.ty)).collect();
            let call = self
                .checker
                .call(&target, &method.name, &arguments)
                .ok()
                .filter(|_| arguments.len() == method.parameters.len())?;
            Some((method, holds(call)))
        });
        tests.collect()
    }

    fn gloss(&self, method: &Member) -> Option<String> {
        let (glosses, key) = (self.scope.paraphrases?.glosses, method.key());
        let known = glosses.read().ok()?.get(&key).cloned();
        known.unwrap_or_else(|| {
            let gloss = self.read_gloss(method);
            glosses.write().ok()?.insert(key, gloss.clone());
            gloss
        })
    }

    /// The clause in a test's own "@return true if ...".
    fn read_gloss(&self, method: &Member) -> Option<String> {
        let section =
            self.scope.symbols.sections(method).into_iter().find(|section| section.topic == Topic::Return)?;
        let tokens = english::tokenize(&section.text());
        let sentence = *english::sentences(&tokens).first()?;
        let parse = self.scope.language.parse(Start::Gloss, sentence).into_iter().next()?;
        self.plain(&sentence[parse.term.extent()], LONGEST_CLAUSE)
    }
}

fn noun_for(subject: &Value) -> String {
    match (&subject.ty, subject.ty.class_name()) {
        (Type::Array(_), _) => "the array".into(),
        (_, Some(class)) if subject.ty.unboxed().is_none() => {
            format!("the {}", split_identifier(class.simple()).pop().unwrap_or_default())
        }
        _ if matches!(subject.kind, ValueKind::Result) => "the result".into(),
        _ => "the number".into(),
    }
}
