//! What is mutated: a bot, or files that operators are declared for. Knows nothing of tests.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::bot::Bot;
use super::declared::Declarations;
use super::mutant::Mutant;
use super::options::Options;
use super::tree::{Tree, is_zip};
use super::unread::Unread;
use crate::system::cache::Key;
use crate::system::platform::RealPath;
use crate::system::reading::load_text;
use crate::system::terminal::printable;

pub struct Subject {
    pub name: String,
    pub tree: Tree,
    pub bot: Option<Bot>,
    pub declarations: Option<Declarations>,
    pub seed: u64,
    /// The one file in the tree that is mutated, if the user named a file.
    pub only: Option<String>,
}

impl Subject {
    pub fn read(options: &Options) -> Result<Self> {
        let Options { path, asked, settings, .. } = options;
        let file = asked.operators_file.clone().or_else(|| settings.operators_file.clone());
        let declare = |file: PathBuf| {
            Declarations::parse(&load_text(&file)?)
                .with_context(|| format!("cannot read the operators in {}", file.display()))
        };
        let declarations = file.map(declare).transpose()?;
        let whole = path.real_path().with_context(|| format!("cannot read {}", path.display()))?;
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
        Ok(Self { name, tree, bot, declarations, seed: asked.seed.or(settings.seed).unwrap_or(0), only })
    }

    /// What the operators for chatbots do not reach. Declared ones say for themselves what they apply to.
    pub fn unread(&self) -> Vec<Unread> {
        let bot = self.bot.as_ref().filter(|_| self.declarations.is_none());
        bot.map_or(Vec::new(), |bot| bot.unread(&self.tree))
    }

    /// It leaves out the other files, such as what another shard has written beside the bot.
    pub fn digest(&self, mutants: &[Mutant]) -> Result<Key> {
        let own = self.bot.iter().flat_map(|bot| bot.documents.0.keys());
        let files: BTreeSet<_> = own.chain(mutants.iter().map(|mutant| &mutant.file)).collect();
        let texts = files.into_iter().map(|file| self.tree.text(file)).collect::<Result<Vec<_>>>()?;
        Ok(Key::of(mutants.iter().map(|mutant| &mutant.id).chain(&texts)))
    }
}
