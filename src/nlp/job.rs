//! Each command's whole run, from its data to its result. Knows nothing of flags, and prints nothing.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::change::Change;
use super::choice::{BuiltIn, Choice};
use super::comparing::Comparing;
use super::effort::Effort;
use super::halves::{Halves, Tables};
use super::qa::{self, Family};
use super::questions::{self, Question};
use super::reorder::Reorder;
use super::report::Conclusion;
use super::report::declaratives::Declarative;
use super::results::{Report, Role, Skips};
use super::settings::Rate;
use super::source::DataSource;
use super::{compositionality, robustness, systematicity, texts, transitivity};
use crate::models::Model;
use crate::system::data::Table;
use crate::system::notice::Tell;

const PREFIX: &str = "Thank you.";
const SUFFIX: &str = "I wrote this on Tuesday.";

/// Each command takes a way to open the model under test, and reads the data first: bad data should cost no
/// download.
pub struct Job {
    pub source: DataSource,
    pub effort: Effort,
    pub max_rate: Rate,
}

/// What questions are asked about.
pub struct Contexts<'a> {
    /// In place of those in the data.
    pub given: Option<&'a str>,
    /// Each is cut to about this many words.
    pub passage: Option<usize>,
}

pub struct ReorderOptions<'a> {
    pub contexts: Contexts<'a>,
    pub comparing: Comparing,
    pub most_keywords: usize,
    pub most_permutations: usize,
}

pub struct QaOptions<'a> {
    pub contexts: Contexts<'a>,
    pub comparing: Comparing,
    /// None means all.
    pub relations: &'a [Family],
    pub follow_ups: usize,
}

impl Job {
    pub fn robustness(
        &self,
        choice: Choice,
        variants: usize,
        open: impl FnOnce() -> Result<Model>,
    ) -> Result<Conclusion> {
        let table = self.source.read(&texts::COLUMNS, &self.effort)?;
        let ((inputs, skipped), model) = (texts::inputs(&table), open()?);
        let mut all = Vec::new();
        for (change, role) in choice.changes(BuiltIn::value_variants(), Vec::new())? {
            all.push(change.variants(&inputs, variants, (robustness::CLAIM, role), &self.effort)?);
        }
        let report = robustness::test(&model, &inputs, &all, &self.effort)?;
        Ok(self.conclude("robustness", &model, &table, &skipped, report))
    }

    pub fn systematicity(
        &self,
        choice: Choice,
        options: &systematicity::Options,
        open: impl FnOnce() -> Result<Model>,
    ) -> Result<Conclusion> {
        let table = self.source.read(&texts::COLUMNS, &self.effort)?;
        let ((inputs, skipped), model) = (texts::inputs(&table), open()?);
        let defaults = vec![Change::Prefix(PREFIX.into()), Change::Suffix(SUFFIX.into())];
        let mut all = Vec::new();
        for (change, role) in choice.changes(&[], defaults)? {
            all.push(change.variants(&inputs, 1, (systematicity::CLAIM, role), &self.effort)?);
        }
        let report = systematicity::test(&model, &inputs, &all, options, &self.effort)?;
        Ok(self.conclude("systematicity", &model, &table, &skipped, report))
    }

    pub fn compositionality(
        &self,
        tables: &Tables,
        layer: i32,
        open: impl FnOnce() -> Result<Model>,
    ) -> Result<Conclusion> {
        let Halves { table, contexts, pairs, skipped } = tables.read(&self.source, &self.effort)?;
        let model = open()?;
        let report = compositionality::test(&model, &contexts, &pairs, layer, &self.effort)?;
        Ok(self.conclude("compositionality", &model, &table, &skipped, report))
    }

    pub fn transitivity(
        &self,
        options: &transitivity::Options,
        open: impl FnOnce() -> Result<Model>,
    ) -> Result<Conclusion> {
        let table = self.source.read_all(&transitivity::COLUMNS)?;
        let model = open()?;
        let report = transitivity::test(&model, &table, options, &self.effort)?;
        Ok(self.conclude("transitivity", &model, &table, &Skips::default(), report))
    }

