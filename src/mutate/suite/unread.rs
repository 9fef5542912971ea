//! The files that look like tests, and that neither Rasa's worker nor the simulator runs.

use crate::mutate::bot::{UNKNOWN_STEP, is_test_stories, unknown_steps};
use crate::mutate::document::{Document, is_json, is_yaml};
use crate::mutate::tree::Tree;
use crate::mutate::unread::{Unread, is_among_tests, is_incidental, sections};

pub const MISNAMED: &str = "stories in a file that is not named test_*.yml are not run as tests; rename it";
const BOTIUM: &str = "not run, as only Botium's text formats are read; run Botium with --serve and --command";
const BOTIUM_KEYS: [&str; 4] = ["convos", "partialConvos", "utterances", "scriptingMemory"];
/// How the names of YAML files for containers, for CI and for Rasa's connections begin.
const SETTINGS_NAMES: &str = "docker-compose compose. ci. gitlab-ci azure-pipelines bitbucket-pipelines cloudbuild \
    buildspec endpoints. credentials.";
/// What marks settings under any other name.
const SETTINGS_KEYS: [&str; 6] = ["services", "jobs", "pipelines", "workflows", "pipeline", "policies"];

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
    let base = name.rsplit('/').next().unwrap_or(&name);
    let is_settings =
        has(&SETTINGS_KEYS) || is_yaml(file) && SETTINGS_NAMES.split(' ').any(|own| base.starts_with(own));
    Some(match () {
        // They are named one by one.
        _ if has(&["test_cases"]) && tree.document(file).is_ok() => return None,
        _ if is_botium => BOTIUM,
        _ if !is_test => return None,
        _ if has(&["stories"]) => MISNAMED,
        _ if has(&["nlu"]) => "phrases for `rasa test nlu` are not run",
        _ if is_settings && !has(&["test_cases"]) => return None,
        _ => "not run, as only test stories in YAML and Botium's convos in text are read",
    })
}

/// Whether it is in a format of Botium's that is not read here.
pub fn is_for_botium(tree: &Tree, file: &str) -> bool {
    passed_over(tree, file, false) == Some(BOTIUM)
}

/// Whether it holds stories that are meant as tests, and that Rasa does not take for tests.
pub fn is_misnamed(tree: &Tree, file: &str) -> bool {
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
    let is_meant =
        is_among_tests(folder) || matches!(name.rsplit(['.', '_', '-']).nth(1), Some("test" | "tests"));
    is_meant
        && is_yaml(file)
        && !is_test_stories(file)
        && !is_incidental(file)
        && sections(tree, file).iter().any(|own| own == "stories")
}

/// What a file of test stories has besides those that are run.
pub fn among_stories(name: &str, document: &Document) -> Vec<Unread> {
    let sections = document.roots().enumerate().flat_map(|(number, root)| {
        let filled = root.members().filter(|own| own.members().next().is_some());
        filled.map(|own| own.key()).filter(move |key| number > 0 || !["stories", "metadata"].contains(key))
    });
    let odd = document.root().iter().flat_map(unknown_steps).collect::<Vec<_>>();
    let sections = Unread::parts(name, sections, "of a file of tests, only its first `stories` are run");
    sections.into_iter().chain(Unread::parts(name, odd, UNKNOWN_STEP)).collect()
}
