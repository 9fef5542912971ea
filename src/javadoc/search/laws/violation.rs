//! A broken law: what it says, where it points, and which others share its cause.

use std::fmt::Write;

use super::protocol::{Culprit, MethodName};
use crate::javadoc::java::{ClassName, Member, Place, Symbols};
use crate::javadoc::laws::Law;
use crate::javadoc::oracle::Rule;
use crate::javadoc::search::case::Case;
use crate::javadoc::search::finding::digest;
use crate::javadoc::search::leniency::Leniency;
use crate::javadoc::search::rule::Level;

/// Stands for the member's name where a law is about the type as a whole.
const WHOLE_CLASS: &str = "<class>";

pub struct Violation {
    pub law: Law<'static>,
    pub level: Level,
    /// The class that was searched.
    pub class: ClassName,
    pub target: Target,
    pub place: Place,
    pub observed: String,
    /// An exception that the law did not expect, by its binary name.
    pub thrown: Option<String>,
    /// The project's innermost method on its stack, as `Class#method`.
    pub origin: Option<String>,
    /// Whether the law demanded some other exception.
    pub expected_another: bool,
    pub leniency: Option<Leniency>,
    pub case: Case,
}

/// The member that a law is about, or that broke it.
pub struct Target {
    /// The names of the calls that lead from the class's object to the member's receiver.
    pub views: Vec<String>,
    pub receiver: ClassName,
    /// None if it is the type as a whole.
    method: Option<MethodName>,
    /// None too if it is an anonymous class's.
    pub member: Option<Member>,
}

impl Target {
    pub(super) fn new(culprit: Culprit, symbols: &Symbols) -> Self {
        Self {
            views: culprit.views,
            receiver: ClassName::from_binary(&culprit.receiver),
            member: culprit.method.as_ref().and_then(|method| find(method, symbols)),
            method: culprit.method,
        }
    }

    pub fn name(&self) -> &str {
        self.method_name().unwrap_or(WHOLE_CLASS)
    }

    pub fn method_name(&self) -> Option<&str> {
        self.method.as_ref().map(|method| &*method.name)
    }

    /// As qualified names.
    pub fn parameters(&self) -> Vec<String> {
        self.method.iter().flat_map(|method| &method.parameters).map(|name| name.replace('$', ".")).collect()
    }

    /// As [`Member::id`] would give it, were it a member of the class.
    pub fn id(&self, class: &ClassName) -> String {
        format!("{class}#{}({})", self.name(), self.parameters().join(", "))
    }

    /// `entrySet().iterator()`, or nothing.
    pub fn path(&self) -> String {
        self.views.iter().map(|view| format!("{view}()")).collect::<Vec<_>>().join(".")
    }

    /// `Table.entrySet().remove(Object)`.
    pub fn title(&self, class: &ClassName) -> String {
        let mut title = class.without_package().to_owned();
        self.views.iter().for_each(|view| _ = write!(title, ".{view}()"));
        if self.method.is_some() {
            let types = self.parameters();
            let types: Vec<_> = types.iter().filter_map(|name| name.rsplit('.').next()).collect();
            _ = write!(title, ".{}({})", self.name(), types.join(", "));
        }
        title
    }

    /// The class that the receiver has the member from, if that is another.
    pub fn ancestor(&self) -> Option<ClassName> {
        Some(ClassName::from_binary(&self.method.as_ref()?.declarer)).filter(|own| *own != self.receiver)
    }

    /// Whether the member is in the project's sources.
    fn is_own(&self) -> bool {
        self.member.as_ref().is_some_and(|member| member.place.is_some())
    }

    /// The override, or else the class that lacks one, or else the nearest class around that which has a name.
    pub(super) fn place(&self, class: &ClassName, symbols: &Symbols) -> Place {
        let own =
            self.member.as_ref().filter(|_| self.ancestor().is_none()).and_then(|own| own.place.clone());
        let around =
            std::iter::successors(Some(self.receiver.clone()), ClassName::outer).chain([class.clone()]);
        let mut places = around.filter_map(|name| symbols.class(&name)?.place.clone());
        own.or_else(|| places.next()).unwrap_or_else(|| Place { file: class.qualified().into(), line: 1 })
    }
}

pub(super) fn find(method: &MethodName, symbols: &Symbols) -> Option<Member> {
    let takes = |member: &Member| {
        member.parameters.iter().map(|own| own.ty.binary_name()).eq(method.parameters.clone())
    };
    let class = symbols.class(&ClassName::from_binary(&method.declarer))?;
    class.members().find(|member| *member.name == method.name && takes(member))
}

impl Violation {
    /// The same for as long as the class, the way to the member, and the law are.
    pub fn id(&self) -> String {
        digest(&[
            &Rule::BrokenLaw.to_string(),
            &self.target.id(&self.class),
            &self.target.path(),
            &self.law.name(),
        ])
    }

    /// Violations share a cause if one place throws the same exception for them, or if they blame one member.
    pub fn group(&self) -> String {
        // Where another exception was due, a helper's is by the way: the member lacks a check.
        let is_cause =
            |origin: &str| !self.expected_another || origin.rsplit('#').next() == self.law.member_name();
        let cause = match (&self.thrown, &self.origin) {
            (Some(thrown), Some(origin)) if is_cause(origin) => format!("{thrown} {origin}"),
            // What a class inherits from the JDK is built on a few of its own methods, so it fails together.
            _ if self.target.ancestor().is_some() && !self.target.is_own() => {
                self.target.receiver.qualified()
            }
            _ => self.blamed(),
        };
        digest(&[&Rule::BrokenLaw.to_string(), &cause, &format!("{:?}", self.level)])
    }

    /// An override, whichever class it was reached from. A member from outside the project fails for what the
    /// receiver does, so it is the receiver's.
    pub(super) fn blamed(&self) -> String {
        let target = &self.target;
        let owner = target.ancestor().filter(|_| target.is_own()).unwrap_or_else(|| target.receiver.clone());
        let law = if target.method.is_none() { self.law.name() } else { String::new() };
        format!("{} {law}", target.id(&owner))
    }

    /// What a suite gets for it.
    pub fn failing_test(&self) -> Option<&Case> {
        (self.level == Level::Error).then_some(&self.case)
    }
}
