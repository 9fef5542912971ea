//! Finds the cheapest parses: from the top down, remembering each category at each position.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::keys::{Class, Memberships};
use super::rules::{Cost, Grammar, Item, SLOTS};
use super::term::Term;
use super::vocabulary::Vocabulary;
use crate::english::token::{Token, TokenKind};

/// A longer sentence has no parse.
const LONGEST: usize = 150;
/// How many readings of one run of tokens as one category are kept.
const BEAM: usize = 10;
/// A sentence that needs more steps than this has no parse, so that none can stall a run.
const STEPS: usize = 400_000;
/// Nor has one that needs more steps inside one another.
const DEEPEST: usize = 2000;
/// A reading whose term has more parts is dropped. A meaning that names a part twice doubles it.
const LARGEST_TERM: u32 = 100_000;
/// How many matches, and how many categories at some position, most sentences have.
const ROOM: usize = 100;
const NONE: u32 = u32::MAX;

/// One reading of a whole run of tokens.
#[derive(Clone, Debug)]
pub struct Parse<V: Vocabulary> {
    pub term: Term<V>,
    /// The sum of its rules' costs.
    pub cost: u32,
}

#[derive(Clone, Copy)]
struct Match {
    rule: u32,
    start: u16,
    end: u16,
    cost: u32,
    /// Of its term, once it is whole.
    size: u32,
    /// The slots hold other readings of the same run.
    is_pack: bool,
    /// Indexes into `Chart::matches`.
    slots: [u32; SLOTS],
}

struct Chart<'g, V: Vocabulary> {
    grammar: &'g Grammar<V>,
    /// Of the tokens, and of the end.
    sets: Memberships,
    /// None where a rule that is bound to fail must still be followed as far as it goes.
    onward: Option<Memberships>,
    length: u16,
    matches: Vec<Match>,
    /// By position and category, a range of `matches`.
    memo: FxHashMap<u32, Range<u32>>,
    /// The matches of the categories that are being worked on, the innermost last.
    pending: Vec<Match>,
    steps: usize,
    depth: usize,
    /// The end of the last token that a rule named.
    reach: u16,
}

/// The items that remain of a pattern: the rest of this branch, then of those around it.
struct Rest<'a> {
    items: &'a [Item],
    outer: Option<&'a Rest<'a>>,
}

impl<V: Vocabulary> Grammar<V> {
    /// The cheapest readings of all the tokens as `category`, cheapest first.
    pub fn parse(&self, category: &str, tokens: &[Token]) -> Vec<Parse<V>> {
        let Some(&category) = self.category_ids.get(category) else { return Vec::new() };
        let Some(mut chart) = Chart::new(self, tokens) else { return Vec::new() };
        let found = chart.category(category, 0);
        if chart.steps > STEPS {
            return Vec::new();
        }
        let whole =
            found.map(|id| chart.matches[id as usize]).filter(|found| usize::from(found.end) == tokens.len());
        whole.map(|found| Parse { term: chart.term(&found), cost: found.cost }).collect()
    }

    /// How many of the tokens some rule gets past, on its way to reading them as `category`.
    pub fn reach(&self, category: &str, tokens: &[Token]) -> usize {
        let found = self.category_ids.get(category).zip(Chart::new(self, tokens));
        found.map_or(0, |(&category, mut chart)| {
            chart.onward = None;
            chart.category(category, 0);
            chart.reach.into()
        })
    }

    /// Whether so many tokens have no parse, whatever they are.
    pub fn is_too_long(&self, tokens: &[Token]) -> bool {
        tokens.len() > LONGEST
    }
}

/// Where the matches of this very rule end, of those that begin at one of the starts.
pub fn ends<V: Vocabulary>(
    grammar: &Grammar<V>,
    rule: usize,
    tokens: &[Token],
    starts: Range<usize>,
) -> Vec<usize> {
    let Some(mut chart) = Chart::new(grammar, tokens) else { return Vec::new() };
    starts.for_each(|start| chart.rule(rule, start as u16));
    chart.pending.iter().map(|found| found.end.into()).collect()
}

impl<'g, V: Vocabulary> Chart<'g, V> {
    fn new(grammar: &'g Grammar<V>, tokens: &[Token]) -> Option<Self> {
        if grammar.is_too_long(tokens) {
            return None;
        }
        // What a token answers to: its word, its class, and `NAME` if it is one.
        let keys_of = |token: &Token| {
            let word = grammar.word_ids.get(token.word.as_str()).copied().unwrap_or(Class::Other as usize);
            let class = match token.kind {
                TokenKind::Word => word,
                TokenKind::Number => Class::Number as usize,
                TokenKind::Symbol => Class::Symbol as usize,
                TokenKind::Quoted => Class::Quoted as usize,
                TokenKind::Code => Class::Code as usize,
            };
            [word, class, if token.is_name { Class::Name as usize } else { word }]
        };
        let sets = grammar.sets.memberships(tokens.iter().map(keys_of).chain([[Class::End as usize; 3]]));
        Some(Chart {
            grammar,
            onward: Some(sets.onward()),
            sets,
            length: tokens.len() as u16,
            matches: Vec::with_capacity(ROOM),
            memo: FxHashMap::with_capacity_and_hasher(ROOM, Default::default()),
            pending: Vec::with_capacity(ROOM),
            steps: 0,
            depth: 0,
            reach: 0,
        })
    }

