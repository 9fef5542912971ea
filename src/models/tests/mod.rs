//! The client against scripted stand-ins for the worker.

mod chat;
mod commands;
mod precisions;
mod real_models;
mod replies;
mod servers;
mod services;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use super::hub::Hub;
use super::worker::Worker;
use super::*;

/// Logs its start and its requests. A text gets the vector (3, 4), or (0, 2) if it starts with `b`. The script
/// `describe`, if there is one, answers `--describe`.
const STAND_IN: &str = r#"
here=$(dirname "$0")
log=$here/log
case $* in
    *cuda*--probe) echo "CUDA finds no GPU" >&2; exit 2;;
    *--describe*) test ! -e "$here/describe" || . "$here/describe"; exit;;
    *--probe) exit;;
esac
echo start "$@" >>"$log"
while read -r request; do
    printf '%s\n' "$request" >>"$log"
    case $request in *crash*) echo "Traceback" >&2; echo "out of memory" >&2; exit 1;; esac
    case $request in *llama*) echo "it is a llama; use docoracle's models/adapter.py" >&2; exit 2;; esac
    case $request in *wide*) head -c 9000000 /dev/zero | tr '\0' ' ';; esac
    printf '%s\n' "$request" | sed -e 's/"task":"[a-z]*",//; s/,"task":"[a-z]*"//; s/"inputs"/"outputs"/' \
        -e '/"text":"gpu/s/^{/{"device":"cuda:0",/; s/"text":"Ada"/"entities":[{"start":0,"end":3,"label":"PER"}]/' \
        -e 's/"text":"long"/"refused":"too long"/g; s/"text":"b[^"]*"/"embedding":[0,2]/g' \
        -e 's/"text":"[^"]*"/"embedding":[3,4]/g; s/"premise":"long"/"refused":"too long"/g' \
        -e 's/"premise":"[^"]*"/"scores":{"CONTRADICTION":0.125,"ENTAILMENT":0.5,"NEUTRAL":0.375}/g'
done
"#;

struct Bench(tempfile::TempDir);

impl Bench {
    fn new() -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        fs::create_dir(bench.path("model")).unwrap();
        for file in ["config.json", "vocab.txt", "model.safetensors"] {
            fs::write(bench.path("model").join(file), file).unwrap();
        }
        // Written by another process: a fork in a parallel test could hold this one's handle open, and
        // a file that is open for writing cannot be run.
        let mut write = std::process::Command::new("sh");
        write.args(["-c", r#"printf '#!/bin/sh%s' "$1" >"$0" && chmod +x "$0""#]);
        assert!(write.arg(bench.path("worker")).arg(STAND_IN).status().unwrap().success());
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn open_as(&self, model: &str, device: Device) -> Result<Models> {
        let settings = Settings {
            embedding: model.to_owned(),
            entailment: model.to_owned(),
            device,
            ..Settings::default()
        };
        Models::open_at(&self.site(), &settings)
    }

    fn site(&self) -> Site {
        let hub = Hub { server: None, store: self.path("store"), shared: self.path("shared") };
        Site { cache: self.path("cache"), hub, worker: Ok(Worker(self.path("worker"))) }
    }

    fn open(&self) -> Models {
        self.open_as(self.path("model").to_str().unwrap(), Device::Auto).unwrap()
    }

    /// What the stand-in has logged since the last call.
    fn log(&self) -> String {
        let log = fs::read_to_string(self.path("log")).unwrap_or_default();
        fs::write(self.path("log"), "").unwrap();
        log
    }
}

fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn pair(premise: &str, hypothesis: &str) -> (String, String) {
    (premise.to_owned(), hypothesis.to_owned())
}

#[test]
fn the_worker_starts_only_on_a_miss_and_sees_each_input_once() {
    let bench = Bench::new();
    let models = bench.open();
    assert!(models.embed(&[]).unwrap().is_empty());
    assert_eq!(bench.log(), "");

    let inputs = texts(&["apple", "b", "apple"]);
    assert_eq!(models.embed(&inputs).unwrap(), [[0.6, 0.8], [0.0, 1.0], [0.6, 0.8]]);
    assert_eq!(bench.log().matches("apple").count(), 1);

    assert_eq!(bench.open().embed(&inputs).unwrap(), [[0.6, 0.8], [0.0, 1.0], [0.6, 0.8]]);
    assert_eq!(bench.log(), "");

    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(models.embed(&texts(&["apple", "new"])).unwrap().len(), 2));
        }
    });
    let log = bench.log();
    assert_eq!(["start", "apple", "new"].map(|word| log.matches(word).count()), [0, 0, 1]);
}

