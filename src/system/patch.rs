//! The header of a file in a patch, as `git apply` and `patch -p1` read it. Knows nothing of its hunks.

pub fn header_to_change(path: &str) -> String {
    format!("--- {}\n+++ {}\n", name("a", path), name("b", path))
}

pub fn header_to_delete(path: &str) -> String {
    format!("--- {}\n+++ /dev/null\n", name("a", path))
}

/// Only a tab tells those tools where a name with a space ends.
fn name(side: &str, path: &str) -> String {
    format!("{side}/{path}{}", if path.contains(' ') { "\t" } else { "" })
}
