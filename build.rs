//! Embeds the Java sources that the program compiles when it runs, and the jar of ASM, which they need.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use sha2::{Digest, Sha256};

/// Each folder becomes `$OUT_DIR/NAME.rs`, a slice with the relative path and the text of each Java file in it.
const FOLDERS: &[(&str, &str)] = &[("harness", "harness/src/main/java"), ("laws", "laws")];
const POM: &str = "harness/pom.xml";
const ASM_VARIABLE: &str = "DOCORACLE_ASM_JAR";

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    for (name, folder) in FOLDERS {
        fs::write(out.join(format!("{name}.rs")), listing(Path::new(folder))?)?;
    }
    identify_build()?;
    embed_asm(&out)
}

/// Sets `DOCORACLE_BUILD` to a digest of the sources, so that no build takes another's results from the cache.
fn identify_build() -> io::Result<()> {
    let mut files = Vec::new();
    for (folder, extension) in FOLDERS.iter().map(|(_, folder)| (*folder, "java")).chain([("src", "rs")]) {
        println!("cargo::rerun-if-changed={folder}");
        add_files(Path::new(folder), extension, &mut files)?;
    }
    files.sort();
    let mut hash = Sha256::new_with_prefix(fs::read(POM)?);
    for file in files {
        hash.update(Sha256::digest(fs::read(file)?));
    }
    println!("cargo::rustc-env=DOCORACLE_BUILD={}", hex(&hash.finalize()));
    Ok(())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn listing(folder: &Path) -> io::Result<String> {
    let mut files = Vec::new();
    add_files(folder, "java", &mut files)?;
    files.sort();
    let entry = |file: &PathBuf| {
        let name = file.strip_prefix(folder).expect("the file was found in the folder");
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {file:?}))),\n")
    };
    Ok(format!("&[\n{}]", files.iter().map(entry).collect::<String>()))
}

fn add_files(folder: &Path, extension: &str, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            add_files(&path, extension, files)?;
        } else if path.extension().is_some_and(|own| own == extension) {
            files.push(path);
        }
    }
    Ok(())
}

/// Writes `$OUT_DIR/asm.jar`. Most of the crate works without ASM, so if there is none the file is empty.
fn embed_asm(out: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={POM}");
    println!("cargo::rerun-if-env-changed={ASM_VARIABLE}");
    let pom = fs::read_to_string(POM)?;
    let (version, checksum) = (property(&pom, "asm.version"), property(&pom, "asm.sha256"));
    println!("cargo::rustc-env=DOCORACLE_ASM_VERSION={version}");
    println!("cargo::rustc-env=DOCORACLE_ASM_SHA256={checksum}");

    let embedded = out.join("asm.jar");
    let found = match env::var_os(ASM_VARIABLE).filter(|path| !path.is_empty()) {
        Some(path) => {
            println!("cargo::rerun-if-changed={}", path.display());
            read_checked(Path::new(&path), checksum)
        }
        None => read_checked(&embedded, checksum)
            .or_else(|_| read_checked(&in_local_repository(version), checksum))
            .or_else(|_| read_checked(&copy_with_maven(version, out)?, checksum)),
    };
    let jar = found.unwrap_or_else(|why| {
        println!(
            "cargo::warning=building without ASM {version}, which `check` and `junit` need: {why}. \
             Install Maven, or set {ASM_VARIABLE} to the absolute path of asm-{version}.jar."
        );
        Vec::new()
    });
    fs::write(embedded, jar)
}

fn property<'a>(pom: &'a str, name: &str) -> &'a str {
    let value = pom.split_once(&format!("<{name}>")).and_then(|(_, rest)| rest.split_once('<'));
    value.unwrap_or_else(|| panic!("{POM} has no property {name}")).0
}

fn read_checked(jar: &Path, checksum: &str) -> Result<Vec<u8>, String> {
    let bytes = fs::read(jar).map_err(|error| format!("cannot read {}: {error}", jar.display()))?;
    let actual = hex(&Sha256::digest(&bytes));
    if actual == checksum { Ok(bytes) } else { Err(format!("{} has another SHA-256", jar.display())) }
}

fn in_local_repository(version: &str) -> PathBuf {
    let repository = env::home_dir().unwrap_or_default().join(".m2/repository");
    repository.join(format!("org/ow2/asm/asm/{version}/asm-{version}.jar"))
}

/// Maven knows the user's mirrors, proxies and local repository.
fn copy_with_maven(version: &str, out: &Path) -> Result<PathBuf, String> {
    let jar = out.join(format!("asm-{version}.jar"));
    // Maven would not replace a damaged copy.
    let _ = fs::remove_file(&jar);
    let mut maven = Command::new(if cfg!(windows) { "mvn.cmd" } else { "mvn" });
    maven.args(["--quiet", "--batch-mode", "dependency:copy", "-DoutputDirectory=."]);
    maven.arg(format!("-Dartifact=org.ow2.asm:asm:{version}"));
    if env::var("CARGO_NET_OFFLINE").is_ok_and(|value| value == "true") {
        maven.arg("--offline");
    }
    maven.current_dir(out).stdin(Stdio::null());
    let output = maven.output().map_err(|error| format!("cannot run mvn: {error}"))?;
    if output.status.success() {
        return Ok(jar);
    }
    // A missing file counts as changed, so the next build tries again.
    println!("cargo::rerun-if-changed={}", jar.display());
    let log = String::from_utf8_lossy(&output.stdout);
    Err(format!("mvn failed: {}", log.lines().find(|line| line.contains("ERROR")).unwrap_or("no message")))
}
