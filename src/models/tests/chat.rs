//! Chat servers, as mocks on the loopback interface.

use serde_json::Value;

use super::servers::{Response, Server, ok};
use super::*;

fn chat_options() -> Options {
    Options { chat_model: Some("small".to_owned()), labels: texts(&["good", "bad"]), ..Options::default() }
}

fn completion(text: &str) -> Value {
    json!({"choices": [{"message": {"content": text}, "finish_reason": "stop"}]})
}

fn rejection(message: &str) -> Response {
    ("400 Bad", json!({"error": {"message": message}}).to_string())
}

fn prompt(body: &Value) -> &str {
    body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap()
}

/// The class of each text or why it has none, the model's remarks, and the last request.
fn run(server: &Server, inputs: &[&str], options: Options) -> (Vec<String>, Vec<String>, Value) {
    let options = Options { prompt: Some("{text}".into()), concurrency: Some(1), ..options };
    let bench = Bench::new();
    let model = bench.model(&server.url, &options).unwrap();
    let class = |outcome: Outcome<Scores>| outcome.map_or_else(|why| why.0, |scores| scores.top().0.into());
    let classes = model.classify(inputs).unwrap().into_iter().map(class).collect();
    (classes, model.remarks(), server.requests.lock().unwrap().last().unwrap().1.clone())
}

#[test]
fn a_chat_server_classifies_with_scores_from_its_log_probabilities() {
    let server = Server::start(|_, _| {
        let token = |text: &str, chance: f64| json!({"token": text, "logprob": chance.ln()});
        let mut chosen = token("Good", 0.5);
        chosen["top_logprobs"] =
            json!([token("Good", 0.5), token(" go", 0.1), token("bad", 0.2), token("I", 0.2)]);
        let mut reply = completion("Good.");
        reply["choices"][0]["logprobs"] = json!({"content": [chosen]});
        ok(reply)
    });
    let scores =
        server.classify(&Bench::new(), &["a {labels} film"], chat_options()).unwrap().remove(0).unwrap();
    assert!(
        (scores.get("good").unwrap() - 0.75).abs() < 1e-9 && (scores.get("bad").unwrap() - 0.25).abs() < 1e-9
    );
    let (head, body) = server.requests.lock().unwrap().remove(0);
    assert!(
        head.starts_with("POST /chat/completions ") && body["model"] == "small" && body["temperature"] == 0
    );
    assert!(
        body["messages"][0]["content"].as_str().unwrap().ends_with("good, bad.\n\nText: a {labels} film")
    );
}

