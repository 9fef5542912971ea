//! Findings: what they say, and which share a cause.

use super::case::Case;
use super::leniency::Leniency;
use super::rule::{Extent, Level, Rule};
use super::signature::signature;
use crate::javadoc::java::{Member, Place};
use crate::javadoc::oracle::{Oracle, Proposal, Rival, Statement};
use crate::system::cache::Key;

/// An exception that was observed.
#[derive(Clone, Debug)]
pub struct Thrown {
    /// A binary name.
    pub class: String,
    /// The project's innermost method on its stack, as `Class#method`.
    pub origin: Option<String>,
    /// A check in the code threw it, as opposed to the JVM or the JDK.
    pub is_deliberate: bool,
    /// The name of the last call that the receiver had been through.
    pub after: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Finding<'a> {
    /// What the call broke, even if it is [reported](Self::reported_rule) as something else.
    pub rule: Rule,
    pub level: Level,
    pub member: &'a Member,
    /// None where the finding is about what the documentation does not say.
    pub statement: Option<&'a Statement>,
    pub oracle: Option<&'a Oracle>,
    /// The statement that conflicts with this one.
    pub opponent: Option<&'a Statement>,
    pub observed: String,
    pub thrown: Option<Thrown>,
    pub extent: Option<Extent>,
    pub case: Option<Case>,
    /// Another reading of the statement, which every call fits.
    pub rival: Option<&'a Rival>,
    pub leniency: Option<Leniency>,
    /// It is a crash or a stack overflow on small, ordinary input: the kind of note that is most often a fault.
    pub is_pressing: bool,
    /// Its cause lies outside the member's class, such as in the classpath.
    pub is_of_set_up: bool,
}

impl<'a> Finding<'a> {
    /// About no sentence, and with no reproducer.
    pub(super) fn new(rule: Rule, level: Level, member: &'a Member, observed: String) -> Self {
        Self {
            rule,
            level,
            member,
            statement: None,
            oracle: None,
            opponent: None,
            observed,
            thrown: None,
            extent: None,
            case: None,
            rival: None,
            leniency: None,
            is_pressing: false,
            is_of_set_up: false,
        }
    }

    pub fn place(&self) -> Place {
        place(self.member, self.statement)
    }

    pub fn reported_rule(&self) -> Rule {
        if self.rival.is_some() { Rule::AmbiguousDoc } else { self.rule }
    }

    /// Whether there is a reason to doubt that the statement is broken.
    pub fn is_doubtful(&self) -> bool {
        self.rival.is_some() || self.leniency.is_some()
    }

    pub fn proposal(&self) -> Option<&'a Proposal> {
        self.oracle?.proposal.as_deref()
    }

    pub fn text(&self) -> &str {
        self.statement.map_or("", |statement| &statement.text)
    }

    /// What a suite gets for this finding. A call that had to be stopped is never put in one.
    pub fn failing_test(&self) -> Option<&Case> {
        self.case.as_ref().filter(|_| self.level == Level::Error && self.rule.former() != Rule::NotRun)
    }

    /// The same for as long as the member, the sentence and the rule are.
    pub fn id(&self) -> String {
        let subject = match (self.statement, &self.thrown) {
            (Some(statement), _) => statement.subject(),
            (None, Some(thrown)) => thrown.class.clone(),
            (None, None) => String::new(),
        };
        // A property is known by its method, whatever its comment says.
        let text = if self.rule == Rule::BrokenProperty { "" } else { self.text() };
        // A sentence may have several proposals, and the grammar's oracles besides.
        let text = self.proposal().map_or(text, |own| &own.id);
        digest(&[&self.rule.former().to_string(), &signature(self.member), &subject, text])
    }

    /// Findings share a cause if one place throws the same exception for all of them, or else if
    /// they are about one sentence, which overloads repeat and overrides inherit.
    pub fn group(&self) -> String {
        let class = &self.member.class.name;
        // A group has one level.
        let rule = if self.is_doubtful() { format!("doubtful {}", self.rule) } else { self.rule.to_string() };
        match (&self.thrown, self.statement) {
            // One call that spoils an object makes many members crash.
            (Some(Thrown { class: exception, after: Some(after), .. }), None) => {
                digest(&[&rule, exception, class.path(), after])
            }
            (Some(Thrown { class: exception, origin: Some(origin), .. }), _)
                if self.rule != Rule::ConflictingDocs =>
            {
                digest(&[&rule, exception, origin])
            }
            (_, Some(statement)) => {
                let author = statement.inherited_from.as_ref().unwrap_or(class);
                // Checks that a member makes only at times are skipped together, by its shortcuts.
                let is_skipped = self.rule == Rule::MissingException && self.extent != Some(Extent::Always);
                let cause = if is_skipped { "" } else { &statement.text };
                digest(&[&rule, author.path(), &self.member.name, cause])
            }
            _ if self.is_of_set_up => digest(&[&rule, &self.observed]),
            _ => digest(&[&rule, class.path(), &self.observed]),
        }
    }
}

/// That of the statement, or else of the member.
pub fn place(member: &Member, statement: Option<&Statement>) -> Place {
    let own = || member.place.clone().or_else(|| member.class.place.clone());
    let place = statement.map(|statement| statement.place.clone()).or_else(own);
    place.unwrap_or_else(|| Place { file: member.class.name.qualified().into(), line: 1 })
}

pub(super) fn digest(parts: &[&str]) -> String {
    Key::of(parts).to_string()[..12].to_owned()
}
