//! Turns a grammar's lines into numbered rules, and refuses one that could not work.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustc_hash::FxHashMap;

use super::keys::{Class, Keys, Set};
use super::notation::{self, Expression, Line, Part};
use super::rules::{Category, Cost, Example, Grammar, Item, Meaning, Rule, SLOTS};
use super::vocabulary::{Code, Vocabulary};
use super::{arguments, needs};

const CLASSES: [(&str, Class); 6] = [
    ("NUMBER", Class::Number),
    ("QUOTED", Class::Quoted),
    ("CODE", Class::Code),
    ("NAME", Class::Name),
    ("SYMBOL", Class::Symbol),
    ("END", Class::End),
];

/// Lists and meanings can be made of earlier ones, and so double with each line.
const MOST_WORDS: usize = 100_000;
const LARGEST_MEANING: u32 = 1000;
/// Each can take the search for first tokens one level deeper.
const MOST_CATEGORIES: usize = 500;

/// What `name := meaning` lines have named.
type Definitions<V> = FxHashMap<String, Meaning<V>>;

/// A line of a grammar, with the number of its file and `file:line`.
type Placed<'a> = (usize, String, Line<'a>);

fn lines<'a>(files: &[(&str, &'a str)]) -> Result<Vec<Placed<'a>>> {
    let mut lines = Vec::new();
    for (index, (file, text)) in files.iter().enumerate() {
        for (number, text) in text.trim_start_matches('\u{feff}').lines().enumerate() {
            if !text.trim().is_empty() && !text.trim_start().starts_with('#') {
                let place = format!("{file}:{}", number + 1);
                let line = notation::line(text)
                    .map_err(|rest| anyhow!("{place}: cannot read the grammar from \"{rest}\" on"))?;
                lines.push((index, place, line));
            }
        }
    }
    Ok(lines)
}

#[derive(Clone, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

impl<V: Vocabulary> Grammar<V> {
    /// Reads named grammar texts. Later ones add to the categories and lists of earlier ones.
    pub fn new(files: &[(&str, &str)]) -> Result<Self> {
        let lines = lines(files)?;
        let (categories, category_ids, rules, word_ids, sets, lists, unused_lists, examples) =
            Default::default();
        let mut grammar =
            Grammar { categories, category_ids, rules, word_ids, sets, lists, unused_lists, examples };
        let mut definitions = Definitions::default();
        for (_, place, line) in &lines {
            grammar.declare(line, place, &mut definitions).with_context(|| place.clone())?;
        }
        grammar.add_rules(&lines, &definitions)?;
        let mut state = vec![Visit::New; grammar.categories.len()];
        (0..state.len()).try_for_each(|category| grammar.find_first(category, &mut state))?;
        needs::add(&mut grammar);
        grammar.sets.index(Class::COUNT + grammar.word_ids.len());
        arguments::check(&grammar)?;
        Ok(grammar)
    }

    fn declare(&mut self, line: &Line, place: &str, definitions: &mut Definitions<V>) -> Result<()> {
        match line {
            Line::Category(name, pack) => {
                let pack = pack.map(V::pack).transpose()?;
                if !self.category_ids.contains_key(*name) {
                    ensure!(
                        self.categories.len() < MOST_CATEGORIES,
                        "a grammar has {MOST_CATEGORIES} categories at most"
                    );
                    self.category_ids.insert(name.to_string(), self.categories.len());
                    self.categories.push(Category {
                        name: name.to_string(),
                        pack,
                        rules: Vec::new(),
                        starts: Vec::new(),
                        first: Set::default(),
                    });
                }
            }
            Line::Definition(name, expression) => {
                let meaning = meaning_of(expression, &[], definitions)?;
                definitions.insert(name.to_string(), meaning);
            }
            Line::List(name, entries) => {
                let (mut words, known) = (Vec::new(), self.list(name).len());
                for entry in entries {
                    match entry
                        .strip_prefix('<')
                        .and_then(|inner| inner.strip_suffix('>'))
                        .filter(|inner| !inner.is_empty())
                    {
                        Some(other) => words.extend(self.use_list(other)?),
                        None => words.push(entry.to_string()),
                    }
                    ensure!(known + words.len() <= MOST_WORDS, "a list has {MOST_WORDS} words at most");
                }
                if !self.lists.contains_key(*name) {
                    self.unused_lists.push((name.to_string(), place.into()));
                }
                self.lists.entry(name.to_string()).or_default().extend(words);
            }
            Line::Rule { .. } | Line::Example(..) | Line::Result(_) => {}
        }
        Ok(())
    }

