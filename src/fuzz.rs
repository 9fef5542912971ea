//! The fuzzer's targets, which `fuzz/` runs for minutes and the tests below for a moment. It is in no
//! other build. Each layer's `fuzz` module says what must hold of its parsers, and panics if it does not.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::javadoc::{java, project, translate};
use crate::{english, models, mutate, nlp, system};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Target {
    name: &'static str,
    pub check: fn(&[u8]),
    seeds: fn() -> Vec<Vec<u8>>,
}

pub const JAVA: Target = Target {
    name: "java",
    check: |input| match input {
        [0xCA, 0xFE, ..] => java::fuzz::class_file(input),
        _ => java::fuzz::source(input),
    },
    seeds: || [files(&["corpus/example", "tests/fixtures"], &["java"]), class_files()].concat(),
};

pub const COMMENTS: Target = Target {
    name: "comments",
    check: |input| translate::fuzz::member(&text(input)),
    seeds: || {
        let member = |rest: &str| {
            let (comment, rest) = rest.split_once("*/")?;
            Some(format!("{comment}*/{}", rest.split(['{', ';']).next()?).into_bytes())
        };
        let members = |file: Vec<u8>| Vec::from_iter(text(&file).split("/**").skip(1).filter_map(member));
        let markup = "# T\n\n- `n` [Map#get(Object)] *is* [a](b)\n\n```\nf(1) = 2\n```\n|a|b|\n<pre>{@code f(*) = 0}</pre>\
            <a href=\"x\">2<sup>n</sup></a> &lt; {@value #MAX} {@snippet :\n}\n{@return {@inheritDoc}}*/ static int f(int n)";
        let files = files(
            &["corpus/example", "corpus/sentences", "tests/fixtures/check", "tests/fixtures/examples"],
            &["java"],
        );
        files.into_iter().flat_map(members).chain([markup.into()]).collect()
    },
};

pub const GRAMMAR: Target = Target {
    name: "grammar",
    check: |input| english::fuzz::grammar(&text(input)),
    seeds: || {
        let whole = "stop = and <SYMBOL>\nstop = and a:b\nall = <stop> x\nm := f(`it`)\nS: any\n  A1 (and A2 | \",\" S)? !and \
            => g(A1, m, SPAN) @2 each\n    + x and y\n    - and\nA:\n  ...stop &END\n  <all> NUMBER?\n    + x 1";
        let pieces = pieces(files(&["grammars"], &["grammar"]), "\n\n");
        [pieces, vec![whole.replace("stop = and <SYMBOL>", "stop = SYMBOL").into()]].concat()
    },
};

pub const ENGLISH: Target = Target {
    name: "english",
    check: |input| {
        let text = text(input);
        english::fuzz::text(&text);
        nlp::reorder::fuzz::question(text.split('|').next().unwrap_or_default());
    },
    seeds: || {
        let cases = pieces(files(&["src/english", "src/nlp"], &["txt"]), "\n");
        [cases, vec!["[nouns]\nfilm movie\n[verbs]\nbuy purchase\n".into(), "A x took it.".into()]].concat()
    },
};

pub const DATA: Target = Target {
    name: "data",
    check: |input| {
        system::data::fuzz::file(input);
        models::fuzz::reply(&text(input));
        project::fuzz::answer(&text(input));
    },
    seeds: || {
        let written = [
            "sep=;\nTitle\n\nid;question;context;answers\n1;\"Who\n\"\"?\";Ada left.;[\"Ada\"]\n",
            r#"{"data": [{"context": "C", "qas": [{"question": "Q", "answers": [{"text": "A"}]}]}]}"#,
            r#"{"text": {"2": "It is good.", "10": "It is bad."}}"#,
            r#"[["id", "text"], [1, "It is good."]]"#,
            r#"{"outputs": [{"scores": {"entailment": 0.5}, "embedding": [1, 2], "answer": null, "score": 1}]}"#,
            r#"{"outputs": [{"states": [[0.5]], "fillers": [{"text": "a", "score": 1}], "refused": null}], "error": null}"#,
            r#"[{"token": "very", "logprob": -0.1, "top_logprobs": [{"token": "fair", "logprob": -2}]}]"#,
            "docoracle-answer 1\nmodule\t/a\nsources\tsrc\nlibrary\tg:a:1\ta.jar\nstep\tx\n",
        ];
        let files = files(&["grammars", "tests/fixtures"], &["csv", "tsv", "jsonl"]);
        files.into_iter().chain(written.map(Vec::from)).collect()
    },
};

pub const DOCUMENTS: Target = Target {
    name: "documents",
    check: |input| mutate::fuzz::document(&text(input)),
    seeds: || {
        let anchors = "---\na: &x !t\n  ? b\n  : >-\n    c\nd: {<<: *x, e: ['f', ~]} # g\n...\n";
        let operators = pieces(files(&["corpus/automata"], &["toml"]), "\n\n");
        [files(&["corpus/bots", "corpus/automata"], &["yml", "json"]), operators, vec![anchors.into()]]
            .concat()
    },
};