    pub fn reorder(
        &self,
        options: &ReorderOptions,
        open: impl FnOnce() -> Result<Model>,
        tell: Tell,
    ) -> Result<Conclusion> {
        let (table, questions, skipped) = self.questions(&options.contexts)?;
        let (model, judge, models) = (open()?, options.comparing.open(tell)?, &options.comparing.models);
        let embedding = models.mode.attempt("the embedding model", "", tell, || Model::embedding(models))?;
        let reorder = Reorder {
            model: &model,
            embedding: embedding.as_ref(),
            judge: &judge,
            most_keywords: options.most_keywords,
            most_permutations: options.most_permutations,
        };
        let (relations, notes) = reorder.run(&questions, &self.effort)?;
        let report = Report {
            model: model.name().into(),
            inputs: questions.len(),
            relations,
            notes,
            ..Report::default()
        };
        Ok(self.conclude("reorder", &model, &table, &skipped, report))
    }

    pub fn qa(
        &self,
        options: &QaOptions,
        open: impl FnOnce() -> Result<Model>,
        tell: Tell,
    ) -> Result<Conclusion> {
        let (table, questions, skipped) = self.questions(&options.contexts)?;
        let is_asked = |family: &Family| options.relations.is_empty() || options.relations.contains(family);
        let families: Vec<_> = Family::ALL.into_iter().filter(is_asked).collect();
        let (existence, model) = (options.comparing.open(tell)?, open()?);
        let mut report =
            qa::test(&questions, &families, options.follow_ups, &model, &existence, &self.effort)?;
        report.inputs = table.rows.len();
        if !options.relations.is_empty() {
            report.relations.iter_mut().for_each(|relation| relation.role = Role::Asked);
        }
        Ok(self.conclude("qa", &model, &table, &skipped, report))
    }

    /// What each question and its answer in the data state. It asks no model.
    pub fn statements(&self, contexts: &Contexts) -> Result<Vec<Declarative>> {
        let (_, questions, _) = self.questions(contexts)?;
        ensure!(
            questions.iter().any(|question| !question.references.is_empty()),
            "--statements needs answers, and the data has none; --column answers=NAME names them"
        );
        let statements = qa::statements(&questions);
        Ok(questions.into_iter().zip(statements).collect())
    }

    fn questions(&self, contexts: &Contexts) -> Result<(Table, Vec<Question>, Skips)> {
        let mut table = self.source.read(&questions::columns(), &self.effort)?;
        if let Some(context) = contexts.given {
            table.rows.iter_mut().for_each(|row| row.set(questions::CONTEXT, context));
        }
        if !table.has(questions::CONTEXT) {
            let cure = match self.source {
                DataSource::Texts(_) => "--context gives one",
                DataSource::File(..) => "--column context=NAME names it",
            };
            table.notes.push(format!("the questions have no context; {cure}"));
        }
        let mut skipped = Skips::default();
        let questions = questions::read(&table, contexts.passage, &mut skipped);
        Ok((table, questions, skipped))
    }

    /// `skipped` are the rows that never became inputs.
    fn conclude(
        &self,
        command: &str,
        model: &Model,
        table: &Table,
        skipped: &Skips,
        mut report: Report,
    ) -> Conclusion {
        if !self.effort.is_complete() {
            model.leave_unfinished();
        }
        let mut blank = Skips::default();
        table.blank.iter().for_each(|&place| blank.add("it is empty", place));
        report.skipped.merge(skipped, "");
        report.skipped.merge(&blank, "");
        report.notes.splice(..0, table.notes.iter().cloned());
        report.notes.extend(model.remarks());
        report.keep_best(self.effort.examples);
        Conclusion {
            command: command.into(),
            data: self.source.name(),
            seed: self.effort.seed,
            max_rate: self.max_rate.0,
            is_complete: self.effort.is_complete(),
            report,
        }
    }
}
