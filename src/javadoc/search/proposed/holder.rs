//! Compiles the proposed properties of each class into a holder, and keeps those that may run.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::screen::{ASSUMPTIONS, objection_to_code, objection_to_variables};
use crate::javadoc::java::{ASSUME, ClassName, Member, Routine, SourceFile, Symbols, Topic};
use crate::javadoc::oracle::{Claim, Contract, Oracle, Statement};
use crate::javadoc::search::harvest::Harvest;
use crate::javadoc::search::javac::{ASSERTIONS, Compiler, Unit};
use crate::javadoc::search::outcome::Coverage;
use crate::javadoc::search::plan::class_beside;
use crate::javadoc::search::reach::Reach;
use crate::javadoc::search::signature::signature;
use crate::system::cache::Key;

/// The harness's `Intercepting` knows a holder by this name, and the member by the constant.
const HOLDER: &str = "DocoracleProposals";
const CONSTANT: &str = "$member";

pub struct Holder<'a> {
    pub subject: &'a ClassName,
    name: ClassName,
    pub(super) properties: Vec<Proposed<'a>>,
    /// For each property, the contract of the holder's method that runs it. There is at least one.
    pub stand_ins: Vec<Contract>,
}

pub(super) struct Proposed<'a> {
    pub contract: &'a Contract,
    pub statement: &'a Statement,
    pub oracle: &'a Oracle,
    pub routine: &'a Routine,
    /// The name of the holder's method, and of the class inside the holder that has the code.
    pub name: String,
    /// Of the routine, in the holder's source.
    pub first_line: usize,
}

/// Those that do not compile, or may not run, go into the harvest as unreached.
pub fn prepare<'a>(
    contracts: impl Iterator<Item = &'a Contract>,
    compiler: &mut Compiler,
    deadline: Option<Instant>,
    symbols: &Symbols,
    harvest: &mut Harvest<'a>,
) -> Result<Vec<Holder<'a>>> {
    let mut holders = gather(contracts);
    if holders.is_empty() {
        return Ok(holders);
    }
    let units: Vec<_> = holders.iter_mut().map(Holder::unit).collect();
    let rejections = compiler.compile_for_release(&units.iter().collect::<Vec<_>>(), deadline)?;
    let mut set_aside = |own: &Proposed<'a>, reach, cause| {
        let Proposed { contract, statement, oracle, .. } = *own;
        harvest.coverage.push(Coverage {
            member: &contract.member,
            statement,
            oracle,
            reach,
            obstacle: None,
            cause,
        });
    };
    let Some(rejections) = rejections else {
        holders.iter().flat_map(|own| &own.properties).for_each(|own| set_aside(own, Reach::OutOfTime, None));
        return Ok(Vec::new());
    };
    let files: Vec<_> = holders.iter().map(Holder::outline).collect();
    let table = symbols.with(&files);
    for holder in &mut holders {
        let methods: Vec<_> = table.class(&holder.name).iter().flat_map(|class| class.members()).collect();
        for (index, own) in std::mem::take(&mut holder.properties).into_iter().enumerate() {
            let rejection =
                rejections.iter().find(|it| it.unit == holder.name.binary() && it.method == index);
            let method = methods.iter().find(|method| *method.name == own.name);
            let objection = match (rejection, method) {
                (Some(rejection), _) => Some(plain(&rejection.message, &holder.name, &own.name)),
                (None, None) => Some("its parameters cannot be read".into()),
                (None, Some(method)) => objection_to_variables(method, symbols).or_else(|| {
                    let code = holder.name.nested(&own.name);
                    objection_to_code(&code, compiler.out, &own.contract.member, symbols)
                }),
            };
            match method.filter(|_| objection.is_none()) {
                Some(method) => {
                    holder.stand_ins.push(own.stand_in(method));
                    holder.properties.push(own);
                }
                None => set_aside(&own, Reach::DoesNotCompile, objection),
            }
        }
    }
    holders.retain(|own| !own.properties.is_empty());
    Ok(holders)
}

