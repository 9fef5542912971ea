//! Times `docoracle compile` against a plain one-thread tree-sitter parse of the same files.
//!
//! usage: cargo bench --bench translate -- JDK [--models] [--all]
//!
//! JDK is the folder of a JDK that has `lib/src.zip`. `--models` adds cold and warm runs with the
//! models, and `--all` a run over every module.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const RUNS: usize = 3;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: i64,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some(jdk) = arguments.iter().find(|argument| !argument.starts_with("--")).map(PathBuf::from) else {
        println!("usage: cargo bench --bench translate -- JDK [--models] [--all]");
        return Ok(());
    };
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let scratch = tempfile::tempdir()?;
    let sources = scratch.path().join("sources");
    let archive = jdk.join("lib/src.zip");
    zip::ZipArchive::new(
        File::open(&archive).with_context(|| format!("cannot open {}", archive.display()))?,
    )?
    .extract(&sources)?;
    let base = sources.join("java.base");
    let compile = |path: &Path, models: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_docoracle"));
        command
            .arg("compile")
            .arg(path)
            .arg("--jdk")
            .arg(&jdk)
            .args(["--format", "jsonl", "--models", models]);
        command
    };

    let parse = median(|| plain_parse(&base))?;
    println!("{:44}{:6.2} s", "java.base, plain parse", parse.seconds);
    let off = median(|| run(&mut compile(&base, "off")))?;
    report("java.base, --models off", off, parse, "the parse");
    report(
        "ArrayList.java, --models off",
        median(|| run(&mut compile(&base.join("java/util/ArrayList.java"), "off")))?,
        parse,
        "the parse",
    );
    if has("--models") {
        // The models stay where they are; only their remembered answers are left behind.
        let cache = scratch.path().join("cache");
        run(&mut compile(&base.join("java/util/Stack.java"), "on"))?;
        fs::create_dir(&cache)?;
        std::os::unix::fs::symlink(user_cache()?.join("models-v1"), cache.join("models-v1"))?;
        let with_models = || run(compile(&base, "on").env("DOCORACLE_CACHE", &cache));
        report("java.base, --models on, cold", with_models()?, off, "--models off");
        report("java.base, --models on, warm", median(with_models)?, off, "--models off");
    }
    if has("--all") {
        let parse = plain_parse(&sources)?;
        println!("{:44}{:6.2} s", "every module, plain parse", parse.seconds);
        report("every module, --models off", run(&mut compile(&sources, "off"))?, parse, "the parse");
    }
    Ok(())
}

fn user_cache() -> Result<PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let shared = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    variable("DOCORACLE_CACHE").or(shared.map(|folder| folder.join("docoracle"))).context("HOME is not set")
}

fn report(name: &str, cost: Cost, baseline: Cost, of: &str) {
    println!(
        "{name:44}{:6.2} s {:5} MB  {:.2} times {of}",
        cost.seconds,
        cost.megabytes,
        cost.seconds / baseline.seconds
    );
}

fn median(measure: impl Fn() -> Result<Cost>) -> Result<Cost> {
    let mut costs = (0..RUNS).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(costs[RUNS / 2])
}

fn plain_parse(folder: &Path) -> Result<Cost> {
    let start = Instant::now();
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into())?;
    for entry in ignore::WalkBuilder::new(folder).standard_filters(false).build() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "java") {
            parser.parse(fs::read(path)?, None).context("the parse was cancelled")?;
        }
    }
    Ok(Cost { seconds: start.elapsed().as_secs_f64(), megabytes: 0 })
}

/// Wall time, and the peak memory of the largest process that it waited for or was.
fn run(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let pid = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.id();
    let mut status = 0;
    // SAFETY: `rusage` is plain data, and `wait4` writes only through the two pointers given.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(pid.try_into()?, &mut status, 0, &mut usage);
        usage
    };
    ensure!(status == 0, "{command:?} failed");
    Ok(Cost { seconds: start.elapsed().as_secs_f64(), megabytes: usage.ru_maxrss / 1024 })
}
