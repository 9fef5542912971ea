//! Which sentences are still to be asked about.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::javadoc::java::{Class, ClassKind, Member, MemberGlob, Topic, Visibility};
use crate::javadoc::oracle::{Claim, Contract, Reason};
use crate::javadoc::proposals::{Binder, Entry, Sentence, Shelf, Status};
use crate::javadoc::translate::Quote;

pub struct Question {
    pub id: String,
    pub member: Member,
    pub quote: Quote,
    /// The answers that did not compile, if this is the one chance to repair them.
    pub repairs: Vec<Entry>,
}

/// Questions about one class, which are asked together.
pub struct Task<'a> {
    pub class: &'a Arc<Class>,
    pub questions: &'a [Question],
}

pub struct Filter<'a> {
    /// None means every member.
    pub members: &'a [MemberGlob],
    /// Whether a sentence that has been answered is asked too.
    pub asks_again: bool,
}

impl Question {
    /// The class, the member and the text by which the shelf knows it.
    pub fn address(&self) -> (String, String, String) {
        address(&self.member, &self.quote)
    }
}

fn address(member: &Member, quote: &Quote) -> (String, String, String) {
    (member.class.name.qualified(), member.signature(), quote.statement.as_written())
}

/// In the order of the sources. The contracts are the grammar's.
pub fn open(binder: Binder, contracts: &[Contract], shelf: &Shelf, filter: &Filter) -> Vec<Question> {
    let symbols = binder.translator.symbols;
    let contracts: BTreeMap<_, _> = contracts.iter().map(|own| (own.member.key(), own)).collect();
    // Nothing can call a private member.
    let least = binder.least.max(Visibility::Package);
    let classes = binder
        .classes
        .iter()
        .filter(|own| own.kind != ClassKind::Annotation && symbols.exposure(&own.name) >= least);
    let is_chosen =
        |own: &Member| filter.members.is_empty() || filter.members.iter().any(|glob| glob.matches(&own.id()));
    let mut questions = Vec::new();
    for member in classes
        .flat_map(|class| class.members())
        .filter(|own| own.modifiers.visibility >= least && is_chosen(own))
    {
        for quote in binder.translator.quotes(&member) {
            // The laws stand for what the JDK says.
            let author = quote.statement.inherited_from.as_ref();
            let is_foreign =
                author.is_some_and(|own| symbols.is_in_jdk_package(own) || symbols.file_of(own).is_none());
            if is_foreign || !is_unread(&quote, contracts.get(&member.key()).copied()) {
                continue;
            }
            let (class, signature, text) = address(&member, &quote);
            let known = shelf.sentence(&class, &signature, &text);
            let entries = known.iter().flat_map(|own| &own.entries);
            let repairs: Vec<_> = entries.filter(|own| own.status == Status::ToRepair).cloned().collect();
            // A reading that fails is never traded for one that the code obeys.
            let is_open = |own: &Sentence| {
                own.by.is_none() || filter.asks_again && !own.has(&[Status::Suspected, Status::Accepted])
            };
            if !repairs.is_empty() || known.is_none_or(is_open) {
                questions.push(Question {
                    id: Sentence::id(&class, &signature, &text),
                    member: member.clone(),
                    quote,
                    repairs,
                });
            }
        }
    }
    questions
}

/// The grammar's word that a sentence claims nothing is taken only of a parameter: "the sum" does claim something.
fn is_unread(quote: &Quote, contract: Option<&Contract>) -> bool {
    let text = quote.statement.as_written();
    let is_example = |claim: &Claim| matches!(claim, Claim::Example { .. } | Claim::Sample(_));
    let is_run =
        |own: &Contract| own.claims().any(|(row, claim)| is_example(claim) && text.contains(&row.text));
    if quote.is_corrected || quote.has_block && contract.is_some_and(is_run) {
        return false;
    }
    let read =
        contract.and_then(|own| own.statements.iter().find(|statement| statement.as_written() == text));
    read.is_none_or(|read| match (read.skipped, &read.topic) {
        (Some(Reason::Stale | Reason::Unsafe), _) | (Some(Reason::NoClaim), Topic::Param { .. }) => false,
        _ => read.partial || read.oracles.iter().all(|own| !own.firmness.is_stated()),
    })
}

/// A member's questions stay together, so a task can have more than `size`.
pub fn tasks(questions: &[Question], size: usize) -> Vec<Task<'_>> {
    let mut tasks = Vec::new();
    for mut rest in questions.chunk_by(|one, other| one.member.class.name == other.member.class.name) {
        while !rest.is_empty() {
            let last = &rest[size.clamp(1, rest.len()) - 1].member;
            let (own, others) =
                rest.split_at(rest.iter().rposition(|own| own.member == *last).map_or(0, |at| at + 1));
            tasks.push(Task { class: &own[0].member.class, questions: own });
            rest = others;
        }
    }
    tasks
}
