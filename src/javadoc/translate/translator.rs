//! Translates many members, in two passes: the first notes its questions, and the second has the
//! models' answers. Knows nothing of how one member is read.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::corrections::Corrections;
use super::ground::offers::{Glosses, Paraphrases};
use super::ground::reading::Derivation;
use super::language::Language;
use super::member::{Aids, Context, Reader};
use super::questions::{self, Answer, Answers, Question};
use crate::javadoc::java::{Class, Member, Symbols, Visibility};
use crate::javadoc::oracle::{Contract, Statement};
use crate::models::Models;

pub struct Translator<'a> {
    pub symbols: &'a Symbols,
    pub language: &'a Language,
    pub corrections: &'a Corrections,
    pub models: Option<&'a Models>,
    /// Whether the statements get their rival readings and hedges.
    pub doubts: bool,
}

/// How one member's oracles came about.
pub struct Explanation {
    pub contract: Contract,
    pub derivations: Vec<Derivation>,
    pub guesses: Vec<(Question, Answer)>,
}

impl<'a> Translator<'a> {
    /// Without the models.
    pub fn new(symbols: &'a Symbols, language: &'a Language, corrections: &'a Corrections) -> Self {
        Self { symbols, language, corrections, models: None, doubts: true }
    }

    /// The contracts of the members that are at least this visible and have any statement.
    pub fn translate(&self, classes: &[Arc<Class>], least: Visibility) -> Result<Vec<Contract>> {
        let visible: Vec<_> =
            classes.iter().filter(|class| self.symbols.exposure(&class.name) >= least).collect();
        let contexts: Vec<_> =
            visible.par_iter().map(|class| Context::of(class, self.symbols, self.language)).collect();
        let members = visible
            .iter()
            .zip(&contexts)
            .flat_map(|(class, context)| class.members().map(move |member| (member, context)));
        let members: Vec<_> = members.filter(|(member, _)| member.modifiers.visibility >= least).collect();
        let (unanswered, glosses) = (Answers::default(), Glosses::default());
        let mut drafts: Vec<_> = members
            .par_iter()
            .map(|(member, context)| self.draft(member, context, &unanswered, &glosses, None))
            .collect();
        let answers = self.answer(drafts.iter().flat_map(|(_, asked)| asked))?;
        drafts.par_iter_mut().zip(&members).for_each(|((statements, asked), (member, context))| {
            let is_accepted = |question| answers.get(&question).is_some_and(|answer| answer.is_accepted);
            if std::mem::take(asked).into_iter().any(is_accepted) {
                *statements = self.draft(member, context, &answers, &glosses, None).0;
            }
        });
        let reader = self.reader();
        let of_class = |class: &&Arc<Class>| {
            let members: Vec<_> = class.members().filter(|own| own.modifiers.visibility >= least).collect();
            let samples = reader.samples_of(&members).into_iter();
            samples.map(|(index, statement)| ((class.name.clone(), index), statement)).collect::<Vec<_>>()
        };
        let mut samples = BTreeMap::<_, Vec<_>>::new();
        for (key, statement) in visible.par_iter().flat_map_iter(of_class).collect::<Vec<_>>() {
            samples.entry(key).or_default().push(statement);
        }
        for ((member, _), (statements, _)) in members.iter().zip(&mut drafts) {
            statements.extend(samples.remove(&member.key()).unwrap_or_default());
        }
        let contracts = members
            .into_iter()
            .zip(drafts)
            .map(|((member, _), (statements, _))| Contract { member, statements });
        Ok(contracts.filter(|contract| !contract.statements.is_empty()).collect())
    }

    /// Tells of each statement that was not read in full why that is, and what would be read.
    pub fn advise(&self, contracts: &mut [Contract]) {
        let reader = self.reader();
        contracts.par_chunk_by_mut(|one, other| one.member.class.name == other.member.class.name).for_each(
            |same| {
                let context = Context::of(&same[0].member.class, self.symbols, self.language);
                same.iter_mut().for_each(|contract| reader.advise(contract, &context));
            },
        );
    }

    pub fn explain(&self, member: &Member) -> Result<Explanation> {
        let glosses = Glosses::default();
        let context = Context::of(&member.class, self.symbols, self.language);
        let answers =
            self.answer(self.draft(member, &context, &Answers::default(), &glosses, None).1.iter())?;
        let trace = RefCell::new(Vec::new());
        let (mut statements, _) = self.draft(member, &context, &answers, &glosses, Some(&trace));
        let is_peer = |own: &Member| own.modifiers.visibility >= member.modifiers.visibility;
        let samples = self.reader().samples_of(&member.class.members().filter(is_peer).collect::<Vec<_>>());
        statements.extend(samples.into_iter().filter(|own| own.0 == member.index).map(|own| own.1));
        let mut guesses: Vec<_> = answers.into_iter().collect();
        guesses.sort_by(|a, b| a.0.cmp(&b.0));
        let mut contract = Contract { member: member.clone(), statements };
        self.advise(std::slice::from_mut(&mut contract));
        Ok(Explanation { contract, derivations: trace.into_inner(), guesses })
    }

    fn reader(&self) -> Reader<'_> {
        Reader { symbols: self.symbols, language: self.language, corrections: self.corrections }
    }

    /// A member's statements, and the questions that it has for the models.
    fn draft(
        &self,
        member: &Member,
        context: &Context,
        answers: &Answers,
        glosses: &Glosses,
        trace: Option<&RefCell<Vec<Derivation>>>,
    ) -> (Vec<Statement>, Vec<Question>) {
        let paraphrases = Paraphrases { answers, glosses, asked: RefCell::default() };
        let reader = self.reader();
        let statements = reader.statements(
            member,
            Aids { context, paraphrases: self.models.map(|_| &paraphrases), trace, doubts: self.doubts },
        );
        (statements, paraphrases.asked.into_inner())
    }

    fn answer<'q>(&self, questions: impl Iterator<Item = &'q Question>) -> Result<Answers> {
        let mut questions: Vec<_> = questions.collect();
        questions.par_sort_unstable();
        questions.dedup();
        match self.models {
            Some(models) if !questions.is_empty() => {
                questions::answer(questions.into_par_iter().cloned().collect(), models)
            }
            _ => Ok(Answers::default()),
        }
    }
}
