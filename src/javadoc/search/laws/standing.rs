//! Whether the documentation of what a breach involves owns up to it.

use super::protocol::LawBreach;
use super::violation::{Target, find};
use crate::javadoc::java::{Class, ClassName, Member, Section, Symbols, Topic};
use crate::javadoc::laws::{Law, book};
use crate::javadoc::translate::Prose;

#[derive(Debug, PartialEq, Eq)]
pub enum Standing {
    /// The documentation does not speak of it.
    Unexplained,
    /// This sentence disclaims a contract or a check, makes a case of null, or documents the exception that came.
    Disclaimed(String),
    /// The documentation says that the class does just this.
    ByDesign,
}

pub fn standing(law: Law, breach: &LawBreach, target: &Target, symbols: &Symbols) -> Standing {
    // The contracts' own comments, which are there when the JDK is the project, speak of what others might do.
    let is_contract = |class: &ClassName| book().families.iter().any(|family| family.of == *class);
    let classes = breach.classes.iter().flat_map(|name| symbols.supertypes(&named(name, symbols)).to_vec());
    let classes: Vec<_> = classes.filter(|class| !is_contract(&class.name)).collect();
    let members = breach.methods.iter().filter_map(|method| find(method, symbols));
    let members: Vec<_> = members.filter(|member| !is_contract(&member.class.name)).collect();

    let of_class = |class: &Class| Prose::new(&symbols.class_description(class));
    let of_members = || members.iter().map(|member| Prose::of_sections(&own_sections(member, symbols)));
    let purpose = |class: &Class| [Prose::of_name(class.name.simple()), of_class(class).opening()];
    let mut purposes = classes.iter().flat_map(|class| purpose(class)).chain(of_members());
    if purposes.any(|prose| prose.mention(law.unless()).is_some()) {
        return Standing::ByDesign;
    }
    let mut disclaimers = classes.iter().map(|class| of_class(class)).chain(of_members());
    let disclaimer = disclaimers.find_map(|prose| prose.disclaimer());
    let of_inputs = || {
        let mut sections = own_sections(target.member.as_ref()?, symbols);
        sections.retain(|section| section.topic != Topic::Return);
        let prose = Prose::of_sections(&sections);
        let of_null = prose.exception_for_null().filter(|_| breach.has_null);
        of_null.or_else(|| prose.waived_check().filter(|_| law.demands_exception()))
    };
    disclaimer
        .or_else(of_inputs)
        .or_else(|| documented_exception(breach, target, symbols))
        .map_or(Standing::Unexplained, Standing::Disclaimed)
}

/// An anonymous class has no comment, so the class around it speaks for it.
fn named(binary: &str, symbols: &Symbols) -> ClassName {
    let class = ClassName::from_binary(binary);
    let mut around = std::iter::successors(Some(class.clone()), ClassName::outer);
    around.find(|name| symbols.class(name).is_some()).unwrap_or(class)
}

fn own_sections(member: &Member, symbols: &Symbols) -> Vec<Section> {
    let mut sections = symbols.sections(member);
    sections.retain(|section| {
        section.inherited_from.as_ref().is_none_or(|from| !symbols.is_in_jdk_package(from))
    });
    sections
}

fn documented_exception(breach: &LawBreach, target: &Target, symbols: &Symbols) -> Option<String> {
    let thrown = breach.thrown.as_ref().filter(|_| breach.expected_another)?;
    let sections = symbols.sections(target.member.as_ref()?);
    sections.iter().filter(|section| section.inherited_from.is_none()).find_map(|section| {
        match &section.topic {
            Topic::Throws(ty) if ty.binary_name() == *thrown => {
                Some(format!("@throws {} {}", ty.class_name()?.simple(), section.text()))
            }
            _ => None,
        }
    })
}
