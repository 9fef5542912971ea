//! Botium's text formats: convos, partial convos, lists of utterances and tables of values, run as Botium runs them.

use std::collections::{BTreeMap, VecDeque};

use super::assertion::is_like;
use super::memory::{Case, Memory, Tables, function};
use super::script::{Step, is_tag, steps};
use crate::mutate::hosts::{Host, Tested, Tried, new_sender};
use crate::mutate::unread::Unread;

/// The most tests that one convo's utterances and tables are expanded into.
const EXPANSION_LIMIT: usize = 1000;
/// The most steps in a convo, with all that it includes.
const STEP_LIMIT: usize = 10_000;

#[derive(Debug, Default)]
pub struct Convos {
    convos: Vec<Convo>,
    partials: BTreeMap<String, Vec<Step>>,
    utterances: BTreeMap<String, Vec<String>>,
    /// Each file of utterances, and the name of its list.
    lists: Vec<(String, String)>,
    tables: Tables,
    broken_tables: Vec<String>,
}

#[derive(Debug)]
struct Convo {
    file: String,
    name: String,
    steps: Vec<Step>,
    /// Without scripting memory, `$name` is only text.
    has_memory: bool,
}

impl Convos {
    pub fn reads(file: &str) -> bool {
        [".convo.txt", ".pconvo.txt", ".utterances.txt", ".scriptingmemory.txt"]
            .iter()
            .any(|ending| file.ends_with(ending))
    }

    pub fn is_empty(&self) -> bool {
        self.convos.is_empty()
    }

    pub fn add(&mut self, file: &str, text: &str, has_memory: bool) {
        let lines: Vec<_> = text.trim().split(['\n']).map(str::trim).collect();
        if file.ends_with(".utterances.txt") {
            let texts = lines[1..].iter().filter(|line| !line.is_empty()).map(|line| line.to_string());
            self.lists.push((file.to_owned(), lines[0].to_owned()));
            return self.utterances.entry(lines[0].to_owned()).or_default().extend(texts);
        }
        if file.ends_with(".scriptingmemory.txt") {
            let is_table = self.tables.add(&lines);
            return self.broken_tables.extend((!is_table).then(|| file.to_owned()));
        }
        let steps = steps(&lines);
        let name = if is_tag(lines[0]) || lines[0].is_empty() { file } else { lines[0] }.to_owned();
        match file.ends_with(".pconvo.txt") {
            true => _ = self.partials.insert(name, steps),
            false => self.convos.push(Convo { file: file.to_owned(), name, steps, has_memory }),
        }
    }

    /// With the partial convos in their places.
    fn flatten<'a>(&'a self, steps: &'a [Step]) -> Result<Vec<&'a Step>, String> {
        let (mut flat, mut pending): (Vec<&Step>, Vec<_>) = (Vec::new(), steps.iter().rev().collect());
        for _ in 0..STEP_LIMIT {
            match pending.pop() {
                _ if pending.len() > STEP_LIMIT => break,
                None if flat.iter().any(|step| matches!(step, Step::Bot { .. })) => return Ok(flat),
                None => return Err("it has no #bot step".to_owned()),
                Some(Step::Unknown(word)) => return Err(format!("only Botium itself can run {word}")),
                Some(Step::Include(name)) => {
                    pending.extend(
                        self.partials
                            .get(name)
                            .ok_or(format!("no partial convo is named {name}"))?
                            .iter()
                            .rev(),
                    );
                }
                Some(step) => flat.push(step),
            }
        }
        Err(format!("it includes itself, or has over {STEP_LIMIT} steps"))
    }

    fn wordings<'a>(&'a self, text: &'a String) -> &'a [String] {
        self.utterances
            .get(text)
            .filter(|list| !list.is_empty())
            .map_or(std::slice::from_ref(text), |list| list)
    }

    /// The wordings of each thing that the user says, and the cases of each table that the steps use.
    fn choices<'a>(&'a self, steps: &[&'a Step], has_memory: bool) -> (Vec<&'a [String]>, Vec<&'a [Case]>) {
        let (mut lists, mut texts) = (Vec::new(), Vec::new());
        for step in steps {
            match step {
                Step::Me(text) => lists.push(self.wordings(text)),
                Step::Bot { text, assertions, .. } => {
                    texts.extend(
                        self.wordings(text).iter().chain(assertions.iter().flat_map(|own| own.arguments())),
                    );
                }
                _ => {}
            }
        }
        texts.extend(lists.iter().copied().flatten());
        (lists, if has_memory { self.tables.filling(&texts) } else { Vec::new() })
    }

