//! Botium's text formats: convos, partial convos and lists of utterances, run as Botium runs them.

use std::collections::{BTreeMap, VecDeque};

use super::assertion::{Assertion, is_like};
use crate::mutate::hosts::{Host, Tested, Tried, new_sender};

/// The most tests that one convo's utterances are expanded into.
const EXPANSION_LIMIT: usize = 1000;
/// The most steps in a convo, with all that it includes.
const STEP_LIMIT: usize = 10_000;

#[derive(Debug, Default)]
pub struct Convos {
    convos: Vec<Convo>,
    partials: BTreeMap<String, Vec<Step>>,
    utterances: BTreeMap<String, Vec<String>>,
}

#[derive(Debug)]
struct Convo {
    file: String,
    name: String,
    steps: Vec<Step>,
}

#[derive(Debug, PartialEq)]
enum Step {
    Me(String),
    Bot {
        text: String,
        is_negated: bool,
        is_optional: bool,
        assertions: Vec<Assertion>,
    },
    Include(String),
    SkipUnread,
    /// A line that only Botium itself can run.
    Unknown(String),
}

/// Whether Botium would take the line for something other than text.
pub fn is_directive(line: &str) -> bool {
    const STARTS: &str = "INTENT ENTIT BUTTON MEDIA CARDS FORM JSON_PATH TEXT RESPONSE_LENGTH BOT_ PAUSE WAITFORBOT \
        INCLUDE SKIP_BOT SET_SCRIPTING CLEAR_ ASSIGN_SCRIPTING UPDATE_CUSTOM CONDITIONAL_STEP ORDERED_LIST";
    let word = line.split(' ').next().unwrap_or("");
    word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
        && STARTS.split(' ').any(|start| word.starts_with(start))
}

/// Whether the line starts with the mark, and the rest. A doubled mark stands for itself.
fn marked(line: &str, mark: char) -> (bool, &str) {
    line.strip_prefix(mark).map_or((false, line), |rest| (!rest.starts_with(mark), rest))
}

fn section(tag: &str, lines: &[&str]) -> Vec<Step> {
    let (sender, rest) = tag.split_once(' ').unwrap_or((tag, ""));
    let (mut before, mut after, mut texts, mut assertions) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut is_optional = false;
    for &line in lines {
        let (is_maybe, bare) = marked(line, '?');
        let (is_negated, bare) = marked(bare, '!');
        let (word, arguments) = bare.split_once(' ').unwrap_or((bare, ""));
        match word {
            _ if !is_directive(bare) => texts.push(line),
            "PAUSE" | "WAITFORBOT" => {}
            "INCLUDE" => after.push(Step::Include(arguments.to_owned())),
            "SKIP_BOT_UNCONSUMED" => before.push(Step::SkipUnread),
            "BUTTON" if sender == "#me" => texts.extend(arguments.split('|').next()),
            _ => match Assertion::new(word, arguments, is_negated).filter(|_| sender == "#bot") {
                Some(assertion) => {
                    assertions.push(assertion);
                    is_optional |= is_maybe;
                }
                None => before.push(Step::Unknown(word.to_owned())),
            },
        }
    }
    let text = texts.join("\n").trim().to_owned();
    match sender {
        "#me" if !text.is_empty() => before.push(Step::Me(text)),
        "#bot" if !text.is_empty() || !assertions.is_empty() || after.is_empty() => {
            let (is_maybe, text) = marked(&text, '?');
            let (is_negated, text) = marked(text, '!');
            before.push(Step::Bot {
                text: text.to_owned(),
                is_negated,
                is_optional: is_optional || is_maybe,
                assertions,
            });
        }
        "#include" => {
            let names = [rest].into_iter().chain(texts).filter(|name| !name.is_empty());
            before.extend(names.map(|name| Step::Include(name.trim().to_owned())));
        }
        _ => {}
    }
    before.into_iter().chain(after).collect()
}

impl Convos {
    pub fn reads(file: &str) -> bool {
        [".convo.txt", ".pconvo.txt", ".utterances.txt"].iter().any(|ending| file.ends_with(ending))
    }

    pub fn is_empty(&self) -> bool {
        self.convos.is_empty()
    }

