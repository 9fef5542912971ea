//! One model and the things that it can be asked. Knows nothing of where it runs.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::client::Client;
use super::connect::{ModelKind, Site};
use super::generated::after_thinking;
use super::inputs::{cut, input, paired, spanned};
use super::options::Options;
use super::prompt;
use super::protocol::{EntitySpan, Output, Task, excerpt};
use super::settings::Settings;
use super::values::{Answer, Entailment, Entity, Gap, Outcome, Refusal, Scores, Spanned, States};

/// The largest input that is sent to any model, in bytes of JSON.
const INPUT_LIMIT: usize = 4 << 20;

/// Each method gives an outcome for each input, in order, and fails only if the model does.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) client: Arc<Client>,
    kind: ModelKind,
    prompt: Option<String>,
    yes_no: Option<bool>,
    afresh: bool,
}

impl Model {
    /// Takes a Hugging Face name, a folder, a URL or `cmd:COMMAND`. It downloads, but starts nothing.
    pub fn open(name: &str, options: &Options) -> Result<Self> {
        Self::open_at(&Site::from_environment(), name, options, false)
    }

    pub fn embedding(settings: &Settings) -> Result<Self> {
        Self::open_at(&Site::from_environment(), &settings.embedding, &settings.options(), true)
    }

    pub fn entailment(settings: &Settings) -> Result<Self> {
        Self::open(&settings.entailment, &settings.options())
    }

    pub(super) fn open_at(site: &Site, name: &str, options: &Options, pooled: bool) -> Result<Self> {
        let (client, kind) = site.connect(name, options, pooled)?;
        Ok(Self {
            client: client.into(),
            kind,
            prompt: options.prompt.clone(),
            yes_no: options.yes_no,
            afresh: false,
        })
    }

    /// Safe to print.
    pub fn name(&self) -> &str {
        &self.client.name
    }

    /// The same model, which is then asked every input, repeats included, past the cache.
    pub fn afresh(&self) -> Self {
        Self { afresh: true, ..self.clone() }
    }

    /// Keeps its answers for the next run, which they would otherwise outlast only if it is known which model this is.
    pub fn leave_unfinished(&self) {
        self.client.leave_unfinished();
    }

    /// One progress bar for all the calls that are made while it lives, which ask this many inputs.
    pub fn expect(&self, inputs: usize) -> Arc<ProgressBar> {
        self.client.expect(inputs)
    }

    /// Whether it is known to give hidden states.
    pub fn has_states(&self) -> bool {
        self.kind == ModelKind::Encoder
    }

    /// Whether the same input is known to get the same output.
    pub fn is_deterministic(&self) -> bool {
        self.kind.only_reads() || self.kind == ModelKind::Generator
    }

    /// Whether it is a server that is not held to temperature 0. That may show only once it has been asked.
    pub fn samples(&self) -> bool {
        self.client.transport.samples()
    }

    /// False for a service that finds its own passages.
    pub fn takes_context(&self) -> bool {
        self.client.transport.takes_context()
    }

    /// What the user should know of how it has been asked, such as a parameter that was dropped.
    pub fn remarks(&self) -> Vec<String> {
        self.client.transport.remarks()
    }

    /// Shows on standard error, once, a trouble with a model that helps a run and so has no part in its report.
    pub fn tell(&self, trouble: &str) {
        self.client.tell(format!("the model {}: {trouble}", self.name()));
    }

    /// What a generative model that helps a run writes for each prompt, after any thinking.
    pub fn complete(&self, prompts: &[impl AsRef<str>]) -> Result<Vec<Outcome<String>>> {
        let inputs = prompts.iter().map(|prompt| input([("text", prompt.as_ref())]));
        let texts = self.ask(Task::Complete, inputs, |output| {
            after_thinking(&output.answer.unwrap_or_default()).to_owned()
        });
        self.remarks().iter().for_each(|remark| self.tell(remark));
        texts
    }

