//! Reads Randoop specifications.

use serde_json::Value;

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn texts(value: &Value) -> Vec<&str> {
    value.as_array().unwrap().iter().map(text).collect()
}

pub fn clauses(entry: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let of_kind = move |kind| entry[kind].as_array().unwrap().iter().map(move |clause| (kind, clause));
    ["pre", "post", "throws"].into_iter().flat_map(of_kind)
}

/// The receiver's, the parameters' and the result's.
pub fn names(entry: &Value) -> Vec<&str> {
    let identifiers = &entry["identifiers"];
    [
        vec![text(&identifiers["receiverName"])],
        texts(&identifiers["parameters"]),
        vec![text(&identifiers["returnName"])],
    ]
    .concat()
}

/// In the form that `fixtures/randoop/model/Model.java` loads.
pub fn table(entries: &[Value]) -> String {
    let mut table = String::new();
    for entry in entries {
        let operation = &entry["operation"];
        let (types, names) = (texts(&operation["parameterTypes"]).join(" "), names(entry).join(" "));
        let (class, name) = (text(&operation["classname"]), text(&operation["name"]));
        table += &format!("operation\t{class}\t{name}\t{types}\t{names}\n");
        for (kind, clause) in clauses(entry) {
            let last = clause["property"]["condition"].as_str().or(clause["exception"].as_str());
            table +=
                &format!("{kind}\t{}\t{}\n", text(&clause["guard"]["condition"]), last.unwrap_or_default());
        }
    }
    table
}
