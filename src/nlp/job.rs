//! Each command's whole run, from its data to its result. Knows nothing of flags, and prints nothing.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::change::{BuiltIn, Change};
use super::choice::Choice;
use super::comparing::Comparing;
use super::effort::Effort;
use super::halves::{Halves, Tables};
use super::qa::{self, Family};
use super::questions::{self, Question};
use super::reorder::Reorder;
use super::report::declaratives::Declarative;
use super::results::{Relation, Report, Role, Skips};
use super::source::DataSource;
use super::task::Task;
use super::texts::{Reading, Texts};
use super::variant::Expect;
use super::varying::Varying;
use super::{compositionality, language, robustness, systematicity, transitivity};
use crate::models::Model;
use crate::system::data::{Place, Table};
use crate::system::notice::{Notice, Tell};

const PREFIX: &str = "Thank you.";
const SUFFIX: &str = "I wrote this on Tuesday.";

/// Each command takes a way to open the model under test, and reads the data first: bad data should cost no
/// download.
pub struct Job {
    pub source: DataSource,
    pub effort: Effort,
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
    /// Without it, hidden states are compared if the model is known to give them.
    pub has_layers: Option<bool>,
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
        choice: &Choice,
        options: &robustness::Options,
        open: impl FnOnce() -> Result<Model>,
        tell: Tell,
    ) -> Result<Report> {
        let Texts { task, table, mut inputs, skipped } = self.texts(options.reading, choice, tell)?;
        let (model, effort) = (open()?, &self.effort);
        if task == Task::Answer && !model.takes_context() {
            // A name that is swapped in the data's context would not be swapped in the service's own.
            inputs.iter_mut().for_each(|input| input.second = "".into());
        }
        let defaults = BuiltIn::value_variants().iter().filter(|kind| kind.is_default(task));
        let all = Varying { inputs: &inputs, task, choice, most: options.variants, effort }
            .all(defaults.copied().map(Change::BuiltIn).collect(), robustness::claim(task))?;
        let report = robustness::test(&model, (task, &inputs), &all, options, effort, tell)?;
        Ok(self.conclude("robustness", &model, &table, &skipped, report))
    }

    pub fn systematicity(
        &self,
        choice: &Choice,
        options: &systematicity::Options,
        open: impl FnOnce() -> Result<Model>,
        tell: Tell,
    ) -> Result<Report> {
        ensure!(
            choice.built_in.iter().all(|kind| kind.expect() == Expect::Same),
            "negation, antonyms, praise and criticism change the meaning; `nlp robustness` tests them"
        );
        let reading = Reading { task: Some(Task::Classify), second: None };
        let Texts { task, table, inputs, skipped } = self.texts(reading, choice, tell)?;
        let (model, effort) = (open()?, &self.effort);
        let defaults = vec![Change::Prefix(PREFIX.into()), Change::Suffix(SUFFIX.into())];
        let all =
            Varying { inputs: &inputs, task, choice, most: 1, effort }.all(defaults, systematicity::CLAIM)?;
        let report = systematicity::test(&model, &inputs, &all, options, effort)?;
        Ok(self.conclude("systematicity", &model, &table, &skipped, report))
    }

    pub fn compositionality(
        &self,
        tables: &Tables,
        layer: i32,
        open: impl FnOnce() -> Result<Model>,
    ) -> Result<Report> {
        let Halves { table, contexts, pairs, skipped } = tables.read(&self.source, &self.effort)?;
        let model = open()?;
        let report = compositionality::test(&model, &contexts, &pairs, layer, &self.effort)?;
        Ok(self.conclude("compositionality", &model, &table, &skipped, report))
    }

    pub fn transitivity(
        &self,
        options: &transitivity::Options,
        open: impl FnOnce() -> Result<Model>,
    ) -> Result<Report> {
        let mut table = self.source.read_all(&transitivity::COLUMNS)?;
        table.drop_damaged();
        let model = open()?;
        let report = transitivity::test(&model, &table, options, &self.effort)?;
        Ok(self.conclude("transitivity", &model, &table, &Skips::default(), report))
    }

    pub fn reorder(
        &self,
        options: &ReorderOptions,
        open: impl FnOnce() -> Result<Model>,
        tell: Tell,
    ) -> Result<Report> {
        let (table, questions, skipped) = self.questions(&options.contexts, tell)?;
        let (model, judge, models) = (open()?, options.comparing.open(tell)?, &options.comparing.models);
        let embedding = models.mode.attempt("the embedding model", "", tell, || Model::embedding(models))?;
        let reorder = Reorder {
            model: &model,
            embedding: embedding.as_ref(),
            judge: &judge,
            most_keywords: options.most_keywords,
            most_permutations: options.most_permutations,
            has_layers: options.has_layers.unwrap_or(model.has_states()),
        };
        let report = reorder.run(&questions, &self.effort)?;
        Ok(self.conclude("reorder", &model, &table, &skipped, report))
    }

    pub fn qa(
        &self,
        options: &QaOptions,
        open: impl FnOnce() -> Result<Model>,
        tell: Tell,
    ) -> Result<Report> {
        let (table, questions, skipped) = self.questions(&options.contexts, tell)?;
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
        let (_, questions, _) = self.questions(contexts, &drop)?;
        ensure!(
            questions.iter().any(|question| !question.references.is_empty()),
            "--statements needs answers, and the data has none; --column answers=NAME names them"
        );
        let statements = qa::statements(&questions);
        Ok(questions.into_iter().zip(statements).collect())
    }

    fn texts(&self, reading: Reading, choice: &Choice, tell: Tell) -> Result<Texts> {
        let mut texts = reading.read(&self.source, &self.effort)?;
        if choice.needs_english() {
            warn_of_language(texts.inputs.iter().map(|own| (own.place, &*own.text)), &mut texts.table, tell);
        }
        Ok(texts)
    }

    fn questions(&self, contexts: &Contexts, tell: Tell) -> Result<(Table, Vec<Question>, Skips)> {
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
        warn_of_language(questions.iter().map(|own| (own.place, &*own.text)), &mut table, tell);
        Ok((table, questions, skipped))
    }

    /// `skipped` are the rows that never became inputs.
    fn conclude(
        &self,
        command: &'static str,
        model: &Model,
        table: &Table,
        skipped: &Skips,
        mut report: Report,
    ) -> Report {
        if !self.effort.is_complete() {
            model.leave_unfinished();
        }
        let mut unread = Skips::default();
        table.blank.iter().for_each(|&place| unread.add("it is empty", place));
        table
            .damaged
            .iter()
            .for_each(|&place| unread.add("it has half a character, as of a cut emoji", place));
        report.skipped.merge(skipped, "");
        report.skipped.merge(&unread, "");
        report.notes.splice(..0, table.notes.iter().cloned());
        report.notes.extend(model.remarks());
        report.relations.iter_mut().for_each(Relation::settle);
        report.keep_best(self.effort.examples);
        let (seed, is_complete) = (self.effort.seed, self.effort.is_complete());
        Report { command, data: self.source.name(), seed, is_complete, ..report }
    }
}

/// At once, before a long run, and again in the report, for those who read only that.
fn warn_of_language<'a>(
    texts: impl ExactSizeIterator<Item = (Place, &'a str)>,
    table: &mut Table,
    tell: Tell,
) {
    if let Some(warning) = language::warning(texts) {
        tell(Notice::Warning(warning.clone()));
        table.notes.push(warning);
    }
}
