//! Translates the examples in a sentence: a call or an input with its result, or a text that a parser takes.

use super::maker::Maker;
use super::rows;
use super::scan::{after, after_any, after_each, has_word, is_call, operand, outside_literals};
use super::shown::{Marker, as_java, marked};
use crate::english::TokenKind;
use crate::javadoc::java::{Formula, Literal, Method, Section, Span, SpanKind, Topic, Type, Visibility};
use crate::javadoc::oracle::Reason;
use crate::javadoc::translate::claims::said::Said;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{Lexicon, List};

const LONGEST: usize = 1000;

/// Reads the examples of one member.
pub struct Pairs<'a> {
    pub scope: &'a Scope<'a>,
    pub section: &'a Section,
}

/// Adds the examples in the sentence, with its asides, to what it says. One that is nothing else is then read in full.
pub fn add(scope: &Scope, section: &Section, sentence: &Sentence, said: &mut Said) {
    let has_value = sentence.is_glossed
        || sentence.tokens.iter().any(|token| {
            matches!(token.kind, TokenKind::Quoted | TokenKind::Number)
                || token.is("(")
                || token.text.ends_with(')')
        });
    if !has_value {
        return;
    }
    let text = written(sentence, section);
    let (pairs, lexicon) = (Pairs { scope, section }, &scope.language.lexicon);
    let mut starts = std::iter::once(("", &*text)).chain(after_each(List::ExampleOpener, &text, lexicon));
    if let Some((before, (found, rest))) = starts.find_map(|(before, own)| Some((before, pairs.run(own)?))) {
        let is_all = before.is_empty() && rest.trim_matches(['.', ' ']).is_empty();
        if is_all && section.topic == Topic::Description && said.oracles.is_empty() {
            *said = Said::default();
        }
        said.absorb(found);
    } else if let Some(found) = pairs.parsed(&text) {
        said.absorb(found);
    }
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

impl Pairs<'_> {
    fn maker(&self) -> Maker<'_> {
        Maker { symbols: self.scope.symbols, lexicon: self.lexicon(), class: &self.scope.member.class }
    }

    fn lexicon(&self) -> &Lexicon {
        &self.scope.language.lexicon
    }

    /// One example or several, and the text after them.
    fn run<'t>(&self, text: &'t str) -> Option<(Said, &'t str)> {
        let (mut said, mut rest) = self.one(text)?;
        loop {
            let next = rest.trim_start_matches([',', ';', ' ']);
            let next = after(List::ExampleJoiner, next, self.lexicon()).unwrap_or(next);
            let Some((more, after)) = self.one(next) else { break };
            said.absorb(more);
            rest = after;
        }
        // Whatever else follows may say when the last of them holds.
        let tail = rest.trim_start_matches([',', ' ']);
        let is_closed = tail.is_empty()
            || tail.starts_with(['.', ')', ';'])
            || after(List::ExampleBecause, tail.trim_start_matches('('), self.lexicon()).is_some();
        is_closed.then_some((said, rest))
    }

    fn one<'t>(&self, text: &'t str) -> Option<(Said, &'t str)> {
        let lexicon = self.lexicon();
        let text = text.trim_start_matches([',', ':', ' ']);
        let (first, rest) = operand(after(List::ExampleLeadIn, text, lexicon).unwrap_or(text))?;
        let (mut inputs, mut note) = (vec![first], rest.trim_start_matches([' ', ';']));
        if !is_call(first) {
            Formula::parse(&as_java(first))
                .filter(|own| !matches!(own, Formula::Name(_)))
                .or(tuple(first).map(|_| Formula::Wildcard))?;
            let (word, rest) = note.split_once(' ')?;
            if lexicon.has(List::ExampleAnd, word)
                || self.scope.member.name.starts_with(word) && word.len() > 2
            {
                let (second, rest) = operand(rest)?;
                (inputs, note) = (vec![first, second], rest.trim_start());
            }
            after_any(&[List::TableArrow, List::ExampleGives, List::ExampleThrows], note, lexicon)?;
        }
        let (marker, result) = marked(note, None, lexicon);
        let start = note.len() - result.len();
        // A date or an amount without quotes runs to the end of its clause.
        let is_stop = |&(at, letter): &(usize, char)| {
            ",;)".contains(letter)
                || letter == '.' && !result[at + 1..].starts_with(char::is_alphanumeric)
                || letter == ' ' && after(List::ExampleJoiner, &result[at + 1..], lexicon).is_some()
        };
        let clause = outside_literals(result).find(is_stop).map_or(result.len(), |(at, _)| at);
        let end = start + operand(result).map_or(0, |(own, _)| own.len()).max(clause);
        let said = self
            .example(&inputs, note[..end].trim_end())
            .filter(|_| matches!(marker, Marker::Gives | Marker::Throws))?;
        Some((said, &note[end..]))
    }

    /// The `inputs` are a call, or else the member's arguments, after its receiver if that can be written as text.
    pub fn example(&self, inputs: &[&str], note: &str) -> Option<Said> {
        let member = self.scope.member;
        let inputs: Vec<_> = match inputs {
            [only] => tuple(only).unwrap_or(vec![only]).into_iter().map(as_java).collect(),
            _ => inputs.iter().map(|own| as_java(own)).collect(),
        };
        let (marker, result) = marked(note, None, self.lexicon());
        let mut draft = self.maker().draft();
        let call = match &inputs[..] {
            [only] if is_call(only) => only.clone(),
            _ if member.returns == Type::Void && marker != Marker::Throws => return None,
            [receiver, arguments @ ..]
                if !member.modifiers.is_static && arguments.len() == member.parameters.len() =>
            {
                // The text may not be in the form that the parser takes.
                draft.may_throw = true;
                let types = member.parameters.iter().map(|own| &own.ty);
                let arguments: Option<Vec<_>> =
                    arguments.iter().zip(types).map(|(own, ty)| self.object(own, ty)).collect();
                let receiver = self.object(receiver, &Type::raw(member.class.name.clone()))?;
                format!("{receiver}.{}({})", member.name, arguments?.join(", "))
            }
            _ => {
                let formulas: Option<Vec<_>> = inputs.iter().map(|own| Formula::parse(own)).collect();
                rows::typed(&self.scope.checker(self.section), &formulas?).ok()?;
                format!("{}({})", member.name, inputs.join(", "))
            }
        };
        let typed = rows::single(self.scope, self.section, &call, &as_java(result));
        typed.or_else(|| draft.of_row(&call, note)).filter(|said| !said.oracles.is_empty())
    }

    /// Java for a value of this type that is written as this literal.
    fn object(&self, literal: &str, ty: &Type) -> Option<String> {
        let Formula::Literal(value) = Formula::parse(literal)? else { return None };
        let class = &self.scope.member.class;
        if ty.class_name() != Some(&class.name) {
            let checker = self.scope.checker(self.section);
            return checker.value_as(&Formula::Literal(value), ty).ok().map(|_| literal.into());
        }
        let gives_own = |own: &&Method| own.returns.class_name() == Some(&class.name) && self.is_parser(own);
        let parser = class.methods.iter().find(gives_own).filter(|_| matches!(value, Literal::String(_)))?;
        Some(format!("{}({literal})", parser.name))
    }

    fn is_parser(&self, method: &Method) -> bool {
        let takes_text = |ty: &Type| ty.is_class("java/lang/String") || ty.is_class("java/lang/CharSequence");
        method.modifiers.is_static
            && method.modifiers.visibility > Visibility::Private
            && matches!(&method.parameters[..], [only] if takes_text(&only.ty))
            && self.lexicon().starts(List::ExampleParser, &method.name)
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

/// The items of `("a", 2)`.
fn tuple(text: &str) -> Option<Vec<&str>> {
    let (mut rest, mut items) = (text.strip_prefix('(')?, Vec::new());
    while let Some((own, after)) = operand(rest.trim_start_matches([',', ' '])) {
        items.push(own);
        rest = after;
    }
    (rest == ")" && items.len() > 1).then_some(items)
}
