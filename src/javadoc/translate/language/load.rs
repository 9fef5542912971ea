//! The built-in grammar with a user's additions, checked before any sentence meets it.

use anyhow::{Context, Result, bail};

use super::lexicon::{Lexicon, List};
use super::own::kept_apart;
use super::recent::{Parses, Recent};
use super::start::Start;
use super::template::Template;
use super::terms::{Form, Head, Term};
use super::text;
use crate::english::{Code, Example, Grammar, Parse, Token, tokenize};
use crate::javadoc::java::Place;

macro_rules! built_in {
    ($($name:literal),*) => { &[$((concat!("grammars/", $name), include_str!(concat!("../../../../grammars/", $name)))),*] };
}

const BUILT_IN: &[(&str, &str)] = built_in![
    "words.grammar",
    "grounding.grammar",
    "nouns.grammar",
    "predicates.grammar",
    "states.grammar",
    "holdings.grammar",
    "bounds.grammar",
    "texts.grammar",
    "conditions.grammar",
    "tags.grammar",
    "causes.grammar",
    "gauges.grammar",
    "results.grammar",
    "quantities.grammar",
    "prose.grammar",
    "effects.grammar",
    "deeds.grammar",
    "everyday.grammar",
    "companions.grammar",
    "agreement.grammar",
    "permissions.grammar",
    "claims.grammar",
    "examples.grammar",
    "corrections.grammar",
    "idioms.grammar",
    "paraphrases.grammar"
];

pub struct Language {
    pub grammar: Grammar<Head>,
    pub lexicon: Lexicon,
    pub paraphrases: Vec<Paraphrase>,
    /// What `range` is made of: each end's test, open and then closed.
    pub lower_bound: [Template; 2],
    pub upper_bound: [Template; 2],
    recent: Recent,
}

/// A wording that a model may choose.
pub struct Paraphrase {
    pub wording: String,
    pub denial: String,
    /// What the spans of `term` point into.
    pub tokens: Vec<Token>,
    pub term: Term,
}

impl Language {
    /// `additions` are named grammar texts. Their rules must match their examples.
    pub fn new(additions: &[(String, String)]) -> Result<Language> {
        let additions = &kept_apart(BUILT_IN, additions);
        let added = additions.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let grammar = Grammar::new(&BUILT_IN.iter().copied().chain(added).collect::<Vec<_>>())?;
        let lexicon = Lexicon::of(&grammar)?;
        let paraphrases = lexicon.words(List::Paraphrases).iter().map(|entry| paraphrase(entry, &grammar));
        let language = Language {
            paraphrases: paraphrases.collect::<Result<_>>()?,
            lower_bound: [Template::compile("it > a")?, Template::compile("it >= a")?],
            upper_bound: [Template::compile("it < a")?, Template::compile("it <= a")?],
            recent: Recent::default(),
            grammar,
            lexicon,
        };
        if !additions.is_empty()
            && let Some(failure) = language.failed_phrases().first()
        {
            bail!("{failure}");
        }
        Ok(language)
    }

    pub fn parse(&self, start: Start, tokens: &[Token]) -> Vec<Parse<Head>> {
        self.grammar.parse(start.category(), tokens)
    }

    /// The same, for a sentence that may well have been parsed just now.
    pub fn parse_or_recall(&self, start: Start, tokens: &[Token]) -> Parses {
        self.recent.get_or(start, tokens, || self.parse(start, tokens))
    }

    /// The examples that are documented members, and so can state oracles.
    pub fn member_examples(&self) -> impl Iterator<Item = &Example> {
        self.grammar.examples().iter().filter(|example| is_member(example))
    }

    /// Those of them that a user added.
    pub fn added_member_examples(&self) -> impl Iterator<Item = &Example> {
        self.member_examples().filter(|example| example.file >= BUILT_IN.len())
    }

    /// A message for each phrase that its rule does not match, and each near miss that it does.
    /// In a phrase, a single letter that is no article is a parameter, and a call is Java.
    pub fn failed_phrases(&self) -> Vec<String> {
        let is_name = |word: &str| {
            word.len() == 1
                && !self.lexicon.has(List::Article, &word.to_lowercase())
                && word.starts_with(char::is_alphabetic)
        };
        let failure = |example: &Example| {
            if !example.results.is_empty() {
                return Some(format!(
                    "{}: only a documented member has oracles; write `/** TEXT */ SIGNATURE`",
                    example.place
                ));
            }
            let spans = text::spans_of(&example.text, &Place { file: "".into(), line: 1 });
            let first = text::sentences(&spans, &self.lexicon, &is_name).into_iter().next();
            self.grammar.mismatch(example, &first.unwrap_or_default().tokens)
        };
        self.grammar.examples().iter().filter(|example| !is_member(example)).filter_map(failure).collect()
    }
}

fn is_member(example: &Example) -> bool {
    example.text.contains("/** ")
}

fn paraphrase(entry: &str, grammar: &Grammar<Head>) -> Result<Paraphrase> {
    let entry = entry.replace('_', " ");
    let (wording, denial) = entry
        .split_once(':')
        .with_context(|| format!("the paraphrase `{entry}` needs `:` and its denial"))?;
    let tokens = tokenize(wording);
    let parse = grammar.parse(Start::Verbal.category(), &tokens).into_iter().next();
    let term = parse.with_context(|| format!("no rule reads the paraphrase `{wording}`"))?.term;
    let term = if let Form::Worded(_, predicate) = term.form() { predicate.clone() } else { term };
    Ok(Paraphrase { wording: wording.into(), denial: denial.into(), tokens, term })
}
