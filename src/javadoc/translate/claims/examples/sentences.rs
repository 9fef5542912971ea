//! Finds the examples in a sentence: a call or an input with its result, or a text that a parser takes.

use super::inputs::Pairs;
use super::scan::{
    after, after_any, after_each, has_word, is_call, items, operand, outside_literals, sets_condition,
};
use super::shown::{Marker, as_java, marked};
use crate::english::{TokenKind, split_identifier, tokenize};
use crate::javadoc::java::{Formula, Literal, Section, Span, SpanKind, Topic};
use crate::javadoc::oracle::Reason;
use crate::javadoc::translate::claims::said::Said;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{List, Role};

const LONGEST: usize = 1000;

/// What an example says, and the text after it.
type Found<'t> = Option<(Said, &'t str)>;

/// What stands before an example. The more surely that tells one, the more forms are read.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Bare,
    Colon,
    /// Words such as "for example".
    Announced,
}

/// Adds the examples in the sentence, with its asides, to what it says. One that claims nothing else is then read in full.
pub fn add(scope: &Scope, section: &Section, sentence: &Sentence, said: &mut Said) {
    let has_value = sentence.is_glossed
        || sentence.tokens.iter().any(|token| {
            matches!(token.kind, TokenKind::Quoted | TokenKind::Number)
                || token.is("(")
                || token.text.ends_with(')')
        });
    if !has_value || sentence.is_item && is_in_conditional_list(scope, section, sentence) {
        return;
    }
    let text = written(sentence, section);
    let (pairs, lexicon) = (Pairs { scope, section }, &scope.language.lexicon);
    let announced = after_each(List::ExampleOpener, &text, lexicon)
        .map(|(before, own)| (before, own, Opening::Announced));
    let after_colons = text.match_indices(": ").map(|(at, _)| (&text[..at], &text[at..], Opening::Colon));
    let mut starts = std::iter::once(("", &*text, Opening::Bare)).chain(announced).chain(after_colons);
    let run = |(before, own, opening)| Some((before, pairs.run(own, opening)?));
    if let Some((before, (found, rest))) = starts.find_map(run) {
        let is_all = rest.trim_matches(['.', ' ', ')']).is_empty()
            && !lexicon.claims(&tokenize(before), Role::Summary);
        if is_all && section.topic == Topic::Description && said.oracles.is_empty() {
            *said = Said::default();
        }
        said.absorb(found);
    } else if let Some(found) = pairs.parsed(&text) {
        said.absorb(found);
    }
}

fn is_in_conditional_list(scope: &Scope, section: &Section, item: &Sentence) -> bool {
    let own = scope.sections.iter().filter(|(other, _)| std::ptr::eq(other, section));
    let mut before = own.flat_map(|(_, sentences)| sentences).filter(|other| other.start < item.start);
    let lead_in = before.rfind(|other| !other.is_item && !other.is_aside);
    lead_in.is_some_and(|other| sets_condition(&other.source(&section.spans).0, &scope.language.lexicon))
}

/// Up to any block of code, with the spaces in its literals as they are.
fn written(sentence: &Sentence, section: &Section) -> String {
    let spans = section.spans.iter().enumerate().take(sentence.end.0 + 1).skip(sentence.start.0);
    let part = |(index, span): (usize, &Span)| {
        let from = if index == sentence.start.0 { sentence.start.1 } else { 0 };
        let to = if index == sentence.end.0 { sentence.end.1 } else { span.text.len() };
        span.text.get(from..to).unwrap_or_default().to_owned()
    };
    let text: String = spans.take_while(|(_, span)| span.kind != SpanKind::Preformatted).map(part).collect();
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    if text.len() > LONGEST || text.contains(char::REPLACEMENT_CHARACTER) {
        String::new()
    } else {
        lines.join(" ")
    }
}

/// A literal, or several in brackets, and the text after it.
fn input(text: &str) -> Option<(&str, &str)> {
    let (own, rest) = operand(text)?;
    let is_value = Formula::parse(&as_java(own)).is_some_and(|own| !matches!(own, Formula::Name(_)));
    (is_value || items(own, '(').is_some()).then(|| (own, rest.trim_start()))
}

