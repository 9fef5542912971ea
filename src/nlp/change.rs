//! The changes that should not matter to a classifier, and the variants that they make of each input.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::asking::{Input, in_time};
use super::{Effort, Relation, Role};
use crate::english::changes::{self, Synonyms};
use crate::models::Model;
use crate::system::process;
use crate::system::scratch::Scratch;

const REWRITE_LIMIT: Duration = Duration::from_secs(3600);

pub enum Change {
    Typos,
    Case,
    Punctuation,
    Contractions,
    /// With the masked model that judges the context, or the reason why there is none.
    Synonyms(Synonyms, Result<Box<Model>, String>),
    Prefixes,
    Suffixes,
    Prefix(String),
    Suffix(String),
    Replace(String, String),
    /// A shell command that turns each line into a line.
    Rewrite(String),
}

/// What one change made of the inputs.
pub struct Variants {
    /// With no test yet.
    pub relation: Relation,
    /// For each of the first inputs, as many as there was time for.
    pub texts: Vec<Vec<String>>,
}

impl Change {
    fn name(&self) -> String {
        match self {
            Change::Typos => "typos".into(),
            Change::Case => "case".into(),
            Change::Punctuation => "punctuation".into(),
            Change::Contractions => "contractions".into(),
            Change::Synonyms(..) => "synonyms".into(),
            Change::Prefixes => "prefixes".into(),
            Change::Suffixes => "suffixes".into(),
            Change::Prefix(text) => format!("prefix \"{text}\""),
            Change::Suffix(text) => format!("suffix \"{text}\""),
            Change::Replace(old, new) => format!("replace \"{old}\" with \"{new}\""),
            Change::Rewrite(command) => format!("rewrite `{command}`"),
        }
    }

    fn deed(&self) -> &'static str {
        match self {
            Change::Typos => "one word is mistyped",
            Change::Case => "letters change their case",
            Change::Punctuation => "the punctuation is written another way",
            Change::Contractions => "a contraction is made or spelt out",
            Change::Synonyms(..) => "one word gives way to a synonym",
            Change::Prefixes | Change::Prefix(_) => "neutral words are put in front",
            Change::Suffixes | Change::Suffix(_) => "neutral words are added",
            Change::Replace(..) => "the words are replaced",
            Change::Rewrite(_) => "the command rewrites the text",
        }
    }

    /// At most `most` for each input. `claim` is what must hold, without its condition.
    pub fn variants(
        &self,
        inputs: &[Input],
        most: usize,
        (claim, role): (&str, Role),
        effort: &Effort,
    ) -> Result<Variants> {
        let name = self.name();
        let mut relation =
            Relation { role, ..Relation::new(&name, format!("{claim} when {}.", self.deed())) };
        let rng = |input: &Input| effort.rng(&[&name, &input.text]);
        let all = |make: &dyn Fn(&str) -> Vec<String>| {
            let chosen = |input: &Input| {
                let mut texts = make(&input.text);
                if texts.len() > most {
                    rng(input).shuffle(&mut texts);
                    texts.truncate(most);
                }
                texts
            };
            inputs.iter().map(chosen).collect()
        };
        let texts = match self {
            Change::Typos => {
                inputs.iter().map(|own| changes::typos(&own.text, most, &mut rng(own))).collect()
            }
            Change::Case => all(&changes::cases),
            Change::Punctuation => all(&changes::punctuations),
            Change::Contractions => all(&changes::contractions),
            Change::Prefixes => all(&changes::with_prefixes),
            Change::Suffixes => all(&changes::with_suffixes),
            Change::Prefix(prefix) => all(&|text| vec![format!("{prefix} {text}")]),
            Change::Suffix(suffix) => all(&|text| vec![format!("{text} {suffix}")]),
            Change::Replace(old, new) => all(&|text| Vec::from_iter(changes::replaced(text, old, new))),
            Change::Rewrite(command) => rewrite(command, inputs).with_context(|| format!("cannot {name}"))?,
            Change::Synonyms(synonyms, judge) => {
                let choose = |judge: &Model| {
                    // Half of the time must be left for the model under test.
                    let share = effort.half();
                    let swaps = in_time(&share, inputs, |inputs| {
                        let texts: Vec<_> = inputs.iter().map(|own| (own.text.as_str(), rng(own))).collect();
                        synonyms.swap(texts, most, judge)
                    });
                    effort.absorb(&share);
                    swaps.map_err(|error| format!("the masked model failed: {error:#}"))
                };
                judge.as_deref().map_err(String::clone).and_then(choose).unwrap_or_else(|reason| {
                    relation.not_run = Some(reason);
                    Vec::new()
                })
            }
        };
        Ok(Variants { relation, texts })
    }
}

impl Variants {
    pub fn of(&self, input: usize) -> &[String] {
        self.texts.get(input).map_or(&[], Vec::as_slice)
    }
}

fn rewrite(script: &str, inputs: &[Input]) -> Result<Vec<Vec<String>>> {
    let lines: Vec<_> = inputs.iter().map(|input| input.text.replace(['\n', '\r'], " ")).collect();
    let scratch = Scratch::new()?;
    let file = scratch.path().join("texts");
    std::fs::write(&file, lines.join("\n") + "\n")
        .with_context(|| format!("cannot write {}", file.display()))?;
    let mut command = process::shell(r#"exec /bin/sh -c "$1" < "$2""#);
    command.args(["sh", script]).arg(file);
    let output = process::run(command, REWRITE_LIMIT)?;
    let last_words = output.stderr.lines().last().unwrap_or_default();
    ensure!(output.ending.success(), "it ended with {}: {last_words}", output.ending);
    let (read, written) = (lines.len(), output.stdout.lines().count());
    ensure!(read == written, "it read {read} lines and wrote {written}; it must write one for each");
    let variant = |(old, new): (&String, &str)| {
        Vec::from_iter(Some(new.trim()).filter(|new| !new.is_empty() && new != old).map(String::from))
    };
    Ok(lines.iter().zip(output.stdout.lines()).map(variant).collect())
}
