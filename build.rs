//! Embeds the Java sources that the program compiles when it runs.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Each folder becomes `$OUT_DIR/NAME.rs`, a slice with the relative path and the text of each Java file in it.
const FOLDERS: &[(&str, &str)] = &[("harness", "harness/src/main/java")];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    for (name, folder) in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        fs::write(out.join(format!("{name}.rs")), listing(Path::new(folder))?)?;
    }
    Ok(())
}

fn listing(folder: &Path) -> io::Result<String> {
    let mut files = Vec::new();
    add_java_files(folder, &mut files)?;
    files.sort();
    let entry = |file: &PathBuf| {
        let name = file.strip_prefix(folder).expect("the file was found in the folder");
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {file:?}))),\n")
    };
    Ok(format!("&[\n{}]", files.iter().map(entry).collect::<String>()))
}

fn add_java_files(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            add_java_files(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "java") {
            files.push(path);
        }
    }
    Ok(())
}