#[test]
fn the_cache_follows_the_content_of_a_model_and_not_its_place() {
    let bench = Bench::new();
    bench.open().embed(&texts(&["a"])).unwrap();
    bench.log();

    symlink(bench.path("model"), bench.path("moved")).unwrap();
    bench.open_as(bench.path("moved").to_str().unwrap(), Device::Cpu).unwrap().embed(&texts(&["a"])).unwrap();
    assert_eq!(bench.log(), "");

    fs::write(bench.path("model/model.safetensors"), "retrained").unwrap();
    bench.open().embed(&texts(&["a"])).unwrap();
    assert!(bench.log().starts_with("start"));
}

#[test]
fn a_folder_in_shards_is_known_by_all_of_them() {
    let bench = Bench::new();
    fs::remove_file(bench.path("model/model.safetensors")).unwrap();
    fs::write(bench.path("model/model.safetensors.index.json"), r#"{"weight_map": {"w": "a.safetensors"}}"#)
        .unwrap();
    let error = bench.open_as(bench.path("model").to_str().unwrap(), Device::Auto).unwrap_err();
    assert!(error.to_string().ends_with("a.safetensors"), "{error}");
    for weights in ["first", "retrained"] {
        fs::write(bench.path("model/a.safetensors"), weights).unwrap();
        bench.open().embed(&texts(&["a"])).unwrap();
        assert!(bench.log().starts_with("start"));
    }
}

#[test]
fn requests_grow_for_a_gpu_as_far_as_replies_allow_unless_the_user_set_their_size() {
    for (text, batch_size, requests) in
        [("cpu", None, 5), ("gpu", None, 2), ("gpu wide", None, 3), ("gpu", Some(256), 5)]
    {
        let (bench, options) = (Bench::new(), Options { batch_size, ..Options::default() });
        let model =
            Model::open_at(&bench.site(), bench.path("model").to_str().unwrap(), &options, true).unwrap();
        let inputs: Vec<_> = (0..1100).map(|n| format!("{text} {n}")).collect();
        assert_eq!(model.embed(&inputs).unwrap(), vec![Ok(vec![0.6, 0.8]); 1100]);
        assert_eq!(bench.log().matches("inputs").count(), requests, "{text}");
    }
}

#[test]
fn the_refusal_of_a_folder_names_the_adapter_and_the_folder() {
    let bench = Bench::new();
    let error = bench.open().embed(&texts(&["llama"])).unwrap_err().to_string();
    assert!(error.contains(&format!("/adapter.py {}'", bench.path("model").display())), "{error}");
}

#[test]
fn the_worker_finds_entities() {
    let bench = Bench::new();
    assert_eq!(
        bench.open().embedding.entities(&["Ada"]).unwrap(),
        [Ok(vec![Entity { span: 0..3, label: "PER".into() }])]
    );
}

#[test]
fn a_crash_keeps_the_answers_that_came_before_it() {
    let bench = Bench::new();
    let mut inputs: Vec<_> = (0..256).map(|n| n.to_string()).collect();
    inputs.push("crash".to_owned());
    let error = bench.open().embed(&inputs).unwrap_err().to_string();
    assert!(error.ends_with("failed: out of memory (exit status: 1)"), "{error}");
    bench.log();
    bench.open().embed(&inputs[..256]).unwrap();
    assert_eq!(bench.log(), "");
}

#[test]
fn a_refused_input_says_nothing_and_costs_no_other() {
    let bench = Bench::new();
    for _cached in [false, true] {
        let models = bench.open();
        assert_eq!(models.embed(&texts(&["long", "a"])).unwrap(), [[0.0, 0.0], [0.6, 0.8]]);
        assert_eq!(
            models.entail(&[pair("long", "a"), pair("a", "long")]).unwrap(),
            [
                Entailment { entailment: 0.0, neutral: 1.0, contradiction: 0.0 },
                Entailment { entailment: 0.5, neutral: 0.375, contradiction: 0.125 }
            ]
        );
    }
}

#[test]
fn a_command_needs_no_worker_and_is_asked_again_in_each_run() {
    let bench = Bench::new();
    let command = format!("cmd:'{}'", bench.path("worker").display());
    for _ in 0..2 {
        let models = bench.open_as(&command, Device::Cuda(0)).unwrap();
        assert_eq!(models.names(), [command.as_str(); 2]);
        assert_eq!(models.embed(&texts(&["b"])).unwrap(), [[0.0, 1.0]]);
        assert!(bench.log().starts_with("start"));
    }
}

#[test]
fn a_bad_reply_is_an_error_of_one_line() {
    let bench = Bench::new();
    for (reply, wanted) in [
        ("Loading...", r#"its reply "Loading..." does not follow the protocol"#),
        ("{}", "does not follow the protocol"),
        (r#"{"error": "first\nno such task"}"#, "failed: no such task"),
        (r#"{"outputs": []}"#, "it gave 0 outputs for 2 inputs"),
        (r#"{"outputs": [{}, {}]}"#, r#"no "embedding""#),
        (r#"{"outputs": [{"embedding": [1]}, {"embedding": [0]}]}"#, "empty, zero or infinite"),
        (r#"{"outputs": [{"embedding": [1]}, {"embedding": [1, 2]}]}"#, "different sizes"),
    ] {
        let models = bench.open_as(&format!("cmd:printf '%s\\n' '{reply}'"), Device::Auto).unwrap();
        let error = format!("{:#}", models.embed(&texts(&["a", "b"])).unwrap_err());
        assert!(error.contains(wanted) && !error.contains('\n'), "{error}");
    }
    for (scores, wanted) in
        [(r#"{"POSITIVE": 1}"#, "no score for"), (r#"{"entailment": 3}"#, "between 0 and 1")]
    {
        let command = format!(r#"cmd:echo '{{"outputs": [{{"scores": {scores}}}]}}'"#);
        let error = bench.open_as(&command, Device::Auto).unwrap().entail(&[pair("a", "b")]).unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
    }
}

#[test]
fn an_absent_gpu_is_an_error_even_when_all_is_cached() {
    let bench = Bench::new();
    bench.open().embed(&texts(&["a"])).unwrap();
    let error = bench.open_as(bench.path("model").to_str().unwrap(), Device::Cuda(1)).unwrap_err();
    assert_eq!(error.to_string(), "cannot use the device cuda:1: CUDA finds no GPU");
}

#[test]
fn a_model_that_cannot_be_had_is_refused_on_opening() {
    let bench = Bench::new();
    let error = |name: &str| bench.open_as(name, Device::Auto).unwrap_err().to_string();
    for name in [
        "",
        "./absent",
        "/absent",
        "a/../b",
        "a/b/c",
        "a b",
        "a--b",
        "a/b@",
        "a/b@../c",
        "a@b@c",
        "scheme://host",
    ] {
        assert!(error(name).starts_with("there is no model"), "{name}");
    }
    assert!(error("cmd: ").contains("needs a command"));
    assert!(error("owner/model").contains("HF_HUB_OFFLINE"));
    fs::remove_file(bench.path("model/model.safetensors")).unwrap();
    assert!(error(bench.path("model").to_str().unwrap()).contains("has no model.safetensors"));
}
