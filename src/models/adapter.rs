//! Telling the user how to run a model through `adapter.py`. Never runs it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::system::platform::RealPath;

/// How a refusal points to the adapter, in the worker too.
pub const POINTER: &str = "use docoracle's models/adapter.py";
/// From its docstring. A project may have a `models/adapter.py` of its own.
const MARK: &str = "Serves any model of Python's transformers to docoracle";

/// The same reason, with the command for this model in place of [`POINTER`].
pub fn with_command(reason: &str, model: &str, worker: &Path) -> String {
    if !reason.contains(POINTER) {
        return reason.to_owned();
    }
    let found = near(worker).or_else(|| near(&std::env::current_exe().ok()?));
    reason.replace(POINTER, &cure(found.as_deref(), model))
}

fn cure(adapter: Option<&Path>, model: &str) -> String {
    let command = |path: &str| quoted(&format!("cmd:python3 {} {}", quoted(path), quoted(model)));
    match adapter.and_then(Path::to_str) {
        Some(path) => format!("use the adapter, {}", command(path)),
        None => format!(
            "take models/adapter.py from docoracle's repository or archive, and use {}",
            command("/path/to/adapter.py")
        ),
    }
}

/// The program is in an archive's `bin`, or in a clone's `target/release` or `models/target/release`.
fn near(program: &Path) -> Option<PathBuf> {
    let program = program.real_path().ok()?;
    let mut places = program.ancestors().skip(2).take(3).map(|root| root.join("models/adapter.py"));
    places.find(|path| path.is_file() && fs::read_to_string(path).is_ok_and(|text| text.contains(MARK)))
}

/// As one word of a shell.
fn quoted(text: &str) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "/._-@".contains(c)) {
        text.to_owned()
    } else if text.contains('\'') && !text.contains(['"', '$', '`', '\\', '!']) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::files::write_atomically;

    #[test]
    fn only_docoracles_own_file_is_found() {
        let real = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/models/adapter.py")).unwrap();
        for folder in ["bin", "target/release", "models/target/release"] {
            let root = tempfile::tempdir().unwrap();
            let (program, adapter) =
                (root.path().join(folder).join("w"), root.path().join("models/adapter.py"));
            write_atomically(&program, b"").unwrap();
            write_atomically(&adapter, b"print('of another project')").unwrap();
            assert_eq!(near(&program), None);
            write_atomically(&adapter, &real).unwrap();
            assert_eq!(near(&program), adapter.real_path().ok());
        }
    }

    #[test]
    fn the_command_can_be_pasted_or_says_where_the_file_comes_from() {
        let found = |path, model| cure(Some(Path::new(path)), model);
        assert_eq!(found("/d/adapter.py", "a/b@c"), "use the adapter, 'cmd:python3 /d/adapter.py a/b@c'");
        assert_eq!(found("/d e/a.py", "/m"), r#"use the adapter, "cmd:python3 '/d e/a.py' /m""#);
        assert_eq!(found("/a.py", "/$m"), r"use the adapter, 'cmd:python3 /a.py '\''/$m'\'''");
        assert!(cure(None, "a/b").ends_with("archive, and use 'cmd:python3 /path/to/adapter.py a/b'"));
    }
}
