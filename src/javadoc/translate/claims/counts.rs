//! "The best `n`, or all of them if there are fewer": more may be asked for than there is.

use super::said::Said;
use crate::javadoc::oracle::{Claim, Comparison, Condition, Reason};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// A greater count is accepted, and the result has no more than that.
    pub(super) fn any_count(&self) -> Option<Said> {
        self.lexicon.has_phrase(List::ResultFewer, self.tokens).then_some(())?;
        let count = sole(self.checker.parameters().filter(|own| own.ty.number().is_some()))?;
        self.names_of(&count).iter().any(|word| self.lexicon.has(List::NounHowMany, word)).then_some(())?;
        let result = self.checker.result().ok().filter(|own| self.is_container(&own.ty))?;
        let there = match self.checker.this() {
            Ok(this) => self.bulk(&this).filter(|_| self.scope.member.parameters.len() == 1),
            Err(_) => self.size_of(&sole(self.checker.parameters().filter(|own| *own != count))?),
        }?;
        let mut said =
            Said::of(Claim::Accepts { guard: Condition::compare(count.clone(), Comparison::Greater, there) });
        said.ensure(
            self.tested("a >= 0", &[&count])?,
            Condition::compare(self.size_of(&result)?, Comparison::LessOrEqual, count),
            false,
        );
        said.lose(Reason::NoParse);
        Some(said)
    }
}
