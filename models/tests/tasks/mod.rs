//! Each task's numbers, against rust-bert's plain layers on the same weights.

use tch::{Kind, Tensor};

use super::*;

/// Those of the logits' row `at`.
fn probabilities(network: &dyn Fn(&Tensor) -> Tensor, ids: &[i64], at: i64) -> Vec<f64> {
    let logits = network(&Tensor::from_slice(ids).unsqueeze(0)).flatten(0, -2);
    Vec::try_from(logits.get(at).softmax(-1, Kind::Double)).unwrap()
}

pub fn outputs(model: &Tiny, task: &str, inputs: Value) -> Value {
    let reply = ask(model, &[json!({"task": task, "inputs": inputs})]).remove(0);
    reply.get("outputs").unwrap_or(&reply["error"]).clone()
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn scores_match_with_any_kernels_and_threads() {
    let texts = ["a b c a b c a b c a b c", "c", "b a", "a b"].repeat(8);
    for family in FAMILIES {
        let model = Tiny::new(family);
        for (kernels, threads) in [("", "2"), ("default", "1"), ("onednn", "3"), ("padded", "1")] {
            let mut command = Command::new(WORKER);
            command.env("DOCORACLE_KERNELS", kernels).env("OMP_NUM_THREADS", threads);
            let output =
                run_as(&mut command, model.path(), request("classify", &texts).to_string().as_bytes());
            let rows = rows(&replies(&output)[0]);
            assert_eq!(rows.len(), texts.len());
            for (row, text) in rows.iter().zip(&texts) {
                let wanted = probabilities(&model.classifier, &model.ids(&format!("[CLS] {text} [SEP]")), 0);
                assert!(close(row, &wanted), "{family} {kernels} {text}: {row:?} {wanted:?}");
            }
        }
    }
}

#[test]
fn the_epsilon_of_the_layer_norms_is_the_models_own() {
    let model = Tiny::new("roberta");
    let before = embed(&model, "a b");
    model.configure("layer_norm_eps", json!(0.01));
    assert!(!close(&before, &embed(&model, "a b")));
}

#[test]
fn bf16_moves_the_numbers_a_little() {
    let question = json!({"task": "answer", "inputs": [{"question": "a", "context": "b c"}]});
    let ask_at_bf16 = |model: &Tiny, request: &Value| {
        let mut command = Command::new(WORKER);
        replies(&run_as(command.args(["--precision", "bf16"]), model.path(), request.to_string().as_bytes()))
            .remove(0)
    };
    for family in FAMILIES {
        let (model, request) = (Tiny::new(family), request("classify", &["a b c", "c"]));
        let rough = rows(&ask_at_bf16(&model, &request)).concat();
        let fine = rows(&ask(&model, &[request])[0]).concat();
        assert!(rough != fine && rough.iter().zip(fine).all(|(x, y)| (x - y).abs() < 0.02), "{family}");
    }
    for model in [Tiny::new("bert"), Tiny::t5()] {
        assert!(ask_at_bf16(&model, &question)["outputs"][0].is_object());
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn int8_moves_the_numbers_a_little_whatever_the_batch() {
    let at_int8 = |model: &Tiny, input: &str| {
        run_as(Command::new(WORKER).args(["--precision", "int8"]), model.path(), input.as_bytes())
    };
    let (model, both) = (Tiny::new("bert"), request("embed", &["a b c", "c"]));
    let found = replies(&at_int8(&model, &format!("{both}\n{}", request("embed", &["c"]))));
    let (rough, fine) = (rows(&found[0]), rows(&ask(&model, &[both])[0]).concat());
    assert!(
        !close(&rough.concat(), &fine) && rough.concat().iter().zip(fine).all(|(x, y)| (x - y).abs() < 0.02)
    );
    assert_eq!(rough[1], rows(&found[1])[0]);
    assert!(String::from_utf8(at_int8(&Tiny::t5(), "").stderr).unwrap().contains("do not run at int8"));
}

#[test]
fn a_token_classifier_finds_entities_and_classifies_no_text() {
    let text = json!([{"text": "a  bc"}]);
    // The oldest configs name no architecture.
    for (architectures, labels) in
        [(json!(["BertForTokenClassification"]), ["X", "Y", "Z"]), (json!(null), ["O", "B-X", "B-Y"])]
    {
        let model = Tiny::new("bert");
        assert!(
            outputs(&model, "entities", text.clone()).as_str().unwrap().contains("choose a token classifier")
        );
        model.configure("architectures", architectures);
        model.configure("id2label", json!({"0": labels[0], "1": labels[1], "2": labels[2]}));
        assert!(outputs(&model, "classify", text.clone()).as_str().unwrap().contains("labels each token"));
        let states = outputs(&model, "states", json!([{"text": "a", "layer": 0}]));
        assert_eq!(states, json!([{"states": []}]));

        model.configure("id2label", json!({"0": "B-X", "1": "B-X", "2": "B-X", "3": "O"}));
        let found = &outputs(&model, "entities", text.clone())[0]["entities"];
        let spans =
            found.as_array().unwrap().iter().map(|own| json!([own["start"], own["end"], own["label"]]));
        assert_eq!(spans.collect::<Value>(), json!([[0, 1, "X"], [3, 5, "X"]]));
    }
}

#[test]
fn states_are_means_over_spans_and_come_with_the_scores() {
    for family in FAMILIES {
        let model = Tiny::new(family);
        let at = |layer: i64| json!({"text": "a b c", "spans": [[0, 1], [2, 3], [0, 3]], "text_pair": "b a", "pair_spans": [[2, 3]], "layer": layer});
        let gap = json!({"text": "a  b", "spans": [[1, 3]], "layer": 0});
        let found = outputs(&model, "states", json!([at(0), at(1), at(2), at(-1), at(-3), gap]));
        let state = |output: usize, span: usize| numbers(&found[output]["states"][span]);
        let mean: Vec<_> = state(1, 0).iter().zip(state(1, 1)).map(|(x, y)| (x + y) / 2.0).collect();
        assert!(close(&mean, &state(1, 2)) && !close(&state(1, 0), &state(1, 3)), "{family}");
        assert!(close(&state(2, 3), &state(3, 3)) && close(&state(0, 3), &state(4, 3)), "{family}");
        assert!(!close(&state(1, 3), &state(2, 3)) && !close(&state(0, 3), &state(1, 3)), "{family}");
        assert_eq!(found[5]["refused"], "its characters from 1 to 3 hold no token");

        let paired = ask(&model, &[json!({"task": "classify_pair", "inputs": [at(0)]})]).remove(0);
        let first_five = json!({"outputs": found.as_array().unwrap()[..5]});
        assert!(rows(&first_five).iter().all(|row| close(row, &rows(&paired)[0])), "{family}");
        assert!(outputs(&model, "states", json!([at(3)])).as_str().unwrap().contains("no layer 3"));
    }
}

#[test]
fn candidates_of_one_token_or_several_are_scored_in_their_gap() {
    for family in FAMILIES {
        let model = Tiny::new(family);
        let chance = |tokens: &str, at: i64, word: &str| {
            let id = model.ids(&format!("[CLS] a {word}"))[2];
            probabilities(&model.masked, &model.ids(tokens), at)[id as usize]
        };
        let (one, two) = ("[CLS] a [MASK] c [SEP]", "[CLS] a [MASK] [MASK] c [SEP]");
        let found = outputs(
            &model,
            "fill",
            json!([{"before": "a ", "after": " c", "candidates": ["b", "c a", "z", ""]}]),
        );
        let both = (chance(two, 2, "c") * chance(two, 3, "a")).sqrt();
        assert!(
            close(
                &[0, 1, 2, 3].map(|at| found[0]["fillers"][at]["score"].as_f64().unwrap()),
                &[chance(one, 2, "b"), both, 0.0, 0.0]
            ),
            "{family}"
        );
    }
}

#[test]
fn a_long_context_is_read_in_windows_and_a_long_question_is_refused() {
    for family in FAMILIES {
        let context = ["a b c"; 30].join(" ");
        let inputs = json!([{"question": "a", "context": context}, {"question": context, "context": "a"}]);
        let found = outputs(&Tiny::new(family), "answer", inputs);
        assert!(context.contains(found[0]["answer"].as_str().unwrap()), "{family} {found}");
        assert!(found[1]["refused"].as_str().unwrap().contains("its question has 90 tokens"));
    }
}

#[test]
fn t5_decodes_a_batch_as_it_would_each_prompt_with_no_cache() {
    let model = Tiny::t5();
    let id = |word: &str| i64::from(word.as_bytes()[0] - b'a') + 3;
    let greedy = |prompt: &str| {
        let mut ids: Vec<_> = prompt.split(' ').map(id).chain([1, -1, 0]).collect();
        let (mut words, mut score) = (Vec::new(), 1.0);
        for _ in 0..=96 {
            let chances = probabilities(&model.masked, &ids, -1);
            let best = (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap();
            score *= chances[best];
            if best == 1 {
                return Some((words.join(" "), score));
            }
            words.extend(best.checked_sub(3).map(|word| ["a", "b", "c"][word]));
            ids.push(best as i64);
        }
        None
    };
    let contexts = ["a", "b", "c", "a a a", "b b b b b", "c c c c", "a b c a b c b", "c b"];
    let inputs = contexts
        .map(|context| json!({"question": "b", "context": context, "prompt": "{context} {question}"}));
    let found = outputs(&model, "answer", json!(inputs));
    let wanted = contexts.map(|context| greedy(&format!("{context} b")));
    assert!(wanted.iter().flatten().any(|(text, _)| !text.is_empty()), "{wanted:?}");
    for (found, wanted) in found.as_array().unwrap().iter().zip(wanted) {
        let Some((text, score)) = wanted else {
            assert!(found["refused"].as_str().unwrap().contains("did not end"));
            continue;
        };
        assert_eq!(found["answer"].as_str().unwrap_or_default(), text);
        assert!((found["score"].as_f64().unwrap() / score - 1.0).abs() < 1e-4);
    }
    let long = json!([{"question": "a", "context": "a ".repeat(3000)}]);
    assert!(outputs(&model, "answer", long)[0]["refused"].as_str().unwrap().contains("takes 2048"));
    assert!(outputs(&model, "classify", json!([])).as_str().unwrap().contains("only answers questions"));
}
