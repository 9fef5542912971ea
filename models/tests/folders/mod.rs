//! The forms that a model's folder takes.

use std::fs;

use tch::Tensor;

use super::*;
use crate::tasks::outputs;

#[test]
fn shards_read_as_one_file() {
    let model = Tiny::new("bert");
    let (before, whole) = (embed(&model, "a b"), model.path().join("model.safetensors"));
    let (tensors, mut map) = (Tensor::read_safetensors(&whole).unwrap(), json!({}));
    for (index, shard) in tensors.chunks(20).enumerate() {
        let file = format!("model-{index}.safetensors");
        Tensor::write_safetensors(shard, model.path().join(&file)).unwrap();
        shard.iter().for_each(|(name, _)| map[name] = json!(file));
    }
    model.write("model.safetensors.index.json", &json!({"weight_map": map}));
    fs::remove_file(whole).unwrap();
    assert_eq!(embed(&model, "a b"), before);
}

#[test]
fn a_bert_may_have_the_tokenizer_of_xlm_r_in_either_form() {
    let model = Tiny::new("bert");
    let wanted = [embed(&model, "a b c"), embed(&model, "x")];
    // Before a word that the vocabulary lacks, the space is unknown too, and the two are one token.
    let found = || [embed(&model, "a b c"), embed(&model, "</s>")];
    fs::remove_file(model.path().join("vocab.txt")).unwrap();
    model.write_pieces("sentencepiece.bpe.model", &["<unk>", "<s>", "</s>", "▁a", "▁b", "▁c"]);
    assert_eq!(found(), wanted);
    fs::write(model.path().join("sentencepiece.bpe.model"), "not read").unwrap();
    model.write("tokenizer.json", &tiny::unigram(&["<s>", "<pad>", "</s>", "<unk>", "▁a", "▁b", "▁c"]));
    assert_eq!(found(), wanted);
}

#[test]
fn t5_reads_the_same_as_transformers_4_and_5_save_it() {
    let model = Tiny::t5();
    let inputs = ["a", "b", "c", "a a a", "c b"]
        .map(|context| json!({"question": "b", "context": context, "prompt": "{context} {question}"}));
    let answers = || outputs(&model, "answer", json!(inputs));
    let before = answers();
    assert!(before.as_array().unwrap().iter().any(|output| output["answer"].is_string()), "{before}");

    model.configure("tie_word_embeddings", json!(true));
    assert_ne!(answers(), before);
    model.configure("scale_decoder_outputs", json!(false));
    assert_eq!(answers(), before);

    fs::remove_file(model.path().join("tokenizer.json")).unwrap();
    model.write_pieces("spiece.model", &["<pad>", "</s>", "<unk>", "▁a", "▁b", "▁c"]);
    assert_eq!(answers(), before);
}

#[test]
fn a_tokenizer_json_may_come_from_windows_and_a_damaged_one_is_named() {
    let model = Tiny::new("bert");
    model.combine_vocabulary();
    let (before, path) = (embed(&model, "a b"), model.path().join("tokenizer.json"));
    fs::write(&path, format!("\u{feff}{}\r\n", fs::read_to_string(&path).unwrap())).unwrap();
    assert_eq!(embed(&model, "a b"), before);
    for damaged in ["", "[]", "{}", r#"{"model": {"vocab": [1]}, "added_tokens": 2}"#] {
        fs::write(&path, damaged).unwrap();
        let output = run(model.path(), "cpu", b"");
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains("tokenizer"), "{message}");
    }
}

#[test]
fn the_config_alone_tells_whether_a_model_can_be_run() {
    let model = Tiny::new("bert");
    fs::remove_file(model.path().join("model.safetensors")).unwrap();
    for (config, objection) in [
        (json!({"model_type": "xlm-roberta"}), None),
        (json!({"model_type": "modernbert", "position_embedding_type": "sans_pos"}), None),
        (json!({"model_type": "llama"}), Some("its type is llama")),
        (
            json!({"model_type": "bart", "architectures": ["BartForConditionalGeneration"]}),
            Some("writes text"),
        ),
        (json!({"model_type": "bert", "hidden_act": "quick_gelu"}), Some("its hidden_act, \"quick_gelu\"")),
        (json!({"model_type": "modernbert", "rope_scaling": {"factor": 2}}), Some("scaled")),
        (json!({"model_type": "t5", "num_decoder_layers": 1}), Some("differ in depth")),
    ] {
        model.write("config.json", &config);
        let output = run_as(Command::new(WORKER).arg("--check"), model.path(), b"");
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.success(), objection.is_none(), "{message}");
        assert!(
            objection.is_none_or(|words| message.contains(words) && message.contains("models/adapter.py")),
            "{message}"
        );
    }
}

#[test]
fn a_tokenizer_json_that_adds_no_special_tokens_gets_those_of_its_family() {
    let bytes = json!({"type": "ByteLevel", "add_prefix_space": true, "trim_offsets": true});
    let steps = json!({"type": "Sequence", "processors": [bytes]});
    let gap = json!({"task": "fill", "inputs": [{"before": "a ", "after": " c", "candidates": ["b"]}]});
    let requests = [request("embed", &["a b"]), request("entail", &["a c"]), gap];
    for (family, processor) in [
        ("bert", json!(null)),
        ("distilbert", json!(null)),
        ("roberta", json!(null)),
        ("roberta", bytes),
        ("roberta", steps),
    ] {
        let model = Tiny::new(family);
        let before = ask(&model, &requests);
        assert!(before.iter().all(|reply| reply["outputs"].is_array()), "{before:?}");
        model.combine_vocabulary();
        model.edit("tokenizer.json", |own| {
            (own["post_processor"], own["added_tokens"]) = (processor, json!([]))
        });
        assert_eq!(ask(&model, &requests), before, "{family}");
    }
}

#[test]
fn only_a_tied_t5_may_lack_its_head() {
    let model = Tiny::t5();
    let path = model.path().join("model.safetensors");
    let mut tensors = Tensor::read_safetensors(&path).unwrap();
    tensors.retain(|(name, _)| name != "lm_head.weight");
    Tensor::write_safetensors(&tensors, &path).unwrap();
    let message = String::from_utf8(run(model.path(), "cpu", b"").stderr).unwrap();
    assert!(message.contains("it has no weight lm_head.weight"), "{message}");
    for tied in [json!(true), json!(null)] {
        model.configure("tie_word_embeddings", tied);
        assert!(outputs(&model, "answer", json!([{"question": "a", "context": "b"}])).is_array());
    }
}
