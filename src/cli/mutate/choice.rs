//! What is mutated, and which of its mutants a run takes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::config::{Config, read_text};
use crate::cli::models::Mode;
use crate::cli::notice;
use crate::models::{Device, Model};
use crate::mutate::{self, Bot, Declarations, Mutant, OPERATORS, Tree, is_zip};
use crate::system::cache::Key;
use crate::system::shards::{Shard, share};
use crate::system::terminal::printable;

#[derive(clap::Args)]
#[command(next_help_heading = "Mutants")]
pub struct ChoiceArgs {
    /// Only these operators, such as DA,DCB (repeatable)
    #[arg(long = "operator", value_name = "NAME", value_delimiter = ',')]
    operators: Vec<String>,
    /// Use the operators that this file declares, in place of those for chatbots
    #[arg(long, value_name = "FILE")]
    operators_file: Option<PathBuf>,
    /// Only the mutants with these ids (repeatable)
    #[arg(long = "mutant", value_name = "ID", value_delimiter = ',')]
    mutants: Vec<String>,
    /// Only so many, drawn by the seed
    #[arg(long, value_name = "N")]
    sample: Option<std::num::NonZeroUsize>,
    /// For the sample, and for Rasa's training [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Only the Ith of N parts, counted from 1; exit with 0, and leave the judging to --merge
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Whether to compare phrases with the embedding model, or else by their spelling [default: auto]
    #[arg(long, value_enum)]
    models: Option<Mode>,
    /// Where the model runs: auto, cpu, cuda or cuda:N [default: auto]
    #[arg(long)]
    device: Option<Device>,
}

pub struct Subject {
    pub name: String,
    pub tree: Tree,
    pub bot: Option<Bot>,
    pub declarations: Option<Declarations>,
    pub seed: u64,
    /// The one file in the tree that is mutated, if the user named a file.
    only: Option<String>,
}

pub struct Chosen {
    pub operators: Vec<(String, String)>,
    pub mutants: Vec<Mutant>,
    /// Of each, among those of all shards.
    pub numbers: Vec<usize>,
    pub similarity: Option<String>,
    /// Of the mutants of all shards, and of what they are made from.
    pub digest: String,
}

impl Subject {
    pub fn read(path: &Path, choice: &ChoiceArgs, config: &Config) -> Result<Self> {
        let file = config.path(&choice.operators_file, &config.mutate.operators_file);
        let declare = |file: PathBuf| {
            Declarations::parse(&read_text(&file)?)
                .with_context(|| format!("cannot read the operators in {}", file.display()))
        };
        let declarations = file.map(declare).transpose()?;
        let whole = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        let name = whole.file_name().unwrap_or(whole.as_os_str()).to_string_lossy().into_owned();
        let only = (whole.is_file() && !is_zip(&whole)).then(|| name.clone());
        ensure!(
            only.is_none() || declarations.is_some(),
            "{} is one file; name the bot's folder or zip, or declare operators for it with --operators-file",
            path.display()
        );
        let tree = Tree::read(whole.parent().filter(|_| only.is_some()).unwrap_or(path))?;
        let bot = match Bot::read(&tree).with_context(|| format!("cannot read the bot in {}", path.display()))
        {
            Err(_) if declarations.is_some() => None,
            bot => bot?,
        };
        if bot.is_none() && declarations.is_none() {
            let nested = tree
                .names()
                .find_map(|name| name.strip_suffix("/domain.yml").or(name.strip_suffix("/agent.json")));
            let cure = nested.map_or("for another language, give --operators-file".to_owned(), |folder| {
                format!("there seems to be one in {}", printable(&path.join(folder).to_string_lossy()))
            });
            bail!(
                "found no bot in {}: neither Rasa's training data nor Dialogflow's agent.json is there; {cure}",
                path.display()
            );
        }
        Ok(Self {
            name,
            tree,
            bot,
            declarations,
            seed: choice.seed.or(config.mutate.seed).unwrap_or(0),
            only,
        })
    }

