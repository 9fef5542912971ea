//! Writes tiny models in Hugging Face's layout, whose words are `a`, `b` and `c`. An encoder has every head.

mod vocabulary;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rust_bert::bert::{BertConfig, BertForMaskedLM, BertForSequenceClassification};
use rust_bert::distilbert::{DistilBertConfig, DistilBertModelClassifier, DistilBertModelMaskedLM};
use rust_bert::roberta::{RobertaForMaskedLM, RobertaForSequenceClassification};
use rust_bert::t5::{T5Config, T5ForConditionalGeneration};
use serde_json::{Value, json};
use tch::nn::VarStore;
use tch::{Device, Kind, Tensor};

pub use self::vocabulary::unigram;

pub const FAMILIES: [&str; 3] = ["bert", "distilbert", "roberta"];
/// The most tokens that a model takes.
pub const LIMIT: usize = 21;
const FEATURES: i64 = 8;
/// With this one, T5 ends some answers early, some late and some never.
const SEED: u32 = 4;

const WORD_PIECES: [&str; 9] = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "a", "b", "c", "##c", "[MASK]"];
const BYTE_PAIRS: [&str; 12] =
    ["<s>", "<pad>", "</s>", "<unk>", "a", "b", "c", "Ġa", "Ġb", "Ġc", "<mask>", "Ġ"];

/// rust-bert's own forward pass, from a table of token ids to logits.
type Network = Box<dyn Fn(&Tensor) -> Tensor>;

pub struct Tiny {
    pub classifier: Network,
    pub masked: Network,
    folder: PathBuf,
    family: &'static str,
}

impl Tiny {
    pub fn new(family: &'static str) -> Self {
        let labels = ["CONTRADICTION", "ENTAILMENT", "NEUTRAL"].map(str::to_owned);
        let id2label = Some((0..).zip(labels).collect());
        let (vocab_size, max_position_embeddings) =
            (12, LIMIT as i64 + if family == "roberta" { 2 } else { 0 });
        let stores = [VarStore::new(Device::Cpu), VarStore::new(Device::Cpu)];
        let [first, second] = stores.each_ref().map(VarStore::root);
        tch::nn::linear(&first / "qa_outputs", FEATURES, 2, Default::default());
        let (config, classifier, masked): (_, Network, Network) = if family == "distilbert" {
            let config = DistilBertConfig {
                dim: FEATURES,
                hidden_dim: 12,
                n_heads: 2,
                n_layers: 2,
                vocab_size,
                max_position_embeddings,
                id2label,
                ..Default::default()
            };
            let classifier = DistilBertModelClassifier::new(first, &config).unwrap();
            let masked = DistilBertModelMaskedLM::new(second, &config);
            (
                json!(config),
                Box::new(move |ids| classifier.forward_t(Some(ids), None, None, false).unwrap().logits),
                Box::new(move |ids| {
                    masked.forward_t(Some(ids), None, None, false).unwrap().prediction_scores
                }),
            )
        } else {
            let config = BertConfig {
                hidden_size: FEATURES,
                intermediate_size: 12,
                num_attention_heads: 2,
                num_hidden_layers: 2,
                vocab_size,
                max_position_embeddings,
                id2label,
                ..Default::default()
            };
            // The two families' networks have methods of the same names, and no trait in common.
            macro_rules! networks {
                ($classifier:ident, $masked:ident) => {{
                    let (classifier, masked) =
                        ($classifier::new(first, &config).unwrap(), $masked::new(second, &config));
                    (
                        json!(config),
                        Box::new(move |ids| {
                            classifier.forward_t(Some(ids), None, None, None, None, false).logits
                        }),
                        Box::new(move |ids| {
                            masked
                                .forward_t(Some(ids), None, None, None, None, None, None, false)
                                .prediction_scores
                        }),
                    )
                }};
            }
            match family {
                "bert" => networks!(BertForSequenceClassification, BertForMaskedLM),
                _ => networks!(RobertaForSequenceClassification, RobertaForMaskedLM),
            }
        };
        let model = Self { classifier, masked, folder: folder(), family };
        model.write("config.json", &config);
        model.configure("model_type", json!(family));
        model.save(&stores);

        if family == "roberta" {
            model.write("vocab.json", &ids(&BYTE_PAIRS));
            fs::write(model.path().join("merges.txt"), "#version: 0.2\nĠ a\nĠ b\nĠ c\n").unwrap();
        } else {
            fs::write(model.path().join("vocab.txt"), WORD_PIECES.join("\n")).unwrap();
        }
        model
    }

    /// Its `masked` takes the prompt, then -1, then the answer so far, and uses no cache.
    pub fn t5() -> Self {
        let pieces = ["<pad>", "</s>", "<unk>", "▁a", "▁b", "▁c"];
        let config = T5Config {
            vocab_size: pieces.len() as i64,
            d_model: FEATURES,
            d_ff: 12,
            d_kv: 4,
            num_heads: 2,
            num_layers: 2,
            tie_word_embeddings: Some(false),
            ..Default::default()
        };
        let store = VarStore::new(Device::Cpu);
        let network = T5ForConditionalGeneration::new(store.root(), &config);
        let masked: Network = Box::new(move |ids| {
            let at = ids.argmin(None, false).int64_value(&[]);
            let (prompt, answer) = (ids.narrow(1, 0, at), ids.slice(1, at + 1, None, 1));
            network
                .forward_t(Some(&prompt), None, None, Some(&answer), None, None, None, None, false)
                .decoder_output
        });
        let model = Self { classifier: Box::new(Tensor::copy), masked, folder: folder(), family: "t5" };
        model.write("config.json", &json!(config));
        model.configure("model_type", json!("t5"));
        model.write("tokenizer.json", &unigram(&pieces));
        model.save(&[store]);
        model
    }

