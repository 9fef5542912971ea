//! A model behind `cmd:`: what it is sent, how it may fail, and what is kept when it does.

use std::time::Duration;

use super::super::values::States;
use super::*;

/// Scores a text by its length and the file `bias`. The file `fault` says how it meets the text "last one".
const CLASSIFIER: &str = r#"
import json, os, sys
os.chdir(os.path.dirname(__file__))
read = lambda name: open(name).read() if os.path.exists(name) else ""
for line in sys.stdin:
    request = json.loads(line)
    assert request["task"] == "classify"
    texts = [input["text"] for input in request["inputs"]]
    with open("log", "a") as log:
        log.write("".join(text + "\n" for text in texts))
    if "last one" in texts:
        exec(read("fault"))
    scores = [len(text) / 100 + float(read("bias") or 0) for text in texts]
    print(json.dumps({"outputs": [{"scores": {"yes": s, "no": 1 - s}} for s in scores]}), flush=True)
"#;

impl Bench {
    pub(super) fn model(&self, name: &str, options: &Options) -> Result<Model> {
        Model::open_at(&self.site(), name, options, false)
    }

    fn classifier(&self, options: Options) -> Model {
        fs::write(self.path("classifier.py"), CLASSIFIER).unwrap();
        let command = format!("cmd:python3 '{}'", self.path("classifier.py").display());
        self.model(&command, &Options { batch_size: Some(10), ..options }).unwrap()
    }

