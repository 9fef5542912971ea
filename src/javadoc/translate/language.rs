//! The built-in grammar with a user's additions, checked before any sentence meets it.

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;

use crate::english::{Grammar, Term, Token, tokenize};
use crate::javadoc::java::Formula;

macro_rules! built_in {
    ($($name:literal),*) => { [$((concat!("grammars/", $name), include_str!(concat!("../../../grammars/", $name)))),*] };
}

const BUILT_IN: [(&str, &str); 7] = built_in![
    "words.grammar",
    "nouns.grammar",
    "predicates.grammar",
    "conditions.grammar",
    "tags.grammar",
    "prose.grammar",
    "paraphrases.grammar"
];

/// The names that grounding gives a meaning to. `docs/grammar.md` explains those a user needs.
const VOCABULARY: &str = "\
    after afterwards all and any apply attribute bare both bound choice clause constant contains count \
    deny described either elements equals equivalent exclusive first for given group guarded has headed \
    holds holds_one iff implicit inclusive input instance invalid is it itself kind loosely may mentioned \
    mutual none not not_after not_before of only or order otherwise overflows owner pair perhaps permit \
    permit_of plain plural pronoun provided range related relation remark require restated result returns \
    several state supports the then this throws unknown value when wholly within worded";

/// What `range` is made of.
const BOUNDS: [&str; 4] = ["it > a", "it >= a", "it < a", "it <= a"];

pub struct Language {
    pub grammar: Grammar,
    templates: FxHashMap<String, Template>,
    pub paraphrases: Vec<Paraphrase>,
}

/// A wording that a model may choose.
pub struct Paraphrase {
    pub wording: String,
    pub denial: String,
    /// What the spans of `term` point into.
    pub tokens: Vec<Token>,
    pub term: Term,
}

pub struct Template {
    pub formula: Formula,
    pub needs_subject: bool,
}

impl Language {
    /// `additions` are named grammar texts. Their examples must hold.
    pub fn new(additions: &[(String, String)]) -> Result<Language> {
        let added = additions.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let grammar = Grammar::new(&BUILT_IN.into_iter().chain(added).collect::<Vec<_>>())?;
        let mut templates = FxHashMap::default();
        for code in BOUNDS {
            templates.extend(Template::new(code).map(|template| (code.to_string(), template)));
        }
        for (place, meaning) in grammar.meanings() {
            let mut terms = Vec::new();
            meaning.walk(&mut |term| terms.push(term));
            for term in terms {
                match term {
                    Term::Code(code, _) if !templates.contains_key(&**code) => {
                        let template = Template::new(code).with_context(|| {
                            format!("{place}: `{code}` is not Java that an oracle can hold")
                        })?;
                        templates.insert(code.to_string(), template);
                    }
                    Term::Apply(name, _) if !VOCABULARY.split_whitespace().any(|known| known == &**name) => {
                        bail!("{place}: `{name}` means nothing; put Java in backticks")
                    }
                    _ => {}
                }
            }
        }
        let mut paraphrases = Vec::new();
        for entry in grammar.list("paraphrases") {
            let entry = entry.replace('_', " ");
            let (wording, denial) = entry
                .split_once(':')
                .with_context(|| format!("the paraphrase `{entry}` needs `:` and its denial"))?;
            let tokens = tokenize(wording);
            let parse = grammar.parse("Verbal", &tokens).into_iter().next();
            let term = parse.with_context(|| format!("no rule reads the paraphrase `{wording}`"))?.term;
            let term = term.parts().1.last().unwrap_or(&term).clone();
            paraphrases.push(Paraphrase { wording: wording.into(), denial: denial.into(), tokens, term });
        }
        let language = Language { grammar, templates, paraphrases };
        if !additions.is_empty()
            && let Some(failure) = language.failed_examples().first()
        {
            bail!("{failure}");
        }
        Ok(language)
    }

    pub fn template(&self, code: &str) -> Option<&Template> {
        self.templates.get(code)
    }

    /// In examples, a single letter other than "a" is a parameter, and a call is Java.
    pub fn failed_examples(&self) -> Vec<String> {
        let is_name = |word: &str| {
            word.len() == 1 && word != "a" && word != "A" && word.starts_with(char::is_alphabetic)
        };
        self.grammar.failed_examples(|text| {
            let sentences = super::text::sentences(
                &super::text::spans_of(text, &crate::javadoc::java::Place { file: "".into(), line: 1 }),
                &self.grammar,
                &is_name,
            );
            sentences.into_iter().next().map(|sentence| sentence.tokens).unwrap_or_default()
        })
    }
}

impl Template {
    fn new(code: &str) -> Option<Template> {
        let needs_subject = code.split(|c: char| !c.is_alphanumeric()).any(|word| word == "it");
        Some(Template { formula: Formula::parse(code)?, needs_subject })
    }
}