#[test]
fn a_chat_server_may_lack_log_probabilities_or_refuse_an_input() {
    let server = Server::start(|_, body| match body["messages"][0]["content"].as_str().unwrap() {
        _ if body.get("logprobs").is_some() => ("400 Bad", "logprobs is not supported".into()),
        "long" => ("400 Bad", "over the maximum context length".into()),
        text => ok(completion(text)),
    });
    let options = Options { prompt: Some("{text}".to_owned()), ..chat_options() };
    let outcomes = server.classify(&Bench::new(), &["<think>good?</think> bad", "not good", "long"], options);
    assert_eq!(
        outcomes.unwrap(),
        [
            Ok(Scores(vec![("bad".to_owned(), 1.0), ("good".to_owned(), 0.0)])),
            Err(Refusal(r#"the reply "not good" is not one of the labels"#.to_owned())),
            Err(Refusal("it is longer than the model takes".to_owned()))
        ]
    );
}

#[test]
fn a_chat_server_is_told_of_no_passage_where_there_is_none() {
    let server = Server::start(|_, body| ok(completion(body["messages"][0]["content"].as_str().unwrap())));
    let sent = |prompt: Option<&str>| {
        let options = Options { prompt: prompt.map(str::to_owned), ..chat_options() };
        let answers = Bench::new().model(&server.url, &options).unwrap().answer(&[("Who?", " ")]);
        answers.unwrap().remove(0).unwrap().text.unwrap()
    };
    assert!(sent(None).ends_with("Question: Who?") && !sent(None).to_lowercase().contains("passage"));
    assert_eq!(sent(Some("Say: {question}")), "Say: Who?");
}

#[test]
fn a_chat_server_answers_and_abstains_but_gives_no_states() {
    let server = Server::start(|_, body| {
        ok(completion(if body.to_string().contains("Question: Who") { " Ada\n" } else { " " }))
    });
    let bench = Bench::new();
    let model = bench.model(&format!("{}/v1/chat/completions", server.url), &Options::default()).unwrap();
    let answers = model.answer(&[("Who?", "Ada won."), ("When?", "Ada won.")]).unwrap();
    assert_eq!(
        answers.into_iter().map(|answer| answer.unwrap().text).collect::<Vec<_>>(),
        [Some("Ada".into()), None]
    );
    assert_eq!(model.answers_yes_no(), Some(true));
    assert!(model.classify(&["a"]).unwrap_err().to_string().contains("--labels"));
    assert!(model.embed(&["a"]).unwrap_err().to_string().contains("cannot do the task `embed`"));
    assert_eq!(server.count(), 2);
}

#[test]
fn an_input_that_the_server_rejects_is_skipped_but_a_request_that_it_always_rejects_is_an_error() {
    let server = Server::start(|_, body| match prompt(body) {
        "hot temperature" => {
            ("400 Bad", r#"{"error": {"message": "hot temperature", "code": "content_filter"}}"#.into())
        }
        "odd" => rejection("Rule 7"),
        "withheld" => ok(json!({"choices": [{"finish_reason": "content_filter"}]})),
        "declined" => ok(json!({"choices": [{"message": {"content": null, "refusal": "No."}}]})),
        _ => ok(completion("good")),
    });
    let (classes, _, last) =
        run(&server, &["hot temperature", "odd", "withheld", "declined", "zest"], chat_options());
    let wanted = [
        "the server's content filter rejected it",
        r#"the server rejected it with status 400: "Rule 7""#,
        "the server's filter withheld the reply",
        "the server marked its reply as a refusal",
        "good",
    ];
    assert_eq!((classes, &last["temperature"]), (texts(&wanted), &json!(0)));
    let server = Server::start(|_, _| rejection("No credit is left"));
    let error = server.classify(&Bench::new(), &["a"], chat_options()).unwrap_err().to_string();
    assert!(error.contains("No credit is left"), "{error}");
}

#[test]
fn content_may_be_a_list_of_parts() {
    let server = Server::start(|_, _| {
        let thinking = json!({"type": "thinking", "thinking": [{"type": "text", "text": "good?"}]});
        let parts = json!([thinking, {"type": "text", "text": "It is "}, {"type": "text", "text": "bad."}]);
        ok(json!({"choices": [{"message": {"content": parts}}]}))
    });
    assert_eq!(run(&server, &["a"], chat_options()).0, ["bad"]);
}

#[test]
fn a_thinking_model_is_scored_on_the_tokens_of_its_answer() {
    let server = Server::start(|_, body| {
        let token = |text: &str, chance: f64, rival: &str| json!({"token": text, "logprob": chance.ln(), "top_logprobs": [{"token": rival, "logprob": (1.0 - chance).ln()}]});
        let sure = |text| json!({"token": text, "logprob": 0, "top_logprobs": null});
        let is_inline = prompt(body).ends_with("inline");
        let mut reply = completion(if is_inline { "<think>bad</think>It is bad" } else { "It is bad" });
        let thinking = [sure("<think>"), token("bad", 0.5, "good"), sure("</think>")];
        let answer = [sure("It"), sure(" is"), token(" bad", 0.75, " good")];
        reply["choices"][0]["logprobs"] = json!({"content": ([thinking, answer].concat())});
        ok(reply)
    });
    for scores in server.classify(&Bench::new(), &["inline", "apart"], chat_options()).unwrap() {
        assert!((scores.unwrap().get("bad").unwrap() - 0.75).abs() < 1e-9);
    }
}

#[test]
fn a_model_gets_room_to_think_unless_the_user_set_the_limit() {
    let server = Server::start(|_, body| match body["max_tokens"].as_u64() < Some(1000) {
        true => ok(json!({"choices": [{"message": {"content": "<think>good"}, "finish_reason": "length"}]})),
        false => ok(completion("<think>good</think>bad")),
    });
    let (classes, remarks, _) = run(&server, &["a", "b"], chat_options());
    assert_eq!((classes, server.count()), (texts(&["bad", "bad"]), 3));
    assert!(remarks[0].contains("raised to 8192"), "{remarks:?}");
    let options = Options { max_tokens: Some(900), reasoning_effort: Some("low".into()), ..chat_options() };
    let (classes, _, last) = run(&server, &["a"], options);
    assert!(classes[0].contains("--max-tokens") && last["reasoning_effort"] == "low", "{classes:?}");
}

#[test]
fn each_rejected_parameter_gives_way_as_little_as_it_must_and_is_named() {
    let server = Server::start(|_, body| match () {
        _ if !body["max_tokens"].is_null() => rejection("Use max_completion_tokens, not max_tokens"),
        _ if body["top_logprobs"].as_u64() > Some(8) => rejection("TopLogprobs must lie in [0, 8]"),
        _ if !body["temperature"].is_null() => rejection("Temperature is fixed; maxTokens is not"),
        _ if !body["reasoning_effort"].is_null() => {
            let detail = json!([{"loc": ["body", "reasoning_effort"], "msg": "Extra", "input": body}]);
            ("422 Bad", json!({"detail": detail}).to_string())
        }
        _ if body["messages"][0]["role"] == "system" => rejection("System role not supported"),
        _ => ok(completion("good")),
    });
    let options = Options {
        system_prompt: Some("Be fair.".into()),
        reasoning_effort: Some("low".into()),
        parameters: vec![("seed".into(), json!(7))],
        ..chat_options()
    };
    let (_, remarks, last) = run(&server, &["a", "b"], options);
    let messages = json!([{"role": "user", "content": "Be fair.\n\nb"}]);
    assert_eq!(
        last,
        json!({"model": "small", "messages": messages, "max_completion_tokens": 8192, "logprobs": true, "top_logprobs": 8, "seed": 7})
    );
    let named = [
        "lowered to 8",
        "`max_completion_tokens`",
        "`temperature`",
        "`reasoning_effort`",
        "system",
        "no log",
    ];
    assert!(
        remarks.len() == 6 && remarks.iter().zip(named).all(|(it, name)| it.contains(name)),
        "{remarks:?}"
    );
    assert_eq!(server.count(), 7);
}

#[test]
fn top_logprobs_is_lowered_before_it_is_dropped() {
    let server = Server::start(|_, body| match body["logprobs"].is_null() {
        true => ok(completion("good")),
        false => rejection("LOGPROBS: bad value"),
    });
    assert!(run(&server, &["a"], chat_options()).1[0].contains("`logprobs`, so it was dropped"));
    let asked =
        Vec::from_iter(server.requests.lock().unwrap().iter().map(|it| it.1["top_logprobs"].as_u64()));
    assert_eq!(asked, [Some(20), Some(5), Some(2), None]);
}

#[test]
fn a_server_that_cuts_long_prompts_is_told_from_one_that_only_counts_oddly() {
    let inputs = ["a ".repeat(10), "b ".repeat(290), "c ".repeat(301), "d ".repeat(900)];
    let cut = |count: fn(&str) -> usize| {
        let server = Server::start(move |_, body| {
            let mut reply = completion("good");
            reply["usage"] = json!({"prompt_tokens": count(prompt(body))});
            ok(reply)
        });
        let (classes, remarks, _) = run(&server, &inputs.each_ref().map(String::as_str), chat_options());
        (Vec::from_iter(classes.iter().map(|class| class != "good")), remarks.concat())
    };
    let (are_cut, remarks) = cut(|text| text.split_whitespace().count().min(300));
    assert!(
        are_cut == [false, false, true, true] && remarks.contains("to 300 tokens"),
        "{are_cut:?} {remarks}"
    );
    assert_eq!(cut(|text| text.split_whitespace().count().min(128)).0, [false, true, true, true]);
    let whole: fn(&str) -> usize = |text| text.split_whitespace().count();
    let cached = |text: &str| if text.starts_with("Once") { text.split_whitespace().count() } else { 40 };
    for count in [whole, cached, |_| 100, |_| 0] {
        assert_eq!(cut(count).0, [false; 4]);
    }
}
