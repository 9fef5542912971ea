//! Makes each change's variants of each input. Asks nothing of the model under test.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::asking::{Input, in_time};
use super::change::{BuiltIn, Change};
use super::choice::Choice;
use super::task::Task;
use super::variant::{Expect, Variant, Variants};
use super::{Effort, Relation};
use crate::english::changes::{self, Addition, Reversal, Swap};
use crate::system::process;
use crate::system::scratch::Scratch;

const REWRITE_LIMIT: Duration = Duration::from_secs(3600);

pub struct Varying<'a> {
    pub inputs: &'a [Input],
    pub task: Task,
    pub choice: &'a Choice,
    /// For one input, by one change.
    pub most: usize,
    pub effort: &'a Effort,
}

/// An input, with its position.
type Placed<'a> = (usize, &'a Input);

impl Varying<'_> {
    /// `claim` is what must hold of a change that keeps the meaning, without its condition.
    pub fn all(&self, defaults: Vec<Change>, claim: &str) -> Result<Vec<Variants>> {
        let mut all = Vec::new();
        for (change, role) in self.choice.changes(self.task, defaults) {
            let (expect, obstacle) = match change {
                Change::BuiltIn(kind) => (kind.expect(), kind.obstacle(self.task)),
                _ => (self.choice.expect, None),
            };
            let relation = Relation { role, ..Relation::new(change.name(), change.about(claim, expect)) };
            let mut variants = Variants { relation, all: Vec::new(), tried: 0 };
            match obstacle {
                Some(reason) => variants.relation.not_run = Some(reason.into()),
                None => self.make(&change, &mut variants)?,
            }
            variants
                .all
                .iter_mut()
                .filter(|own| own.expect == Expect::Same)
                .for_each(|own| own.expect = expect);
            variants.all.shrink_to_fit();
            all.push(variants);
        }
        Ok(all)
    }

    fn make(&self, change: &Change, variants: &mut Variants) -> Result<()> {
        let name = change.name();
        let rng = |text: &str| self.effort.rng(&[&name, text]);
        let mut each = |make: &dyn Fn(Placed) -> Vec<Variant>| self.add(variants, self.inputs.len(), make);
        match change {
            Change::BuiltIn(BuiltIn::Synonyms) => return self.synonyms(variants),
            Change::BuiltIn(kind) => each(&|placed| self.built_in(*kind, placed, &rng)),
            Change::Prefix(prefix) => each(&|own| of_first(own, [format!("{prefix} {}", own.1.text)])),
            Change::Suffix(suffix) => each(&|own| of_first(own, [format!("{} {suffix}", own.1.text)])),
            Change::Replace(old, new) => {
                each(&|placed| Vec::from_iter(swapped(placed, Swap::of(vec![(old.clone(), new.clone())]))))
            }
            Change::Rewrite(command) => {
                let texts = rewrite(command, self.inputs).with_context(|| format!("cannot {name}"))?;
                each(&|placed| of_first(placed, texts[placed.0].clone()))
            }
        }
        Ok(())
    }

    /// Adds the variants of the first inputs, with a seeded choice where there are too many.
    fn add(&self, variants: &mut Variants, tried: usize, make: &dyn Fn(Placed) -> Vec<Variant>) {
        for placed in self.inputs[..tried].iter().enumerate() {
            let mut own = make(placed);
            if own.len() > self.most {
                self.effort.rng(&[&variants.relation.name, &placed.1.text]).shuffle(&mut own);
                own.truncate(self.most);
            }
            variants.all.extend(own);
        }
        variants.tried = tried;
    }

    fn built_in(&self, kind: BuiltIn, placed: Placed, rng: &dyn Fn(&str) -> fastrand::Rng) -> Vec<Variant> {
        let (Input { text, second, .. }, most) = (placed.1, self.most);
        let either = |make: &dyn Fn(&str) -> Vec<String>| of_either(placed, self.sides(placed.1).map(make));
        let add = |to_text: Addition, to_question: Addition| {
            of_first(placed, if self.task == Task::Answer { to_question } else { to_text }.to(text))
        };
        let swaps = |all: Vec<Swap>| {
            let fair = all.into_iter().filter_map(|swap| swapped(placed, swap));
            fair.filter(|variant| self.is_fair(kind, placed.1, variant)).collect()
        };
        let both = [text.as_str(), second];
        match kind {
            BuiltIn::Typos => either(&|text| changes::typos(text, most, &mut rng(text))),
            BuiltIn::Case => either(&|text| {
                let mut all = changes::cases(text);
                // Capitals, the second of three, are furthest from what a model has seen, and are not left to chance.
                if (all.len(), most) == (3, 2) {
                    all.remove(if rng(text).bool() { 0 } else { 2 });
                }
                all
            }),
            BuiltIn::Punctuation => either(&changes::punctuations),
            BuiltIn::Contractions => either(&changes::contractions),
            BuiltIn::Synonyms => unreachable!("they are made together, for the masked model's batches"),
            BuiltIn::Prefixes => add(Addition::Prefix, Addition::BeforeQuestion),
            BuiltIn::Suffixes => add(Addition::Suffix, Addition::AfterQuestion),
            BuiltIn::Names => swaps(Swap::names(&both, most, &mut rng(text))),
            BuiltIn::Places => swaps(Swap::places(&both, most, &mut rng(text))),
            BuiltIn::Gender => swaps(Vec::from_iter(Swap::gender(&both, &mut rng(text)))),
            BuiltIn::Negation if self.task == Task::Entail => {
                of_either(placed, [Vec::new(), Vec::from_iter(changes::negated(second))].into_iter())
            }
            BuiltIn::Negation => reversed(placed, changes::denials(text)),
            BuiltIn::Antonyms => reversed(placed, changes::antonyms(text)),
            BuiltIn::Praise => of_first(placed, Addition::Praise.to(text)),
            BuiltIn::Criticism => of_first(placed, Addition::Criticism.to(text)),
        }
    }

    /// The texts that may be changed one at a time.
    fn sides<'a>(&self, input: &'a Input) -> impl Iterator<Item = &'a str> + use<'a> {
        [input.text.as_str()].into_iter().chain(self.task.is_pair().then_some(&*input.second))
    }

    /// Whether the swap leaves the right output as it was, but for the swapped words.
    fn is_fair(&self, kind: BuiltIn, input: &Input, variant: &Variant) -> bool {
        let (text, second) = variant.texts(input);
        let (in_first, in_second) = (text != input.text, second != *input.second);
        match self.task {
            Task::Classify | Task::Entities => true,
            // Another name in the question alone asks something else. The asker's own wife may as well be a husband.
            Task::Answer => {
                let is_personal = input.text.split(' ').any(|word| word.eq_ignore_ascii_case("my"));
                in_second || kind == BuiltIn::Gender && is_personal
            }
            // "Paris" on one side may answer to "the capital" on the other, and "a man" to "a bachelor".
            Task::Entail | Task::Pair => in_first && in_second,
        }
    }

    fn synonyms(&self, variants: &mut Variants) -> Result<()> {
        let (synonyms, judge) = self.choice.synonyms()?;
        let swaps = judge.and_then(|judge| {
            // Half of the time must be left for the model under test.
            let share = self.effort.half();
            let swaps = in_time(&share, self.inputs, |inputs| {
                let texts = inputs.iter().flat_map(|input| self.sides(input));
                let texts = texts.map(|text| (text, self.effort.rng(&[&variants.relation.name, text])));
                let swaps = synonyms.swap(texts.collect(), self.most, &judge)?;
                Ok(swaps.chunks(1 + usize::from(self.task.is_pair())).map(<[_]>::to_vec).collect())
            });
            self.effort.absorb(&share);
            swaps.map_err(|error| format!("the masked model failed: {error:#}"))
        });
        match swaps {
            Ok(swaps) => self.add(variants, swaps.len(), &|own| of_either(own, swaps[own.0].iter().cloned())),
            Err(reason) => variants.relation.not_run = Some(reason),
        }
        Ok(())
    }
}