    fn use_list(&mut self, name: &str) -> Result<Vec<String>> {
        self.unused_lists.retain(|(unused, _)| unused != name);
        let list = self.word_list(name).with_context(|| format!("there is no word list `{name}`"))?;
        Ok(list.entries().to_vec())
    }

    fn add_rules(&mut self, lines: &[Placed], definitions: &Definitions<V>) -> Result<()> {
        let (mut open, mut follows_example) = (None, false);
        for (file, place, line) in lines {
            open = open.filter(|(opened_in, _)| opened_in == file);
            match line {
                Line::Category(name, _) => open = Some((*file, self.category_ids[*name])),
                Line::List(..) | Line::Definition(..) => open = None,
                Line::Rule { pattern, meaning, cost } => {
                    let (_, category) =
                        open.with_context(|| format!("{place}: a rule needs a `Category:` line above it"))?;
                    self.add_rule(category, pattern, meaning.as_ref(), *cost, place, definitions)
                        .with_context(|| place.clone())?;
                }
                Line::Example(wanted, text) => {
                    let rule = self.rules.len().checked_sub(1).filter(|_| open.is_some());
                    self.examples.push(Example {
                        rule: rule.with_context(|| format!("{place}: an example needs a rule above it"))?,
                        is_near_miss: !wanted,
                        text: text.to_string(),
                        results: Vec::new(),
                        file: *file,
                        place: place.clone(),
                    });
                }
                Line::Result(text) => {
                    let example = self.examples.last_mut().filter(|_| follows_example && open.is_some());
                    let example =
                        example.with_context(|| format!("{place}: `=` needs an example above it"))?;
                    example.results.push(text.to_string());
                }
            }
            follows_example = matches!(line, Line::Example(..) | Line::Result(_));
        }
        Ok(())
    }

    fn add_rule(
        &mut self,
        category: usize,
        pattern: &[Part],
        meaning: Option<&Expression>,
        cost: Cost,
        place: &str,
        definitions: &Definitions<V>,
    ) -> Result<()> {
        let mut slots = Vec::new();
        let pattern = self.items(pattern, &mut slots)?;
        if slots.len() > SLOTS {
            bail!("a rule may name {SLOTS} categories at most");
        }
        let meaning = match (meaning, slots.len()) {
            (Some(expression), _) => meaning_of(expression, &slots, definitions)?,
            (None, 1) => Meaning::Slot(0),
            (None, _) => Meaning::Span,
        };
        let slots = slots.iter().map(|slot| self.category_of(slot)).collect::<Result<_>>()?;
        self.categories[category].rules.push(self.rules.len());
        self.rules.push(Rule {
            category,
            pattern,
            slots,
            meaning,
            cost,
            needs: Vec::new(),
            place: place.into(),
        });
        Ok(())
    }

    fn category_of(&self, slot: &str) -> Result<usize> {
        let bare = slot.trim_end_matches(|c: char| c.is_ascii_digit());
        self.category_ids.get(bare).copied().with_context(|| format!("there is no category `{bare}`"))
    }

