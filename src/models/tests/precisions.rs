//! Which precision the translator's models get, and whose answers they share.

use super::*;

const FAST: &str = r#"echo '{"edition": 1, "fast_int8": true}'"#;
const SLOW: &str = r#"echo '{"edition": 1, "fast_int8": false}'"#;
const OLD: &str = r#"printf "error: unexpected argument '--describe' found\n\ntry '--help'.\n" >&2; exit 2"#;

impl Bench {
    fn with_default_models() -> Self {
        let (bench, defaults) = (Self::new(), Settings::default());
        for name in [&defaults.embedding, &defaults.entailment] {
            let own = bench.path("store").join(name.replace('/', "--"));
            fs::create_dir_all(&own).unwrap();
            fs::write(own.join("manifest.json"), r#"{"revision": "a", "sizes": {}}"#).unwrap();
            symlink(bench.path("model"), own.join("a")).unwrap();
        }
        bench
    }

    /// Replaces the worker with one that answers `--describe` by this script.
    fn install(&self, describe: &str) {
        fs::write(self.path("describe"), format!("echo described >>\"$log\"; {describe}")).unwrap();
        let mut change = std::process::Command::new("sh");
        assert!(change.args(["-c", r#"echo >>"$0""#]).arg(self.path("worker")).status().unwrap().success());
    }

    /// The flags that the worker is started with to embed a text, unless its answer is stored.
    fn flags(&self, settings: &Settings) -> Option<String> {
        Models::open_at(&self.site(), settings).unwrap().embed(&texts(&["a"])).unwrap();
        Some(self.log().split_once("start ")?.1.split_once(" -- ")?.0.to_owned())
    }
}

#[test]
fn only_the_default_models_run_at_int8_unasked_and_a_setting_stops_that() {
    let bench = Bench::with_default_models();
    bench.install(FAST);
    assert_eq!(bench.flags(&Settings::default()).unwrap(), "--device auto --precision int8");
    assert_eq!(bench.flags(&toml::from_str("precision = 'fp32'").unwrap()).unwrap(), "--device auto");
    let other = Settings { embedding: bench.path("model").display().to_string(), ..Settings::default() };
    assert_eq!(bench.flags(&other).unwrap(), "--device auto");
}

#[test]
fn answers_are_shared_only_at_one_precision_and_one_edition() {
    let (bench, defaults) = (Bench::with_default_models(), Settings::default());
    let (fp32, int8) = (Some("--device auto"), Some("--device auto --precision int8"));
    for (worker, flags) in [(OLD, fp32), (SLOW, fp32), (FAST, int8), (SLOW, None), (OLD, None), (FAST, None)]
    {
        bench.install(worker);
        assert_eq!(bench.flags(&defaults).as_deref(), flags, "{worker}");
    }
    assert_eq!(bench.flags(&toml::from_str("precision = 'fp32'").unwrap()), None);
}

#[test]
fn a_run_that_is_wholly_cached_does_not_start_the_worker_at_all() {
    for worker in [OLD, FAST] {
        let bench = Bench::with_default_models();
        bench.install(worker);
        for starts in [true, false] {
            Models::open_at(&bench.site(), &Settings::default()).unwrap().embed(&texts(&["a"])).unwrap();
            let log = bench.log();
            assert_eq!([log.contains("described"), log.contains("start")], [starts; 2]);
        }
    }
}

#[test]
fn a_worker_that_is_too_old_or_cannot_start_is_named_with_the_cure() {
    let (bench, options) = (Bench::new(), Options { precision: Precision::Int8, ..Options::default() });
    let broken = "echo 'error while loading shared libraries' >&2; exit 127";
    for (worker, wanted) in [(OLD, "too old for int8"), (broken, "run `make` to fetch libtorch")] {
        bench.install(worker);
        let error = bench.model(bench.path("model").to_str().unwrap(), &options).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}
