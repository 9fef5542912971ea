//! Writes tiny classifiers in Hugging Face's layout, whose words are `a`, `b` and `c`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rust_bert::bert::{BertConfig, BertForSequenceClassification};
use rust_bert::distilbert::{DistilBertConfig, DistilBertModelClassifier};
use rust_bert::roberta::RobertaForSequenceClassification;
use serde_json::{Value, json};
use tch::nn::VarStore;
use tch::{Device, Kind, Tensor};

pub const FAMILIES: [&str; 3] = ["bert", "distilbert", "roberta"];
/// The most tokens that a model takes.
pub const LIMIT: usize = 21;
const FEATURES: i64 = 8;

const WORD_PIECES: [&str; 7] = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "a", "b", "c"];
const BYTE_PAIRS: [&str; 10] = ["<s>", "<pad>", "</s>", "<unk>", "a", "b", "c", "Ġa", "Ġb", "Ġc"];

pub struct Tiny {
    folder: PathBuf,
    family: &'static str,
}

impl Tiny {
    pub fn new(family: &'static str) -> Self {
        // Not tempfile: it turns on a feature of once_cell, and rust-bert would be built a second time.
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let model = Self { folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), family };
        let labels = ["CONTRADICTION", "ENTAILMENT", "NEUTRAL"].map(str::to_owned);
        let id2label = Some((0..).zip(labels).collect());
        let (vocab_size, max_position_embeddings) =
            (10, LIMIT as i64 + if family == "roberta" { 2 } else { 0 });
        let store = VarStore::new(Device::Cpu);
        if family == "distilbert" {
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
            DistilBertModelClassifier::new(store.root(), &config).unwrap();
            model.write("config.json", &json!(config));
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
            if family == "bert" {
                BertForSequenceClassification::new(store.root(), &config).unwrap();
            } else {
                RobertaForSequenceClassification::new(store.root(), &config).unwrap();
            }
            model.write("config.json", &json!(config));
        }
        model.configure("model_type", json!(family));

        let weights = store.variables().into_iter().map(|(name, tensor)| {
            let tensor = noise(&name, &tensor.size());
            // As in the oldest BERT checkpoints.
            let old = name
                .replace("LayerNorm.weight", "LayerNorm.gamma")
                .replace("LayerNorm.bias", "LayerNorm.beta");
            (if family == "bert" { old } else { name }, tensor)
        });
        Tensor::write_safetensors(&weights.collect::<Vec<_>>(), model.path().join("model.safetensors"))
            .unwrap();

        if family == "roberta" {
            model.write("vocab.json", &ids(&BYTE_PAIRS));
            fs::write(model.path().join("merges.txt"), "#version: 0.2\nĠ a\nĠ b\nĠ c\n").unwrap();
        } else {
            fs::write(model.path().join("vocab.txt"), WORD_PIECES.join("\n")).unwrap();
        }
        model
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
        let mut config: Value =
            serde_json::from_slice(&fs::read(self.path().join("config.json")).unwrap()).unwrap();
        config[key] = value;
        self.write("config.json", &config);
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

    /// Replaces the vocabulary's own files with `tokenizer.json`.
    pub fn combine_vocabulary(&self) {
        let (model, files) = match self.family {
            "roberta" => (
                json!({"vocab": ids(&BYTE_PAIRS), "merges": ["Ġ a", "Ġ b", ["Ġ", "c"]]}),
                vec!["vocab.json", "merges.txt"],
            ),
            _ => (json!({"vocab": ids(&WORD_PIECES)}), vec!["vocab.txt"]),
        };
        files.iter().for_each(|file| fs::remove_file(self.path().join(file)).unwrap());
        self.write("tokenizer.json", &json!({"model": model}));
    }
}

impl Drop for Tiny {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn module(path: &str) -> Value {
    json!({"path": path, "type": format!("sentence_transformers.models.{}", &path[2..])})
}

fn ids(tokens: &[&str]) -> Value {
    tokens.iter().copied().zip(0..).collect()
}

/// Seeded by the name, since parallel tests share libtorch's own generator.
fn noise(name: &str, shape: &[i64]) -> Tensor {
    let mut state = name.bytes().fold(1_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let centre = if name.ends_with("orm.weight") { 1.0 } else { 0.0 };
    let numbers = (0..shape.iter().product()).map(|_: i64| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        centre + state as f32 / u32::MAX as f32 - 0.5
    });
    Tensor::from_slice(&numbers.collect::<Vec<_>>()).view(shape)
}
