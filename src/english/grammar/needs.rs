//! Finds the tokens that a rule cannot match without, so that the parser need not try it on a sentence that lacks them.

use super::keys::{Keys, Sets};
use super::rules::{Category, Grammar, Item, Rule};
use super::vocabulary::Vocabulary;

pub fn add<V: Vocabulary>(grammar: &mut Grammar<V>) {
    let Grammar { categories, rules, sets, .. } = &*grammar;
    let mut finder = Finder { categories, rules, sets, known: vec![None; categories.len()] };
    let of_rule =
        |rule: &Rule<V>| rule.pattern.iter().skip(1).filter_map(|item| finder.of_item(item)).collect();
    let needs: Vec<Vec<Keys>> = rules.iter().map(of_rule).collect();
    for (rule, mut needs) in grammar.rules.iter_mut().zip(needs) {
        needs.sort_by_key(Keys::len);
        rule.needs = needs.into_iter().map(|keys| grammar.sets.add(keys)).collect();
    }
}

/// Each method gives keys of which every match has one, or None if it finds no such keys.
struct Finder<'g, V: Vocabulary> {
    categories: &'g [Category<V>],
    rules: &'g [Rule<V>],
    sets: &'g Sets,
    /// By category, once it has been begun.
    known: Vec<Option<Option<Keys>>>,
}

impl<V: Vocabulary> Finder<'_, V> {
    fn of_item(&mut self, item: &Item) -> Option<Keys> {
        match item {
            Item::Token(set) => Some(self.sets.keys(*set).clone()),
            Item::Run(_) | Item::Ahead { .. } => None,
            Item::Choice(branches) => self.of_any(branches.iter()),
            Item::Category { category, .. } => self.of_category(*category),
        }
    }

    fn of_category(&mut self, category: usize) -> Option<Keys> {
        if self.known[category].is_none() {
            // Inside itself, it is taken to need nothing.
            self.known[category] = Some(None);
            let (rules, own) = (self.rules, &self.categories[category].rules);
            self.known[category] = Some(self.of_any(own.iter().map(|&rule| &rules[rule].pattern)));
        }
        self.known[category].clone().flatten()
    }

    fn of_any<'a>(&mut self, patterns: impl Iterator<Item = &'a Vec<Item>>) -> Option<Keys> {
        let mut all = Keys::default();
        for items in patterns {
            all.add(&items.iter().filter_map(|item| self.of_item(item)).min_by_key(Keys::len)?);
        }
        Some(all)
    }
}
