//! What a proposer is shown: the comments that it is asked about, and the declarations that it may use.

use std::collections::BTreeMap;
use std::sync::Arc;

use askama::Template;

use super::listing::{class_heading, comment, field, paragraphs, signature};
use super::questions::{Question, Task};
use crate::javadoc::java::{Class, ClassName, Member, MemberKey, Symbols, Type, Visibility};
use crate::javadoc::oracle::Contract;
use crate::javadoc::proposals::Reading;
use crate::javadoc::report::statements::describe;

pub const INSTRUCTIONS: &str = include_str!("../../../templates/propose/instructions.md");
/// Of a sentence that is named below its comment, and of a comment that is only context.
const EXCERPT: usize = 160;
const ORACLES_SHOWN: usize = 8;
const IMPLEMENTATIONS_SHOWN: usize = 3;

#[derive(Clone, Copy)]
pub struct Sizes {
    /// How many sentences a request has.
    pub batch: usize,
    /// How many characters a task has besides the members that it asks about.
    pub context: usize,
}

#[derive(Template)]
#[template(path = "propose/task.md", escape = "none")]
struct Brief {
    heading: String,
    comment: Vec<String>,
    offered: Vec<String>,
    related: Vec<String>,
    asked: Vec<Asked>,
}

struct Asked {
    signature: String,
    comment: Vec<String>,
    checked: Vec<String>,
    sentences: Vec<Named>,
}

struct Named {
    id: String,
    text: String,
    /// The language of its block, its code and its error.
    repairs: Vec<(&'static str, String, String)>,
}

pub struct Briefing<'a> {
    symbols: &'a Symbols,
    contracts: BTreeMap<MemberKey, &'a Contract>,
    all_classes: Vec<Arc<Class>>,
    room: usize,
}

impl<'a> Briefing<'a> {
    pub fn new(
        symbols: &'a Symbols,
        contracts: &'a [Contract],
        all_classes: Vec<Arc<Class>>,
        room: usize,
    ) -> Self {
        Self {
            symbols,
            contracts: contracts.iter().map(|own| (own.member.key(), own)).collect(),
            all_classes,
            room,
        }
    }

    pub fn text(&self, Task { class, questions }: &Task) -> String {
        let groups = || questions.chunk_by(|one, other| one.member == other.member);
        let members: Vec<_> = groups().map(|own| &own[0].member).collect();
        let asked: Vec<_> = groups().map(|own| self.asked(own)).collect();
        let comment = within(self.room / 3, paragraphs(&self.symbols.class_description(class)));
        let room = self.room - size(&comment);
        let offered = self.offered(class, &members, &asked, room * 2 / 3);
        let related = self.related(class, &members, room - size(&offered));
        Brief { heading: class_heading(class), comment, offered, related, asked }.to_string() + "\n"
    }

    fn asked(&self, questions: &[Question]) -> Asked {
        let member = &questions[0].member;
        let oracles = self.contracts.get(&member.key()).into_iter().flat_map(|own| own.oracles());
        let named = |question: &Question| {
            let repairs = question.repairs.iter().map(|own| {
                let language = if matches!(own.reading, Reading::Oracle(_)) { "oracle" } else { "java" };
                (language, own.reading.text().trim_end().into(), own.why.clone().unwrap_or_default())
            });
            Named {
                id: question.id.clone(),
                text: excerpt(&question.quote.statement.as_written()),
                repairs: repairs.collect(),
            }
        };
        Asked {
            signature: signature(member),
            comment: comment(member, self.symbols),
            checked: oracles.map(|(_, own)| excerpt(&describe(own, member))).take(ORACLES_SHOWN).collect(),
            sentences: questions.iter().map(named).collect(),
        }
    }

