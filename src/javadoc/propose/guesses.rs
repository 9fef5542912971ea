//! With no large model: the well-typed guards of a `@throws` that the encoder finds nearest to its text.
//!
//! Most of them are wrong, and only the search can tell which. It thereby picks what the code does, which is why a
//! survivor is a suggestion and never an oracle.

use std::sync::LazyLock;

use anyhow::Result;
use rayon::prelude::*;
use regex::{Captures, Regex};

use super::questions::Question;
use crate::english::{cosine, split_identifier};
use crate::javadoc::java::{Member, Topic, Type, Visibility};
use crate::javadoc::proposals::Reading;
use crate::javadoc::translate::Translator;
use crate::models::Model;

const TRIED: usize = 10;
const GUARDS: &str = include_str!("../../../grammars/guards.tsv");
static BLANK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b[ABM]\b").expect("the pattern is valid"));

/// What fills a blank: Java, and words.
type Filler = [String; 2];

pub fn is_about_guard(question: &Question) -> bool {
    matches!(question.quote.statement.topic, Topic::Throws(_))
}

/// For each question, the best first.
pub fn best(questions: &[Question], translator: &Translator, encoder: &Model) -> Result<Vec<Vec<Reading>>> {
    let guards: Vec<_> = questions.par_iter().map(|own| well_typed(own, translator)).collect();
    let texts =
        questions.iter().zip(&guards).filter(|own| !own.1.is_empty()).flat_map(|(question, guards)| {
            [&question.quote.statement.text].into_iter().chain(guards.iter().map(|[_, words]| words))
        });
    let mut vectors = encoder.embed(&texts.collect::<Vec<_>>())?.into_iter().map(Result::unwrap_or_default);
    let rank = |guards: Vec<Filler>| {
        let text = if guards.is_empty() { None } else { vectors.next() }.unwrap_or_default();
        let scored =
            guards.into_iter().map(|[line, _]| (cosine(&text, &vectors.next().unwrap_or_default()), line));
        let mut scored: Vec<_> = scored.collect();
        scored.sort_by(|one, other| other.0.total_cmp(&one.0));
        scored.into_iter().take(TRIED).map(|(_, line)| Reading::Oracle(line)).collect()
    };
    Ok(guards.into_iter().map(rank).collect())
}

/// Each as an oracle, and as words.
fn well_typed(Question { member, quote, .. }: &Question, translator: &Translator) -> Vec<Filler> {
    let Topic::Throws(exception) = &quote.statement.topic else { return Vec::new() };
    let operands = operands(member);
    let (mut guards, mut claims) = (Vec::new(), Vec::new());
    for (java, words) in GUARDS.lines().filter_map(|line| line.split_once('\t')) {
        let has = |blank| BLANK.find_iter(java).any(|own| own.as_str() == blank);
        for (a, ty) in &operands {
            let others = operands.iter().map(|own| &own.0).filter(|b| (*b != a) == has("B"));
            let tests =
                if has("M") { tests(ty, usize::from(has("B")), translator) } else { vec![Filler::default()] };
            for (b, m) in others.flat_map(|b| tests.iter().map(move |m| (b, m))) {
                let fill = |text, side: usize| {
                    let filler = |found: &Captures| match &found[0] {
                        "A" => a[side].clone(),
                        "B" => b[side].clone(),
                        _ => m[side].clone(),
                    };
                    BLANK.replace_all(text, filler).into_owned()
                };
                let line = format!("throws {} if `{}`", exception.erased_name(), fill(java, 0));
                if let Some(own) =
                    translator.proposed_claims(member, quote, &line).ok().filter(|own| !claims.contains(own))
                {
                    claims.push(own);
                    guards.push([line, fill(words, 1)]);
                }
            }
        }
    }
    guards
}

fn operands(member: &Member) -> Vec<(Filler, Type)> {
    let this = member
        .has_receiver()
        .then(|| (["$this".into(), words(member.class.name.simple())], member.class.own_type()));
    member
        .parameters
        .iter()
        .map(|own| ([own.name.to_string(), words(&own.name)], own.ty.clone()))
        .chain(this)
        .collect()
}

/// The type's public boolean methods with so many parameters.
fn tests(ty: &Type, arity: usize, translator: &Translator) -> Vec<Filler> {
    let methods = ty.class_name().map(|class| translator.symbols.methods(class)).unwrap_or_default();
    let is_test = |own: &&Member| {
        own.returns == Type::BOOLEAN
            && own.parameters.len() == arity
            && own.modifiers.visibility == Visibility::Public
            && !own.modifiers.is_static
    };
    methods.iter().filter(is_test).map(|own| [own.name.to_string(), words(&own.name)]).collect()
}

fn words(name: &str) -> String {
    split_identifier(name).join(" ")
}