impl Pairs<'_> {
    /// One example or several.
    fn run<'t>(&self, text: &'t str, opening: Opening) -> Found<'t> {
        let (lexicon, mut found) = (self.lexicon(), self.one(text, opening)?);
        loop {
            let next = found.1.trim_start_matches([',', ';', ' ']);
            let next = after(List::ExampleJoiner, next, lexicon).unwrap_or(next);
            let Some((more, rest)) = self.one(next, opening) else { break };
            found.0.absorb(more);
            found.1 = rest;
        }
        // Whatever else follows may say when the last of them holds.
        let tail = found.1.trim_start_matches([',', ' ']);
        let is_working = tail.starts_with('(') && !tail.contains(char::is_alphabetic);
        let is_closed = tail.is_empty()
            || tail.starts_with(['.', ')', ';'])
            || after(List::ExampleBecause, tail.trim_start_matches('('), lexicon).is_some();
        (is_closed || is_working).then_some(found)
    }

    fn one<'t>(&self, text: &'t str, opening: Opening) -> Found<'t> {
        let text = text.trim_start_matches([',', ':', ' ']);
        self.forwards(text, opening)
            .or_else(|| self.converted(text))
            .or_else(|| self.backwards(text).filter(|_| opening == Opening::Announced))
    }

    /// "`f(1)` returns 2", "7 and 2 give 3", "the initials of "Ann Lee" are "AL"".
    fn forwards<'t>(&self, text: &'t str, opening: Opening) -> Found<'t> {
        let (is_introduced, is_announced) = (opening != Opening::Bare, opening == Opening::Announced);
        let (lexicon, member) = (self.lexicon(), self.scope.member);
        let is_own_word = |word: &str| {
            let stem = word.trim_end_matches('s');
            stem.len() > 2
                && split_identifier(&member.name).iter().any(|own| own.trim_end_matches('s') == stem)
        };
        let noun = after(List::Article, text, lexicon).and_then(|rest| {
            let (mut noun, mut rest) = rest.split_once(' ')?;
            // "The check digit of".
            while let Some(next) =
                rest.split_once(' ').filter(|next| is_own_word(noun) && is_own_word(next.0))
            {
                (noun, rest) = next;
            }
            let is_meant =
                is_own_word(noun) || matches!(&member.parameters[..], [only] if &*only.name == noun);
            Some((noun, after(List::WordOf, rest, lexicon).filter(|_| is_meant)?))
        });
        let text =
            noun.map(|own| own.1).or_else(|| after(List::ExampleLeadIn, text, lexicon)).unwrap_or(text);
        if let Some((call, rest)) = operand(text).filter(|own| is_call(own.0)) {
            let note = rest.trim_start_matches([' ', ';']);
            let (marker, result) = marked(note, None, lexicon);
            return self.ending(&[call], marker, result);
        }
        let (first, mut note) = input(text)?;
        let mut inputs = vec![first];
        let joined =
            note.split_once(' ').filter(|(word, _)| lexicon.has(List::ExampleAnd, word) || is_own_word(word));
        if let Some((second, rest)) =
            joined.and_then(|(_, rest)| input(rest)).filter(|own| own.1.contains(char::is_alphanumeric))
        {
            inputs.push(second);
            note = rest;
        }
        let note = note.trim_start_matches([',', ' ']);
        let note =
            after(List::ExampleOpener, note, lexicon).map_or(note, |own| own.trim_start_matches([',', ' ']));
        let note = after(List::ExampleSubject, note, lexicon).unwrap_or(note);
        let (marker, result) = marked(note, None, lexicon);
        // "Is" may only tell what the input is, unless what follows is of another kind.
        let changes_kind =
            is_introduced && first.starts_with('"') != result.starts_with('"') && input(result).is_some();
        let is_result =
            after_any(&[List::TableArrow, List::ExampleGives, List::ExampleThrows], note, lexicon).is_some()
                || changes_kind
                || noun.is_some_and(|own| is_own_word(own.0));
        // Beside a parameter, "65 = '41'" spells the input in another way.
        let is_gloss = matches!(self.section.topic, Topic::Param { .. }) && note.starts_with("= ");
        match note.split_once(' ') {
            _ if is_gloss => None,
            _ if marker != Marker::None => self.ending(&inputs, marker, result).filter(|_| is_result),
            Some((verb, result)) if is_announced && is_own_word(verb) => {
                self.ending(&inputs, Marker::Gives, result)
            }
            _ => None,
        }
    }

    /// "Converts "a" to "A"".
    fn converted<'t>(&self, text: &'t str) -> Found<'t> {
        let (own, rest) = input(after(List::ExampleConverts, text, self.lexicon())?)?;
        let result = after(List::ExampleInto, rest, self.lexicon())?;
        input(result).and_then(|_| self.ending(&[own], Marker::Gives, result))
    }

    /// ""pdf" for "a.pdf"", ""A-7" from "a" and 7".
    fn backwards<'t>(&self, text: &'t str) -> Found<'t> {
        let lexicon = self.lexicon();
        let text = after(List::ExampleSubject, text, lexicon).unwrap_or(text);
        let (result, rest) = input(after(List::ExampleGives, text, lexicon).unwrap_or(text))?;
        let (own, mut rest) = input(after(List::ExampleFor, rest, lexicon)?)?;
        let mut inputs = vec![own];
        while inputs.len() < self.scope.member.parameters.len()
            && let Some(next) = after(List::ExampleAnd, rest, lexicon).and_then(input)
        {
            inputs.push(next.0);
            rest = next.1;
        }
        let is_of_result = matches!(self.section.topic, Topic::Description | Topic::Return);
        Some((self.example(&inputs, &format!("= {result}")).filter(|_| is_of_result)?, rest))
    }

    /// The text starts with the result.
    fn ending<'t>(&self, inputs: &[&str], marker: Marker, text: &'t str) -> Found<'t> {
        let lexicon = self.lexicon();
        // A date or an amount without quotes runs to the end of its clause.
        let is_stop = |&(at, letter): &(usize, char)| {
            ",;()".contains(letter)
                || letter == '.' && !text[at + 1..].starts_with(char::is_alphanumeric)
                || letter == ' '
                    && after_any(&[List::ExampleJoiner, List::ExampleBecause], &text[at + 1..], lexicon)
                        .is_some()
        };
        let clause = outside_literals(text).find(is_stop).map_or(text.len(), |(at, _)| at);
        let (result, rest) = text.split_at(operand(text).map_or(0, |(own, _)| own.len()).max(clause));
        let verb = match marker {
            Marker::Gives => "=",
            Marker::Throws => lexicon.words(List::TableThrows).first()?,
            Marker::None | Marker::Prints => return None,
        };
        Some((self.example(inputs, &format!("{verb} {}", result.trim_end()))?, rest))
    }

    /// "Parses text such as `"EUR 12.50"`" promises that the call returns.
    fn parsed(&self, text: &str) -> Option<Said> {
        let (member, lexicon) = (self.scope.member, self.lexicon());
        let is_about_input = match self.section.topic {
            Topic::Description => after(List::ExampleParsing, text, lexicon).is_some(),
            ref topic => matches!(topic, Topic::Param { .. }),
        };
        if !is_about_input || !self.is_parser(member) {
            return None;
        }
        let (before, mut rest) = after_each(List::ExampleSuchAs, text, lexicon).next()?;
        let mut draft = self.maker().draft();
        while let Some((own, after)) = operand(rest.trim_start_matches([',', ':', ' '])) {
            if let Some(Formula::Literal(Literal::String(_))) = Formula::parse(&as_java(own)) {
                let line = draft.program.read(&format!("{}({})", member.name, as_java(own))).ok()?.pop()?;
                draft.add(line, None);
            } else if !lexicon.has(List::ExampleOr, own) {
                break;
            }
            rest = after;
        }
        // "Text with a unit such as "kg"" gives only a part of the input.
        let is_part =
            has_word(List::ExamplePart, before, lexicon) || has_word(List::SampleFailure, before, lexicon);
        Some(draft.finish()).filter(|said| !is_part && said.lost != Some(Reason::NoClaim))
    }
}