    /// The class's other members. Those that an answer is most likely to need come first, with all of their comments.
    fn offered(&self, class: &Arc<Class>, members: &[&Member], asked: &[Asked], room: usize) -> Vec<String> {
        let text: String = asked.iter().flat_map(|own| &own.comment).map(String::as_str).collect();
        let mut others: Vec<_> = public_members(class).filter(|own| !members.contains(&own)).collect();
        others.sort_by_key(|own| {
            !(is_maker(own) || text.contains(&*own.name) || members.iter().any(|it| it.name == own.name))
        });
        let fields = within(room / 4, public_fields(class));
        let signatures = within(room - size(&fields), others.iter().map(signature));
        let mut left = room - size(&fields) - size(&signatures);
        let mut lines = fields;
        for (member, signature) in others.iter().zip(signatures) {
            let mut quoted: Vec<_> =
                comment(member, self.symbols).iter().map(|line| format!("    > {line}")).collect();
            if size(&quoted) > left / 8 {
                quoted = within(left, quoted.first().map(|own| excerpt(own)));
            }
            left -= size(&quoted);
            lines.extend([signature].into_iter().chain(quoted));
        }
        lines
    }

    /// The project's other types that the members name or that stand around the class, each with an equal share.
    fn related(&self, class: &Arc<Class>, members: &[&Member], room: usize) -> Vec<String> {
        let symbols = self.symbols;
        let mut names = Vec::new();
        let makers: Vec<_> = public_members(class).filter(is_maker).collect();
        for member in members.iter().copied().chain(&makers) {
            member
                .parameters
                .iter()
                .map(|own| &own.ty)
                .chain([&member.returns])
                .for_each(|ty| add_classes(ty, &mut names));
        }
        names.extend(symbols.supertypes(&class.name).iter().map(|own| own.name.clone()));
        names.extend(class.name.outer().into_iter().chain(class.nested.iter().cloned()));
        let is_offered = |name: &ClassName| {
            *name != class.name
                && symbols.file_of(name).is_some()
                && symbols.visibility(name) == Visibility::Public
        };
        let is_real = |own: &&Arc<Class>| {
            class.modifiers.is_abstract
                && !own.modifiers.is_abstract
                && is_offered(&own.name)
                && symbols.is_subclass(&own.name, &class.name)
        };
        names.extend(
            self.all_classes.iter().filter(is_real).take(IMPLEMENTATIONS_SHOWN).map(|own| own.name.clone()),
        );
        let mut classes: Vec<Arc<Class>> = Vec::new();
        for other in names.iter().filter(|name| is_offered(name)).filter_map(|name| symbols.class(name)) {
            if classes.iter().all(|known| known.name != other.name) {
                classes.push(other);
            }
        }
        let mut lines = Vec::new();
        for (index, other) in classes.iter().enumerate() {
            let mut members: Vec<_> = public_members(other).collect();
            members.sort_by_key(|own| !is_maker(own));
            let share = (room - size(&lines)) / (classes.len() - index);
            let summary = paragraphs(&symbols.class_description(other))
                .first()
                .map(|own| format!("> {}", excerpt(own)));
            let inner = summary
                .into_iter()
                .chain(within(share / 3, public_fields(other)))
                .chain(members.iter().map(signature));
            lines.extend(within(
                share,
                [class_heading(other)].into_iter().chain(inner.map(|own| format!("    {own}"))),
            ));
        }
        lines
    }
}

fn public_members(class: &Arc<Class>) -> impl Iterator<Item = Member> {
    class.members().filter(|own| own.modifiers.visibility == Visibility::Public)
}

fn public_fields(class: &Class) -> impl Iterator<Item = String> {
    class.fields.iter().filter(|own| own.modifiers.visibility == Visibility::Public).map(field)
}

fn is_maker(member: &Member) -> bool {
    member.is_constructor()
        || member.modifiers.is_static && member.returns.class_name() == Some(&member.class.name)
}

fn add_classes(ty: &Type, names: &mut Vec<ClassName>) {
    names.extend(ty.class_name().cloned());
    match ty {
        Type::Class { arguments, .. } => arguments.iter().for_each(|own| add_classes(own, names)),
        Type::Array(element) => add_classes(element, names),
        _ => {}
    }
}

fn size(lines: &[String]) -> usize {
    lines.iter().map(String::len).sum()
}

/// The first lines, as far as they fit.
fn within(mut room: usize, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let fits = |line: &String| room.checked_sub(line.len()).map(|left| room = left).is_some();
    lines.into_iter().take_while(fits).collect()
}

fn excerpt(text: &str) -> String {
    text.char_indices().nth(EXCERPT).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}
