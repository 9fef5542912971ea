//! The client against the real worker. These download the default models. Each run has a cache of its own, so
//! the worker does the work.

use super::*;

fn open() -> (Models, tempfile::TempDir) {
    let cache = tempfile::tempdir().unwrap();
    let site = Site { cache: cache.path().to_owned(), ..Site::from_environment() };
    (Models::open_at(&site, &Settings::default()).unwrap(), cache)
}

#[test]
#[ignore = "needs the worker; `make test` runs it"]
fn they_tell_meanings_apart() {
    let (models, _cache) = open();
    let inputs = texts(&["the list has no elements", "the list is empty", "the port is negative"]);
    let vectors = models.embed(&inputs).unwrap();
    let cosine = |a: usize, b: usize| vectors[a].iter().zip(&vectors[b]).map(|(x, y)| x * y).sum::<f32>();
    assert!((cosine(0, 0) - 1.0).abs() < 1e-5);
    assert!(cosine(0, 1) > 0.8 && cosine(0, 2) < 0.3, "{} {}", cosine(0, 1), cosine(0, 2));

    let premise = "The stream has been closed.";
    let pairs = [pair(premise, "The stream is closed."), pair(premise, "The stream is open.")];
    let judged = models.entail(&pairs).unwrap();
    assert!(judged[0].entailment > 0.9 && judged[1].contradiction > 0.9, "{judged:?}");
}

#[test]
#[ignore = "needs the worker; `make test` runs it"]
fn the_worker_judges_a_model_by_its_config_alone() {
    let (worker, folder) = (Worker::find().unwrap(), tempfile::tempdir().unwrap());
    let objection = |kind: &str| {
        fs::write(folder.path().join("config.json"), json!({"model_type": kind}).to_string()).unwrap();
        worker.objection(folder.path(), Precision::Fp32)
    };
    assert_eq!(objection("mpnet"), None);
    assert!(objection("gpt2").unwrap().contains(adapter::POINTER));
    assert!(worker.abilities(Device::Cpu, folder.path()).unwrap().edition > 0);
}

#[test]
#[ignore = "needs the worker; `make test` runs it"]
fn an_answer_does_not_depend_on_its_batch() {
    let inputs: Vec<_> = (0..12).map(|n| format!("if {n} is {}negative", "not ".repeat(n / 3))).collect();
    let pairs: Vec<_> = inputs.iter().map(|text| pair(text, "it is negative")).collect();
    let ((together, _cache), (alone, _other_cache)) = (open(), open());
    let (vectors, judged) = (together.embed(&inputs).unwrap(), together.entail(&pairs).unwrap());
    // Only MKL on Intel's processors promises the very same digits.
    let close = |a: f32, b: f32| (a - b).abs() < 1e-5;
    for n in 0..inputs.len() {
        let vector = &alone.embed(&inputs[n..=n]).unwrap()[0];
        assert!(vector.iter().zip(&vectors[n]).all(|(&a, &b)| close(a, b)), "{}", inputs[n]);
        assert!(close(alone.entail(&pairs[n..=n]).unwrap()[0].entailment, judged[n].entailment));
    }
}
