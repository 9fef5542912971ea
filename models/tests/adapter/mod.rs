//! `adapter.py` beside the worker, on the same tiny folders. `$DOCORACLE_ADAPTER_PYTHON` names its interpreter.

use super::*;

fn ask_adapter(model: &Tiny, requests: &[Value]) -> Vec<Value> {
    // rust-bert writes a null where transformers leaves a key out.
    model.edit("config.json", |config| config.as_object_mut().unwrap().retain(|_, value| !value.is_null()));
    model.configure("tie_word_embeddings", json!(false));
    let mut python = Command::new(std::env::var_os("DOCORACLE_ADAPTER_PYTHON").unwrap_or("python3".into()));
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/adapter.py")).args(["--max-tokens", "96"]);
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    let replies = replies(&run_as(python.env("HF_HUB_OFFLINE", "1"), model.path(), lines.as_bytes()));
    assert_eq!(replies.len(), requests.len());
    replies
}

/// Whether it has all that is wanted, with numbers within 1e-4.
fn agrees(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Number(a), Value::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-4,
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agrees(a, b))
        }
        (_, Value::Object(fields)) => fields.iter().all(|(key, value)| agrees(&found[key], value)),
        _ => found == wanted,
    }
}

#[test]
#[ignore = "needs transformers; `make test-adapter` runs it"]
fn an_encoder_gets_the_workers_numbers_and_its_limit() {
    let (fits, too_long) = (["a"; tiny::LIMIT - 2].join(" "), ["a"; tiny::LIMIT - 1].join(" "));
    let pair =
        json!({"text": "a b c", "spans": [[0, 3]], "text_pair": "b a", "pair_spans": [[2, 3]], "layer": 1});
    let requests = [
        request("classify", &["a b c", &too_long, "c", &fits]),
        request("entail", &["a c"]),
        request("embed", &["a b", "c"]),
        json!({"task": "classify_pair", "inputs": [pair]}),
        json!({"task": "states", "inputs": [pair]}),
    ];
    for (family, class) in [("bert", "Bert"), ("roberta", "Roberta")] {
        let model = Tiny::new(family);
        model.configure("architectures", json!([format!("{class}ForSequenceClassification")]));
        model.configure("id2label", json!({"0": "contradiction", "1": "entailment", "2": "neutral"}));
        let found = ask_adapter(&model, &[&[request("entities", &["a"])], &requests[..]].concat());
        assert!(found[0]["error"].as_str().unwrap().contains("choose a token classifier"), "{}", found[0]);
        for (found, wanted) in found[1..].iter().zip(ask(&model, &requests)) {
            assert!(
                agrees(&found["outputs"], &wanted["outputs"]) && wanted["outputs"].is_array(),
                "{family}: {found} {wanted}"
            );
        }
    }
}

#[test]
#[ignore = "needs transformers; `make test-adapter` runs it"]
fn it_picks_the_workers_answers_and_fills_its_gaps() {
    let model = Tiny::new("distilbert");
    model.configure("architectures", json!(["DistilBertForQuestionAnswering"]));
    model.configure("id2label", json!(null));
    let requests = [
        json!({"task": "answer", "inputs": [{"question": "a", "context": "b c a b"}, {"question": "c b", "context": "a c"}]}),
        json!({"task": "fill", "inputs": [{"before": "a ", "after": " c", "candidates": ["b", "c a", "z"]}]}),
    ];
    for (found, wanted) in ask_adapter(&model, &requests).iter().zip(ask(&model, &requests)) {
        assert!(
            agrees(&found["outputs"], &wanted["outputs"]) && wanted["outputs"].is_array(),
            "{found} {wanted}"
        );
    }
}

#[test]
#[ignore = "needs transformers; `make test-adapter` runs it"]
fn it_writes_the_workers_answers() {
    let model = Tiny::t5();
    let text = json!({"Sequence": {"id": "A", "type_id": 0}});
    let pattern = json!([text, {"SpecialToken": {"id": "</s>", "type_id": 0}}]);
    model.edit("tokenizer.json", |own| {
        own["post_processor"] = json!({
            "type": "TemplateProcessing", "single": pattern, "pair": pattern,
            "special_tokens": {"</s>": {"id": "</s>", "ids": [1], "tokens": ["</s>"]}},
        });
    });
    model.write(
        "tokenizer_config.json",
        &json!({"tokenizer_class": "PreTrainedTokenizerFast", "eos_token": "</s>"}),
    );
    for (key, id) in [("decoder_start_token_id", 0), ("pad_token_id", 0), ("eos_token_id", 1)] {
        model.configure(key, json!(id));
    }
    let inputs = ["a", "b", "c", "a a a", "c b"]
        .map(|context| json!({"question": "b", "context": context, "prompt": "{context} {question}"}));
    let requests = [json!({"task": "answer", "inputs": inputs})];
    let [found, wanted] = [ask_adapter(&model, &requests), ask(&model, &requests)];
    let answers = |reply: &Value| -> Vec<_> {
        let outputs = reply["outputs"].as_array().unwrap_or_else(|| panic!("{reply}"));
        outputs.iter().map(|own| (own["answer"].clone(), own["refused"].is_string())).collect()
    };
    assert!(answers(&wanted[0]).iter().any(|own| own.0.is_string()));
    assert_eq!(answers(&found[0]), answers(&wanted[0]));
}

#[test]
#[ignore = "needs transformers; `make test-adapter` runs it"]
fn with_a_byte_level_tokenizer_only_the_worker_ends_a_word_at_punctuation() {
    let model = Tiny::new("roberta");
    model.edit("vocab.json", |own| own[","] = own.as_object_mut().unwrap().remove("c").unwrap());
    std::fs::write(model.path().join("merges.txt"), "#version: 0.2\nĠ a\nĠ b\n").unwrap();
    let path = model.path().join("model.safetensors");
    let mut tensors = tch::Tensor::read_safetensors(&path).unwrap();
    let head = tensors.iter().filter(|(name, _)| name.starts_with("classifier.out_proj"));
    let head: Vec<_> = head.map(|(name, tensor)| (name.replace(".out_proj", ""), tensor.copy())).collect();
    tensors.extend(head);
    tch::Tensor::write_safetensors(&tensors, &path).unwrap();
    model.configure("architectures", json!(["RobertaForTokenClassification"]));
    model.configure("id2label", json!({"0": "B-X", "1": "B-Y", "2": "B-Z"}));

    let requests = [request("entities", &["a b, a"])];
    let spans = |replies: Vec<Value>| {
        let entities =
            replies[0]["outputs"][0]["entities"].as_array().unwrap_or_else(|| panic!("{replies:?}"));
        entities.iter().map(|own| json!([own["start"], own["end"]])).collect::<Value>()
    };
    assert_eq!(spans(ask_adapter(&model, &requests)), json!([[0, 1], [2, 4], [5, 6]]));
    assert_eq!(spans(ask(&model, &requests)), json!([[0, 1], [2, 3], [3, 4], [5, 6]]));
}