    fn items<'a>(&mut self, parts: &[Part<'a>], slots: &mut Vec<&'a str>) -> Result<Vec<Item>> {
        parts.iter().map(|part| self.item(part, slots)).collect()
    }

    fn item<'a>(&mut self, part: &Part<'a>, slots: &mut Vec<&'a str>) -> Result<Item> {
        Ok(match part {
            Part::Word(word) => {
                let id = self.word_id(word);
                Item::Token(self.sets.add(Keys::of([id])))
            }
            Part::List(list) => Item::Token(self.list_keys(list)?),
            Part::Run(list) => Item::Run(self.list_keys(list)?),
            Part::Name(name) => match CLASSES.iter().find(|(spelling, _)| spelling == name) {
                Some((_, class)) => Item::Token(self.sets.add(Keys::of([*class as usize]))),
                None => {
                    let category = self.category_of(name)?;
                    if !slots.contains(name) {
                        slots.push(name);
                    }
                    Item::Category {
                        category,
                        slot: slots.iter().position(|slot| slot == name).unwrap_or_default(),
                    }
                }
            },
            Part::Choice(branches) => {
                let mut branches =
                    branches.iter().map(|branch| self.items(branch, slots)).collect::<Result<Vec<_>>>()?;
                // The branches of one token become one set, which is tested in one step.
                let mut single = Keys::default();
                branches.retain(|branch| match branch.as_slice() {
                    [Item::Token(keys)] => {
                        single.add(self.sets.keys(*keys));
                        false
                    }
                    _ => true,
                });
                if branches.is_empty() {
                    return Ok(Item::Token(self.sets.add(single)));
                }
                branches
                    .extend((single != Keys::default()).then(|| vec![Item::Token(self.sets.add(single))]));
                Item::Choice(branches)
            }
            Part::Ahead(wanted, part) => match self.item(part, slots)? {
                Item::Token(keys) => Item::Ahead { keys, wanted: *wanted },
                _ => bail!("`&` and `!` look at one token only"),
            },
        })
    }

    fn word_id(&mut self, word: &str) -> usize {
        let next = Class::COUNT + self.word_ids.len();
        *self.word_ids.entry(word.to_lowercase().into()).or_insert(next)
    }

    fn list_keys(&mut self, list: &str) -> Result<Set> {
        let words = self.use_list(list)?;
        let keys =
            Keys::of(words.iter().map(|word| match CLASSES.iter().find(|(spelling, _)| spelling == word) {
                Some((_, class)) => *class as usize,
                None => self.word_id(word),
            }));
        Ok(self.sets.add(keys))
    }

    /// Finds the tokens that a category can start with. The parser works from the top down, so
    /// this is also where a category that starts with itself is refused.
    fn find_first(&mut self, category: usize, state: &mut [Visit]) -> Result<()> {
        match state[category] {
            Visit::Done => return Ok(()),
            Visit::Open => bail!(
                "`{}` can start with itself; put the recursion at the rule's end",
                self.categories[category].name
            ),
            Visit::New => state[category] = Visit::Open,
        }
        let mut of_all = Keys::default();
        for id in self.categories[category].rules.clone() {
            let mut first = Keys::default();
            let (pattern, place) = (self.rules[id].pattern.clone(), self.rules[id].place.clone());
            if self.first_of(&pattern, &mut first, state).with_context(|| place.clone())? {
                bail!("{place}: the rule can match no text at all");
            }
            of_all.add(&first);
            self.categories[category].starts.push(self.sets.add(first));
        }
        self.categories[category].first = self.sets.add(of_all);
        state[category] = Visit::Done;
        Ok(())
    }

    /// Adds to `first`, and tells whether the items can match no tokens.
    fn first_of(&mut self, items: &[Item], first: &mut Keys, state: &mut [Visit]) -> Result<bool> {
        for item in items {
            match item {
                Item::Ahead { .. } => continue,
                Item::Token(keys) => first.add(self.sets.keys(*keys)),
                Item::Run(stops) => {
                    let words =
                        (Class::COUNT..Class::COUNT + self.word_ids.len()).chain([Class::Other as usize]);
                    first.add(&Keys::of(words.filter(|&key| !self.sets.keys(*stops).has(key))));
                }
                Item::Category { category, .. } => {
                    self.find_first(*category, state)?;
                    first.add(self.sets.keys(self.categories[*category].first));
                }
                Item::Choice(branches) => {
                    let mut empty = false;
                    for branch in branches {
                        empty |= self.first_of(branch, first, state)?;
                    }
                    if empty {
                        continue;
                    }
                }
            }
            return Ok(false);
        }
        Ok(true)
    }
}

fn meaning_of<V: Vocabulary>(
    expression: &Expression,
    slots: &[&str],
    definitions: &Definitions<V>,
) -> Result<Meaning<V>> {
    let Expression { head, is_code, arguments } = expression;
    let arguments: Vec<_> =
        arguments.iter().map(|argument| meaning_of(argument, slots, definitions)).collect::<Result<_>>()?;
    let whole = match slots.iter().position(|slot| slot == head) {
        _ if *is_code => None,
        Some(slot) => Some(Meaning::Slot(slot)),
        None if *head == "SPAN" => Some(Meaning::Span),
        None if head.starts_with(char::is_uppercase) => {
            bail!("the meaning names `{head}`, which is not in the pattern")
        }
        None => definitions.get(*head).cloned().or((*head == "none").then_some(Meaning::None)),
    };
    let meaning = match whole {
        Some(_) if !arguments.is_empty() => bail!("`{head}` takes no arguments"),
        Some(whole) => whole,
        None if *is_code => Meaning::Code(Arc::new(V::Code::compile(head)?), arguments),
        None => Meaning::Apply(V::head(head, arguments.len())?, arguments),
    };
    ensure!(meaning.size(&|_| 1) <= LARGEST_MEANING, "a meaning has {LARGEST_MEANING} parts at most");
    Ok(meaning)
}
