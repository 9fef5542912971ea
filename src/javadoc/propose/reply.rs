//! Reads a proposer's reply: a heading for each sentence, and blocks of code under it. Knows no Java.

use std::sync::LazyLock;

use regex::Regex;

use crate::javadoc::proposals::Reading;

/// Models dress a heading up in many ways.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^[#*\[\s]*(?:sentence\s+)?([0-9a-f]{8})\b\W*(whole|part|nothing)?")
        .expect("the pattern is valid")
});
/// What a reply ends in if the server says that it has cut it short.
pub const CUT_MARK: &str = "\n[cut short]";
const FENCE: &str = "```";
const FORMS: [&str; 5] = ["throws ", "ensures ", "requires ", "accepts ", "may throw "];

#[derive(Debug, PartialEq)]
pub struct Answer {
    /// The sentence's.
    pub id: String,
    pub extent: Extent,
    pub readings: Vec<Reading>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Whole,
    Part,
    Nothing,
    /// A block does not end, so what there is may not be what was meant.
    CutShort,
}

/// One for each id, in the order of the reply.
pub fn read(reply: &str) -> Vec<Answer> {
    let (mut answers, mut current): (Vec<Answer>, _) = (Vec::new(), None);
    let mut lines = reply.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(heading) = HEADING.captures(line) {
            let (id, word) =
                (heading[1].to_lowercase(), heading.get(2).map(|own| own.as_str().to_lowercase()));
            let extent = match word.as_deref() {
                Some("whole") => Extent::Whole,
                Some("nothing") => Extent::Nothing,
                _ => Extent::Part,
            };
            current = answers.iter().position(|own| own.id == id).or_else(|| {
                answers.push(Answer { id, extent, readings: Vec::new() });
                Some(answers.len() - 1)
            });
        } else if line.trim_start().starts_with(FENCE) {
            let is_inside = |own: &&str| {
                !(own.trim().starts_with(FENCE) || own.starts_with('#') && HEADING.is_match(own))
            };
            let block: Vec<_> = std::iter::from_fn(|| lines.next_if(is_inside)).collect();
            let is_closed = lines.next_if(|own| own.trim() == FENCE).is_some();
            match current.map(|index| &mut answers[index]) {
                Some(answer) if is_closed => answer.readings.extend(readings(&block)),
                Some(answer) => answer.extent = Extent::CutShort,
                None => {}
            }
        }
    }
    if let Some(last) = current.filter(|_| reply.ends_with(CUT_MARK.trim())) {
        answers[last].extent = Extent::CutShort;
    }
    answers
}

/// The reply to a task of one sentence needs no heading.
pub fn read_for(id: &str, reply: &str) -> Vec<Answer> {
    let answers = read(reply);
    if answers.is_empty() { read(&format!("## {id} part\n{reply}")) } else { answers }
}

/// Whether the model may have had more to say.
pub fn is_cut(reply: &str, answers: &[Answer]) -> bool {
    reply.ends_with(CUT_MARK.trim()) || answers.last().is_some_and(|own| own.extent == Extent::CutShort)
}

/// By what it holds, since models name the language of a block freely.
fn readings(block: &[&str]) -> Vec<Reading> {
    let lines = block.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    match lines.clone().next() {
        Some(first) if FORMS.iter().any(|form| first.starts_with(form)) => {
            lines.map(|line| Reading::Oracle(line.into())).collect()
        }
        Some(_) => {
            vec![Reading::Property(block.iter().map(|line| line.trim_end().to_owned() + "\n").collect())]
        }
        None => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(reply: &str) -> Vec<(String, Extent, usize)> {
        read(reply).into_iter().map(|own| (own.id, own.extent, own.readings.len())).collect()
    }

    #[test]
    fn each_line_of_oracles_and_each_block_of_java_is_a_reading() {
        let reply = "Sure.\n## 0000000a whole\n```java\nthrows E if `a`\n\nensures `b`\n```\nAnd:\n```\nvoid f() {\n}\n```";
        let readings = [
            Reading::Oracle("throws E if `a`".into()),
            Reading::Oracle("ensures `b`".into()),
            Reading::Property("void f() {\n}\n".into()),
        ];
        assert_eq!(
            read(reply),
            [Answer { id: "0000000a".into(), extent: Extent::Whole, readings: readings.into() }]
        );
    }

    #[test]
    fn a_heading_may_be_dressed_up_and_is_whole_only_if_it_says_so() {
        let reply = "**0000000A**: Nothing\n### Sentence 0000000b\n[0000000c] - whole\n## 0000000cc whole";
        let expected =
            [("0000000a", Extent::Nothing), ("0000000b", Extent::Part), ("0000000c", Extent::Whole)];
        assert_eq!(summary(reply), expected.map(|(id, extent)| (id.to_owned(), extent, 0)));
    }

    #[test]
    fn the_reply_for_one_sentence_may_lack_its_heading() {
        let readings = vec![Reading::Oracle("ensures `b`".into())];
        let expected = Answer { id: "0000000a".into(), extent: Extent::Part, readings };
        assert_eq!(read_for("0000000a", "```\nensures `b`\n```"), [expected]);
    }

    #[test]
    fn a_block_that_does_not_end_costs_only_its_own_answer() {
        let reply = "## 0000000a whole\n```\nensures `a`\n## 0000000b whole\n```\nensures `b`\n```\n\
                     ## 0000000c whole\n```oracle\nensures `c`";
        let expected = [
            ("0000000a", Extent::CutShort, 0),
            ("0000000b", Extent::Whole, 1),
            ("0000000c", Extent::CutShort, 0),
        ];
        assert_eq!(summary(reply), expected.map(|(id, extent, count)| (id.to_owned(), extent, count)));
    }
}