    /// The lists that no convo says, the tables that fill nothing, and the convos that make more tests than are run.
    pub fn unread(&self) -> Vec<Unread> {
        let steps = || self.convos.iter().map(|convo| &convo.steps).chain(self.partials.values()).flatten();
        let is_used = |name: &String| {
            steps().any(|step| matches!(step, Step::Me(text) | Step::Bot { text, .. } if text == name))
        };
        let unused = self.lists.iter().filter(|(_, name)| !is_used(name));
        let unused = unused.map(|(file, _)| Unread::new(file, "utterances that no convo uses are not run"));
        let is_cut = |convo: &&Convo| {
            let (lists, tables) =
                self.choices(&self.flatten(&convo.steps).unwrap_or_default(), convo.has_memory);
            combinations(&lists, &tables) > EXPANSION_LIMIT
        };
        let reason = format!(
            "only the first {EXPANSION_LIMIT} combinations of a convo's utterances and values are run"
        );
        let broken = self
            .broken_tables
            .iter()
            .map(|file| Unread::new(file, "not read, as it is no table of `|$name` and cases"));
        unused
            .chain(broken)
            .chain(self.convos.iter().filter(is_cut).map(|convo| Unread::new(&convo.file, &reason)))
            .collect()
    }

    pub fn run(&self, host: &mut dyn Host) -> Tried<Vec<Tested>> {
        let mut tested = Vec::new();
        for Convo { file, name, steps, has_memory } in &self.convos {
            let mut report = |name, failure| tested.push(Tested { file: file.clone(), name, failure });
            let steps = match self.flatten(steps) {
                Ok(steps) => steps,
                Err(reason) => {
                    report(name.clone(), Some(reason));
                    continue;
                }
            };
            let (lists, tables) = self.choices(&steps, *has_memory);
            for number in 0..combinations(&lists, &tables).min(EXPANSION_LIMIT) {
                let mut rest = number;
                let mut pick = |count: usize| {
                    let index = rest % count;
                    rest /= count;
                    index
                };
                let (mut name, mut memory) = (name.clone(), Memory::default());
                for (case, values) in tables.iter().map(|cases| &cases[pick(cases.len())]) {
                    name = format!("{name}.{case}");
                    memory.0.extend(values.0.clone());
                }
                let texts: Vec<_> = lists.iter().map(|list| list[pick(list.len())].clone()).collect();
                let chosen = lists.iter().zip(&texts).filter(|(list, _)| list.len() > 1);
                let name = chosen.fold(name, |name, (_, text)| format!("{name} / {text}"));
                report(name, self.converse(&steps, &texts, has_memory.then_some(memory), host)?);
            }
        }
        Ok(tested)
    }

    /// What went wrong, if anything.
    fn converse(
        &self,
        steps: &[&Step],
        texts: &[String],
        memory: Option<Memory>,
        host: &mut dyn Host,
    ) -> Tried<Option<String>> {
        let (sender, has_memory, mut memory) = (new_sender(), memory.is_some(), memory.unwrap_or_default());
        let (mut unread, mut texts) = (VecDeque::new(), texts.iter());
        for step in steps {
            match step {
                Step::Me(_) => {
                    let text = memory.fill(texts.next().map_or("", |text| text));
                    if let Some(name) = function(&text).filter(|_| has_memory) {
                        return Ok(Some(format!("only Botium itself can fill {name}")));
                    }
                    let reply = host.say(&sender, &text)?;
                    unread.extend(reply.heard().into_iter().map(|message| (message, reply.meaning.clone())));
                }
                Step::Bot { text, is_negated, is_optional, assertions } => {
                    let (mut learnt, wordings) = (memory.clone(), self.wordings(text));
                    let failure = unread.front().map_or(
                        Some("the bot said no more".to_owned()),
                        |(message, meaning)| {
                            if has_memory && !is_negated {
                                wordings.iter().for_each(|own| learnt.learn(own, &message.text));
                            }
                            let is_said =
                                wordings.iter().any(|own| is_like(&message.text, &learnt.fill(own)));
                            if !text.is_empty() && is_said == *is_negated {
                                let (wanted, text) =
                                    (if *is_negated { "anything but " } else { "" }, learnt.fill(text));
                                return Some(format!(
                                    "expected {wanted}\"{text}\", got \"{}\"",
                                    message.text
                                ));
                            }
                            assertions
                                .iter()
                                .find_map(|own| own.with(|text| learnt.fill(text)).failure(message, meaning))
                        },
                    );
                    match failure {
                        None => (_, memory) = (unread.pop_front(), learnt),
                        Some(_) if *is_optional => {}
                        failure => return Ok(failure),
                    }
                }
                Step::Remember(..) if !has_memory => {}
                Step::Remember(name, Some(value)) => _ = memory.0.insert(name.clone(), memory.fill(value)),
                Step::Remember(name, None) => _ = memory.0.remove(name),
                _ => unread.clear(),
            }
        }
        Ok(None)
    }
}

