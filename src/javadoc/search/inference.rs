//! Whether a broken oracle rests on more than its comment says: on what its reading filled in, or passed over.

use super::finding::Finding;
use super::leniency::Leniency;
use super::rule::Extent;
use crate::javadoc::java::{Class, ClassName, Member, Symbols, Topic, Type};
use crate::javadoc::oracle::{
    Claim, Comparison, Condition, Contract, Firmness, Reason, Statement, Target, Test, Value, ValueKind,
};

/// So many sentences that claim something, and were not read, may well hold an exception to one that was.
const MUCH_UNREAD: usize = 2;

pub fn inference(
    finding: &Finding,
    contract: &Contract,
    is_override: bool,
    symbols: &Symbols,
) -> Option<Leniency> {
    let (oracle, statement) = finding.oracle.zip(finding.statement).filter(|own| own.0.proposal.is_none())?;
    let (member, never_holds) = (finding.member, finding.extent == Some(Extent::Always));
    let is_alone = || !is_override && stands_alone(&member.class, symbols);
    match (oracle.firmness, &oracle.claim) {
        (Firmness::Stated, Claim::Ensures { guard, condition }) if !condition.is_about_null() => {
            if turns_on_unmentioned_flag(finding, [guard, condition]) {
                return Some(Leniency::Inferred);
            }
            if guard.conjuncts().iter().all(|own| *own == Condition::TRUE || own.negated().is_null_test()) {
                let may_have_exceptions = match statement.is_open() {
                    true if never_holds && !is_alone() => true,
                    true if is_bound(condition) => unread(contract) >= MUCH_UNREAD,
                    // In one clause, the words that were passed over bear on those that were read.
                    true => unread(contract) > 0 || !statement.text.contains([',', ';']),
                    false => unread(contract) > MUCH_UNREAD,
                };
                return may_have_exceptions.then_some(Leniency::ReadInPart);
            }
            let is_general = member.class.modifiers.is_abstract || statement.inherited_from.is_some();
            let is_inferred = is_general && leaves_out_receiver(member, guard)
                || !never_holds && guard.conjuncts().iter().any(is_absent_from_listing)
                || !never_holds && affirms_blindly(member, guard, condition);
            is_inferred.then_some(Leniency::Inferred)
        }
        (Firmness::Stated, _) => None,
        (Firmness::Usual, _)
            if never_holds && is_plain(member, symbols) && is_alone() && unread(contract) < MUCH_UNREAD =>
        {
            None
        }
        _ => Some(Leniency::Inferred),
    }
}

/// "True if the text starts with the prefix" leaves it to the `ignoreCase` beside them to say how.
fn turns_on_unmentioned_flag(finding: &Finding, said: [&Condition; 2]) -> bool {
    let Some(Extent::OnlyWhen(when)) = &finding.extent else { return false };
    finding.member.returns == Type::BOOLEAN
        && finding.member.parameters.iter().enumerate().any(|(index, own)| {
            own.ty == Type::BOOLEAN
                && when.split(' ').any(|word| word == &*own.name)
                && said.iter().all(|part| !part.mentions(|value| value.as_parameter() == Some(index)))
        })
}

/// A `@param` that was not read, and demands something, is a hedge of its own.
fn unread(contract: &Contract) -> usize {
    let is_unread = |own: &&Statement| {
        matches!(own.topic, Topic::Description | Topic::Return) && own.skipped.is_some_and(Reason::is_loss)
    };
    contract.statements.iter().filter(is_unread).count()
}

/// "Never more than the capacity" stays true of a result, whatever else is said of it.
fn is_bound(condition: &Condition) -> bool {
    condition.conjuncts().iter().all(|own| match own {
        Condition::Compare { comparison, .. } => *comparison != Comparison::Equal,
        _ => own.is_about_null(),
    })
}

/// Whether its own comments are all that is said of it. In a hierarchy, other types give its verbs and its getters their
/// meanings, and a subclass may do nothing, wrap what it is given, or count something else. The JDK's interfaces,
/// skeletons and exceptions leave that to the class.
fn stands_alone(class: &Class, symbols: &Symbols) -> bool {
    let throwable = ClassName::new("java/lang/Throwable");
    let is_neutral = |own: &Class| {
        let is_skeleton = own.modifiers.is_abstract || own.superclass.is_none();
        symbols.is_in_jdk_package(&own.name) && (is_skeleton || symbols.is_subclass(&own.name, &throwable))
    };
    !class.modifiers.is_abstract && symbols.supertypes(&class.name).iter().skip(1).all(|own| is_neutral(own))
}

/// Whether a verb can mean just one thing for it. A deprecated setter is often kept as one that does nothing, a static
/// method may look its result up by a rule of its own, a map is merged with defaults, and `put(rows, columns, values)` needs
/// parts that agree.
fn is_plain(member: &Member, symbols: &Symbols) -> bool {
    let types = || member.parameters.iter().map(|own| &own.ty);
    let is_map = |ty: &Type| {
        ty.class_name().is_some_and(|own| symbols.is_subclass(own, &ClassName::new("java/util/Map")))
    };
    let has_array = types().len() > 1 && types().any(|ty| matches!(ty, Type::Array(_)));
    let peers = types().filter(|ty| ty.class_name() == Some(&member.class.name)).count();
    let is_retired =
        member.is_deprecated() || member.comment.as_ref().is_some_and(|own| own.text.contains("@deprecated"));
    let takes_parts = !member.is_constructor() && (has_array || peers > 1);
    !(is_retired || member.modifiers.is_static || takes_parts || types().any(is_map))
}

/// An object that is asked about its arguments, as a comparator is, has its own idea of "less" or "an array".
fn leaves_out_receiver(member: &Member, guard: &Condition) -> bool {
    !member.modifiers.is_static
        && member.returns == Type::BOOLEAN
        && !guard.mentions(|value| value.kind == ValueKind::This)
        && !guard.disjuncts().iter().any(Condition::is_null_test)
}

/// `hasAttribute(name)` is not true for every name just because there are attributes.
fn affirms_blindly(member: &Member, guard: &Condition, condition: &Condition) -> bool {
    matches!(condition, Condition::Test { test: Test::Holds(value), expected: true } if value.kind == ValueKind::Result)
        && guard.parameters().len() < member.parameters.len()
        && !guard.disjuncts().iter().any(Condition::is_null_test)
}

/// `!getWords().contains(word)`. An object may have more than it lists: a word in any case, a point inside its corners.
fn is_absent_from_listing(condition: &Condition) -> bool {
    fn receiver(value: &Value) -> Option<&Value> {
        match &value.kind {
            ValueKind::Call { target: Target::Instance(receiver), .. } => Some(receiver),
            _ => None,
        }
    }
    matches!(condition, Condition::Test { test: Test::Holds(value), expected: false }
        if matches!(&value.kind, ValueKind::Call { name, .. } if &**name == "contains")
            && receiver(value).and_then(receiver).is_some_and(|owner| owner.kind == ValueKind::This))
}
