//! The real worker, on tiny models of each family with seeded random weights.

mod adapter;
mod families;
mod folders;
mod tasks;
mod tiny;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::tiny::{FAMILIES, Tiny};

const WORKER: &str = env!("CARGO_BIN_EXE_docoracle-models");

fn run(folder: &Path, device: &str, input: &[u8]) -> Output {
    run_as(Command::new(WORKER).args(["--device", device]), folder, input)
}

fn run_as(command: &mut Command, folder: &Path, input: &[u8]) -> Output {
    let mut worker = command
        .arg(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = worker.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        worker.wait_with_output().unwrap()
    })
}

fn replies(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

/// On a machine with a GPU, this tests the GPU.
fn ask(model: &Tiny, requests: &[Value]) -> Vec<Value> {
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    let replies = replies(&run(model.path(), "auto", lines.as_bytes()));
    assert_eq!(replies.len(), requests.len());
    replies
}

fn request(task: &str, texts: &[&str]) -> Value {
    let input = |text| match task {
        "entail" => json!({"premise": text, "hypothesis": "b a"}),
        _ => json!({"text": text}),
    };
    json!({"task": task, "inputs": texts.iter().map(input).collect::<Vec<_>>()})
}

/// The numbers of each output of a reply.
fn rows(reply: &Value) -> Vec<Vec<f64>> {
    let row = |output: &Value| match (&output["embedding"], &output["scores"]) {
        (Value::Array(numbers), _) => numbers.iter().filter_map(Value::as_f64).collect(),
        (_, Value::Object(scores)) => scores.values().filter_map(Value::as_f64).collect(),
        _ => panic!("no numbers in {reply}"),
    };
    reply["outputs"].as_array().unwrap_or_else(|| panic!("{reply}")).iter().map(row).collect()
}

fn embed(model: &Tiny, text: &str) -> Vec<f64> {
    rows(&ask(model, &[request("embed", &[text])])[0]).remove(0)
}

fn close(a: &[f64], b: &[f64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(x, y)| (x - y).abs() < 1e-5)
}

#[test]
fn a_result_does_not_depend_on_its_batch() {
    let texts = ["a b c a b c", "", "c", "a b", "b a", "c c c", "a b c a b c a"];
    for family in FAMILIES {
        let tasks = ["embed", "classify", "entail"];
        let each = |task| [request(task, &texts)].into_iter().chain(texts.map(|text| request(task, &[text])));
        let replies = ask(&Tiny::new(family), &tasks.into_iter().flat_map(each).collect::<Vec<_>>());
        for (task, replies) in tasks.iter().zip(replies.chunks(1 + texts.len())) {
            let together = rows(&replies[0]);
            assert!(!close(&together[3], &together[4]), "{family} {task} ignores the order of words");
            for (row, alone) in together.iter().zip(&replies[1..]) {
                assert!(close(row, &rows(alone)[0]), "{family} {task}");
                let total: f64 = row.iter().map(|x| if *task == "embed" { x * x } else { *x }).sum();
                assert!(close(&[total], &[1.0]), "{family} {task}");
            }
        }
    }
}

#[test]
fn an_overlong_input_is_refused_alone() {
    for family in FAMILIES {
        let (fits, too_long) = (["a"; tiny::LIMIT - 2].join(" "), ["a"; tiny::LIMIT - 1].join(" "));
        let outputs = &ask(&Tiny::new(family), &[request("classify", &[&too_long, &fits])])[0]["outputs"];
        assert_eq!(outputs[0], json!({"refused": "it has 22 tokens, and the model takes 21"}));
        assert!(outputs[1]["scores"]["ENTAILMENT"].is_f64(), "{family}");
    }
}

#[test]
fn pooling_and_dense_modules_are_honoured() {
    let model = Tiny::new("bert");
    let plain = embed(&model, "a b");
    model.pool_by(&["pooling_mode_cls_token"]);
    let first = embed(&model, "a b");
    assert!(!close(&plain, &first));

    model.pool_by(&["pooling_mode_cls_token", "pooling_mode_mean_tokens"]);
    let unit = |part: &[f64]| {
        let length = part.iter().map(|x| x * x).sum::<f64>().sqrt();
        part.iter().map(|x| x / length).collect::<Vec<_>>()
    };
    let both = embed(&model, "a b");
    let (left, right) = both.split_at(first.len());
    assert!(close(&unit(left), &first) && close(&unit(right), &plain));

    model.pool_by(&["pooling_mode_mean_tokens"]);
    model.keep_features(3);
    assert!(close(&embed(&model, "a b"), &unit(&plain[..3])));

    model.pool_by(&["pooling_mode_lasttoken"]);
    let error = ask(&model, &[request("embed", &["a"])]).remove(0);
    assert_eq!(error["error"], r#"the pooling ["pooling_mode_lasttoken"] is not supported"#);
}

#[test]
fn tokenizer_json_stands_in_for_the_vocabulary_files() {
    for family in ["bert", "roberta"] {
        let model = Tiny::new(family);
        let requests = [request("embed", &["a b c"]), request("entail", &["a c"])];
        let before: Vec<_> = ask(&model, &requests).iter().map(rows).collect();
        model.combine_vocabulary();
        assert_eq!(ask(&model, &requests).iter().map(rows).collect::<Vec<_>>(), before, "{family}");
    }
}

#[test]
fn files_saved_on_windows_read_the_same() {
    for (family, vocabulary) in [("bert", "vocab.txt"), ("roberta", "merges.txt")] {
        let model = Tiny::new(family);
        let before = embed(&model, "a b c");
        for path in ["config.json", vocabulary].map(|name| model.path().join(name)) {
            let text = std::fs::read_to_string(&path).unwrap().replace('\n', "\r\n");
            std::fs::write(path, format!("\u{feff}{text}")).unwrap();
        }
        assert_eq!(embed(&model, "a b c"), before);
    }
}

#[test]
fn special_tokens_in_a_text_stay_text() {
    for (family, special, plain) in [("bert", "[SEP]", "[xyz]"), ("roberta", "<pad>", "<xaz>")] {
        let model = Tiny::new(family);
        let before = embed(&model, plain);
        assert!(close(&embed(&model, special), &before), "{family}");
        model.combine_vocabulary();
        assert!(close(&embed(&model, special), &before), "{family}");
    }
}

#[test]
fn a_bad_request_is_a_reply_and_the_worker_goes_on() {
    let model = Tiny::new("distilbert");
    model.configure("id2label", json!({"0": "bad", "1": "fair", "2": "good"}));
    let requests = [
        json!({"task": "dance", "inputs": []}),
        json!({"task": "embed", "inputs": [{"txt": "a"}]}),
        request("entail", &["a"]),
        request("embed", &[]),
        request("classify", &["\0 \u{200b}\u{301}İ 😀 中"]),
    ];
    let mut input = b"\xff\n\n".to_vec();
    requests.iter().for_each(|request| writeln!(input, "{request}").unwrap());
    let replies = replies(&run(model.path(), "cpu", &input));
    let errors =
        ["cannot read the request", "cannot read the request", "`dance`", "`text`", "bad, fair, good"];
    for (reply, wanted) in replies.iter().zip(errors) {
        assert!(reply["error"].as_str().unwrap().contains(wanted), "{reply}");
    }
    assert_eq!(replies[5], json!({"outputs": []}));
    assert!(replies[6]["outputs"][0]["scores"]["good"].is_f64());
}

#[test]
fn a_failure_inside_libtorch_is_a_reply() {
    let model = Tiny::new("bert");
    // `c` gets an id that has no row in the weights.
    let vocabulary = format!("[CLS]\n[PAD]\n[SEP]\n[UNK]\na\n{}c\n", "unused\n".repeat(99));
    std::fs::write(model.path().join("vocab.txt"), vocabulary).unwrap();
    let input = format!("{}\n{}\n", request("embed", &["c"]), request("embed", &["a"]));
    let replies = replies(&run(model.path(), "cpu", input.as_bytes()));
    assert_eq!(replies[0], json!({"error": "index out of range in self"}));
    assert_eq!(rows(&replies[1]).len(), 1);
}

#[test]
fn what_stops_the_start_is_one_line_and_status_2() {
    let refusal = |model: &Tiny, device, wanted: &str| {
        let output = run(model.path(), device, b"");
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
        assert!(message.contains(wanted), "{message}");
    };
    let model = Tiny::new("bert");
    let message = String::from_utf8(run(model.path(), "cuda:99", b"").stderr).unwrap();
    assert!(message.contains("--device cpu") || message.contains("there is no cuda:99"), "{message}");

    model.configure("num_attention_heads", json!(3));
    refusal(&model, "cpu", "attention heads");
    model.configure("num_attention_heads", json!(2));
    model.configure("num_hidden_layers", json!(3));
    refusal(&model, "cpu", "it has no weight encoder.layer.2");

    let weights = model.path().join("model.safetensors");
    let bytes = std::fs::read(&weights).unwrap();
    std::fs::write(&weights, &bytes[..bytes.len() - 1]).unwrap();
    refusal(&model, "cpu", "cut short");
    std::fs::write(&weights, "version 1 of a pointer to a large file").unwrap();
    refusal(&model, "cpu", "not a safetensors file");

    model.configure("model_type", json!("gpt2"));
    refusal(&model, "cpu", "its type is gpt2");
    std::fs::write(model.path().join("config.json"), "{").unwrap();
    refusal(&model, "cpu", "config.json");
}
