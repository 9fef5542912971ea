//! Turns a grammar's lines into numbered rules, and refuses one that could not work.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::notation::{self, Expression, Line, Part};
use super::parser::SLOTS;
use super::{Category, Class, Cost, Grammar, Item, Keys, Meaning, Rule};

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

pub fn compile(files: &[(&str, &str)]) -> Result<Grammar> {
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
    let mut grammar = Grammar::default();
    for (_, place, line) in &lines {
        grammar.declare(line).with_context(|| place.clone())?;
    }
    let mut open = None;
    for (file, place, line) in &lines {
        open = open.filter(|(opened_in, _)| opened_in == file);
        match line {
            Line::Category(name, _) => open = Some((*file, grammar.category_ids[*name])),
            Line::List(..) | Line::Definition(..) => open = None,
            Line::Rule { pattern, meaning, cost } => {
                let (_, category) =
                    open.with_context(|| format!("{place}: a rule needs a `Category:` line above it"))?;
                grammar
                    .add_rule(category, pattern, meaning.as_ref(), *cost, place)
                    .with_context(|| place.clone())?;
            }
            Line::Example(wanted, text) => {
                let rule = grammar.rules.last_mut().filter(|_| open.is_some());
                rule.with_context(|| format!("{place}: an example needs a rule above it"))?
                    .examples
                    .push((*wanted, text.to_string()));
            }
        }
    }
    let mut state = vec![Visit::New; grammar.categories.len()];
    (0..state.len()).try_for_each(|category| grammar.find_first(category, &mut state))?;
    Ok(grammar)
}

#[derive(Clone, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

impl Grammar {
    fn declare(&mut self, line: &Line) -> Result<()> {
        match line {
            Line::Category(name, pack) if !self.category_ids.contains_key(*name) => {
                ensure!(
                    self.categories.len() < MOST_CATEGORIES,
                    "a grammar has {MOST_CATEGORIES} categories at most"
                );
                self.category_ids.insert(name.to_string(), self.categories.len());
                self.categories.push(Category {
                    name: name.to_string(),
                    pack: pack.map(Into::into),
                    rules: Vec::new(),
                    first: Keys::default(),
                });
            }
            Line::Definition(name, expression) => {
                let meaning = self.meaning_of(expression, &[])?;
                self.definitions.insert(name.to_string(), meaning);
            }
            Line::List(name, entries) => {
                let (mut words, known) = (Vec::new(), self.list(name).len());
                for entry in entries {
                    match entry
                        .strip_prefix('<')
                        .and_then(|inner| inner.strip_suffix('>'))
                        .filter(|inner| !inner.is_empty())
                    {
                        Some(other) => words.extend(self.known_list(other)?),
                        None => words.push(entry.to_string()),
                    }
                    ensure!(known + words.len() <= MOST_WORDS, "a list has {MOST_WORDS} words at most");
                }
                let list = self.lists.entry(name.to_string()).or_default();
                for entry in words.iter().filter(|entry| entry.len() > 1 && entry.contains(':')) {
                    for word in entry.split(':') {
                        let others = entry.split(':').filter(|other| *other != word).map(String::from);
                        list.partners.entry(word.into()).or_default().extend(others);
                    }
                }
                list.words.extend(words.iter().cloned());
                list.in_order.extend(words);
            }
            _ => {}
        }
        Ok(())
    }

    fn known_list(&self, name: &str) -> Result<Vec<String>> {
        self.lists
            .get(name)
            .map(|list| list.in_order.clone())
            .with_context(|| format!("there is no word list `{name}`"))
    }

    fn add_rule(
        &mut self,
        category: usize,
        pattern: &[Part],
        meaning: Option<&Expression>,
        cost: Cost,
        place: &str,
    ) -> Result<()> {
        let mut slots = Vec::new();
        let pattern = self.items(pattern, &mut slots)?;
        if slots.len() > SLOTS {
            bail!("a rule may name {SLOTS} categories at most");
        }
        let meaning = match (meaning, slots.len()) {
            (Some(expression), _) => self.meaning_of(expression, &slots)?,
            (None, 1) => Meaning::Slot(0),
            (None, _) => Meaning::Span,
        };
        self.categories[category].rules.push(self.rules.len());
        self.rules.push(Rule {
            category,
            pattern,
            meaning,
            cost,
            first: Keys::default(),
            place: place.into(),
            examples: Vec::new(),
        });
        Ok(())
    }