fn gather<'a>(contracts: impl Iterator<Item = &'a Contract>) -> Vec<Holder<'a>> {
    let mut by_class = BTreeMap::<_, Vec<_>>::new();
    for contract in contracts {
        for (statement, oracle) in contract.oracles() {
            if let (Claim::Obeys(routine), Some(proposal)) = (&oracle.claim, &oracle.proposal) {
                let name = format!("p{}", proposal.id);
                let own = Proposed { contract, statement, oracle, routine, name, first_line: 0 };
                by_class.entry(&contract.member.class.name).or_default().push(own);
            }
        }
    }
    let holder = |(subject, properties): (&'a ClassName, _)| {
        let name = class_beside(subject, &format!("{HOLDER}{}", Key::of([subject.binary()])));
        Holder { subject, name, properties, stand_ins: Vec::new() }
    };
    by_class.into_iter().map(holder).collect()
}

/// javac's message on one line, without the names that the property's author never saw.
fn plain(message: &str, holder: &ClassName, name: &str) -> String {
    let own = holder.nested(name).qualified();
    let lines =
        message.lines().filter(|line| !(line.trim_start().starts_with("location:") && line.contains(&own)));
    let words: Vec<_> = lines.flat_map(str::split_whitespace).collect();
    format!(
        "javac: {}",
        words.join(" ").replace("docoracle.replay.Assertions", "Assertions").replace(&own, "Property")
    )
}

impl Holder<'_> {
    /// It notes where each property starts.
    fn unit(&mut self) -> Unit {
        let mut line = 2;
        let method = |own: &mut Proposed| {
            own.first_line = line + 1;
            line += own.routine.lines.len() + 2;
            own.source()
        };
        Unit {
            name: self.name.clone(),
            imports: ASSERTIONS,
            methods: self.properties.iter_mut().map(method).collect(),
        }
    }

    /// The holder's declarations, for the symbol table.
    fn outline(&self) -> Arc<SourceFile> {
        let package = self.name.package();
        let package = if package.is_empty() { package } else { format!("package {package};") };
        let methods: String = self.properties.iter().map(|own| own.heading() + " {}\n").collect();
        let text = format!("{package} final class {} {{\n{methods}}}", self.name.simple());
        SourceFile::in_memory(&format!("{}.java", self.name.path()), text.as_bytes())
    }
}

impl Proposed<'_> {
    fn heading(&self) -> String {
        let [generics, parameters] =
            [&self.routine.generics, &self.routine.parameters].map(|own| own.spell(&ClassName::qualified));
        format!("static {generics}void {}{parameters}", self.name)
    }

    fn source(&self) -> String {
        let Self { name, routine, contract, .. } = self;
        let lines: String =
            routine.lines.iter().map(|line| line.spell(&ClassName::qualified) + "\n").collect();
        let (member, variables) = (signature(&contract.member), routine.variables.join(", "));
        format!(
            "{} throws java.lang.Exception {{ new {name}().{}({variables}); }} static final class {name} {{ \
             static final java.lang.String {CONSTANT} = \"{member}\"; \
             void {ASSUME}(boolean $holds) {{ {}.{ASSUME}($holds); }}\n{lines}}}",
            self.heading(),
            routine.name,
            ASSUMPTIONS,
        )
    }

    /// Its text is the sentence and the code, whose strings make good inputs. It has the member's exceptions as tags.
    fn stand_in(&self, method: &Member) -> Contract {
        let text = format!("{} {}", self.routine.on_one_line(&ClassName::qualified), self.statement.text);
        let mut contract = Contract::of_property(method, &text);
        let own = &mut contract.statements[0];
        let blank = Statement { oracles: Vec::new(), text: String::new(), ..own.clone() };
        own.oracles = vec![Oracle { claim: Claim::Holds { nullable: Vec::new() }, ..self.oracle.clone() }];
        let claimed = self.contract.claims().filter_map(|(_, claim)| claim.exception());
        let exceptions = self.contract.unread_exceptions().chain(claimed);
        contract
            .statements
            .extend(exceptions.map(|ty| Statement { topic: Topic::Throws(ty.clone()), ..blank.clone() }));
        contract
    }
}
