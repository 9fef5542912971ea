//! What the rulings make of calls, each given as the facts that are true of it.

use std::sync::LazyLock;

use super::fact::Control;
use super::fact::Fact::{self, *};
use super::{Rulings, Sight, When};
use crate::javadoc::java::{ClassName, Place, Symbols, Topic, Type};
use crate::javadoc::oracle::{
    Claim, Comparison, Condition, Contract, Excuse, Oracle, Outcome, Relation, Rule, Statement, Value,
    ValueKind,
};

const ILLEGAL: &str = "java/lang/IllegalArgumentException";
const STATE: &str = "java/lang/IllegalStateException";
const NULL_POINTER: &str = "java/lang/NullPointerException";
const IO: &str = "java/io/IOException";

/// The guards of the first two oracles.
const FIRST: Fact = Case { oracle: 0, index: 0 };
const SECOND: Fact = Case { oracle: 1, index: 0 };
/// The exception goes away with the first guard.
const GOES_AWAY: Fact = Fact::Control { oracle: 0, ending: Control::Returned };

static SYMBOLS: LazyLock<Symbols> = LazyLock::new(|| {
    let source = "class A { double f(String text, int n) throws java.io.IOException { return 0; } }";
    Symbols::of_sources(&[("A.java", source)])
});

#[derive(Debug, PartialEq)]
enum Verdict {
    Invalid,
    Silent,
    Held,
    Fails(Rule),
    Excused(Excuse),
}
use Verdict::{Excused, Fails, Held, Invalid, Silent};

fn contract(claims: Vec<Claim>) -> Contract {
    let statement = |claim| Statement {
        topic: Topic::Description,
        text: String::new(),
        place: Place { file: "A.java".into(), line: 1 },
        inherited_from: None,
        oracles: vec![Oracle::from(claim)],
        partial: false,
        skipped: None,
        rivals: Vec::new(),
        hedges: Vec::new(),
        advice: Default::default(),
    };
    Contract {
        member: SYMBOLS.expect_member("A", "f"),
        statements: claims.into_iter().map(statement).collect(),
    }
}

fn text() -> Value {
    Value { kind: ValueKind::Parameter(0), ty: Type::class("java/lang/String") }
}

fn is_null() -> Condition {
    Condition::null(text())
}

fn n_is(comparison: Comparison) -> Condition {
    Condition::compare(Value { kind: ValueKind::Parameter(1), ty: Type::INT }, comparison, Value::int(0))
}

fn is_negative() -> Condition {
    n_is(Comparison::Less)
}

fn is_zero_result() -> Condition {
    Condition::compare(Value { kind: ValueKind::Result, ty: Type::DOUBLE }, Comparison::Equal, Value::int(0))
}

fn throws(exception: &str, guard: Condition) -> Claim {
    Claim::Throws { guard, exception: Type::class(exception) }
}

fn refuses_negative() -> Claim {
    throws(ILLEGAL, is_negative())
}

fn accepts(guard: Condition) -> Claim {
    Claim::Accepts { guard }
}

fn ensures(guard: Condition) -> Claim {
    Claim::Ensures { guard, condition: is_zero_result() }
}

fn threw(class: &str) -> Fact {
    Threw(ClassName::new(class))
}

fn holds(when: &When, facts: &[Fact]) -> bool {
    let is_true = |fact: &Fact| matches!(fact, Compiled(_)) || facts.contains(fact);
    when.surely::<()>(&|fact| Some(is_true(fact).into())) == true.into()
}

/// On the first oracle.
fn verdict(claims: &[Claim], facts: &[Fact]) -> Verdict {
    let rulings = Rulings::of(&contract(claims.to_vec()));
    let ruling = &rulings.oracles[0];
    match ruling.breaches.iter().find(|breach| holds(&breach.when, facts)) {
        _ if !holds(&rulings.is_valid, facts) => Invalid,
        None if holds(&ruling.holds, facts) => Held,
        None => Silent,
        Some(breach) => {
            let excuse = breach.excuses.iter().chain(&breach.doubts).find(|own| holds(&own.1, facts));
            excuse.map_or(Fails(breach.rule), |own| Excused(own.0))
        }
    }
}

/// The call breaks the first oracle, and has the excuse only if `more` is true of it too.
#[track_caller]
fn assert_excuses(excuse: Excuse, claims: &[Claim], facts: &[Fact], more: &[Fact]) {
    assert!(matches!(verdict(claims, facts), Fails(_)), "{:?}", verdict(claims, facts));
    assert_eq!(verdict(claims, &[facts, more].concat()), Excused(excuse));
}

