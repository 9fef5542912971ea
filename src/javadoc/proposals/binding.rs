//! Ties the entries to the sentences that still read as they did, as oracles among the grammar's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::page::{Entry, Reading, Sentence, Status};
use super::shelf::Shelf;
use crate::javadoc::java::{Class, ClassName, Member, Program, Routine, Topic, Type, Visibility};
use crate::javadoc::oracle::{Claim, Contract, Oracle, Proposal, Statement};
use crate::javadoc::translate::{Quote, Translator};
use crate::system::notice::{Notice, Tell};
use crate::system::terminal::printable;
use crate::system::wording::counted;

/// Why an entry gives no oracle.
pub enum Flaw {
    /// With words for its author.
    Malformed(String),
    /// The member has the same already.
    Duplicate,
}

#[derive(Clone, Copy)]
pub struct Binder<'a> {
    pub translator: &'a Translator<'a>,
    /// The chosen ones, in the order of the sources.
    pub classes: &'a [Arc<Class>],
    pub least: Visibility,
}

/// For an entry that is to be used, whether it is on trial.
pub type Choice<'a> = &'a dyn Fn(&Entry) -> Option<bool>;

impl Binder<'_> {
    /// Adds what is in force, and tells of what is not.
    pub fn bind(self, contracts: &mut Vec<Contract>, shelf: &Shelf, tell: Tell) {
        let flaws = self.bind_chosen(contracts, shelf, &|entry| entry.status.is_in_force().then_some(false));
        for (class, _, entry) in shelf.entries() {
            if let Some(Flaw::Malformed(why)) = flaws.get(&entry.id) {
                let (path, id) = (shelf.path(class), &entry.id);
                tell(Notice::Warning(printable(&format!(
                    "{}: the proposal {id} is not used: {why}",
                    path.display()
                ))));
            }
        }
        let matters = |own: &&Sentence| own.has(&[Status::Held, Status::Accepted, Status::Suspected]);
        for same in self
            .stale(shelf)
            .into_iter()
            .filter(|own| matters(&own.1))
            .collect::<Vec<_>>()
            .chunk_by(|a, b| a.0 == b.0)
        {
            let (class, first) = same[0];
            tell(Notice::Warning(printable(&format!(
                "{}: the proposals for {} are stale, and not used, such as those for \"{}\" of {}; \
                 `docoracle propose` asks again, and drops all but the accepted ones",
                shelf.path(class).display(),
                counted(same.len(), "sentence"),
                first.text,
                first.member
            ))));
        }
        let names: BTreeSet<_> = self.classes.iter().map(|class| class.name.qualified()).collect();
        let is_suspected =
            |own: &(&str, _, &Entry)| own.2.status == Status::Suspected && names.contains(own.0);
        match shelf.entries().filter(is_suspected).count() {
            0 => {}
            count => tell(Notice::Note(format!(
                "`docoracle review` has {} for you to judge",
                counted(count, "suspected fault")
            ))),
        }
    }

    /// The contracts stay in the order of the sources. Gives the flaws by the entries' ids.
    pub fn bind_chosen(
        self,
        contracts: &mut Vec<Contract>,
        shelf: &Shelf,
        choice: Choice,
    ) -> BTreeMap<String, Flaw> {
        let (symbols, mut flaws) = (self.translator.symbols, BTreeMap::new());
        let mut positions: BTreeMap<_, _> =
            contracts.iter().enumerate().map(|(at, own)| (own.member.key(), at)).collect();
        for class in self.classes {
            let sentences = shelf.sentences(&class.name.qualified());
            let is_visible =
                |own: &Member| own.modifiers.visibility.min(symbols.exposure(&class.name)) >= self.least;
            for member in class.members().filter(|own| !sentences.is_empty() && is_visible(own)) {
                let signature = member.signature();
                let own: Vec<_> = sentences
                    .iter()
                    .filter(|own| own.member == signature && !own.entries.is_empty())
                    .collect();
                if !own.is_empty() {
                    let position = *positions.entry(member.key()).or_insert_with(|| {
                        contracts.push(Contract { member: member.clone(), statements: Vec::new() });
                        contracts.len() - 1
                    });
                    self.bind_member(&mut contracts[position], &own, choice, &mut flaws);
                }
            }
        }
        let order: BTreeMap<_, _> =
            self.classes.iter().enumerate().map(|(at, own)| (&own.name, at)).collect();
        contracts.retain(|own| !own.statements.is_empty());
        contracts.sort_by_key(|own| (order.get(&own.member.class.name).copied(), own.member.index));
        flaws
    }

    fn bind_member(
        self,
        contract: &mut Contract,
        sentences: &[&Sentence],
        choice: Choice,
        flaws: &mut BTreeMap<String, Flaw>,
    ) {
        let mut quotes = self.translator.quotes(&contract.member);
        // Of two that say the same, the tag keeps it.
        quotes.sort_by_key(|own| own.statement.topic == Topic::Description);
        let quoted = quotes.iter().filter(|own| !own.is_corrected).filter_map(|quote| {
            Some((quote, *sentences.iter().find(|own| own.text == quote.statement.as_written())?))
        });
        // What is in force comes first, so that the duplicate is the newcomer.
        for is_in_force in [true, false] {
            for (quote, sentence) in quoted.clone() {
                let entries = sentence.entries.iter().filter(|own| own.status.is_in_force() == is_in_force);
                for (entry, is_on_trial) in entries.filter_map(|own| Some((own, choice(own)?))) {
                    match self.claims(contract, quote, &entry.reading) {
                        Ok(claims) => attach(contract, quote, claims, entry, is_on_trial),
                        Err(flaw) => _ = flaws.insert(entry.id.clone(), flaw),
                    }
                }
            }
        }
        for (_, sentence) in quoted.filter(|own| own.1.whole) {
            let is_used = |own: &Entry| {
                choice(own).is_some() && !matches!(flaws.get(&own.id), Some(Flaw::Malformed(_)))
            };
            let statement = contract.statements.iter_mut().find(|own| own.as_written() == sentence.text);
            statement
                .filter(|_| sentence.entries.iter().all(is_used))
                .into_iter()
                .for_each(|own| own.partial = false);
        }
    }

    /// Those that the contract lacks.
    fn claims(self, contract: &Contract, quote: &Quote, reading: &Reading) -> Result<Vec<Claim>, Flaw> {
        let member = &contract.member;
        let mut claims = match reading {
            Reading::Oracle(line) => self.translator.proposed_claims(member, quote, line),
            Reading::Property(code) => {
                let routine = Program::new(self.translator.symbols, &member.class, false).routine(code);
                routine.map(|own| vec![Claim::Obeys(own.into())])
            }
        }
        .map_err(Flaw::Malformed)?;
        if let Some(why) = claims.iter().find_map(objection) {
            return Err(Flaw::Malformed(why.into()));
        }
        claims.retain(|new| contract.claims().all(|(_, known)| !is_same(new, known)));
        if claims.is_empty() { Err(Flaw::Duplicate) } else { Ok(claims) }
    }

    /// The sentences that have been reworded or removed, by class. A class that is gone counts if its package is here.
    pub fn stale(self, shelf: &Shelf) -> Vec<(&str, &Sentence)> {
        let classes: BTreeMap<_, _> =
            self.classes.iter().map(|class| (class.name.qualified(), class)).collect();
        let packages: BTreeSet<_> = self.classes.iter().map(|class| class.name.package()).collect();
        let symbols = self.translator.symbols;
        let is_gone = |name: &str| {
            let (package, simple) = name.rsplit_once('.').unwrap_or(("", name));
            let own = ClassName::top_level(&package.replace('.', "/"), simple);
            packages.contains(package) && symbols.class(&own).is_none() && symbols.warnings().is_empty()
        };
        let mut stale = Vec::new();
        for name in shelf.classes().filter(|name| classes.contains_key(*name) || is_gone(name)) {
            let members = classes.get(name).into_iter().flat_map(|class| class.members());
            // A type that is missing from the classpath changes how a signature is spelled.
            let is_unresolved =
                |own: &Member| own.parameters.iter().any(|it| matches!(it.ty, Type::Unresolved(_)));
            let unsure =
                classes.get(name).into_iter().flat_map(|class| class.members()).filter(is_unresolved);
            let unsure: Vec<_> = unsure.map(|own| format!("{}(", own.name)).collect();
            let texts = members.flat_map(|member| {
                let quotes = self.translator.quotes(&member).into_iter();
                quotes.map(move |own| (member.signature(), own.statement.as_written()))
            });
            let texts: BTreeSet<_> = texts.collect();
            let own = shelf
                .sentences(name)
                .iter()
                .filter(|own| !texts.contains(&(own.member.clone(), own.text.clone())));
            let own = own.filter(|own| unsure.iter().all(|start| !own.member.starts_with(start)));
            stale.extend(own.map(|sentence| (name, sentence)));
        }
        stale
    }
}