    fn items<'a>(&mut self, parts: &[Part<'a>], slots: &mut Vec<&'a str>) -> Result<Vec<Item>> {
        parts.iter().map(|part| self.item(part, slots)).collect()
    }

    fn item<'a>(&mut self, part: &Part<'a>, slots: &mut Vec<&'a str>) -> Result<Item> {
        Ok(match part {
            Part::Word(word) => Item::Token(Keys::of([self.word_id(word)])),
            Part::List(list) => Item::Token(self.list_keys(list)?),
            Part::Run(list) => Item::Run(self.list_keys(list)?),
            Part::Name(name) => match CLASSES.iter().find(|(spelling, _)| spelling == name) {
                Some((_, class)) => Item::Token(Keys::of([*class as usize])),
                None => {
                    let bare = name.trim_end_matches(|c: char| c.is_ascii_digit());
                    let category = *self
                        .category_ids
                        .get(bare)
                        .with_context(|| format!("there is no category `{bare}`"))?;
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
                        single.add(keys);
                        false
                    }
                    _ => true,
                });
                if branches.is_empty() {
                    return Ok(Item::Token(single));
                }
                branches.extend((single != Keys::default()).then(|| vec![Item::Token(single)]));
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
        *self.word_ids.entry(word.to_lowercase()).or_insert(next)
    }

    fn list_keys(&mut self, list: &str) -> Result<Keys> {
        let words = self.known_list(list)?;
        Ok(Keys::of(words.iter().map(|word| match CLASSES.iter().find(|(spelling, _)| spelling == word) {
            Some((_, class)) => *class as usize,
            None => self.word_id(word),
        })))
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
        for id in self.categories[category].rules.clone() {
            let mut first = Keys::default();
            let (pattern, place) = (self.rules[id].pattern.clone(), self.rules[id].place.clone());
            if self.first_of(&pattern, &mut first, state).with_context(|| place.clone())? {
                bail!("{place}: the rule can match no text at all");
            }
            self.categories[self.rules[id].category].first.add(&first);
            self.rules[id].first = first;
        }
        state[category] = Visit::Done;
        Ok(())
    }

    /// Adds to `first`, and tells whether the items can match no tokens.
    fn first_of(&mut self, items: &[Item], first: &mut Keys, state: &mut [Visit]) -> Result<bool> {
        for item in items {
            match item {
                Item::Ahead { .. } => continue,
                Item::Token(keys) => first.add(keys),
                Item::Run(stops) => {
                    let words =
                        (Class::COUNT..Class::COUNT + self.word_ids.len()).chain([Class::Other as usize]);
                    first.add(&Keys::of(words.filter(|&key| !stops.has(key))));
                }
                Item::Category { category, .. } => {
                    self.find_first(*category, state)?;
                    first.add(&self.categories[*category].first);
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

    fn meaning_of(&self, expression: &Expression, slots: &[&str]) -> Result<Meaning> {
        let Expression { head, is_code, arguments } = expression;
        let arguments =
            arguments.iter().map(|argument| self.meaning_of(argument, slots)).collect::<Result<_>>()?;
        let meaning = match slots.iter().position(|slot| slot == head) {
            _ if *is_code => Meaning::Code((*head).into(), arguments),
            Some(slot) => Meaning::Slot(slot),
            None if *head == "SPAN" => Meaning::Span,
            None if head.starts_with(char::is_uppercase) => {
                bail!("the meaning names `{head}`, which is not in the pattern")
            }
            None => self
                .definitions
                .get(*head)
                .cloned()
                .unwrap_or_else(|| Meaning::Apply((*head).into(), arguments)),
        };
        ensure!(meaning.size(&|_| 1) <= LARGEST_MEANING, "a meaning has {LARGEST_MEANING} parts at most");
        Ok(meaning)
    }
}
