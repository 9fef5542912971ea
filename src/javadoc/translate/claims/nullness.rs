//! What annotations, and a class's or package's own text, say of null.

use super::said::Said;
use crate::javadoc::java::{Class, Name, Place, Span, SpanKind, Symbols, Topic, Type};
use crate::javadoc::oracle::{Checker, Claim, Condition};
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::text;
use crate::javadoc::translate::language::{Language, List, Start};

/// What holds for every member of a class.
#[derive(Default)]
pub struct Defaults {
    /// "A null argument causes NullPointerException", and where it stands.
    blanket: Option<(String, Place)>,
    /// "Arguments must not be null", which names no exception.
    demand: Option<(String, Place)>,
    /// The annotation that makes parameters non-null unless they say otherwise.
    annotation: Option<Name>,
    /// The class's text says that some nulls are refused, and not which.
    refuses_nulls: bool,
}

fn simple(annotation: &str) -> &str {
    annotation.rsplit('.').next().unwrap_or_default()
}

fn find<'a>(annotations: &'a [Name], names: &[&str]) -> Option<&'a Name> {
    annotations.iter().find(|annotation| names.contains(&simple(annotation)))
}

const NULLABLE: [&str; 5] = ["Nullable", "CheckForNull", "NullableDecl", "ParametricNullness", "PolyNull"];
const NON_NULL: [&str; 3] = ["NonNull", "Nonnull", "NotNull"];
const SCOPES: [&str; 5] = [
    "NullMarked",
    "ParametersAreNonnullByDefault",
    "NonNullApi",
    "NullUnmarked",
    "ParametersAreNullableByDefault",
];

pub fn is_nullable(annotations: &[Name]) -> bool {
    find(annotations, &NULLABLE).is_some()
}

impl Defaults {
    /// The innermost scope decides.
    pub fn of(class: &Class, symbols: &Symbols, language: &Language) -> Defaults {
        let outer: Vec<_> = std::iter::successors(class.name.outer(), |name| name.outer())
            .filter_map(|name| symbols.class(&name))
            .collect();
        let package = symbols.package_annotations(&class.name);
        let scopes = [&class.annotations]
            .into_iter()
            .chain(outer.iter().map(|class| &class.annotations))
            .chain([&package]);
        let annotation = scopes
            .into_iter()
            .find_map(|annotations| find(annotations, &SCOPES))
            .filter(|name| SCOPES[..3].contains(&simple(name)));
        let own = symbols.class_description(class);
        // A class that speaks of null in other terms is an exception to its package's rule.
        let speaks_of_null =
            own.iter().any(|span| language.lexicon.is_mentioned(List::MentionNull, &span.text));
        let of_package = if speaks_of_null { Vec::new() } else { symbols.package_description(&class.name) };
        let blanket = blanket(&own, language).or_else(|| blanket(&of_package, language));
        let demand = demand(&own, language).or_else(|| demand(&of_package, language));
        let refuses_nulls =
            blanket.is_none() && own.iter().any(|span| span.text.contains("NullPointerException"));
        Defaults { blanket, demand, annotation: annotation.cloned(), refuses_nulls }
    }

