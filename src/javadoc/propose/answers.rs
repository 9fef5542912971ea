//! Puts a proposer's answers on the shelf, untried.

use super::questions::Question;
use super::reply::{Answer, Extent};
use crate::javadoc::proposals::{Shelf, Status};

/// What became of the sentences that were asked.
#[derive(Default)]
pub struct Answered {
    pub with_checks: usize,
    pub with_nothing: usize,
    /// The reply had no check for them, and did not say that there is nothing to check.
    pub unusable: usize,
    /// They stay open.
    pub unanswered: usize,
}

impl Answered {
    /// The answer is None if the reply, though whole, passed over the sentence. Asking again would get the same.
    pub fn take(&mut self, question: &Question, answer: Option<Answer>, proposer: &str, shelf: &mut Shelf) {
        let (extent, readings) = answer.map_or((Extent::Part, Vec::new()), |own| (own.extent, own.readings));
        let is_repair = !question.repairs.is_empty();
        if extent == Extent::CutShort {
            self.unanswered += usize::from(!is_repair);
            return;
        }
        let (class, member, text) = question.address();
        let sentence = shelf.edit_sentence(&class, &member, &text);
        sentence.repaired = is_repair;
        if is_repair {
            sentence.entries.retain(|own| own.status != Status::ToRepair);
            let lost = question.repairs.iter().skip(readings.len());
            sentence.vetoed.extend(lost.filter_map(|own| own.why.clone()));
            sentence.whole &= sentence.vetoed.is_empty();
        } else {
            sentence.by = Some(proposer.into());
            sentence.whole = extent == Extent::Whole && !readings.is_empty();
            sentence.vetoed.clear();
            match (readings.is_empty(), extent) {
                (false, _) => self.with_checks += 1,
                (true, Extent::Nothing) => self.with_nothing += 1,
                (true, _) => {
                    self.unusable += 1;
                    sentence.vetoed.push("the reply has no check for it".into());
                }
            }
        }
        readings.into_iter().for_each(|reading| _ = sentence.add(&class, reading));
    }
}
