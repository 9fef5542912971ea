//! What must hold of any document, operator, bot or test.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use super::bot::Bot;
use super::declared::Declarations;
use super::document::{self, Document};
use super::hosts::{Host, Pipeline, Role};
use super::mutant::Mutant;
use super::operators::mutants;
use super::simulator::Simulator;
use super::suite::{Suite, e2e, results};
use super::tree::Tree;

/// The text is read as YAML, as JSON, and as declared operators for an automaton.
pub fn document(text: &str) {
    for file in ["a.yml", "a.json"] {
        Document::parse(file, text.to_owned()).iter().for_each(document::fuzz::check);
    }
    if let Ok(declarations) = Declarations::parse(text) {
        let mut tree = Tree::default();
        tree.set_text("a.json", include_str!("../../corpus/automata/automaton.json")).unwrap();
        each_changes(&tree, &declarations.mutants(&tree, Some("a.json"), &|_| true).unwrap_or_default());
    }
}

/// `input` is the name of a file of one of the bots in `folder`, and on the next lines a new text for
/// it. The bot is mutated, or its tests are run. Without such a name, the text is a test command's output.
pub fn bot_file(folder: &Path, input: &str) {
    const BOTS: [&str; 3] = ["library/", "parcels/", "pizzeria/"];
    static TREES: OnceLock<[Tree; 3]> = OnceLock::new();
    let trees = TREES.get_or_init(|| BOTS.map(|name| Tree::read(&folder.join(name)).unwrap()));
    let (name, text) = input.split_once('\n').unwrap_or(("", input));
    let Some((name, tree)) =
        BOTS.iter().zip(trees).find_map(|(bot, tree)| Some((name.strip_prefix(bot)?, tree)))
    else {
        let mut tested = results::junit(text).unwrap_or_else(|| results::tap(text));
        tested.extend(e2e::results("", text, &[]));
        return assert!(tested.iter().flat_map(|test| &test.failure).all(|failure| !failure.contains('\n')));
    };
    let mut tree = tree.clone();
    tree.set_text(name, text).unwrap();
    let Ok(Some(bot)) = Bot::read(&tree) else { return };
    bot.unread(&tree);
    if !name.starts_with("tests/") {
        each_changes(&tree, &mutants(&bot, &|_| true, &mut |_| Ok(None)).unwrap());
    }
    let (mut suite, mut simulator) = (Suite::default(), Simulator::new(Pipeline::Own));
    if suite.add_own(&tree).is_ok() && simulator.open(&tree, Role::Original, Duration::MAX).is_ok() {
        _ = suite.run(&mut simulator);
    }
}

fn each_changes(tree: &Tree, mutants: &[Mutant]) {
    for mutant in mutants {
        let mutated = mutant.apply(tree);
        assert!(mutated.ok().is_none_or(|mutated| mutated.digest() != tree.digest()), "{mutant:?}");
    }
}
