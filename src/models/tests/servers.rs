//! Models behind URLs, against mock servers on the loopback interface.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::super::http::Endpoint;
use super::*;

const SCORED: &str = r#"{"outputs": [{"scores": {"a": 0.75, "b": 0.25}}]}"#;

/// The status with any further header lines, and the body. An empty status hangs up.
type Response = (&'static str, String);

struct Server {
    url: String,
    /// The head and the body of each request.
    requests: Arc<Mutex<Vec<(String, Value)>>>,
}

impl Server {
    /// `respond` gets each request's number and body.
    fn start(respond: impl Fn(usize, &Value) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server =
            Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let shared = Arc::new((respond, Arc::clone(&server.requests)));
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let shared = Arc::clone(&shared);
                thread::spawn(move || {
                    let (mut reader, mut head) = (BufReader::new(&stream), String::new());
                    while reader.read_line(&mut head).unwrap() > 2 {}
                    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
                    let body: Value = serde_json::from_reader(reader.take(length.parse().unwrap())).unwrap();
                    let mut requests = shared.1.lock().unwrap();
                    let number = requests.len();
                    requests.push((head, body.clone()));
                    drop(requests);
                    let (status, body) = shared.0(number, &body);
                    let head =
                        format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {}", body.len());
                    if !status.is_empty() {
                        _ = write!(stream, "{head}\r\n\r\n{body}");
                    }
                });
            }
        });
        server
    }

    fn count(&self) -> usize {
        self.requests.lock().unwrap().len()
    }

    fn classify(&self, bench: &Bench, texts: &[&str], options: Options) -> Result<Vec<Outcome<Scores>>> {
        bench.model(&self.url, &Options { batch_size: Some(1), ..options })?.classify(texts)
    }
}

fn ok(body: impl ToString) -> Response {
    ("200 OK", body.to_string())
}

fn chat_options() -> Options {
    Options { chat_model: Some("small".to_owned()), labels: texts(&["good", "bad"]), ..Options::default() }
}

fn completion(text: &str) -> Value {
    json!({"choices": [{"message": {"content": text}, "finish_reason": "stop"}]})
}

#[test]
fn a_busy_or_broken_server_is_tried_again_no_sooner_than_it_asks() {
    let server = Server::start(|number, _| match number {
        0 => ("503 Unavailable", String::new()),
        1 => ("", String::new()),
        2 => ("429 Busy\r\nretry-after: 0.3", String::new()),
        _ => ok(SCORED),
    });
    let start = Instant::now();
    let scores = server.classify(&Bench::new(), &["x"], Options::default()).unwrap();
    assert_eq!((scores[0].as_ref().unwrap().top(), server.count()), (("a", 0.75), 4));
    assert!(start.elapsed() >= Duration::from_millis(300));
    assert_eq!(server.requests.lock().unwrap()[3].1, json!({"task": "classify", "inputs": [{"text": "x"}]}));
}

#[test]
fn a_server_that_hangs_is_tried_again_and_then_an_error() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    let options =
        Options { timeout: Some(Duration::from_millis(100)), retries: Some(1), ..Options::default() };
    let error = Bench::new().model(&url, &options).unwrap().classify(&["a"]).unwrap_err().to_string();
    assert!(error.contains("no reply in 0.1 s") && error.contains("tried 2 times"), "{error}");
}