/// What a person may write in a correction, and a model may not.
fn objection(claim: &Claim) -> Option<&'static str> {
    match claim {
        Claim::Allows { .. } => Some("`may throw` can never fail, so it checks nothing"),
        Claim::Accepts { guard } if guard.slots().is_empty() => {
            Some("`accepts` must say which inputs are accepted")
        }
        _ => None,
    }
}

fn is_same(one: &Claim, other: &Claim) -> bool {
    let unnamed = |own: &Routine| {
        let text = own.on_one_line(&ClassName::qualified).replacen(&format!("{}(", own.name), "(", 1);
        text.split_whitespace().collect::<String>()
    };
    match (one, other) {
        (Claim::Obeys(one), Claim::Obeys(other)) => unnamed(one) == unnamed(other),
        _ => one == other,
    }
}

fn attach(contract: &mut Contract, quote: &Quote, claims: Vec<Claim>, entry: &Entry, is_on_trial: bool) {
    let statements = &mut contract.statements;
    let known = statements.iter().position(|own| own.as_written() == quote.statement.as_written());
    let position = known.unwrap_or_else(|| {
        let is_later = |own: &Statement| own.topic != Topic::Description || own.place > quote.statement.place;
        let position = statements.iter().position(is_later).unwrap_or(statements.len());
        statements.insert(position, quote.statement.clone());
        position
    });
    let fault = entry.fault.as_ref().filter(|_| entry.status == Status::Accepted).map(|own| own.read());
    let proposal = Some(Arc::new(Proposal { id: entry.id.clone(), is_on_trial, fault }));
    let statement = &mut statements[position];
    statement.partial |= statement.oracles.iter().all(|own| !own.firmness.is_stated());
    statement.skipped = None;
    for claim in claims {
        let oracle = Oracle { model: true, proposal: proposal.clone(), ..claim.into() };
        // A rival stands for all the statement's oracles, and must not fit merely by lacking this one.
        statement.rivals.iter_mut().for_each(|rival| rival.oracles.push(oracle.clone()));
        statement.oracles.push(oracle);
    }
}
