//! Each test's result, from what a test command wrote: JUnit XML or TAP.

use std::sync::LazyLock;

use regex::Regex;

use crate::mutate::hosts::{Tested, excerpt};

/// `None` if there is no such XML in the text.
pub fn junit(text: &str) -> Option<Vec<Tested>> {
    let end = ["</testsuites>", "</testsuite>"].iter().find_map(|tag| Some(text.rfind(tag)? + tag.len()))?;
    let document = roxmltree::Document::parse(text.get(text.find("<testsuite")?..end)?).ok()?;
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let ran = cases.filter(|case| !case.children().any(|child| child.has_tag_name("skipped")));
    let tested = ran.map(|case| {
        let failure =
            case.children().find(|child| child.has_tag_name("failure") || child.has_tag_name("error"));
        let said = |own: roxmltree::Node| {
            excerpt(
                own.attribute("message").or(own.text().and_then(|text| text.lines().next())).unwrap_or(""),
            )
        };
        let attribute = |name| case.attribute(name).unwrap_or("").to_owned();
        Tested { file: attribute("classname"), name: attribute("name"), failure: failure.map(said) }
    });
    Some(tested.collect())
}

pub fn tap(text: &str) -> Vec<Tested> {
    static RESULT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(not )?ok(?: +(\d+))?(?: +-)?(?: +(.*))?$").expect("it is valid"));
    static EXCUSED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)# *(skip|todo)").expect("it is valid"));
    let lines: Vec<_> = text.lines().map(str::trim_end).collect();
    let result = |(index, line): (usize, &&str)| {
        let found = RESULT.captures(line).filter(|_| !EXCUSED.is_match(line))?;
        let name = found.get(3).or(found.get(2))?.as_str().split(" # ").next()?.to_owned();
        let remarks = lines[index + 1..].iter().take_while(|next| next.starts_with([' ', '#']));
        let remark = remarks.map(|own| own.trim_start_matches([' ', '#'])).find(|own| *own != "---");
        Some(Tested {
            file: String::new(),
            name,
            failure: found.get(1).map(|_| excerpt(remark.unwrap_or(""))),
        })
    };
    lines.iter().enumerate().filter_map(result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(tested: &[Tested]) -> Vec<(&str, Option<&str>)> {
        tested.iter().map(|test| (&*test.name, test.failure.as_deref())).collect()
    }

    #[test]
    fn tap_gives_names_and_reasons() {
        let text = "1..4\nok 1 - a # time=1ms\nnot ok 2 b\n  wrong\nok 3 c # SKIP\nokay\nok\r\nnot ok 4\r\n";
        assert_eq!(seen(&tap(text)), [("a", None), ("b", Some("wrong")), ("4", Some(""))]);
    }

    #[test]
    fn junit_is_found_among_other_output() {
        let text = "log\n<testsuite><testcase name='a'/><testcase name='b'><error message='no'/></testcase>\
                    <testcase name='c'><skipped/></testcase></testsuite>\nbye";
        assert_eq!(seen(&junit(text).unwrap()), [("a", None), ("b", Some("no"))]);
        assert_eq!(junit("</testsuite> <testsuite"), None);
    }
}
