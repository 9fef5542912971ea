//! The judge's rulings in the form that the harness reads: each proposition is the number of a node, so that
//! what many share is written and evaluated once. Decides nothing.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::javadoc::oracle::{Breach, Excuse, Fact, Proposition, Rule, Rulings, When};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RulingsPlan {
    is_valid: usize,
    is_ordinary: usize,
    oracles: Vec<RulingPlan>,
    crashes: Vec<BreachPlan>,
    nodes: Vec<Node>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RulingPlan {
    is_tested: usize,
    holds: usize,
    breaches: Vec<BreachPlan>,
}

#[derive(Serialize)]
struct BreachPlan {
    rule: Rule,
    opponent: Option<usize>,
    when: usize,
    excuses: Vec<Plea>,
    doubts: Vec<Plea>,
}

#[derive(Serialize)]
struct Plea {
    excuse: Excuse,
    when: usize,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Node {
    Is(Fact),
    IsNot(Fact),
    All(Vec<usize>),
    Any(Vec<usize>),
}

impl RulingsPlan {
    pub fn of(rulings: &Rulings) -> Self {
        let mut graph = Graph::default();
        let oracles = rulings.oracles.iter().map(|ruling| RulingPlan {
            is_tested: graph.add(&ruling.is_tested),
            holds: graph.add(&ruling.holds),
            breaches: ruling.breaches.iter().map(|breach| graph.breach(breach)).collect(),
        });
        Self {
            oracles: oracles.collect(),
            is_valid: graph.add(&rulings.is_valid),
            is_ordinary: graph.add(&rulings.is_ordinary),
            crashes: rulings.crashes.iter().map(|breach| graph.breach(breach)).collect(),
            nodes: graph.nodes,
        }
    }
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    numbers: FxHashMap<Node, usize>,
}

impl Graph {
    fn add(&mut self, when: &When) -> usize {
        let node = match when {
            Proposition::Constant(true) => Node::All(Vec::new()),
            Proposition::Constant(false) => Node::Any(Vec::new()),
            Proposition::Is(fact, true) => Node::Is(fact.clone()),
            Proposition::Is(fact, false) => Node::IsNot(fact.clone()),
            Proposition::All(parts) => Node::All(parts.iter().map(|part| self.add(part)).collect()),
            Proposition::Any(parts) => Node::Any(parts.iter().map(|part| self.add(part)).collect()),
        };
        *self.numbers.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }

    fn breach(&mut self, breach: &Breach) -> BreachPlan {
        BreachPlan {
            rule: breach.rule,
            opponent: breach.opponent,
            when: self.add(&breach.when),
            excuses: self.pleas(&breach.excuses),
            doubts: self.pleas(&breach.doubts),
        }
    }

    fn pleas(&mut self, excuses: &[(Excuse, When)]) -> Vec<Plea> {
        excuses.iter().map(|(excuse, when)| Plea { excuse: *excuse, when: self.add(when) }).collect()
    }
}
