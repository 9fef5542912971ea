//! Translates a correction that is Java, and says why if it cannot.

use super::said::Said;
use crate::english::{self, Token, TokenKind, tokenize};
use crate::javadoc::java::{Expression, Member, Section, Topic, Type};
use crate::javadoc::oracle::{Checker, Claim, Condition, JavaChecker, Moment, ValueKind};
use crate::javadoc::translate::effects::{seems_to_change, user_may_call};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::outcomes::returns;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::{Form, Language, List, Start, Term, Words};

/// What the correction of the statement `text` says, or why it says nothing. None if it is not written as Java.
pub fn translate(
    scope: &Scope,
    section: &Section,
    text: &str,
    read_as: &str,
) -> Option<Result<Said, String>> {
    let may_call = |method: &Member| user_may_call(method, scope.member, scope.symbols);
    let checker = Checker { may_call: &may_call, ..scope.checker(section) };
    read(checker, scope.language, &section.topic, text, read_as)
}

/// The same, with the calls that the checker allows.
pub fn read(
    checker: Checker,
    language: &Language,
    topic: &Topic,
    text: &str,
    read_as: &str,
) -> Option<Result<Said, String>> {
    let tokens = tokens_of(read_as);
    let parse = language.parse(Start::Corrected, &tokens).into_iter().next()?;
    let java = JavaChecker {
        checker,
        changes: &|method| seems_to_change(method, &language.lexicon),
        moment: Moment::Before,
        depth: 0,
    };
    let is_demand = language.lexicon.has_any(List::CorrectionDemand, &tokenize(text));
    let mut said = Said::default();
    let read = Stated { java, topic, tokens: &tokens, is_demand }.read(&parse.term, &mut said);
    Some(match read {
        Ok(()) if said.oracles.is_empty() => {
            Err("it says nothing that a call could make true or false".into())
        }
        read => read.map(|()| said),
    })
}

/// Whether all of it is Java with `==` or `!=`, which in a sentence would compare objects by `equals`.
pub fn compares_as_java(read_as: &str) -> bool {
    (read_as.contains("==") || read_as.contains("!=")) && tokens_of(read_as).len() == 1
}

/// What stands in backticks is one token. With none, so is a whole text that is an expression.
fn tokens_of(read_as: &str) -> Vec<Token> {
    let code = |text: &str| vec![Token::new(TokenKind::Code, text.trim())];
    if !read_as.contains('`') && (read_as.contains('$') || Expression::parse(read_as).is_ok()) {
        return code(read_as);
    }
    let pieces = read_as.trim_end().trim_end_matches('.').split('`').zip([false, true].into_iter().cycle());
    pieces.flat_map(|(text, is_code)| if is_code { code(text) } else { tokenize(text) }).collect()
}

struct Stated<'a> {
    java: JavaChecker<'a>,
    topic: &'a Topic,
    tokens: &'a [Token],
    /// The sentence that is corrected tells the caller what to do.
    is_demand: bool,
}