    /// It leaves out the other files, such as what another shard has written beside the bot.
    fn digest(&self, mutants: &[Mutant]) -> Result<Key> {
        let own = self.bot.iter().flat_map(|bot| bot.documents.0.keys());
        let files: BTreeSet<_> = own.chain(mutants.iter().map(|mutant| &mutant.file)).collect();
        let texts = files.into_iter().map(|file| self.tree.text(file)).collect::<Result<Vec<_>>>()?;
        Ok(Key::of(mutants.iter().map(|mutant| &mutant.id).chain(&texts)))
    }
}

impl ChoiceArgs {
    pub fn choose(&self, subject: &Subject, config: &Config) -> Result<Chosen> {
        let built_in =
            || OPERATORS.iter().map(|(name, about)| (name.to_string(), about.to_string())).collect();
        let mut operators = subject.declarations.as_ref().map_or_else(built_in, Declarations::names);
        let asked = if self.operators.is_empty() { &config.mutate.operators } else { &self.operators };
        if let Some(name) =
            asked.iter().find(|name| operators.iter().all(|own| !own.0.eq_ignore_ascii_case(name)))
        {
            let known: Vec<_> = operators.iter().map(|own| &*own.0).collect();
            bail!("no operator is named {name}; there are {}", known.join(", "));
        }
        operators.retain(|own| asked.is_empty() || asked.iter().any(|name| own.0.eq_ignore_ascii_case(name)));
        let is_wanted = |name: &str| operators.iter().any(|own| own.0 == name);

        let mut similarity = None;
        let mut mutants = match (&subject.declarations, &subject.bot) {
            (Some(declarations), _) => {
                declarations.mutants(&subject.tree, subject.only.as_deref(), &is_wanted)?
            }
            (None, Some(bot)) => mutate::mutants(bot, &is_wanted, &mut |texts| {
                let (name, vectors) = self.embed(texts, config)?.unzip();
                similarity = Some(name.unwrap_or("spelling".to_owned()));
                Ok(vectors)
            })?,
            (None, None) => Vec::new(),
        };
        ensure!(
            !mutants.is_empty(),
            "found nothing to mutate in {}: no chosen operator applies to it",
            subject.name
        );
        for (name, _) in operators.iter().filter(|_| subject.declarations.is_some()) {
            if mutants.iter().all(|mutant| mutant.operator != *name) {
                notice(format_args!(
                    "warning: the operator {name} made no mutant of its own; check its paths"
                ));
            }
        }
        if let Some(id) = self.mutants.iter().find(|id| mutants.iter().all(|mutant| mutant.id != **id)) {
            bail!("no mutant has the id {id}; --list shows them, and they depend on --models");
        }
        mutants.retain(|mutant| self.mutants.is_empty() || self.mutants.contains(&mutant.id));
        if let Some(count) = self.sample {
            let lot = |mutant: &Mutant| Key::of([&subject.seed.to_string(), &mutant.id]).to_string();
            let mut lots: Vec<_> = mutants.iter().map(lot).collect();
            lots.sort();
            lots.truncate(count.get());
            mutants.retain(|mutant| lots.binary_search(&lot(mutant)).is_ok());
        }
        let digest = subject.digest(&mutants)?.to_string();
        let weights: BTreeMap<_, _> = (1..=mutants.len()).map(|number| (number, 1)).collect();
        let own = share(weights, self.shard.unwrap_or(Shard::WHOLE));
        let (numbers, mutants) = (1..).zip(mutants).filter(|(number, _)| own.contains(number)).unzip();
        Ok(Chosen { operators, mutants, numbers, similarity, digest })
    }

    /// The model's name and its vectors, if it can be had. A phrase that it refuses is like no other.
    fn embed(&self, texts: &[String], config: &Config) -> Result<Option<(String, Vec<Vec<f32>>)>> {
        let instead = ", so phrases are compared by spelling";
        config.models.mode(self.models).attempt("the embedding model", instead, || {
            let model = Model::embedding(&config.models.settings(self.device))?;
            Ok((
                model.name().to_owned(),
                model.embed(texts)?.into_iter().map(Result::unwrap_or_default).collect(),
            ))
        })
    }
}