pub const BOTS: Target = Target {
    name: "bots",
    check: |input| mutate::fuzz::bot_file(&Path::new(ROOT).join("corpus/bots"), &text(input)),
    seeds: || {
        let named = |path: PathBuf| {
            let name = path.strip_prefix(Path::new(ROOT).join("corpus/bots")).unwrap();
            [format!("{}\n", name.display()).into(), fs::read(&path).unwrap()].concat()
        };
        let written = [
            "\n1..2\nok 1 - a # SKIP\nnot ok 2 b\n  wrong\n",
            "\n<testsuite><testcase name='a'><failure message='no'/></testcase></testsuite>",
            "pizzeria/tests/a.convo.txt\na\n#include b\n#me\nhi\n#bot\n?!a*\nTEXT_REGEXP_ANY_IC a|b\nENTITIES size|...",
        ];
        let files = paths(&["corpus/bots"], &["yml", "json", "txt"]);
        files.into_iter().map(named).chain(written.map(Vec::from)).collect()
    },
};

impl Target {
    /// Seeds the target's corpus if it is empty, and keeps all work on the fuzzer's thread.
    pub fn prepare(&self) {
        rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
        let corpus = Path::new(ROOT).join("fuzz/corpus").join(self.name);
        fs::create_dir_all(&corpus).unwrap();
        if corpus.read_dir().unwrap().next().is_none() {
            for (number, seed) in (self.seeds)().iter().enumerate() {
                fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
            }
        }
    }
}

fn text(input: &[u8]) -> String {
    String::from_utf8_lossy(input).into_owned()
}

fn paths(folders: &[&str], extensions: &[&str]) -> Vec<PathBuf> {
    let walk =
        |folder| ignore::WalkBuilder::new(Path::new(ROOT).join(folder)).standard_filters(false).build();
    let mut paths: Vec<_> =
        folders.iter().flat_map(walk).flatten().map(ignore::DirEntry::into_path).collect();
    paths.retain(|path| path.extension().is_some_and(|own| extensions.iter().any(|wanted| own == *wanted)));
    paths.sort();
    assert!(!paths.is_empty(), "{folders:?} have no seeds");
    paths
}

fn files(folders: &[&str], extensions: &[&str]) -> Vec<Vec<u8>> {
    paths(folders, extensions).iter().map(|path| fs::read(path).unwrap()).collect()
}

fn pieces(files: Vec<Vec<u8>>, separator: &str) -> Vec<Vec<u8>> {
    files.iter().flat_map(|file| Vec::from_iter(text(file).split(separator).map(Vec::from))).collect()
}

fn class_files() -> Vec<Vec<u8>> {
    let scratch = tempfile::tempdir().unwrap();
    let module = scratch.path().join("module-info.java");
    fs::write(&module, "module m { requires transitive java.sql; exports p; }").unwrap();
    for option in ["-g", "-parameters"] {
        let mut javac = Command::new(java::Jdk::find(None).unwrap().javac());
        javac.args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", option, "-d"]);
        javac.args([
            &scratch.path().join(option),
            &module,
            &Path::new(ROOT).join("tests/fixtures/classes/A.java"),
        ]);
        assert!(javac.status().unwrap().success());
    }
    files(&[scratch.path().to_str().unwrap()], &["class"])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::*;

    /// Each case is a seed in which some stretches are replaced by stretches of another, or by any byte.
    fn survives_damage(target: &Target, cases: u32) {
        let seeds = (target.seeds)();
        seeds.iter().for_each(|seed| (target.check)(seed));
        let splice = (any::<[Index; 3]>(), 0..4usize, 0..12usize, any::<u8>());
        let damaged = (any::<Index>(), prop::collection::vec(splice, 1..5)).prop_map(|(seed, splices)| {
            let mut input = seed.get(&seeds).clone();
            for ([at, donor, from], lost, gained, byte) in splices {
                let (at, donor) = (at.index(input.len() + 1), donor.get(&seeds));
                let gift = donor.iter().skip(from.index(donor.len() + 1)).take(gained);
                let gift = gift.copied().chain((gained == 0).then_some(byte));
                input.splice(at..(at + lost).min(input.len()), gift);
            }
            input
        });
        let config =
            Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let outcome = TestRunner::new(config).run(&damaged, |input| {
            (target.check)(&input);
            Ok(())
        });
        if let Err(proptest::test_runner::TestError::Fail(why, input)) = &outcome {
            panic!("{why}\non the input {:?}", text(input));
        }
        outcome.unwrap();
    }

    #[test]
    fn java() {
        survives_damage(&JAVA, 500);
    }

    #[test]
    fn comments() {
        survives_damage(&COMMENTS, 300);
    }

    #[test]
    fn grammar() {
        survives_damage(&GRAMMAR, 1000);
    }

    #[test]
    fn english() {
        survives_damage(&ENGLISH, 500);
    }

    #[test]
    fn data() {
        survives_damage(&DATA, 500);
    }

    #[test]
    fn documents() {
        survives_damage(&DOCUMENTS, 300);
    }

    #[test]
    fn bots() {
        survives_damage(&BOTS, 100);
    }
}