impl Stated<'_> {
    fn read(&self, term: &Term, said: &mut Said) -> Result<(), String> {
        match term.form() {
            Form::Then(parts) => return parts.iter().try_for_each(|part| self.read(part, said)),
            Form::Plain(code) => self.plain(Condition::TRUE, code, said)?,
            Form::Require(code) => said.require(&Meaning::exact(self.condition(code, Moment::Before)?)),
            Form::Permit(code, _) => {
                said.claim(Claim::Accepts { guard: self.condition(code, Moment::Before)? }, false)
            }
            Form::Provided(guard, consequence) => {
                let guard =
                    if guard.is_none() { Condition::TRUE } else { self.condition(guard, Moment::Before)? };
                self.provided(guard, consequence, said)?
            }
            _ => {}
        }
        Ok(())
    }

    fn provided(&self, guard: Condition, consequence: &Term, said: &mut Said) -> Result<(), String> {
        match (consequence.form(), self.topic) {
            (Form::Plain(code), _) => self.plain(guard, code, said)?,
            (Form::Afterwards(code), _) => ensure(guard, self.condition(code, Moment::After)?, said),
            (Form::Throws(name), _) => said.throws(&Meaning::exact(guard), &self.exception(name)?, false),
            (Form::May(thrown), _) => {
                if let Form::Throws(name) = thrown.form() {
                    said.throws(&Meaning::exact(guard), &self.exception(name)?, true);
                }
            }
            (_, Topic::Throws(exception)) => {
                said.throws(&Meaning::exact(guard), &self.nameable(exception)?, false)
            }
            _ => return Err("it has a condition, and does not say what follows from it".into()),
        }
        Ok(())
    }

    /// Java alone says what its tag is for.
    fn plain(&self, guard: Condition, code: &Term, said: &mut Said) -> Result<(), String> {
        let text = &self.tokens[code.extent().start].text;
        let looks_back = text.contains("$result") || text.contains("$old");
        let is_precondition = match self.topic {
            Topic::Throws(exception) => {
                let cause = Condition::and([guard, self.condition(code, Moment::Before)?]);
                said.throws(&Meaning::exact(cause), &self.nameable(exception)?, false);
                return Ok(());
            }
            Topic::Return if !text.contains("$result") && self.gives_result(&guard, code, said)? => {
                return Ok(());
            }
            Topic::Return => false,
            Topic::Param { .. } => !looks_back,
            Topic::Description => {
                let state = self.condition(code, Moment::After)?;
                let is_of_receiver = state.mentions(|value| value.kind == ValueKind::This);
                !state.looks_back() && (self.is_demand || !is_of_receiver)
            }
        };
        if is_precondition {
            let demand = Condition::or([guard.not_true(), self.condition(code, Moment::Before)?]);
            said.require(&Meaning::exact(demand));
        } else {
            ensure(guard, self.condition(code, Moment::After)?, said);
        }
        Ok(())
    }

    /// Reads Java that does not name the result as its value. False if it is a condition on something else.
    fn gives_result(&self, guard: &Condition, code: &Term, said: &mut Said) -> Result<bool, String> {
        let java = JavaChecker { moment: Moment::After, ..self.java };
        let result = java.checker.result().map_err(|_| "a void method has no result")?;
        let cases = self.typed(code, |expression| java.cases(expression))?;
        if cases.iter().all(|(_, value)| value.ty == Type::BOOLEAN)
            && result.ty.unboxed() != Type::BOOLEAN.unboxed()
        {
            return Ok(false);
        }
        let equalities = cases.into_iter().map(|(when, value)| {
            let mismatch = format!(
                "the result is {}, and the Java gives {}",
                result.ty.erased_name(),
                value.ty.erased_name()
            );
            Ok(Condition::and([when, returns(&java.checker, &result, value).map_err(|_| mismatch)?]))
        });
        ensure(guard.clone(), Condition::or(equalities.collect::<Result<Vec<_>, String>>()?), said);
        Ok(true)
    }

    fn condition(&self, code: &Term, moment: Moment) -> Result<Condition, String> {
        self.typed(code, |expression| JavaChecker { moment, ..self.java }.condition(expression))
    }

    fn typed<T>(&self, code: &Term, check: impl Fn(&Expression) -> Result<T, String>) -> Result<T, String> {
        let text = &self.tokens[code.extent().start].text;
        Expression::parse(text)
            .and_then(|expression| check(&expression))
            .map_err(|why| format!("in `{text}`, {why}"))
    }

    fn exception(&self, name: Words) -> Result<Type, String> {
        let name = english::join(name.0.map_or(&[], |span| &self.tokens[span.clone()]));
        let ty = self.java.type_named(&name)?;
        if self.java.checker.is_a(&ty, "java/lang/Throwable") {
            Ok(ty)
        } else {
            Err(format!("{name} is no exception"))
        }
    }

    fn nameable(&self, exception: &Type) -> Result<Type, String> {
        let exception = exception.erasure();
        match self.java.checker.can_name_type(&exception) {
            true => Ok(exception),
            false => Err(format!(
                "the exception {} is not public, or not on the classpath",
                exception.erased_name()
            )),
        }
    }
}

/// Where the Java would itself fail on an argument, it promises nothing.
fn ensure(guard: Condition, condition: Condition, said: &mut Said) {
    match condition {
        Condition::And(_) | Condition::Or(_) => {
            said.claim(Claim::Ensures { guard, condition: lenient(&condition, &[]) }, false)
        }
        single => said.ensure(guard, single, false),
    }
}

/// True also where a part is undefined for want of an argument. `known` is what evaluation has established.
fn lenient(condition: &Condition, known: &[Condition]) -> Condition {
    let mut known = known.to_vec();
    match condition {
        Condition::And(parts) => Condition::and(parts.iter().map(|part| {
            let own = lenient(part, &known);
            known.push(part.clone());
            own
        })),
        Condition::Or(parts) => Condition::or(parts.iter().map(|part| lenient(part, &known))),
        _ => {
            let needs = condition.prerequisites().into_iter();
            let needs = needs
                .filter(|need| !need.looks_back() && !need.parameters().is_empty() && !known.contains(need));
            Condition::or(needs.map(|need| need.negated()).chain([condition.clone()]))
        }
    }
}