    /// The statements that these defaults and the member's own annotations make.
    pub fn statements(&self, scope: &Scope, checker: &Checker) -> Vec<(String, Place, Said)> {
        let member = scope.member;
        let Some(place) = &member.place else { return Vec::new() };
        let mut found = Vec::new();
        let mut add = |text: String, place: &Place, claim| {
            let mut said = Said::default();
            said.claim(claim, false);
            found.push((text, place.clone(), said));
        };
        let default = find(&member.annotations, &SCOPES)
            .or(self.annotation.as_ref())
            .filter(|name| SCOPES[..3].contains(&simple(name)));
        let is_equals = &*member.name == "equals" && member.parameters.len() == 1;
        let mut unspoken = Vec::new();
        for (index, parameter) in
            member.parameters.iter().enumerate().filter(|(_, p)| p.ty.is_reference() && !is_equals)
        {
            let null = Condition::null(checker.parameter(index));
            // Where nullness is a part of types, a type variable may stand for a nullable one.
            let is_bound = |annotation: &&Name| {
                simple(annotation) != SCOPES[0] || !matches!(parameter.ty, Type::Variable { .. })
            };
            // On an array, an annotation may be about the elements.
            if let Some(annotation) = find(&parameter.annotations, &NULLABLE[..3])
                .filter(|_| !matches!(parameter.ty, Type::Array(_)))
            {
                // It says only what a type checker lets through; the member may exist to reject it.
                if !self.refuses_nulls && !may_reject_null(scope) {
                    add(
                        format!("@{} {}", simple(annotation), parameter.name),
                        place,
                        Claim::Accepts { guard: null },
                    );
                }
            } else if let Some(annotation) =
                find(&parameter.annotations, &NON_NULL).filter(|_| !matches!(parameter.ty, Type::Array(_)))
            {
                add(
                    format!("@{} {}", simple(annotation), parameter.name),
                    place,
                    Claim::Requires { condition: null.negated() },
                );
            } else if !is_nullable(&parameter.annotations) && !speaks_of_null(scope, index) {
                if let Some(annotation) = default.filter(is_bound) {
                    add(
                        format!("@{}: {}", simple(annotation), parameter.name),
                        place,
                        Claim::Requires { condition: null.negated() },
                    );
                }
                unspoken.push(null);
            }
        }
        if let (Some(annotation), Ok(result @ crate::javadoc::oracle::Value { ty: Type::Class { .. }, .. })) =
            (find(&member.annotations, &NON_NULL), checker.result())
        {
            add(
                format!("@{}", simple(annotation)),
                place,
                Claim::Ensures { guard: Condition::TRUE, condition: Condition::null(result).negated() },
            );
        }
        // A method that overrides another package's keeps that one's rules.
        let is_own = || {
            scope
                .symbols
                .overridden(member)
                .iter()
                .all(|other| other.class.name.package() == member.class.name.package())
        };
        let is_bound = || !unspoken.is_empty() && !scope.sections.is_empty() && is_own();
        if let Some((text, place)) = self.blanket.as_ref().filter(|_| is_bound()) {
            add(
                text.clone(),
                place,
                Claim::Throws {
                    guard: Condition::or(unspoken),
                    exception: Type::class("java/lang/NullPointerException"),
                },
            );
        } else if let Some((text, place)) = self.demand.as_ref().filter(|_| default.is_none() && is_bound()) {
            add(text.clone(), place, Claim::Requires { condition: Condition::or(unspoken).negated() });
        }
        found
    }
}

/// A text that speaks of null says when it is welcome, and says so better than an annotation.
fn may_reject_null(scope: &Scope) -> bool {
    scope.sections.iter().any(|(section, _)| match &section.topic {
        Topic::Throws(exception) if exception.is_class("java/lang/NullPointerException") => true,
        Topic::Return => false,
        _ => section
            .spans
            .iter()
            .any(|span| scope.language.lexicon.is_mentioned(List::MentionNull, &span.text)),
    })
}

/// Whether the member's own text might override a default for this parameter.
fn speaks_of_null(scope: &Scope, index: usize) -> bool {
    let could = |topic: &Topic| !matches!(topic, Topic::Param { index: Some(other), .. } if *other != index);
    let tokens = scope
        .sections
        .iter()
        .filter(|(section, _)| could(&section.topic))
        .flat_map(|(section, _)| &section.spans);
    scope.allows_null[index]
        || tokens.into_iter().any(|span| {
            [List::MentionNull, List::MentionOptional]
                .iter()
                .any(|list| scope.language.lexicon.is_mentioned(*list, &span.text))
        })
}

fn blanket(spans: &[Span], language: &Language) -> Option<(String, Place)> {
    first_sentence(spans, Start::Blanket, language, |text| text.contains("NullPointerException"))
}

fn demand(spans: &[Span], language: &Language) -> Option<(String, Place)> {
    first_sentence(spans, Start::NoNulls, language, |text| {
        language.lexicon.is_mentioned(List::MentionNull, text)
    })
}

/// The first sentence that has the cue and is of this kind. A class's description may be pages long, so only the
/// paragraphs with the cue are cut into tokens.
fn first_sentence(
    spans: &[Span],
    start: Start,
    language: &Language,
    is_cue: impl Fn(&str) -> bool,
) -> Option<(String, Place)> {
    let paragraphs = spans.split(|span| matches!(span.kind, SpanKind::Break | SpanKind::Item));
    paragraphs.filter(|own| own.iter().any(|span| is_cue(&span.text))).find_map(|paragraph| {
        let is_meant = |sentence: &&text::Sentence| {
            sentence.tokens.iter().any(|token| is_cue(&token.text) || is_cue(&token.word))
                && !language.parse_or_recall(start, &sentence.tokens).is_empty()
        };
        let sentences = text::sentences(paragraph, &language.lexicon, &|_| false);
        sentences.iter().find(is_meant).map(|sentence| sentence.source(paragraph))
    })
}