    pub fn classify(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Outcome<Scores>>> {
        self.scores(Task::Classify, texts.iter().map(|text| input([("text", text.as_ref())])))
    }

    pub fn classify_pairs(
        &self,
        pairs: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Vec<Outcome<Scores>>> {
        self.scores(Task::ClassifyPair, paired(pairs, "text", "text_pair"))
    }

    /// Each pair is a premise and a hypothesis.
    pub fn entail(&self, pairs: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Vec<Outcome<Entailment>>> {
        self.entailments(paired(pairs, "premise", "hypothesis"))
    }

    pub(super) fn entailments(
        &self,
        inputs: impl Iterator<Item = Outcome<Value>>,
    ) -> Result<Vec<Outcome<Entailment>>> {
        self.ask(Task::Entail, inputs, |mut output| {
            output.take_scores().entailment().expect("the protocol requires that label")
        })
    }

    pub fn entities(&self, texts: &[&str]) -> Result<Vec<Outcome<Vec<Entity>>>> {
        ensure!(
            self.kind == ModelKind::Unknown || self.kind.only_reads(),
            "only a token classifier, or a command or a server of the protocol, can find entities; see \
             docs/nlp/robustness.md"
        );
        let inputs = texts.iter().map(|text| input([("text", *text)]));
        let found = self.ask(Task::Entities, inputs, |output| output.entities.unwrap_or_default())?;
        let in_bytes = |text: &str, EntitySpan { start, end, label }| {
            let [start, end] =
                [start, end].map(|at| text.char_indices().nth(at).map_or(text.len(), |own| own.0));
            Entity { span: start..end, label }
        };
        let each = found.into_iter().zip(texts);
        Ok(each.map(|(all, text)| Ok(all?.into_iter().map(|own| in_bytes(text, own)).collect())).collect())
    }

    /// Vectors of unit length.
    pub fn embed(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Outcome<Vec<f32>>>> {
        self.embeddings(texts.iter().map(|text| input([("text", text.as_ref())])))
    }

    pub(super) fn embeddings(
        &self,
        inputs: impl Iterator<Item = Outcome<Value>>,
    ) -> Result<Vec<Outcome<Vec<f32>>>> {
        let vectors = self.ask(Task::Embed, inputs, |output| output.embedding.unwrap_or_default())?;
        self.same_sizes(vectors.iter().flatten(), "embeddings")?;
        Ok(vectors)
    }

    /// Layer 0 is the embeddings, and -1 is the last.
    pub fn states(&self, inputs: &[Spanned], layer: i32) -> Result<Vec<Outcome<States>>> {
        let inputs = inputs.iter().map(|own| spanned(own, layer));
        let states = self.ask(Task::States, inputs, |mut output| States {
            scores: Some(output.take_scores()).filter(|scores| !scores.0.is_empty()),
            vectors: output.states,
        })?;
        self.same_sizes(states.iter().flatten().flat_map(|states| &states.vectors), "hidden states")?;
        Ok(states)
    }

    /// Each pair is a question and its context. Only a model that picks its answer from the context needs one.
    pub fn answer(&self, questions: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Vec<Outcome<Answer>>> {
        let is_given = |context: &str| !context.trim().is_empty();
        let ask = |question: &str, context: &str| match is_given(context) || self.kind.only_reads() {
            true => input([("question", question), ("context", context)]),
            false => input([("question", question)]).map(|_| json!({"question": question, "context": ""})),
        };
        let mut inputs: Vec<_> =
            questions.iter().map(|(question, context)| ask(question.as_ref(), context.as_ref())).collect();
        if let Some(template) = &self.prompt {
            let has_context = questions.iter().any(|(_, context)| is_given(context.as_ref()));
            prompt::check(
                "--prompt",
                template,
                ["question"].into_iter().chain(has_context.then_some("context")),
            )?;
            inputs.iter_mut().flatten().for_each(|input| input["prompt"] = template.as_str().into());
        }
        let read = |output: Output| Answer {
            text: output.answer.map(|text| after_thinking(&text).to_owned()).filter(|text| !text.is_empty()),
            score: output.score,
        };
        self.ask(Task::Answer, inputs.into_iter(), read)
    }

    /// Whether it can answer yes or no, if that is known without asking it.
    pub fn answers_yes_no(&self) -> Option<bool> {
        self.yes_no.or((self.kind != ModelKind::Unknown).then_some(!self.kind.only_reads()))
    }

    /// The probability of each candidate in its gap.
    pub fn score_fillers(&self, gaps: &[(Gap, Vec<String>)]) -> Result<Vec<Outcome<Vec<f64>>>> {
        let inputs = gaps.iter().map(|(gap, candidates)| {
            let [before, _, after] = cut(gap.text, &gap.span)?;
            Ok(json!({"before": before, "after": after, "candidates": candidates}))
        });
        self.ask(Task::Fill, inputs, |output| {
            output.fillers.iter().flatten().map(|filler| filler.score).collect()
        })
    }

    fn scores(
        &self,
        task: Task,
        inputs: impl Iterator<Item = Outcome<Value>>,
    ) -> Result<Vec<Outcome<Scores>>> {
        let all = self.ask(task, inputs, |mut output| output.take_scores())?;
        let labels =
            |scores: &Scores| scores.0.iter().map(|(label, _)| &**label).collect::<Vec<_>>().join(", ");
        let mut each = all.iter().flatten().map(labels);
        if let Some(first) = each.next()
            && let Some(other) = each.find(|other| *other != first)
        {
            bail!(
                "the model {} scored {} for one text and {} for another; it must score every label each time",
                self.name(),
                excerpt(&first),
                excerpt(&other)
            );
        }
        Ok(all)
    }

    fn same_sizes<'a>(&self, vectors: impl Iterator<Item = &'a Vec<f32>>, what: &str) -> Result<()> {
        let mut sizes = vectors.map(Vec::len);
        let first = sizes.next();
        ensure!(
            sizes.all(|size| Some(size) == first),
            "the model {} gave {what} of different sizes",
            self.name()
        );
        Ok(())
    }

    fn ask<T>(
        &self,
        task: Task,
        inputs: impl Iterator<Item = Outcome<Value>>,
        read: impl Fn(Output) -> T,
    ) -> Result<Vec<Outcome<T>>> {
        let mut sent = Vec::new();
        let admit = |input: Outcome<Value>| {
            let line = input?.to_string();
            if line.len() > INPUT_LIMIT {
                return Err(Refusal(format!("it is longer than {} MiB", INPUT_LIMIT >> 20)));
            }
            sent.push(line);
            Ok(())
        };
        let admitted: Vec<Outcome<()>> = inputs.map(admit).collect();
        let ask = if self.afresh { Client::ask_afresh } else { Client::ask };
        let mut outputs = ask(&self.client, task, &sent)?.into_iter();
        let outcome = |admitted: Outcome<()>| {
            if let Err(refusal) = admitted {
                return Ok(Err(refusal));
            }
            let mut output = outputs.next().context("an output is missing")?;
            Ok(output.refused.take().map_or_else(|| Ok(read(output)), |reason| Err(Refusal(reason))))
        };
        admitted.into_iter().map(outcome).collect()
    }
}
