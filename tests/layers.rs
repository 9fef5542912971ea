//! Imports point one way.

use std::fs;

/// A layer may use those in the rows below its own.
const LAYERS: [&[&str]; 8] = [
    &["cli"],
    &["report", "emit"],
    &["search", "metamorphic", "mutate"],
    &["translate", "project"],
    &["oracle"],
    &["java", "english"],
    &["models"],
    &["system"],
];

#[test]
fn no_layer_uses_one_beside_or_above_it() {
    let row = |layer: &str| LAYERS.iter().position(|row| row.contains(&layer));
    let mut imports = 0;
    for entry in
        ignore::Walk::new("src").flatten().filter(|entry| entry.depth() > 1 && entry.path().is_file())
    {
        let own = entry.path().iter().nth(1).unwrap().to_str().unwrap();
        for rest in fs::read_to_string(entry.path()).unwrap().split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            let is_below = row(own).zip(row(used)).is_some_and(|(own, used)| own < used);
            assert!(used == own || is_below, "{} uses `crate::{used}`", entry.path().display());
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}