#[test]
fn a_server_that_dies_or_babbles_is_an_error_and_the_run_resumes() {
    type Fault = fn() -> Response;
    let faults: [(Fault, &str, usize); 6] = [
        (|| ("", String::new()), "cannot reach it", 2),
        (
            || ("500 Error", r#"{"error": {"message": "out of\nmemory"}}"#.into()),
            r#"500: "out of memory" (tried 2"#,
            2,
        ),
        (|| ok("<html>"), r#"its reply "<html>" does not follow"#, 1),
        (|| ok(" ".repeat(65 << 20)), "longer than 64 MiB", 1),
        (|| ("404 Absent", String::new()), "check the URL", 1),
        (|| ("429 Busy\r\nretry-after: Fri, 01 Jan 2100 00:00:00 GMT", String::new()), "it asks to wait", 1),
    ];
    for (fault, wanted, attempts) in faults {
        let bench = Bench::new();
        let server = Server::start(
            move |number, _| if (3..3 + attempts).contains(&number) { fault() } else { ok(SCORED) },
        );
        let options = Options { retries: Some(1), concurrency: Some(1), ..Options::default() };
        let run = || server.classify(&bench, &["a", "b", "c", "d", "e"], options.clone());
        let error = run().unwrap_err().to_string();
        assert!(error.contains(wanted) && !error.contains('\n'), "{error}");
        assert_eq!(server.count(), 3 + attempts, "{error}");
        // One to check, and the two that are left.
        assert_eq!((run().unwrap().len(), server.count()), (5, 6 + attempts), "{error}");
    }
}

#[test]
fn requests_run_together_up_to_the_limit() {
    let (three, now, most) = (Barrier::new(3), AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = Arc::clone(&most);
    let server = Server::start(move |_, body| {
        seen.fetch_max(now.fetch_add(1, SeqCst) + 1, SeqCst);
        three.wait();
        thread::sleep(Duration::from_millis(20));
        now.fetch_sub(1, SeqCst);
        let number: f64 = body["inputs"][0]["text"].as_str().unwrap().parse().unwrap();
        ok(json!({"outputs": [{"scores": {"a": number}}]}))
    });
    let options = Options { concurrency: Some(3), ..Options::default() };
    let scores = server.classify(&Bench::new(), &["6", "5", "4", "3", "2", "1"], options).unwrap();
    assert_eq!(
        scores.iter().flatten().map(|scores| scores.top().1).collect::<Vec<_>>(),
        [6., 5., 4., 3., 2., 1.]
    );
    assert_eq!(most.load(SeqCst), 3);
}

#[test]
fn a_key_goes_to_its_server_alone_and_is_never_shown() {
    const KEY: &str = "made-up/key-123";
    let post = |url: &str, variable: &str| {
        let endpoint = Endpoint::new(url.to_owned(), &Options::default(), |name| {
            (name == variable).then(|| KEY.into())
        })?;
        assert!(!format!("{endpoint:?}").contains(KEY));
        endpoint.post("{}")?.accepted()
    };
    let server =
        Server::start(|_, _| ("401 No", format!(r#"{{"error": "{KEY} or made-up\/key-123 is wrong"}}"#)));
    let error = post(&server.url, "DOCORACLE_API_KEY").unwrap_err().to_string();
    assert!(error.contains("[key] or [key] is wrong") && error.contains("DOCORACLE_API_KEY"), "{error}");
    post(&server.url, "OPENAI_API_KEY").unwrap_err();
    let sent: Vec<_> = server.requests.lock().unwrap().iter().map(|(head, _)| head.contains(KEY)).collect();
    assert_eq!(sent, [true, false]);

    let status = format!("307 Moved\r\nlocation: {}", server.url).leak();
    let moved = Server::start(|_, _| (status, String::new()));
    assert!(
        post(&moved.url, "DOCORACLE_API_KEY").unwrap_err().to_string().contains("redirects are not followed")
    );
    assert_eq!(server.count(), 2);

    let bench = Bench::new();
    let model = bench.model(&format!("{}/?api_key={KEY}", server.url), &Options::default()).unwrap();
    assert!(!format!("{model:?} {:?}", model.classify(&["a"])).contains(KEY));
    let error = bench.model(&server.url.replace("//", "//me:secret@"), &Options::default()).unwrap_err();
    assert!(!error.to_string().contains("secret"));
    let shown = bench.site().whereabouts(&server.url.replace("//", "//me:secret@"), false);
    assert!(!format!("{shown:?}").contains("secret"));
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
    assert!(model.answers_yes_no().unwrap());
    assert!(model.classify(&["a"]).unwrap_err().to_string().contains("--labels"));
    assert!(model.embed(&["a"]).unwrap_err().to_string().contains("cannot do the task `embed`"));
    assert_eq!(server.count(), 2);
}
