//! Translates one member's documentation, section by section.

use std::cell::{OnceCell, RefCell};
use std::sync::{Arc, OnceLock};

use super::caveats;
use super::claims::agreement::{self, Ties};
use super::claims::nullness::{self, Defaults};
use super::claims::said::Said;
use super::claims::{
    absurd, constraints, gauges, limits, named_cases, nearest, optionals, permissions, supported, unsigned,
};
use super::claims::{corrected, effects, examples, overlaps, param, prose, remarks, returns, throws, usual};
use super::corrections::{Applied, Corrections};
use super::effects::may_call;
use super::ground::forks::Forks;
use super::ground::offers::Paraphrases;
use super::ground::reading::{Derivation, Scope};
use super::language::text::{self, Sentence};
use super::language::{Language, Lexicon, List, Role};
use super::rivals::with_rivals;
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{Class, Member, Place, Section, Symbols, Topic};
use crate::javadoc::oracle::{Advice, Claim, Condition, Oracle, Reason, Statement};

/// What a member's class says of it.
pub struct Context {
    defaults: Defaults,
    ties: Ties,
    is_sealed: OnceLock<bool>,
}

impl Context {
    pub fn of(class: &Arc<Class>, symbols: &Symbols, language: &Language) -> Self {
        Self {
            defaults: Defaults::of(class, symbols, language),
            ties: Ties::of(class, symbols, language),
            is_sealed: OnceLock::new(),
        }
    }
}

/// What varies from one translation of a member to the next.
#[derive(Clone, Copy)]
pub struct Aids<'a> {
    pub context: &'a Context,
    pub paraphrases: Option<&'a Paraphrases<'a>>,
    pub trace: Option<&'a RefCell<Vec<Derivation>>>,
    pub doubts: bool,
}

/// What is the same for every member.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub symbols: &'a Symbols,
    pub language: &'a Language,
    pub corrections: &'a Corrections,
}

/// A comment's sections in sentences, which every reading of it shares.
struct Cut<'a> {
    sections: Vec<(Section, Vec<Sentence>)>,
    /// By section, a tag's text and its correction.
    texts: Vec<(String, Option<&'a Applied>)>,
}