    pub fn add(&mut self, file: &str, text: &str) {
        let lines: Vec<_> = text.trim().split(['\n']).map(str::trim).collect();
        if file.ends_with(".utterances.txt") {
            let texts = lines[1..].iter().filter(|line| !line.is_empty()).map(|line| line.to_string());
            return self.utterances.entry(lines[0].to_owned()).or_default().extend(texts);
        }
        let is_tag = |line: &str| {
            matches!(line.split(' ').next(), Some("#me" | "#bot" | "#begin" | "#end" | "#include"))
        };
        let sections = lines.chunk_by(|_, next| !is_tag(next)).filter(|lines| is_tag(lines[0]));
        let steps = sections.flat_map(|lines| section(lines[0], &lines[1..])).collect();
        let name = if is_tag(lines[0]) || lines[0].is_empty() { file } else { lines[0] }.to_owned();
        match file.ends_with(".pconvo.txt") {
            true => _ = self.partials.insert(name, steps),
            false => self.convos.push(Convo { file: file.to_owned(), name, steps }),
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

    pub fn run(&self, host: &mut dyn Host) -> Tried<Vec<Tested>> {
        let mut tested = Vec::new();
        for Convo { file, name, steps } in &self.convos {
            let mut report = |name, failure| tested.push(Tested { file: file.clone(), name, failure });
            let steps = match self.flatten(steps) {
                Ok(steps) => steps,
                Err(reason) => {
                    report(name.clone(), Some(reason));
                    continue;
                }
            };
            let lists: Vec<_> = steps
                .iter()
                .filter_map(|step| if let Step::Me(text) = step { Some(self.wordings(text)) } else { None })
                .collect();
            let count = lists.iter().fold(1, |count, list| (count * list.len()).min(EXPANSION_LIMIT));
            for number in 0..count {
                let mut rest = number;
                let mut pick = |list: &[String]| {
                    let index = rest % list.len();
                    rest /= list.len();
                    list[index].clone()
                };
                let texts: Vec<_> = lists.iter().map(|list| pick(list)).collect();
                let chosen = lists.iter().zip(&texts).filter(|(list, _)| list.len() > 1);
                let name = chosen.fold(name.clone(), |name, (_, text)| format!("{name} / {text}"));
                report(name, self.converse(&steps, &texts, host)?);
            }
        }
        Ok(tested)
    }

    /// What went wrong, if anything.
    fn converse(&self, steps: &[&Step], texts: &[String], host: &mut dyn Host) -> Tried<Option<String>> {
        let sender = new_sender();
        let (mut unread, mut texts) = (VecDeque::new(), texts.iter());
        for step in steps {
            match step {
                Step::Me(_) => {
                    let reply = host.say(&sender, texts.next().map_or("", |text| text))?;
                    unread.extend(reply.heard().into_iter().map(|message| (message, reply.meaning.clone())));
                }
                Step::Bot { text, is_negated, is_optional, assertions } => {
                    let failure = match unread.front() {
                        None => Some("the bot said no more".to_owned()),
                        Some((message, _))
                            if !text.is_empty()
                                && self.wordings(text).iter().any(|own| is_like(&message.text, own))
                                    == *is_negated =>
                        {
                            let wanted = if *is_negated { "anything but " } else { "" };
                            Some(format!("expected {wanted}\"{text}\", got \"{}\"", message.text))
                        }
                        Some((message, meaning)) => {
                            assertions.iter().find_map(|own| own.failure(message, meaning))
                        }
                    };
                    match failure {
                        None => _ = unread.pop_front(),
                        Some(_) if *is_optional => {}
                        failure => return Ok(failure),
                    }
                }
                _ => unread.clear(),
            }
        }
        Ok(None)
    }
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
                meaning: Meaning { intent: "Echo it".into(), confidence: 0.8, mentions: vec![] },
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
        convos.add("a.utterances.txt", "PETS\r\ncat\r\ndog\r\n");
        convos.add("a.pconvo.txt", "start\n#me\nhi\n#bot\nhi");
        convos.add("b.pconvo.txt", "loop\n#include loop");
        convos.add("a.convo.txt", &format!("name\n{steps}"));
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
        ] {
            assert_eq!(passes(steps), expected, "{steps}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_text_is_at_least_one_test(text in "(#me|#bot|#include|\\n|\\n| |\\||!|\\?|é|\\*|\\(|PETS|start|TEXT_REGEXP_ANY|ENTITIES|BUTTON){0,16}") {
            prop_assert!(!passes(&text).is_empty());
        }
    }
}