#[test]
fn a_true_guard_demands_its_exception() {
    let claims = [refuses_negative()];
    assert_eq!(verdict(&claims, &[FIRST, threw(ILLEGAL)]), Held);
    assert_eq!(verdict(&claims, &[FIRST, Returned]), Fails(Rule::MissingException));
    assert_eq!(verdict(&claims, &[FIRST, GOES_AWAY]), Fails(Rule::WrongException));
    assert_eq!(verdict(&claims, &[Denied(0), Returned]), Silent);
}

#[test]
fn a_throws_guard_waives_the_preconditions_on_its_own_operands_alone() {
    let requires = |condition| [refuses_negative(), Claim::Requires { condition }];
    let facts = [FIRST, Denied(1), Returned];
    assert_eq!(verdict(&requires(n_is(Comparison::Greater)), &facts), Fails(Rule::MissingException));
    assert_eq!(verdict(&requires(is_null().negated()), &facts), Invalid);
}

#[test]
fn an_accepted_input_waives_only_a_precondition_that_is_undefined_on_it() {
    let claims = [accepts(is_null()), Claim::Requires { condition: is_null().negated() }];
    assert_eq!(verdict(&claims, &[FIRST, Returned]), Held);
    assert_eq!(verdict(&claims, &[FIRST, Denied(1), Returned]), Invalid);
}

#[test]
fn a_call_out_of_order_is_not_valid() {
    let order = |relation| Claim::Order { subject: text(), other: SYMBOLS.expect_member("A", "f"), relation };
    let facts = [FIRST, threw(ILLEGAL)];
    let seen = [FIRST, threw(ILLEGAL), Seen(1)];
    assert_eq!(verdict(&[refuses_negative(), order(Relation::After)], &facts), Invalid);
    assert_eq!(verdict(&[refuses_negative(), order(Relation::After)], &seen), Held);
    assert_eq!(verdict(&[refuses_negative(), order(Relation::NotAfter)], &seen), Invalid);
    assert_eq!(verdict(&[refuses_negative()], &[FIRST, Forbidden]), Invalid);
}

#[test]
fn a_row_with_no_wildcard_is_valid_and_has_no_excuse_from_the_other_sentences() {
    let outcome = Outcome::Returns { value: Value::int(0).into(), condition: is_zero_result() };
    let row =
        Claim::Example { arguments: vec![Some(text()), Some(Value::int(0))], guard: is_null(), outcome };
    let claims = [row, Claim::Requires { condition: is_null().negated() }];
    assert_eq!(verdict(&claims, &[FIRST, Denied(1), threw(IO)]), Fails(Rule::BrokenExample));
    assert_eq!(verdict(&claims, &[FIRST, Returned, Broken(0), NotANumber]), Fails(Rule::BrokenExample));
}

#[test]
fn to_accept_what_a_guard_always_refuses_is_a_conflict() {
    let claims = [accepts(is_null()), throws(NULL_POINTER, is_null())];
    assert_eq!(verdict(&claims, &[FIRST, SECOND, Returned]), Fails(Rule::ConflictingDocs));
}

#[test]
fn overridden() {
    assert_excuses(Excuse::Overridden, &[refuses_negative()], &[FIRST, Returned], &[Overridden]);
}

#[test]
fn unsupported() {
    assert_excuses(Excuse::Unsupported, &[refuses_negative()], &[FIRST, GOES_AWAY], &[Unsupported]);
}

#[test]
fn either_outcome() {
    let (refuses, accepts) = (refuses_negative(), accepts(is_null()));
    assert_excuses(Excuse::EitherOutcome, &[refuses.clone(), accepts.clone()], &[FIRST, Returned], &[SECOND]);
    assert_excuses(Excuse::EitherOutcome, &[accepts, refuses], &[FIRST, GOES_AWAY], &[SECOND]);
}

#[test]
fn allowed_exception() {
    let claims = [refuses_negative(), Claim::Allows { guard: is_null(), exception: Type::class(STATE) }];
    assert_eq!(verdict(&claims, &[FIRST, GOES_AWAY, threw(STATE), Denied(1)]), Fails(Rule::WrongException));
    assert_eq!(verdict(&claims, &[FIRST, GOES_AWAY, threw(STATE)]), Excused(Excuse::AllowedException));
}

#[test]
fn unread_exception() {
    assert_excuses(Excuse::UnreadException, &[refuses_negative()], &[FIRST, GOES_AWAY], &[threw(IO)]);
}

#[test]
fn stray_null() {
    assert_excuses(Excuse::StrayNull, &[refuses_negative()], &[FIRST, GOES_AWAY], &[Null(1)]);
    assert_excuses(
        Excuse::StrayNull,
        &[ensures(is_negative())],
        &[FIRST, Returned, Broken(0)],
        &[HoldsNull(0)],
    );
    let spoken_of = verdict(&[ensures(is_null())], &[FIRST, Null(1), Returned, Broken(0)]);
    assert_eq!(spoken_of, Fails(Rule::BrokenPostcondition));
    assert_eq!(verdict(&[refuses_negative()], &[FIRST, Null(1), Returned]), Fails(Rule::MissingException));
}