fn of_first(placed: Placed, texts: impl IntoIterator<Item = String>) -> Vec<Variant> {
    texts.into_iter().map(|text| Variant::new(placed, [&text, &placed.1.second], None)).collect()
}

/// From the new first texts, and then the new second ones if there are any.
fn of_either(placed: Placed, mut sides: impl Iterator<Item = Vec<String>>) -> Vec<Variant> {
    let mut variants = of_first(placed, sides.next().unwrap_or_default());
    variants.extend(sides.flatten().map(|second| Variant::new(placed, [&placed.1.text, &second], None)));
    variants
}

fn reversed(placed: Placed, reversals: Vec<Reversal>) -> Vec<Variant> {
    let variant = |Reversal { text, was_praise, is_whole }| {
        let expect = match (is_whole, was_praise) {
            (true, true) => Expect::NoLongerPositive,
            (true, false) => Expect::NoLongerNegative,
            (false, true) => Expect::Lower,
            (false, false) => Expect::Higher,
        };
        Variant::new(placed, [&text, &placed.1.second], None).expecting(expect)
    };
    reversals.into_iter().map(variant).collect()
}

/// None if it changes nothing.
fn swapped(placed: Placed, swap: Swap) -> Option<Variant> {
    let (text, second) = (swap.apply(&placed.1.text)?, swap.apply(&placed.1.second)?);
    (text != placed.1.text || second != *placed.1.second)
        .then(|| Variant::new(placed, [&text, &second], Some(swap)))
}

/// None for a text that the command leaves as it is.
fn rewrite(script: &str, inputs: &[Input]) -> Result<Vec<Option<String>>> {
    let lines: Vec<_> = inputs.iter().map(|input| input.text.replace(['\n', '\r'], " ")).collect();
    let scratch = Scratch::new()?;
    let file = scratch.path().join("texts");
    std::fs::write(&file, lines.join("\n") + "\n")
        .with_context(|| format!("cannot write {}", file.display()))?;
    let input = std::fs::File::open(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let output = process::run_on(input.into(), process::shell(script), REWRITE_LIMIT)?;
    let last_words = output.stderr.lines().last().unwrap_or_default();
    ensure!(output.ending.success(), "it ended with {}: {last_words}", output.ending);
    let (read, written) = (lines.len(), output.stdout.lines().count());
    ensure!(read == written, "it read {read} lines and wrote {written}; it must write one for each");
    let variant = |(old, new): (&String, &str)| {
        Some(new.trim()).filter(|new| !new.is_empty() && new != old).map(String::from)
    };
    Ok(lines.iter().zip(output.stdout.lines()).map(variant).collect())
}