impl Reader<'_> {
    /// One statement for every tag, and one for every other sentence that claims something.
    pub fn statements(&self, member: &Member, aids: Aids) -> Vec<Statement> {
        let cut = self.cut(member);
        if !aids.doubts {
            return self.read(member, &cut, aids, &Forks::default());
        }
        with_rivals(|forks| match forks.is_straight() {
            true => self.read(member, &cut, aids, forks),
            false => {
                // A rival has the models' answers too, but asks for none of its own.
                let quiet = aids.paraphrases.map(|own| Paraphrases { asked: RefCell::default(), ..*own });
                self.read(member, &cut, Aids { paraphrases: quiet.as_ref(), trace: None, ..aids }, forks)
            }
        })
    }

    /// The member's comment, with the user's corrections in place.
    fn cut(&self, member: &Member) -> Cut<'_> {
        let lexicon = &self.language.lexicon;
        let mut texts = Vec::new();
        let sections: Vec<_> = self
            .symbols
            .sections(member)
            .into_iter()
            .map(|mut section| {
                let text = if section.topic == Topic::Description { String::new() } else { section.text() };
                let correction = self.corrections.find(member, &text).filter(|_| !text.is_empty());
                if let Some(correction) = correction {
                    section.spans = text::spans_of(correction.read_as().unwrap_or_default(), &section.place);
                }
                texts.push((text, correction));
                let sentences = sentences(member, &section, lexicon);
                (section, sentences)
            })
            .collect();
        Cut { sections, texts }
    }

    fn read(&self, member: &Member, cut: &Cut, aids: Aids, forks: &Forks) -> Vec<Statement> {
        let (lexicon, Cut { sections, texts }) = (&self.language.lexicon, cut);
        let may_call = |method: &Member| may_call(method, member, self.symbols, lexicon);
        let mut scope = Scope {
            symbols: self.symbols,
            language: self.language,
            member,
            sections,
            may_call: &may_call,
            paraphrases: aids.paraphrases,
            trace: aids.trace,
            forks,
            demands: vec![Condition::TRUE; member.parameters.len()],
            allows_null: member
                .parameters
                .iter()
                .map(|parameter| nullness::is_nullable(&parameter.annotations))
                .collect(),
            is_sealed: &aids.context.is_sealed,
            profiles: OnceCell::new(),
            of_receiver: OnceCell::new(),
            offers: OnceCell::new(),
            usual: RefCell::default(),
        };
        // Parameters come first: the other tags lean on what they call valid.
        let mut order: Vec<usize> =
            (0..sections.len()).filter(|index| sections[*index].0.topic != Topic::Description).collect();
        order.sort_by_key(|index| !matches!(sections[*index].0.topic, Topic::Param { .. }));
        let mut tags = Vec::new();
        for index in order {
            let ((section, sentences), (text, correction)) = (&sections[index], texts[index].clone());
            let read = || tag(&scope, section, sentences);
            let mut said = correction.map_or_else(read, |own| corrected(own, &scope, section, &text, read));
            if let Topic::Param { index: Some(index), .. } = section.topic {
                note_parameter(&mut scope, index, sentences, &said);
            }
            if said.lost == Some(Reason::NoParse)
                && sentences.iter().any(|own| self.language.grammar.is_too_long(&own.tokens))
            {
                said.lost = Some(Reason::TooLong);
            }
            tags.push((index, statement(section, text, section.place.clone(), said)));
        }
        tags.sort_by_key(|(index, _)| *index);
        let mut statements: Vec<_> = tags.into_iter().map(|(_, statement)| statement).collect();
        let tag_count = statements.len();
        self.add_prose(&scope, aids.context, &mut statements);
        usual::give_way(&scope, &mut statements);
        unsigned::drop_signed(&scope, &mut statements);
        absurd::drop_absurd(&scope, &mut statements);
        optionals::add(&scope, &mut statements);
        limits::add(&scope, &mut statements);
        named_cases::add(&scope, &mut statements);
        // What is said of an order holds all at once, and no case wins over another.
        if &*member.name != "compareTo" {
            overlaps::separate(&mut statements, &scope.usual.borrow(), forks);
        }
        permissions::add_uses(&scope, &mut statements);
        for statement in &mut statements {
            if statement.oracles.is_empty() {
                statement.partial = false;
                statement.skipped.get_or_insert(Reason::Ambiguous);
            }
        }
        if aids.doubts && forks.is_straight() {
            caveats::add(&scope, &mut statements);
        }
        statements.rotate_left(tag_count);
        statements
    }

    fn add_prose(&self, scope: &Scope, context: &Context, statements: &mut Vec<Statement>) {
        let mut add = |section: &Section, text: String, place: Place, mut said: Said| {
            if let Some(correction) = self.corrections.find(scope.member, &text) {
                let spans = text::spans_of(correction.read_as().unwrap_or_default(), &place);
                let section = Section { spans, place: place.clone(), ..section.clone() };
                said = corrected(correction, scope, &section, &text, || {
                    let sentences = sentences(scope.member, &section, &self.language.lexicon);
                    let mut whole = Said::default();
                    description(scope, &section, &sentences)
                        .into_iter()
                        .for_each(|(_, part)| whole.absorb(part));
                    whole
                });
            }
            let is_known = |oracle: &Oracle| statements.iter().any(|known| says(known, oracle));
            let repeats_part =
                |known: &Statement| known.partial && said.oracles.iter().any(|oracle| says(known, oracle));
            let is_counted = statements.iter().any(|known| repeats_part(known) || repeats_tag(&text, known));
            said.oracles.retain(|oracle| !is_known(oracle));
            if !said.oracles.is_empty() || (said.has_lost() && !is_counted) {
                statements.push(statement(section, text, place, said));
            }
        };
        for (section, sentences) in
            scope.sections.iter().filter(|(section, _)| section.topic == Topic::Description)
        {
            let (blocks, tabled) = examples::tables::translate(scope, section);
            for (sentence, mut said) in description(scope, section, sentences) {
                if tabled.iter().any(|spans| spans.contains(&sentence.start.0)) {
                    continue;
                }
                examples::sentences::add(scope, section, sentence, &mut said);
                if said.oracles.is_empty() && !said.has_lost() && self.corrections.is_empty() {
                    continue;
                }
                if said.lost == Some(Reason::NoParse) && self.language.grammar.is_too_long(&sentence.tokens) {
                    said.lost = Some(Reason::TooLong);
                }
                let (text, place) = sentence.source(&section.spans);
                add(section, text, place, said);
            }
            blocks
                .into_iter()
                .chain(supported::translate(scope, section, sentences))
                .for_each(|(text, place, said)| add(section, text, place, said));
        }
        if let Some(place) = &scope.member.place {
            let section = Section {
                topic: Topic::Description,
                spans: Vec::new(),
                place: place.clone(),
                inherited_from: None,
                aliases: Vec::new(),
            };
            let of_nulls = context.defaults.statements(scope, &scope.checker(&section));
            let of_ties = context.ties.statements(scope, &section);
            let texts: Vec<_> = of_ties.iter().map(|(text, ..)| text.clone()).collect();
            of_nulls
                .into_iter()
                .chain(of_ties)
                .for_each(|(text, place, said)| add(&section, text, place, said));
            constraints::translate(&scope.checker(&section))
                .into_iter()
                .for_each(|(text, said)| add(&section, text, place.clone(), said));
            // A sentence that ties this member to another has been read after all.
            statements.retain(|own| !(own.is_unread_prose() && texts.contains(&own.text)));
        }
    }
}