    /// A command that logs one request and gives these outputs.
    fn replying(&self, outputs: &str) -> Model {
        let log = self.path("log");
        let command = format!(r#"cmd:head -n 1 >'{}'; echo '{{"outputs": [{outputs}]}}'"#, log.display());
        self.model(&command, &Options::default()).unwrap()
    }

    /// Fails at the last of 41 inputs, then repairs the command.
    fn break_off(&self, fault: &str, options: Options) -> String {
        fs::write(self.path("fault"), fault).unwrap();
        let error = self.classifier(options).classify(&inputs()).unwrap_err().to_string();
        fs::remove_file(self.path("fault")).unwrap();
        self.log();
        error
    }

    /// The first input's score in a whole run, and how many inputs the command saw.
    fn finish(&self, options: Options) -> (f64, usize) {
        let scores = self.classifier(options).classify(&inputs()).unwrap();
        (scores[0].as_ref().unwrap().get("YES").unwrap(), self.log().lines().count())
    }
}

fn inputs() -> Vec<String> {
    (10..50).map(|n| n.to_string()).chain(["last one".to_owned()]).collect()
}

#[test]
fn a_command_that_hangs_is_an_error() {
    let options = Options { timeout: Some(Duration::from_millis(100)), ..Options::default() };
    let error = Bench::new().model("cmd:sleep 600", &options).unwrap().classify(&["a"]).unwrap_err();
    assert!(error.to_string().contains("failed: no reply in 0.1 s"), "{error}");
}

#[test]
fn a_command_that_dies_or_babbles_is_an_error_and_the_run_resumes() {
    for (fault, wanted) in [
        ("1 / 0", "failed: ZeroDivisionError: division by zero (exit status: 1)"),
        ("os.kill(os.getpid(), 9)", "failed: "),
        ("print('Hello')", r#"its reply "Hello" does not follow the protocol"#),
        (r#"print('{"outputs": [{"scores": {"yes": NaN}}]}')"#, "does not follow the protocol"),
    ] {
        let bench = Bench::new();
        let error = bench.break_off(fault, Options::default());
        assert!(error.contains(wanted) && !error.contains('\n'), "{error}");
        // Five of the forty are checked.
        assert_eq!(bench.finish(Options::default()), (0.02, 6), "{fault}");
        assert_eq!(bench.finish(Options::default()), (0.02, 41), "{fault}");
    }
}

#[test]
fn an_unfinished_run_is_dropped_when_the_model_has_changed_or_on_request() {
    let bench = Bench::new();
    bench.break_off("exit()", Options::default());
    assert_eq!(bench.finish(Options { fresh: true, ..Options::default() }), (0.02, 41));

    bench.break_off("exit()", Options::default());
    fs::write(bench.path("bias"), "0.5").unwrap();
    assert_eq!(bench.finish(Options::default()), (0.52, 46));
}

#[test]
fn a_version_makes_answers_last() {
    let bench = Bench::new();
    let version = |tag: &str| Options { version: Some(tag.to_owned()), ..Options::default() };
    assert_eq!([bench.finish(version("1")), bench.finish(version("1"))], [(0.02, 41), (0.02, 0)]);
    fs::write(bench.path("bias"), "0.5").unwrap();
    assert_eq!(bench.finish(version("2")), (0.52, 41));
    assert_eq!(bench.finish(Options { fresh: true, ..version("1") }), (0.52, 41));
}

#[test]
fn afresh_asks_repeats_too_and_leaves_the_cache_alone() {
    let bench = Bench::new();
    let model = bench.classifier(Options { concurrency: Some(3), ..Options::default() });
    let first = model.classify(&inputs()).unwrap();
    bench.log();
    fs::write(bench.path("bias"), "0.5").unwrap();
    let again = model.afresh().classify(&["10", "10"]).unwrap();
    assert_eq!((first[0].as_ref().unwrap().top().0, again[1].as_ref().unwrap().top().0), ("no", "yes"));
    assert_eq!(model.classify(&inputs()).unwrap(), first);
    assert_eq!(bench.log(), "10\n10\n");
}

#[test]
fn an_empty_or_huge_input_is_refused_and_not_sent() {
    let bench = Bench::new();
    let outcomes =
        bench.classifier(Options::default()).classify(&[" \t", "a", &"a".repeat(5 << 20)]).unwrap();
    let reasons: Vec<_> =
        outcomes.into_iter().map(|outcome| outcome.err().map(|refusal| refusal.0)).collect();
    assert_eq!(reasons, [Some("it is empty".into()), None, Some("it is longer than 4 MiB".into())]);
    assert_eq!(bench.log(), "a\n");
}

#[test]
fn labels_must_be_the_same_for_every_text() {
    let bench = Bench::new();
    let model = bench.replying(r#"{"scores": {"yes": 0.9}}, {"scores": {"no": 0.8}}"#);
    assert!(model.classify(&["a", "b"]).unwrap_err().to_string().contains("must score every label"));
}

#[test]
fn spans_travel_as_characters() {
    let bench = Bench::new();
    let spanned =
        Spanned { text: "é Zürich", spans: vec![3..10, 0..2], pair: Some("b"), pair_spans: vec![] };
    let states =
        bench.replying(r#"{"states": [[1], [2]]}"#).states(std::slice::from_ref(&spanned), -2).unwrap();
    assert_eq!(states, [Ok(States { vectors: vec![vec![1.0], vec![2.0]], scores: None })]);
    assert!(bench.log().contains(r#""spans":[[2,8],[0,1]]"#));
    let error = bench.replying(r#"{"states": [[1]]}"#).states(&[spanned], -2).unwrap_err();
    assert!(error.to_string().contains(r#"1 "states" for 2 spans"#), "{error}");

    let model = bench.replying(r#"{"fillers": [{"text": "Bern", "score": 0.5}]}"#);
    let gap = Gap { text: "é Zürich.", span: 3..10 };
    assert_eq!(model.score_fillers(&[(gap, texts(&["Bern"]))]).unwrap(), [Ok(vec![0.5])]);
    assert!(bench.log().contains(r#""before":"é ""#));
}

#[test]
fn a_null_or_blank_answer_is_none() {
    let bench = Bench::new();
    for (reply, wanted) in [("null", None), (r#"" ""#, None), (r#"" unknown""#, Some("unknown"))] {
        let model = bench.replying(&format!(r#"{{"answer": {reply}}}"#));
        let answers = model.answer(&[("Who wrote it?", "Its author is unknown.")]).unwrap();
        assert_eq!(answers, [Ok(Answer { text: wanted.map(str::to_owned), score: None })]);
    }
    assert!(bench.replying("{}").answer(&[("a", "b")]).unwrap_err().to_string().contains(r#"no "answer""#));
}

#[test]
fn a_folder_is_known_by_its_type_to_answer_yes_or_no() {
    let bench = Bench::new();
    assert_eq!(bench.replying("{}").answers_yes_no(), None);
    let folder = || bench.model(bench.path("model").to_str().unwrap(), &Options::default()).unwrap();
    assert!(!folder().answers_yes_no().unwrap());
    fs::write(bench.path("model/config.json"), r#"{"model_type": "t5"}"#).unwrap();
    assert!(folder().answers_yes_no().unwrap());
}

#[test]
fn each_precision_has_answers_of_its_own() {
    let bench = Bench::new();
    let starts = |precision| {
        let options = Options { precision, ..Options::default() };
        bench.model(bench.path("model").to_str().unwrap(), &options).unwrap().embed(&["a"]).unwrap();
        bench.log().contains("start")
    };
    assert_eq!([Precision::Fp32, Precision::Bf16, Precision::Fp32].map(starts), [true, true, false]);
    let options = Options { precision: Precision::Bf16, ..Options::default() };
    assert!(bench.model("cmd:true", &options).unwrap_err().to_string().contains("chooses its own"));
}
