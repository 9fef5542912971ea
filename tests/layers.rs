//! Imports point one way.

#[path = "common/imports.rs"]
mod imports;

use std::collections::BTreeMap;
use std::fs;

use imports::{Imports, circles, imports};

/// A layer may use those in the rows below its own.
type Rows = &'static [&'static [&'static str]];

const CRATE: Rows =
    &[&["library"], &["cli"], &["javadoc", "nlp", "mutate"], &["english"], &["models"], &["system"]];

const JAVADOC: Rows = &[
    &["propose"],
    &["jobs"],
    &["analysis"],
    &["proposals"],
    &["settings"],
    &["report"],
    &["emit"],
    &["search"],
    &["translate", "project"],
    &["oracle", "laws"],
    &["java"],
];

fn own_imports() -> Imports {
    imports(&|file| fs::read_to_string(format!("src/{file}")).ok())
}

/// The imports between the layers in `folder` that do not point down.
fn wrong_ways(imports: &Imports, folder: &str, rows: Rows) -> Vec<String> {
    let layer = |file: &str| {
        let name = file.strip_prefix(folder)?.split(['/', '.']).next()?;
        let row = rows.iter().position(|row| row.contains(&name));
        Some((row.unwrap_or_else(|| panic!("{file} is in no layer")), name.to_owned()))
    };
    let mut wrong = Vec::new();
    for (file, used) in imports {
        for (other, item) in used {
            if layer(file).zip(layer(other)).is_some_and(|(own, used)| own != used && own.0 >= used.0) {
                wrong.push(format!("{file} uses `{item}` of {other}"));
            }
        }
    }
    wrong
}

#[test]
fn no_tool_imports_another_and_the_shared_ground_imports_no_tool() {
    let imports = own_imports();
    assert!(imports["cli/check.rs"].contains_key("javadoc/analysis.rs"));
    let wrong = wrong_ways(&imports, "", CRATE);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_layers_of_the_javadoc_tool_point_one_way() {
    let wrong = wrong_ways(&own_imports(), "javadoc/", JAVADOC);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = own_imports();
    let describe = |circle: &Vec<&str>| {
        let steps = circle.iter().zip(circle.iter().cycle().skip(1));
        let steps = steps.map(|(&file, &next)| format!("{file} uses `{}` of ", imports[file][next]));
        steps.collect::<String>() + circle[0]
    };
    let circles: Vec<_> = circles(&imports).iter().map(describe).collect();
    assert!(circles.is_empty(), "\n{}\n", circles.join("\n"));
}

fn made_up(changed: &[(&str, &str)]) -> Imports {
    let files = [
        ("lib.rs", "mod shop; mod till;"),
        ("shop/mod.rs", "mod price; mod shelf; pub use price::Price as Cost; pub use self::shelf::*;"),
        ("shop/price.rs", "pub struct Price;"),
        ("shop/shelf.rs", "use super::{Cost, price}; pub fn stock(till: Cost) { till.total(); }"),
        ("till.rs", "use crate::shop; pub fn total() { println!(\"{}\", shop::stock()); }"),
    ];
    let files: BTreeMap<_, _> = files.iter().chain(changed).copied().collect();
    imports(&|file| files.get(file).map(ToString::to_string))
}

#[test]
fn an_import_leads_to_the_file_that_defines_the_item() {
    let imports = made_up(&[]);
    let all: Vec<_> =
        imports.iter().flat_map(|(file, used)| used.keys().map(|own| (&**file, &**own))).collect();
    assert_eq!(all, [("shop/shelf.rs", "shop/price.rs"), ("till.rs", "shop/shelf.rs")]);
    assert!(circles(&imports).is_empty());
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for closing in [
        "use crate::till::total;",
        "use super::super::till::{self as desk}; fn sum() { desk::total() }",
        "use crate::till::*; fn sum() { total() }",
        "fn sum() { use crate::{till::{total}}; }",
        "fn sum() { assert!(crate::till::total() > 0); }",
        "mod inner { fn sum() { super::super::super::till::total() } }",
    ] {
        let imports = made_up(&[("shop/price.rs", &format!("pub struct Price; {closing}"))]);
        let found: Vec<_> = circles(&imports).into_iter().collect();
        assert_eq!(found, [["shop/price.rs", "till.rs", "shop/shelf.rs"]], "{closing}");
    }
}

#[test]
fn a_file_that_uses_what_it_re_exports_imports_it() {
    let shop = "mod price; pub use price::Price; pub struct Shop(Price);";
    let imports = made_up(&[("shop/mod.rs", shop), ("shop/price.rs", "pub struct Price(Box<super::Shop>);")]);
    assert_eq!(Vec::from_iter(circles(&imports)), [["shop/mod.rs", "shop/price.rs"]]);
}

#[test]
fn code_for_tests_makes_no_circle() {
    let price = "pub struct Price; #[cfg(test)] mod tests { use crate::till::total; }";
    assert!(circles(&made_up(&[("shop/price.rs", price)])).is_empty());
}

#[test]
fn an_import_of_a_layer_above_or_beside_is_wrong() {
    let wrong = |rows| wrong_ways(&made_up(&[]), "", rows);
    assert!(wrong(&[&["till"], &["shop"]]).is_empty());
    assert_eq!(wrong(&[&["shop"], &["till"]]), ["till.rs uses `stock` of shop/shelf.rs"]);
    assert_eq!(wrong(&[&["shop", "till"]]).len(), 1);
}