#[test]
fn not_a_number() {
    assert_excuses(
        Excuse::NotANumber,
        &[ensures(is_negative())],
        &[FIRST, Returned, Broken(0)],
        &[NotANumber],
    );
}

#[test]
fn null_case_wins() {
    let claims = [ensures(is_negative()), ensures(is_null())];
    assert_excuses(Excuse::NullCaseWins, &claims, &[FIRST, SECOND, Null(1), Returned, Broken(0)], &[Kept(1)]);
}

#[test]
fn undefined_claim() {
    let claims = [ensures(is_negative())];
    assert_eq!(verdict(&claims, &[FIRST, Returned, Undefined(0)]), Excused(Excuse::UndefinedClaim));
    assert_eq!(verdict(&claims, &[FIRST, Returned, Kept(0)]), Held);
}

#[test]
fn other_argument() {
    let facts = [FIRST, GOES_AWAY, Deliberate];
    assert_excuses(Excuse::OtherArgument, &[accepts(is_negative())], &facts, &[HeldElsewhere(0)]);
    let same_class = Fact::Control { oracle: 0, ending: Control::SameClass };
    let facts = [FIRST, GOES_AWAY, Crashed, HeldElsewhere(0)];
    assert_excuses(Excuse::OtherArgument, &[accepts(is_null())], &facts, &[same_class]);
}

#[test]
fn extreme_size() {
    let claims = [accepts(is_negative())];
    assert_excuses(Excuse::ExtremeSize, &claims, &[FIRST, GOES_AWAY], &[Huge]);
    assert_eq!(verdict(&claims, &[FIRST, GOES_AWAY, Huge, Crashed]), Fails(Rule::RejectedInput));
}

#[test]
fn same_without_guard() {
    let same = Fact::Control { oracle: 0, ending: Control::Same };
    assert_excuses(
        Excuse::SameWithoutGuard,
        &[refuses_negative()],
        &[FIRST, GOES_AWAY, HeldElsewhere(0)],
        &[same],
    );
}

#[test]
fn an_exception_that_never_comes_is_missed_if_the_rest_of_the_call_is_sound() {
    let (claims, same) = ([refuses_negative()], Fact::Control { oracle: 0, ending: Control::Same });
    assert_eq!(verdict(&claims, &[FIRST, same.clone(), GOES_AWAY]), Fails(Rule::WrongException));
    assert_eq!(verdict(&claims, &[FIRST, same]), Excused(Excuse::SameWithoutGuard));
}

#[test]
fn a_crash_on_an_unmentioned_null_or_a_bad_index_has_its_own_rule() {
    let rule = |claim, facts: &[Fact]| {
        let crashes = Rulings::of(&contract(vec![claim])).crashes;
        crashes.iter().find(|breach| holds(&breach.when, facts)).map(|breach| breach.rule)
    };
    assert_eq!(rule(refuses_negative(), &[Crashed, Null(1)]), Some(Rule::UndocumentedNull));
    assert_eq!(rule(refuses_negative(), &[Crashed, OutOfBounds]), Some(Rule::UndocumentedBounds));
    assert_eq!(rule(refuses_negative(), &[Crashed]), Some(Rule::UndocumentedException));
    assert_eq!(rule(accepts(is_null()), &[FIRST, Crashed, Null(1)]), Some(Rule::UndocumentedException));
}

#[test]
fn unknown_cause() {
    let made = Fact::Control { oracle: 0, ending: Control::Made };
    let claims = [throws(ILLEGAL, is_null())];
    assert_excuses(Excuse::UnknownCause, &claims, &[FIRST, threw(NULL_POINTER)], &[made]);
}

#[test]
fn a_tool_is_silent_where_what_it_cannot_see_could_excuse_the_call() {
    let rulings = Rulings::of(&contract(vec![refuses_negative()]));
    let is_reported = |facts: &[Fact], unseen: Fact| {
        let sight = Sight(|fact: &Fact| {
            let is_seen = *fact != unseen && !fact.needs_other_calls();
            is_seen.then(|| When::from(matches!(fact, Compiled(_)) || facts.contains(fact)))
        });
        rulings.oracles[0].breaches.iter().any(|breach| sight.fault(breach) == When::TRUE)
    };
    assert!(is_reported(&[FIRST, Plain(1)], Huge));
    assert!(!is_reported(&[FIRST, Plain(1)], HoldsNull(1)));
    // With no control, an object's own code could be the cause.
    assert!(!is_reported(&[FIRST], Huge));
    assert!(is_reported(&[FIRST, Returned], HoldsNull(1)));
}
