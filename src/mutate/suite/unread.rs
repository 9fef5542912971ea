//! The files that look like tests, and that neither Rasa's worker nor the simulator runs.

use crate::mutate::bot::unknown_steps;
use crate::mutate::document::{Document, is_json, is_yaml};
use crate::mutate::tree::Tree;
use crate::mutate::unread::{is_among_tests, is_incidental, sections, some_of};

const BOTIUM: &str = "not run, as only Botium's text formats are read; run Botium with --serve and --command";
const BOTIUM_KEYS: [&str; 4] = ["convos", "partialConvos", "utterances", "scriptingMemory"];

/// Why a file that was passed over matters, if it does. In a folder of tests, every file may be one.
pub fn passed_over(tree: &Tree, file: &str, is_in_tests: bool) -> Option<&'static str> {
    if is_incidental(file) {
        return None;
    }
    let (is_test, name) = (is_in_tests || is_among_tests(file), file.to_lowercase());
    let sections = if is_yaml(file) { sections(tree, file) } else { Vec::new() };
    let has = |keys: &[&str]| sections.iter().any(|own| keys.contains(&&**own));
    let says = |words: &str| tree.text(file).is_ok_and(|text| text.contains(words));
    let is_botium =
        [".convo.", ".pconvo.", ".utterances.", ".scriptingmemory."].iter().any(|own| name.contains(own))
            || has(&BOTIUM_KEYS)
            || is_json(file) && says("\"convos\"");
    Some(match () {
        _ if has(&["test_cases"]) => {
            "only Rasa Pro runs e2e tests; give --command 'rasa train && rasa test e2e FOLDER'"
        }
        _ if is_botium => BOTIUM,
        _ if !is_test => return None,
        _ if has(&["stories"]) => {
            "stories in a file that is not named test_*.yml are not run; rename it, or name it with --tests"
        }
        _ if has(&["nlu"]) => "phrases for `rasa test nlu` are not run",
        _ => "not run, as only test stories in YAML and Botium's convos in text are read",
    })
}

/// What a file of test stories has besides those that are run.
pub fn among_stories(document: &Document) -> Vec<String> {
    let sections = document.roots().enumerate().flat_map(|(number, root)| {
        let filled = root.members().filter(|own| own.members().next().is_some());
        filled.map(|own| own.key()).filter(move |key| number > 0 || !["stories", "metadata"].contains(key))
    });
    let reasons = [
        (sections.collect(), "these sections are not run"),
        (
            document.root().iter().flat_map(unknown_steps).collect::<Vec<_>>(),
            "these have a step of a kind that is not read",
        ),
    ];
    let reasons = reasons.into_iter().filter(|(names, _)| !names.is_empty());
    reasons.map(|(names, reason)| format!("{reason}: {}", some_of(&names, 5))).collect()
}
