//! What must hold of any YAML or JSON document, and of its edits.

use serde_json::json;

use super::{At, Change, Document, apply, edits};

/// More nodes than this are not edited, as each edit is parsed again.
const MOST_EDITED: usize = 4;

/// Every node lies within the text, and every edit applies. Edited JSON parses again. So does YAML whose
/// scalar is replaced, if it has no anchor to lose; other edits may break odd YAML, and make invalid mutants.
pub fn check(document: &Document) {
    let mut nodes: Vec<At> = document.roots().collect();
    for index in 0.. {
        let Some(at) = nodes.get(index).cloned() else { break };
        assert!(document.text.get(at.node.span.clone()).is_some(), "{:?}", at.node);
        assert!(document.text.get(at.node.start..at.node.span.end).is_some(), "{:?}", at.node);
        nodes.extend(at.members());
    }
    let members = &nodes[document.roots.len()..];
    let stride = members.len().div_ceil(MOST_EDITED).max(1);
    for at in members.iter().skip(document.text.len() % stride).step_by(stride) {
        let (spot, parent) = (at.spot(), document.at(&at.spot().parent()));
        let key = |at: &At| at.is_map().then(|| "z".to_owned());
        let first = parent.members().next().unwrap().spot();
        let changes = [
            Change::Put(spot.clone(), json!("x")),
            Change::Remove(spot.clone()),
            Change::Rename(spot.clone(), "k"),
            Change::Add(spot.clone(), key(at), json!([1])),
            Change::Clone {
                spot: spot.clone(),
                key: key(&parent),
                changes: vec![Change::Put(spot.clone(), json!(2))],
            },
            Change::Swap([first.clone(), first], [spot.clone(), spot]),
        ];
        let line = at.lines().last().map(|(_, spot)| Change::Remove(spot));
        for (index, change) in changes.into_iter().chain(line).enumerate() {
            let found = edits(std::slice::from_ref(&change), &|_| document).into_values().flatten().next();
            let text = apply(&document.text, &found.unwrap_or_default());
            let is_plain = index == 0 && at.text().is_some() && !document.text.contains('&');
            if document.is_json || is_plain {
                let edited = Document::parse(&document.file, text.clone());
                assert!(edited.is_ok(), "{change:?} gave {text:?}: {edited:?}");
            }
        }
    }
}
