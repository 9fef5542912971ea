//! A folder's tokenizer in the form of `tokenizer.json`, whether the folder has that or a vocabulary's older files.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::sentencepiece;
use crate::config::{ADAPTER, Family};
use crate::folder;

/// The tokens that start a text, end it, mask a word and stand for an unknown one.
pub type Specials = [&'static str; 4];

pub const BERT: Specials = ["[CLS]", "[SEP]", "[MASK]", "[UNK]"];
pub const ROBERTA: Specials = ["<s>", "</s>", "<mask>", "<unk>"];
const MPNET: Specials = ["<s>", "</s>", "<mask>", "[UNK]"];

pub struct Description(pub Value);

/// `tokenizer_config.json`, which transformers lets overrule the other files.
#[derive(Default, Deserialize)]
struct Options {
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    tokenize_chinese_chars: Option<bool>,
    add_prefix_space: Option<bool>,
}

impl Description {
    pub fn read(folder: &Path, family: Option<Family>) -> Result<Self> {
        let options: Options = folder::optional_json(&folder.join("tokenizer_config.json"))?;
        let has = |file: &str| folder.join(file).exists();
        let mut own = match sentencepiece::FILES.into_iter().find(|(file, _)| has(file)) {
            _ if has("tokenizer.json") => {
                Self(folder::json::<Map<_, _>>(&folder.join("tokenizer.json"))?.into()).completed(family)
            }
            Some((file, layout)) => {
                sentencepiece::read(&folder.join(file), layout, options.do_lower_case == Some(true))?
            }
            None if has("vocab.json") => Self::byte_pairs(folder)?,
            None => Self::word_pieces(folder, if family == Some(Family::MpNet) { MPNET } else { BERT })?,
        };
        let overruled = [
            ("normalizer", "BertNormalizer", "lowercase", options.do_lower_case),
            ("normalizer", "BertNormalizer", "strip_accents", options.strip_accents),
            ("normalizer", "BertNormalizer", "handle_chinese_chars", options.tokenize_chinese_chars),
            ("pre_tokenizer", "ByteLevel", "add_prefix_space", options.add_prefix_space),
        ];
        for (step, kind, key, value) in overruled {
            if let Some(value) = value.filter(|_| own.0[step]["type"] == kind) {
                own.0[step][key] = value.into();
            }
        }
        Ok(own)
    }

    fn word_pieces(folder: &Path, specials: Specials) -> Result<Self> {
        let vocab: Value = folder::text(&folder.join("vocab.txt"))?.lines().zip(0..).collect();
        let mut own = Self(json!({
            "normalizer": {
                "type": "BertNormalizer",
                "clean_text": true, "handle_chinese_chars": true, "lowercase": true,
            },
            "pre_tokenizer": {"type": "BertPreTokenizer"},
            "model": {
                "type": "WordPiece", "unk_token": specials[3],
                "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
            },
        }));
        own.0["model"]["vocab"] = vocab;
        own.with(specials)
    }

    fn byte_pairs(folder: &Path) -> Result<Self> {
        let merges = folder::text(&folder.join("merges.txt"))?;
        let merges =
            merges.lines().skip_while(|line| line.starts_with("#version")).filter(|line| line.contains(' '));
        let mut own = Self(json!({
            "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true},
            "model": {"type": "BPE", "unk_token": ROBERTA[3]},
        }));
        own.0["model"]["vocab"] = folder::json(&folder.join("vocab.json"))?;
        own.0["model"]["merges"] = merges.collect();
        own.with(ROBERTA)
    }

    /// Declares these tokens, and the pattern that goes with them.
    pub fn with(mut self, specials: Specials) -> Result<Self> {
        self.0["post_processor"] = self.pattern(specials)?;
        Ok(self.declaring(&specials))
    }

    /// A tokenizer that was trained from scratch may add no special tokens, though its model needs them.
    fn completed(mut self, family: Option<Family>) -> Self {
        let specials = match family {
            Some(Family::Bert | Family::DistilBert) => BERT,
            Some(Family::Roberta) => ROBERTA,
            _ => return self,
        };
        if let Some(pattern) = self.pattern(specials).ok().filter(|_| adds_nothing(&self.0["post_processor"]))
        {
            self.0["post_processor"] = pattern;
        }
        self
    }

    /// The post-processor that puts these tokens around a text or a pair.
    fn pattern(&self, specials: Specials) -> Result<Value> {
        let entry = |token| {
            self.id(token)
                .map(|id| json!([token, id]))
                .with_context(|| format!("its vocabulary has no {token}"))
        };
        let (cls, sep) = (entry(specials[0])?, entry(specials[1])?);
        // The crate tells the two apart by their keys, whatever their type says.
        Ok(match specials {
            BERT => json!({"type": "BertProcessing", "cls": cls, "sep": sep}),
            _ => json!({
                "type": "RobertaProcessing", "cls": cls, "sep": sep,
                "trim_offsets": true, "add_prefix_space": false,
            }),
        })
    }

    /// Marks as special those of these tokens that the vocabulary has.
    pub fn declaring(mut self, specials: &[&str]) -> Self {
        let added = |token: &&str| {
            Some(json!({
                "id": self.id(token)?, "content": token, "special": true,
                "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
            }))
        };
        self.0["added_tokens"] = specials.iter().filter_map(added).collect();
        self
    }

    fn id(&self, token: &str) -> Option<i64> {
        match &self.0["model"]["vocab"] {
            Value::Array(pieces) => pieces.iter().position(|piece| piece[0] == token).map(|id| id as i64),
            by_token => by_token[token].as_i64(),
        }
    }

    pub fn unknown(&self) -> Option<i64> {
        self.0["model"]["unk_id"].as_i64().or_else(|| self.id(self.0["model"]["unk_token"].as_str()?))
    }

    pub fn mask(&self) -> Option<i64> {
        let added = |mask: &&str| {
            self.0["added_tokens"].as_array()?.iter().find(|token| token["content"] == *mask)?["id"].as_i64()
        };
        let masks = [ROBERTA[2], BERT[2]];
        masks.iter().find_map(added).or_else(|| masks.iter().find_map(|mask| self.id(mask)))
    }

    /// A tokenizer that neither cuts nor pads, and for which `[SEP]` or `<s>` in a text stays text.
    pub fn build(mut self) -> Result<tokenizers::Tokenizer> {
        (self.0["truncation"], self.0["padding"]) = (Value::Null, Value::Null);
        if self.0["model"]["vocab"].is_array() {
            self.hide_special_pieces();
        }
        let mut built: tokenizers::Tokenizer = serde_json::from_value(self.0).map_err(|error| {
            anyhow!("its tokenizer cannot be read ({error}); fetch it again, or {ADAPTER}")
        })?;
        built.set_encode_special_tokens(true);
        Ok(built)
    }

    /// A unigram model would find them in a word like any other piece. No word has a space in it.
    fn hide_special_pieces(&mut self) {
        let mut hidden = Vec::new();
        for token in self.0.get_mut("added_tokens").and_then(Value::as_array_mut).into_iter().flatten() {
            if let (true, Some(id), Some(text)) =
                (token["special"] == true, token["id"].as_u64(), token["content"].as_str())
            {
                token["content"] = format!(" {text}").into();
                hidden.push((id, token["content"].clone()));
            }
        }
        for (id, text) in hidden {
            self.0
                .pointer_mut(&format!("/model/vocab/{id}/0"))
                .into_iter()
                .for_each(|piece| *piece = text.clone());
        }
    }
}

fn adds_nothing(processor: &Value) -> bool {
    match processor["processors"].as_array() {
        Some(steps) => steps.iter().all(adds_nothing),
        None => processor.is_null() || processor["type"] == "ByteLevel",
    }
}