fn combinations(lists: &[&[String]], tables: &[&[Case]]) -> usize {
    let counts = lists.iter().map(|list| list.len()).chain(tables.iter().map(|cases| cases.len()));
    counts.fold(1, usize::saturating_mul)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::mutate::hosts::{Meaning, Message, Reply, Role, StoryFile};
    use crate::mutate::tree::Tree;

    /// Says each word back, as a message of its own.
    struct Echo;

    impl Host for Echo {
        fn open(&mut self, _: &Tree, _: Role, _: Duration) -> Tried<()> {
            Ok(())
        }
        fn stories(&mut self, _: &[StoryFile]) -> Tried<Vec<Tested>> {
            Ok(Vec::new())
        }
        fn parse(&mut self, _: &[String]) -> Tried<Vec<Meaning>> {
            Ok(Vec::new())
        }
        fn say(&mut self, _: &str, text: &str) -> Tried<Reply> {
            let messages =
                text.split(' ').map(|word| Message { text: word.into(), ..Message::default() }).collect();
            Ok(Reply {
                meaning: Meaning { intent: "Echo it".into(), confidence: 0.8, ..Meaning::default() },
                messages,
                asks: None,
            })
        }
        fn name(&self) -> String {
            "echo".into()
        }
    }

    fn passes(steps: &str) -> Vec<bool> {
        let mut convos = Convos::default();
        convos.add("a.utterances.txt", "PETS\r\ncat\r\ndog\r\n", true);
        convos.add("a.pconvo.txt", "start\n#me\nhi\n#bot\nhi", true);
        convos.add("a.scriptingmemory.txt", " |$pet |$pets\nsmall|cat|mice\nlarge|dog|cows", true);
        convos.add("b.scriptingmemory.txt", "|north|south\n$town|Oslo|Rome", true);
        convos.add("b.pconvo.txt", "loop\n#include loop", true);
        convos.add("a.convo.txt", &format!("name\n{steps}"), true);
        convos.run(&mut Echo).unwrap().iter().map(|test| test.failure.is_none()).collect()
    }

    #[test]
    fn convos_mean_what_they_do_in_botium() {
        for (steps, expected) in [
            ("#me\nHello there\n#bot\nELL\n#bot\nt*e", &[true][..]),
            ("#me\nHello there\n#bot\nthere", &[false]),
            ("#me\na\n#bot\n\n#bot", &[false]),
            ("#me\na\n#bot\n!b\nINTENT Echo_it\nINTENT_CONFIDENCE 70", &[true]),
            ("#me\na\n#bot\nINTENT_CONFIDENCE 90", &[false]),
            ("#me\na\n#bot\n?b\n#bot\na", &[true]),
            ("#me\nPETS\n#bot\ndog", &[false, true]),
            ("#me\ndog\n#bot\nPETS", &[true]),
            ("#include start\n#me\na b\n#bot\na\n#me\nc\nSKIP_BOT_UNCONSUMED\n#bot\nc", &[true]),
            ("#include loop", &[false]),
            ("#me\na\n#bot\nJSON_PATH $.a", &[false]),
            ("#me\na", &[false]),
            ("#me\nid-7\n#bot\nid-$id\n#me\nno_$id\n#bot\nno_7\nTEXT_EQUALS no_$id", &[true]),
            ("#me\nid-\n#bot\nid-$id", &[false]),
            ("#me\n$pets\n#bot\nmice", &[true, false]),
            ("#me\n$pet-$town\n#bot\ndog-Oslo", &[false, true, false, false]),
            ("#begin\nSET_SCRIPTING_MEMORY who|Ada\n#me\n$who\n#bot\nAda", &[true]),
            ("#me\n$USD\n#bot\nUSD", &[true]),
            ("#me\n$random(5)\n#bot", &[false]),
        ] {
            assert_eq!(passes(steps), expected, "{steps}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_text_is_at_least_one_test(text in "(#me|#bot|#include|\\n|\\n| |\\||!|\\?|é|\\*|\\(|PETS|\\$pet|\\$x|start|TEXT_REGEXP_ANY|ENTITIES|BUTTON){0,16}") {
            prop_assert!(!passes(&text).is_empty());
        }
    }
}
