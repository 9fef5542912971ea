//! The steps that the text of a Botium convo stands for. Runs nothing.

use super::assertion::Assertion;

#[derive(Debug, PartialEq)]
pub enum Step {
    Me(String),
    Bot {
        text: String,
        is_negated: bool,
        is_optional: bool,
        assertions: Vec<Assertion>,
    },
    Include(String),
    SkipUnread,
    /// Gives a placeholder a value, or takes it away.
    Remember(String, Option<String>),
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
    let (mut is_optional, mut remembered) = (false, Vec::new());
    for &line in lines {
        let (is_maybe, bare) = marked(line, '?');
        let (is_negated, bare) = marked(bare, '!');
        let (word, arguments) = bare.split_once(' ').unwrap_or((bare, ""));
        match word {
            _ if !is_directive(bare) => texts.push(line),
            "PAUSE" | "WAITFORBOT" => {}
            "INCLUDE" => after.push(Step::Include(arguments.to_owned())),
            "SKIP_BOT_UNCONSUMED" => before.push(Step::SkipUnread),
            "SET_SCRIPTING_MEMORY" | "CLEAR_SCRIPTING_MEMORY" => {
                let mut parts = arguments.split('|').map(str::trim);
                let name = format!("${}", parts.next().unwrap_or(""));
                remembered.push(Step::Remember(name, parts.next().map(str::to_owned)));
            }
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
    before.into_iter().chain(remembered).chain(after).collect()
}

/// Whether the line begins a section.
pub fn is_tag(line: &str) -> bool {
    matches!(line.split(' ').next(), Some("#me" | "#bot" | "#begin" | "#end" | "#include"))
}

pub fn steps(lines: &[&str]) -> Vec<Step> {
    let sections = lines.chunk_by(|_, next| !is_tag(next)).filter(|lines| is_tag(lines[0]));
    sections.flat_map(|lines| section(lines[0], &lines[1..])).collect()
}
