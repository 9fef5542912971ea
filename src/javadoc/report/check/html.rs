//! One self-contained page: each class's sentences beside their oracles, and what became of them.

use std::collections::BTreeMap;

use askama::Template;

use super::excused::Excused;
use super::marks::{Mark, Tally};
use super::results::{ClassResult, MemberResult, Reported, Sentence, Standing, Tried};
use super::summary::why;
use super::verdict::Verdict;
use crate::javadoc::oracle::Reason;
use crate::javadoc::search::{Level, Reach};
use crate::system::wording::counted;

#[derive(Template)]
#[template(path = "report/page.html", whitespace = "suppress")]
struct Page<'a> {
    verdict: &'a Verdict,
    title: String,
    tally: Tally,
    errors: String,
    remarks: Vec<String>,
    packages: Vec<Package<'a>>,
}

struct Package<'a> {
    name: String,
    tally: Tally,
    classes: Vec<Class<'a>>,
}

struct Class<'a> {
    /// Without the package.
    name: &'a str,
    file: &'a str,
    tally: Tally,
    members: Vec<Member<'a>>,
}

struct Member<'a> {
    name: &'a str,
    rows: Vec<Row<'a>>,
    /// The findings that are about no sentence.
    others: Vec<&'a Reported>,
}

struct Row<'a> {
    mark: &'static str,
    tag: &'a str,
    text: &'a str,
    sentence: &'a Sentence,
    findings: Vec<&'a Reported>,
    /// The failures that keep it from having held.
    excused: Vec<&'a Excused>,
}

pub fn render(verdict: &Verdict) -> askama::Result<String> {
    let results = &verdict.results;
    let mut by_package = BTreeMap::<_, Vec<_>>::new();
    for class in results.classes.iter().filter(|class| !class.members.is_empty()) {
        by_package.entry(class.name().package()).or_default().push(class);
    }
    let title = common_package(by_package.keys());
    let packages = by_package.into_iter().map(|(name, classes)| Package {
        name: if name.is_empty() { "(unnamed)".into() } else { name },
        tally: Tally::of(classes.iter().flat_map(|class| &class.members)),
        classes: classes.into_iter().map(Class::new).collect(),
    });
    let errors = results.findings(Standing::New).filter(|finding| finding.level == Level::Error).count();
    let page = Page {
        verdict,
        title,
        tally: Tally::of(results.members()),
        errors: counted(errors, "error"),
        remarks: remarks(verdict),
        packages: packages.collect(),
    };
    Ok(page.render()? + "\n")
}

fn common_package<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let common = names.map(|name| name.split('.').collect::<Vec<_>>()).reduce(|common, parts| {
        common.into_iter().zip(parts).take_while(|(one, other)| one == other).map(|(part, _)| part).collect()
    });
    Some(common.unwrap_or_default().join(".")).filter(|name| !name.is_empty()).unwrap_or("Javadoc".into())
}

fn remarks(verdict: &Verdict) -> Vec<String> {
    let scope = &verdict.results.scope;
    let partial = (!scope.is_whole()).then(|| "--since or --shard chose this part of the project".to_owned());
    let off = scope.rules_off.iter().map(|rule| format!("{rule} is off"));
    verdict.shortfall().into_iter().chain(partial).chain(off).chain(verdict.warnings()).collect()
}

impl<'a> Class<'a> {
    fn new(class: &'a ClassResult) -> Self {
        Self {
            name: class.path.rsplit('/').next().unwrap_or_default(),
            file: &class.file,
            tally: Tally::of(&class.members),
            members: class.members.iter().map(Member::new).collect(),
        }
    }
}

impl<'a> Member<'a> {
    fn new(member: &'a MemberResult) -> Self {
        let about =
            |position| member.findings.iter().filter(|finding| finding.sentence == position).collect();
        let row = |(position, sentence): (usize, &'a Sentence)| {
            let mark = match Mark::of(member, position) {
                Mark::Broken => "broken",
                Mark::Held => "held",
                Mark::Inconclusive(_) => "inconclusive",
                Mark::Unreached => "unreached",
                Mark::Untranslated => "untranslated",
                Mark::Descriptive => "descriptive",
            };
            let (tag, text) = split_tag(&sentence.text);
            let excused = member.excused.iter().filter(|own| own.casts_doubt_on(position)).collect();
            Row { mark, tag, text, sentence, findings: about(Some(position)), excused }
        };
        Self {
            name: &member.name,
            rows: member.sentences.iter().enumerate().map(row).collect(),
            others: about(None),
        }
    }
}

/// `@param name` and the rest.
fn split_tag(sentence: &str) -> (&str, &str) {
    let words = match sentence.split(' ').next() {
        Some("@param" | "@throws") => 2,
        Some("@return") => 1,
        _ => return ("", sentence),
    };
    sentence.split_at(sentence.match_indices(' ').nth(words - 1).map_or(sentence.len(), |(end, _)| end))
}

impl Row<'_> {
    fn reason(&self) -> Option<&'static str> {
        Some(match self.sentence.skipped? {
            Reason::Empty => "the tag has no text",
            Reason::NoClaim => "it demands nothing that can be tested",
            Reason::NoParse => "the grammar does not know this wording",
            Reason::TooLong => "a sentence is too long to be read; split it",
            Reason::Ungrounded => "a phrase names nothing that a test can reach",
            Reason::Ambiguous => "a phrase could name several things",
            Reason::IllTyped => "it does not fit the types",
            Reason::Stale => "it names a parameter or member that is not there",
            Reason::Fragment => "this code cannot run as it stands",
            Reason::Unsafe => "this code uses files, threads or the like",
            Reason::Silenced => "a correction in the settings silenced it",
        })
    }
}

impl Page<'_> {
    fn percent(&self, tally: &Tally) -> String {
        tally.coverage().map_or("–".into(), |coverage| format!("{coverage:.1}%"))
    }

    fn counts(&self, tally: &Tally) -> [(&'static str, usize); 5] {
        let Tally { held, broken, inconclusive, unreached, untranslated, .. } = *tally;
        [
            ("held", held),
            ("broken", broken),
            ("inconclusive", inconclusive),
            ("unreached", unreached),
            ("untranslated", untranslated),
        ]
    }

    fn obstacle(&self, tried: &Tried) -> Option<&'static str> {
        (tried.reach != Reach::Exercised).then(|| why(tried.reach))
    }

    fn standing(&self, finding: &Reported) -> &'static str {
        match finding.standing {
            Standing::New if finding.level == Level::Error => "error",
            Standing::New | Standing::Odd | Standing::Repeated => "note",
            Standing::Baselined => "baselined",
            Standing::Suppressed => "suppressed",
        }
    }

    /// Less what stands beside it: the sentence, and its oracle if it has only one.
    fn facts<'a>(&self, finding: &'a Reported, has_one_oracle: bool) -> Vec<&'a (String, String)> {
        let is_repeat = |label: &str| label == "documented" || label == "read as" && has_one_oracle;
        finding.wording.facts.iter().filter(|(label, _)| !is_repeat(label)).collect()
    }
}