pub fn sentences(member: &Member, section: &Section, lexicon: &Lexicon) -> Vec<Sentence> {
    let is_name = |word: &str| {
        member.parameters.iter().any(|p| &*p.name == word)
            || section.aliases.iter().any(|(alias, _)| &**alias == word)
    };
    let mut sentences = text::sentences(&section.spans, lexicon, &is_name);
    if let Some(first) = sentences.first_mut().filter(|_| section.topic != Topic::Description) {
        first.tokens.drain(..lead_in(member, &section.topic, &first.tokens, lexicon));
    }
    if let Some(last) = sentences.last_mut().filter(|_| section.topic != Topic::Description) {
        // After a name or a formula, "!" is a factorial.
        let before = last
            .tokens
            .iter()
            .rev()
            .nth(1)
            .map(|own| own.kind == TokenKind::Word && !own.is_name && own.text.len() > 1);
        last.tokens.pop_if(|mark| {
            before.is_some_and(|is_word| {
                is_word && mark.is("!") || [";", ",", ".", ".."].iter().any(|own| mark.is(own))
            })
        });
    }
    sentences
}

/// How many tokens of a tag only set it off: the dash of "- if x is null", the type of "boolean true if ...", and
/// the verb of "returns this".
fn lead_in(member: &Member, topic: &Topic, tokens: &[Token], lexicon: &Lexicon) -> usize {
    let mark = |tokens: &[Token]| {
        usize::from(matches!(tokens, [mark, next, ..]
            if (mark.is("-") || mark.is(":")) && !next.glued && next.kind != TokenKind::Number))
    };
    let is_type = |token: &Token| {
        *topic == Topic::Return
            && member.returns.erased_name().rsplit(['.', '$']).next() == Some(token.text.as_str())
    };
    match tokens {
        [first, rest @ ..] if is_type(first) && lexicon.opens(List::ResultAfterType, &rest[mark(rest)..]) => {
            1 + mark(rest)
        }
        [first, next, ..]
            if *topic == Topic::Return
                && lexicon.has(List::ResultLeadIn, &first.word)
                && lexicon.has(List::NounStop, &next.word) =>
        {
            1
        }
        _ => mark(tokens),
    }
}

/// What each sentence says.
fn description<'s>(scope: &Scope, section: &Section, sentences: &'s [Sentence]) -> Vec<(&'s Sentence, Said)> {
    let mut found = prose::translate(scope, section, sentences);
    for (sentence, said) in &mut found {
        effects::add(scope, section, sentences, sentence, said);
        agreement::add(scope, section, sentences, sentence, said);
        remarks::add(scope, section, sentence, said);
    }
    found
}

fn says(statement: &Statement, oracle: &Oracle) -> bool {
    statement.oracles.iter().any(|own| own.claim == oracle.claim)
}