    fn category(&mut self, id: usize, at: u16) -> Range<u32> {
        let category = &self.grammar.categories[id];
        if !self.sets.has(at, category.first) {
            return 0..0;
        }
        let cell = (id as u32) << u16::BITS | u32::from(at);
        if let Some(known) = self.memo.get(&cell) {
            return known.clone();
        }
        let base = self.pending.len();
        for (&rule, &start) in category.rules.iter().zip(&category.starts) {
            if self.sets.has(at, start) && self.has_needs_of(rule, at) {
                self.rule(rule, at);
            }
        }
        self.pending[base..].sort_by_key(|found| (found.end, found.cost));
        if category.pack.is_some() {
            self.pack(base);
        }
        let start = self.matches.len() as u32;
        for readings in self.pending[base..].chunk_by(|a, b| a.end == b.end) {
            self.matches.extend(readings.iter().take(BEAM));
        }
        self.pending.truncate(base);
        self.memo.insert(cell, start..self.matches.len() as u32);
        start..self.matches.len() as u32
    }

    fn has_needs_of(&self, rule: usize, at: u16) -> bool {
        let needs = &self.grammar.rules[rule].needs;
        self.onward.as_ref().is_none_or(|onward| needs.iter().all(|&set| onward.has(at, set)))
    }

    /// Replaces the pending matches from `base` on with one for each end.
    fn pack(&mut self, base: usize) {
        let sorted = self.pending.split_off(base);
        for readings in sorted.chunk_by(|a, b| a.end == b.end) {
            let size = 1 + readings.iter().take(SLOTS).map(|reading| reading.size).sum::<u32>();
            let mut pack = Match { is_pack: true, size, slots: [NONE; SLOTS], ..readings[0] };
            for (slot, reading) in pack.slots.iter_mut().zip(readings) {
                *slot = self.matches.len() as u32;
                self.matches.push(*reading);
            }
            self.pending.push(if readings.len() == 1 || size > LARGEST_TERM { readings[0] } else { pack });
        }
    }

    fn rule(&mut self, id: usize, at: u16) {
        let begun = Match {
            rule: id as u32,
            start: at,
            end: at,
            cost: 0,
            size: 0,
            is_pack: false,
            slots: [NONE; SLOTS],
        };
        self.advance(&self.grammar.rules[id].pattern, None, &begun, at);
    }

    /// Extends `so_far`, which has got to `at`, over the items in every way, and adds each whole match to `pending`.
    /// Most tries end at a token, so tokens are passed here, with no call.
    #[inline(always)]
    fn advance<'a>(
        &mut self,
        mut items: &'a [Item],
        mut outer: Option<&'a Rest>,
        so_far: &Match,
        mut at: u16,
    ) {
        loop {
            self.steps += 1;
            match (items, outer) {
                ([Item::Token(keys), rest @ ..], _) if at < self.length && self.sets.has(at, *keys) => {
                    (items, at) = (rest, at + 1);
                    self.reach = self.reach.max(at);
                }
                ([Item::Ahead { keys, wanted }, rest @ ..], _) if self.sets.has(at, *keys) == *wanted => {
                    items = rest
                }
                ([Item::Token(_) | Item::Ahead { .. }, ..], _) => return,
                ([item, rest @ ..], _) => return self.fork(item, &Rest { items: rest, outer }, so_far, at),
                ([], Some(rest)) => (items, outer) = (rest.items, rest.outer),
                ([], None) => return self.finish(Match { end: at, ..*so_far }),
            }
        }
    }

    fn finish(&mut self, whole: Match) {
        let rule = &self.grammar.rules[whole.rule as usize];
        let Cost { points, for_each_token } = rule.cost;
        let times = if for_each_token { u32::from(whole.end - whole.start) } else { 1 };
        let size = rule
            .meaning
            .size(&|slot| self.matches.get(whole.slots[slot] as usize).map_or(1, |part| part.size));
        if size <= LARGEST_TERM {
            self.pending.push(Match { cost: whole.cost + points * times, size, ..whole });
        }
    }

    /// Goes on after each way in which the item can match.
    fn fork(&mut self, item: &Item, rest: &Rest, so_far: &Match, mut at: u16) {
        self.steps += if self.depth < DEEPEST { 0 } else { STEPS };
        if self.steps > STEPS {
            return;
        }
        self.depth += 1;
        match item {
            Item::Token(_) | Item::Ahead { .. } => {}
            Item::Run(stops) => {
                while at < self.length && !self.sets.has(at, *stops) {
                    at += 1;
                    self.advance(rest.items, rest.outer, so_far, at);
                }
            }
            Item::Choice(branches) => {
                for branch in branches {
                    self.advance(branch, Some(rest), so_far, at);
                }
            }
            Item::Category { category, slot } => {
                for id in self.category(*category, at) {
                    let Match { end, cost, .. } = self.matches[id as usize];
                    let mut longer = Match { cost: so_far.cost + cost, ..*so_far };
                    longer.slots[*slot] = id;
                    self.advance(rest.items, rest.outer, &longer, end);
                }
            }
        }
        self.depth -= 1;
    }

    fn term(&self, found: &Match) -> Term<V> {
        let slot = |slot: usize| self.matches.get(found.slots[slot] as usize).map(|part| self.term(part));
        let rule = &self.grammar.rules[found.rule as usize];
        match &self.grammar.categories[rule.category].pack {
            Some(pack) if found.is_pack => Term::Apply(pack.clone(), (0..SLOTS).filter_map(slot).collect()),
            _ => rule.meaning.build(&slot, found.start.into()..found.end.into()),
        }
    }
}
