//! Models behind URLs, against mock servers on the loopback interface.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::super::http::Endpoint;
use super::*;

pub const SCORED: &str = r#"{"outputs": [{"scores": {"a": 0.75, "b": 0.25}}]}"#;

/// The status with any further header lines, and the body. An empty status hangs up.
pub type Response = (&'static str, String);

pub struct Server {
    pub url: String,
    /// The head and the body of each request.
    pub requests: Arc<Mutex<Vec<(String, Value)>>>,
}

impl Server {
    /// `respond` gets each request's number and body.
    pub fn start(respond: impl Fn(usize, &Value) -> Response + Send + Sync + 'static) -> Self {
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

    pub fn count(&self) -> usize {
        self.requests.lock().unwrap().len()
    }

    pub fn classify(&self, bench: &Bench, texts: &[&str], options: Options) -> Result<Vec<Outcome<Scores>>> {
        bench.model(&self.url, &Options { batch_size: Some(1), ..options })?.classify(texts)
    }
}

pub fn ok(body: impl ToString) -> Response {
    ("200 OK", body.to_string())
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
fn the_one_input_that_a_filter_rejects_is_found_in_its_batch() {
    let server = Server::start(|_, body| match body.to_string().contains("rude") {
        true => ("400 Bad", r#"{"error": {"code": "content_filter"}}"#.into()),
        false => ok(
            json!({"outputs": vec![json!({"scores": {"a": 1}}); body["inputs"].as_array().unwrap().len()]}),
        ),
    });
    let model = Bench::new().model(&server.url, &Options::default()).unwrap();
    let outcomes = model.classify(&["one", "two", "rude", "four", "five"]).unwrap();
    assert_eq!(Vec::from_iter(outcomes.iter().map(Result::is_ok)), [true, true, false, true, true]);
}

#[test]
fn an_answer_loses_only_sure_secrets_and_a_complaint_every_piece_of_one() {
    const SAID: &str = "Norvik, hush-hush, Bearer opaque-one, FAKESESSION123, darkmode";
    let server = Server::start(|number, _| (["200 OK", "401 No"][number], SAID.into()));
    let headers = texts(&[
        "X-Tenant: ${TENANT}",
        "X-Pass: ${MY_TOKEN}",
        "Authorization: Bearer opaque-one",
        "Cookie: sid=FAKESESSION123; theme=darkmode",
    ]);
    let variable = |name: &str| Some(if name == "TENANT" { "Norvik" } else { "hush-hush" }.into());
    let endpoint =
        Endpoint::new(server.url.clone(), &Options { headers, ..Options::default() }, variable).unwrap();
    assert_eq!(endpoint.post("{}").unwrap().body, "Norvik, [key], Bearer [key], [key], darkmode");
    assert_eq!(endpoint.post("{}").unwrap().body, "[key], [key], Bearer [key], [key], [key]");
}

#[test]
fn headers_are_sent_and_their_secrets_are_never_shown() {
    let server = Server::start(|_, _| ("401 No", "neither secret-one nor secret-two suits tenant-9".into()));
    let endpoint = |headers: &[&str]| {
        let options = Options { headers: texts(headers), ..Options::default() };
        Endpoint::new(server.url.clone(), &options, |name| (name != "UNSET").then(|| "secret-one".into()))
    };
    let headers = ["X-Pass: a ${PASS}", "Authorization: Token secret-two", "X-Tenant:tenant-9"];
    let error = endpoint(&headers).unwrap().post("{}").unwrap().accepted().unwrap_err().to_string();
    assert!(error.contains("neither [key] nor [key] suits tenant-9"), "{error}");
    let head = server.requests.lock().unwrap().remove(0).0;
    let sent = ["x-pass: a secret-one", "authorization: Token secret-two", "x-tenant: tenant-9", "Bearer"];
    assert_eq!(sent.map(|line| head.contains(line)), [true, true, true, false], "{head}");
    for (header, wanted) in
        [("secret-two", "Name: value"), ("A: ${UNSET}", "UNSET"), ("A: secret-two\nB", "line")]
    {
        let error = format!("{:#}", endpoint(&[header]).unwrap_err());
        assert!(error.contains(wanted) && !error.contains("secret"), "{error}");
    }
}
