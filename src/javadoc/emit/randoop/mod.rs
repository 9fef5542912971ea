//! Randoop's `--specifications` format. docs/javadoc/randoop.md says how Randoop reads it.

mod clauses;
mod expression;

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use self::clauses::Clauses;
use self::expression::{Expression, Spelling};
use super::duties::{self, Duties, Forbidden, Gap, Tally};
use crate::javadoc::java::{Class, ClassKind, ClassName, Member, MemberKey, Symbols, Type};
use crate::javadoc::oracle::{Contract, Statement};

const FORMAT: u32 = 1;
/// Randoop copies a description into a string literal, and javac limits those.
const DESCRIPTION_LIMIT: usize = 2000;

#[derive(Serialize)]
pub struct Specification {
    /// On the first entry: the file is an array of entries, and Randoop skips keys that it does not know.
    #[serde(skip_serializing_if = "Option::is_none")]
    docoracle: Option<Origin>,
    operation: Operation,
    identifiers: Identifiers,
    pre: Vec<Clause>,
    post: Vec<Clause>,
    throws: Vec<Clause>,
}

#[derive(Serialize)]
struct Origin {
    format: u32,
    mode: &'static str,
    models: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Operation {
    classname: String,
    name: String,
    parameter_types: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Identifiers {
    parameters: Vec<String>,
    receiver_name: String,
    return_name: String,
}

#[derive(Serialize)]
struct Clause {
    description: String,
    guard: Described,
    #[serde(skip_serializing_if = "Option::is_none")]
    property: Option<Described>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exception: Option<String>,
}

#[derive(Serialize)]
struct Described {
    condition: String,
    description: String,
}

/// One entry for each member that has something to say. `classes` are searched for overrides.
pub fn specifications(
    contracts: &[Contract],
    classes: &[Arc<Class>],
    symbols: &Symbols,
    models: &[String],
) -> (Vec<Specification>, Tally) {
    let rewriters = rewriters(contracts, classes, symbols);
    let mut tally = Tally::default();
    let mut entries = Vec::new();
    let forbidden = Forbidden::by(contracts);
    for contract in contracts {
        let member = &contract.member;
        let gap = (!is_reachable(member, symbols)).then_some(Gap::Inaccessible);
        let duties = Duties::of(contract, &forbidden, symbols, |_| gap, &mut tally);
        let rewriters = rewriters.get(&member.key());
        let clauses = Clauses::of(&duties, rewriters.map_or(&[], Vec::as_slice), symbols, &mut tally);
        if clauses.all().next().is_some() {
            entries.push(Specification::new(member, &clauses));
        }
    }
    if let Some(first) = entries.first_mut() {
        let mode = if models.is_empty() { "off" } else { "on" };
        first.docoracle = Some(Origin { format: FORMAT, mode, models: models.to_vec() });
    }
    (entries, tally)
}

pub fn write(out: &mut impl Write, specifications: &[Specification]) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, specifications)?;
    writeln!(out)
}

/// Randoop loads a condition apart from the classes under test, so its signature must be public.
fn is_reachable(member: &Member, symbols: &Symbols) -> bool {
    let own = Type::raw(member.class.name.clone());
    !(member.is_constructor() && member.class.kind == ClassKind::Enum)
        && duties::signature_types(member).chain([&own]).all(|ty| duties::can_name(ty, None, symbols))
}

/// For a member, the classes whose override of it has a text of its own. Randoop calls those through
/// the supertype too, and would hold them to its entry.
fn rewriters(
    contracts: &[Contract],
    classes: &[Arc<Class>],
    symbols: &Symbols,
) -> FxHashMap<MemberKey, Vec<ClassName>> {
    let names: HashSet<_> = contracts.iter().map(|contract| &contract.member.name).collect();
    let mut found = FxHashMap::<_, Vec<_>>::default();
    for member in classes.iter().flat_map(Class::members).filter(|member| names.contains(&member.name)) {
        let overridden = symbols.overridden(&member);
        if !overridden.is_empty() && symbols.has_own_text(&member) {
            for ancestor in overridden {
                found.entry(ancestor.key()).or_default().push(member.class.name.clone());
            }
        }
    }
    for classes in found.values_mut() {
        let all = classes.clone();
        classes.retain(|class| !all.iter().any(|other| other != class && symbols.is_subclass(class, other)));
    }
    found
}

impl Specification {
    fn new(member: &Member, clauses: &Clauses) -> Self {
        let expressions = clauses.all().flat_map(|clause| clause.property.iter().chain([&clause.guard]));
        let spelling = Spelling::new(member, expressions);
        let spell = |clauses: &[clauses::Clause]| {
            let spelled = clauses.iter().map(|clause| {
                let description = description(&clause.statements);
                let described = |expression: &Expression, description| Described {
                    condition: spelling.spell(expression),
                    description,
                };
                // Randoop prints the description of a property, and that of a throws clause.
                Clause {
                    guard: described(&clause.guard, String::new()),
                    property: clause.property.as_ref().map(|it| described(it, description.clone())),
                    exception: clause.exception.as_ref().map(ClassName::binary),
                    description,
                }
            });
            spelled.collect()
        };
        Self {
            docoracle: None,
            operation: Operation {
                classname: member.class.name.binary(),
                name: member.name.to_string(),
                parameter_types: duties::reflected_parameters(member),
            },
            pre: spell(&clauses.pre),
            post: spell(&clauses.post),
            throws: spell(&clauses.throws),
            identifiers: Identifiers {
                parameters: spelling.outer.into_iter().chain(spelling.parameters).collect(),
                receiver_name: spelling.receiver,
                return_name: spelling.result,
            },
        }
    }
}

/// Randoop pastes it, unescaped, into comments and string literals.
fn description(statements: &[&Statement]) -> String {
    let mut texts: Vec<_> = statements.iter().map(|statement| statement.as_written()).collect();
    texts.dedup();
    let harmless = |c: char| match c {
        '"' => '\'',
        '\\' => '/',
        ' '..='~' => c,
        _ if c.is_whitespace() => ' ',
        _ => '?',
    };
    texts.join("; ").chars().map(harmless).take(DESCRIPTION_LIMIT).collect()
}