/// Whether the sentence is a verb and then the words of this `@return`, as `{@return}` makes it.
fn repeats_tag(sentence: &str, tag: &Statement) -> bool {
    let plain = |text: &str| text.trim_end_matches('.').to_lowercase();
    tag.topic == Topic::Return
        && sentence.split_once(' ').is_some_and(|(_, rest)| plain(&tag.text).starts_with(&plain(rest)))
}

fn tag(scope: &Scope, section: &Section, sentences: &[Sentence]) -> Said {
    let (mut said, role) = match &section.topic {
        Topic::Param { index: None, .. } => return Said::lost(Reason::Stale),
        _ if sentences.is_empty() => return Said::lost(Reason::Empty),
        Topic::Param { index: Some(index), .. } => {
            (param::translate(scope, section, sentences, *index), Role::Argument)
        }
        Topic::Throws(exception) => (throws::translate(scope, section, sentences, exception), Role::Sentence),
        Topic::Return | Topic::Description => (returns::translate(scope, section, sentences), Role::Result),
    };
    for sentence in sentences.iter().filter(|own| !own.is_aside) {
        examples::sentences::add(scope, section, sentence, &mut said);
    }
    if section.topic == Topic::Return {
        nearest::add(scope, section, &sentences[0], &mut said);
        remarks::add(scope, section, &sentences[0], &mut said);
    }
    // It may have been read, and still have given nothing.
    if said.oracles.is_empty() && scope.language.lexicon.claims(&sentences[0].tokens, role) {
        said.lose(Reason::NoParse);
    }
    if section.topic == Topic::Return {
        gauges::add(scope, section, &sentences[0], &mut said);
    }
    match role {
        Role::Sentence => effects::add_to_throws(scope, section, sentences, &mut said),
        _ => effects::add_to_tag(scope, section, sentences, &mut said),
    }
    said
}

/// Keeps what a `@param` demands and permits, for the other tags.
fn note_parameter(scope: &mut Scope, index: usize, sentences: &[Sentence], said: &Said) {
    // Even a permission with a condition keeps a guessed null guard away.
    let lexicon = &scope.language.lexicon;
    scope.allows_null[index] |=
        sentences.iter().any(|sentence| lexicon.has_phrase(List::TagAllowsNull, &sentence.tokens));
    for oracle in &said.oracles {
        match &oracle.claim {
            Claim::Requires { condition } => scope.demands[index] = condition.clone(),
            Claim::Accepts { guard } => {
                scope.allows_null[index] |= guard.disjuncts().iter().any(Condition::is_null_test)
            }
            _ => {}
        }
    }
}

/// What the correction of the statement `text` says, as Java or else as `in_english` reads it.
fn corrected(
    correction: &Applied,
    scope: &Scope,
    section: &Section,
    text: &str,
    in_english: impl Fn() -> Said,
) -> Said {
    let Some(read_as) = correction.read_as() else {
        correction.record(scope.member, &section.place, None);
        return Said::lost(Reason::Silenced);
    };
    let english = in_english();
    let is_read = !english.oracles.is_empty();
    let (said, failure) = match corrected::translate(scope, section, text, read_as) {
        Some(Ok(java)) if !is_read || english.has_lost() || corrected::compares_as_java(read_as) => {
            (java, None)
        }
        _ if is_read => (english, None),
        Some(Err(why)) => (english, Some(why)),
        _ => {
            let reason = english.lost.unwrap_or(Reason::NoClaim).name();
            let why = format!("\"{read_as}\" is skipped as {reason}; reword it, or write Java in backticks");
            (english, Some(why))
        }
    };
    if scope.forks.is_straight() {
        correction.record(scope.member, &section.place, failure);
    }
    said
}

pub fn statement(section: &Section, text: String, place: Place, said: Said) -> Statement {
    let lost = said.lost.filter(|reason| *reason != Reason::NoClaim);
    Statement {
        topic: section.topic.clone(),
        text,
        place,
        inherited_from: section.inherited_from.clone(),
        partial: lost.is_some(),
        skipped: said.oracles.is_empty().then(|| lost.unwrap_or(Reason::NoClaim)),
        oracles: said.oracles,
        rivals: Vec::new(),
        hedges: Vec::new(),
        advice: Advice { phrase: said.phrase, ..Advice::default() },
    }
}
