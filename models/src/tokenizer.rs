//! Text to token ids. Knows nothing of tensors.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use rust_tokenizers::tokenizer::{BertTokenizer, RobertaTokenizer, Tokenizer as _};
use rust_tokenizers::vocab::{BertVocab, BpePairVocab, RobertaVocab};
use serde::Deserialize;

use crate::encoder::Family;
use crate::folder;

/// One input, with its special tokens.
pub struct Tokens {
    pub ids: Vec<i64>,
    /// Where BERT's second segment starts, or the length if there is none.
    pub second: usize,
}

enum Splitter {
    WordPiece(Box<BertTokenizer>),
    BytePair(Box<RobertaTokenizer>),
}

pub struct Tokenizer {
    splitter: Splitter,
    start: i64,
    separator: i64,
    pub padding: i64,
}

/// `tokenizer_config.json`
#[derive(Default, Deserialize)]
struct Options {
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    add_prefix_space: Option<bool>,
}

/// `tokenizer.json`
#[derive(Deserialize)]
struct Combined {
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: HashMap<String, i64>,
    #[serde(default)]
    merges: Vec<Merge>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Joined(String),
    Split(String, String),
}

impl Vocabulary {
    fn read(folder: &Path, family: Family) -> Result<Self> {
        let own = folder.join(if family == Family::Roberta { "vocab.json" } else { "vocab.txt" });
        let combined = folder.join("tokenizer.json");
        if !own.exists() && combined.exists() {
            Ok(folder::json::<Combined>(&combined)?.model)
        } else if family == Family::Roberta {
            let merges = folder::text(&folder.join("merges.txt"))?;
            let merges = merges.lines().skip_while(|line| line.starts_with("#version"));
            Ok(Self { vocab: folder::json(&own)?, merges: merges.map(|m| Merge::Joined(m.into())).collect() })
        } else {
            Ok(Self {
                vocab: folder::text(&own)?.lines().map(str::to_owned).zip(0..).collect(),
                merges: vec![],
            })
        }
    }
}

/// A vocabulary with no special tokens registered, so that `[SEP]` or `<s>` in a text stays text.
macro_rules! plain_vocabulary {
    ($type:ident, $values:expr, $unknown:expr) => {{
        let mut vocabulary = $type {
            values: $values,
            indices: HashMap::new(),
            special_token_map: Default::default(),
            special_values: HashMap::new(),
            special_indices: HashMap::new(),
        };
        vocabulary.special_token_map.unk_token = $unknown.to_owned();
        vocabulary
    }};
}

impl Tokenizer {
    pub fn load(folder: &Path, family: Family) -> Result<Self> {
        let options: Options = folder::optional_json(&folder.join("tokenizer_config.json"))?;
        let Vocabulary { vocab, merges } = Vocabulary::read(folder, family)?;
        let [start, separator, padding, unknown] = match family {
            Family::Bert | Family::DistilBert => ["[CLS]", "[SEP]", "[PAD]", "[UNK]"],
            Family::Roberta => ["<s>", "</s>", "<pad>", "<unk>"],
        };
        let id = |token| vocab.get(token).copied().with_context(|| format!("its vocabulary has no {token}"));
        let (start, separator, padding, _) = (id(start)?, id(separator)?, id(padding)?, id(unknown)?);
        let splitter = if family == Family::Roberta {
            let pairs = merges.into_iter().filter_map(|merge| match merge {
                Merge::Joined(text) => text.split_once(' ').map(|(a, b)| (a.to_owned(), b.to_owned())),
                Merge::Split(a, b) => Some((a, b)),
            });
            Splitter::BytePair(Box::new(RobertaTokenizer::from_existing_vocab_and_merges(
                plain_vocabulary!(RobertaVocab, vocab, unknown),
                BpePairVocab { values: pairs.zip(0..).collect() },
                false,
                options.add_prefix_space.unwrap_or(false),
            )))
        } else {
            let lower_case = options.do_lower_case.unwrap_or(true);
            Splitter::WordPiece(Box::new(BertTokenizer::from_existing_vocab(
                plain_vocabulary!(BertVocab, vocab, unknown),
                lower_case,
                options.strip_accents.unwrap_or(lower_case),
            )))
        };
        Ok(Self { splitter, start, separator, padding })
    }

    pub fn single(&self, text: &str) -> Tokens {
        let ids = [vec![self.start], self.split(text), vec![self.separator]].concat();
        Tokens { second: ids.len(), ids }
    }

    pub fn pair(&self, first: &str, second: &str) -> Tokens {
        let mut tokens = self.single(first);
        let doubled = matches!(self.splitter, Splitter::BytePair(_)).then_some(self.separator);
        tokens.ids.extend(doubled.into_iter().chain(self.split(second)).chain([self.separator]));
        tokens
    }

    fn split(&self, text: &str) -> Vec<i64> {
        match &self.splitter {
            Splitter::WordPiece(splitter) => splitter.convert_tokens_to_ids(&splitter.tokenize(text)),
            Splitter::BytePair(splitter) => splitter.convert_tokens_to_ids(&splitter.tokenize(text)),
        }
    }
}