    /// Has no networks to compare with. Each shape is that of a layer's weight, and each layer but a table has a bias.
    pub fn of_shapes(config: &Value, shapes: &[(String, Vec<i64>)]) -> Self {
        let (classifier, masked) = (Box::new(Tensor::copy), Box::new(Tensor::copy));
        let model = Self { classifier, masked, folder: folder(), family: "" };
        model.write("config.json", config);
        let mut weights = Vec::new();
        for (layer, shape) in shapes {
            let is_table =
                ["embeddings", "embed_positions", "shared", "bias"].iter().any(|end| layer.ends_with(end));
            for (part, shape) in
                [("weight", &shape[..]), ("bias", &shape[..1])].into_iter().take(2 - usize::from(is_table))
            {
                let name = format!("{layer}.{part}");
                weights.push((name.clone(), noise(&name, shape)));
            }
        }
        Tensor::write_safetensors(&weights, model.path().join("model.safetensors")).unwrap();
        let specials =
            if config["model_type"] == "mpnet" { &["<s>", "<pad>", "</s>"] } else { &WORD_PIECES[..3] };
        fs::write(model.path().join("vocab.txt"), [specials, &WORD_PIECES[3..]].concat().join("\n")).unwrap();
        model
    }

    /// Gives the networks their weights, and writes those.
    fn save(&self, stores: &[VarStore]) {
        let mut weights = BTreeMap::new();
        for (name, mut variable) in stores.iter().flat_map(VarStore::variables) {
            let tensor = noise(&name, &variable.size());
            tch::no_grad(|| variable.copy_(&tensor));
            // As in the oldest BERT checkpoints.
            let old = name
                .replace("LayerNorm.weight", "LayerNorm.gamma")
                .replace("LayerNorm.bias", "LayerNorm.beta");
            weights.insert(if self.family == "bert" { old } else { name }, tensor);
        }
        Tensor::write_safetensors(&Vec::from_iter(weights), self.path().join("model.safetensors")).unwrap();
    }

    /// The ids of tokens as BERT writes them. RoBERTa's have a space, unless they come first.
    pub fn ids(&self, tokens: &str) -> Vec<i64> {
        let id = |(at, token): (usize, &str)| match (self.family, token) {
            ("roberta", "[MASK]") => 10,
            ("roberta", "a" | "b" | "c") if at > 1 => 3 + position(token),
            _ => position(token),
        };
        fn position(token: &str) -> i64 {
            WORD_PIECES.iter().position(|piece| *piece == token).unwrap() as i64
        }
        tokens.split(' ').enumerate().map(id).collect()
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    pub fn write(&self, name: &str, value: &Value) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, value.to_string()).unwrap();
    }

    pub fn configure(&self, key: &str, value: Value) {
        self.edit("config.json", |config| config[key] = value);
    }

    pub fn edit(&self, name: &str, change: impl FnOnce(&mut Value)) {
        let mut content = serde_json::from_slice(&fs::read(self.path().join(name)).unwrap()).unwrap();
        change(&mut content);
        self.write(name, &content);
    }

    pub fn pool_by(&self, modes: &[&str]) {
        self.write("1_Pooling/config.json", &modes.iter().map(|&mode| (mode, true)).collect());
        self.write("modules.json", &json!([module("1_Pooling")]));
    }

    /// Adds a dense module that passes the first features through.
    pub fn keep_features(&self, count: i64) {
        self.write("modules.json", &json!([module("1_Pooling"), module("2_Dense")]));
        self.write(
            "2_Dense/config.json",
            &json!({"activation_function": "torch.nn.modules.linear.Identity"}),
        );
        let weight = Tensor::eye_m(count, FEATURES, (Kind::Half, Device::Cpu));
        Tensor::write_safetensors(
            &[("linear.weight", weight)],
            self.path().join("2_Dense/model.safetensors"),
        )
        .unwrap();
    }
}

impl Drop for Tiny {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn folder() -> PathBuf {
    // Not tempfile: it turns on a feature of once_cell, and rust-bert would be built a second time.
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let name = format!("{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn module(path: &str) -> Value {
    json!({"path": path, "type": format!("sentence_transformers.models.{}", &path[2..])})
}

fn ids(tokens: &[&str]) -> Value {
    tokens.iter().copied().zip(0..).collect()
}

/// Seeded by the name, since parallel tests share libtorch's own generator.
fn noise(name: &str, shape: &[i64]) -> Tensor {
    let mut state = name.bytes().fold(SEED, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let centre =
        if name.ends_with("orm.weight") || name.ends_with("orm_embedding.weight") { 1.0 } else { 0.0 };
    let numbers = (0..shape.iter().product()).map(|_: i64| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        centre + state as f32 / u32::MAX as f32 - 0.5
    });
    Tensor::from_slice(&numbers.collect::<Vec<_>>()).view(shape)
}
