//! Holds each relation of any command to its limits, and to a reference run. Knows no relation by name.

pub mod interval;
mod reference;
pub mod ruling;

use std::collections::BTreeMap;

pub use self::interval::Confidence;
pub use self::reference::Reference;
use self::ruling::{Fault, Ruling, Shift};
use super::share::Tally;
use super::{Relation, Report, Role};

/// What two equal rates may differ by once they are floating-point numbers.
const ROUNDING: f64 = 1e-12;

/// Each limit is a share from 0 to 1.
pub struct Gate {
    /// For the relations without one of their own. If there is none, the reference decides, or else it is 0.
    pub max_rate: Option<f64>,
    pub max_rates: BTreeMap<String, f64>,
    /// The relations that the user named for this run, and that it must therefore have.
    pub named: Vec<String>,
    /// Above the reference's rate.
    pub max_rise: f64,
    pub max_unanswered: f64,
    /// With it, a rate or a rise is over its limit only if its whole interval is.
    pub confidence: Option<Confidence>,
}

impl Gate {
    pub fn rule(&self, relation: &Relation, report: &Report, reference: Option<&Reference>) -> Ruling {
        if relation.role == Role::Measure || relation.not_run.is_some() {
            return Ruling::default();
        }
        let confidence = self.confidence.unwrap_or_default();
        let (now, then) = (relation.tally(), reference.and_then(|own| own.tally(&relation.name)));
        let own = self.max_rates.iter().find(|(name, _)| name.eq_ignore_ascii_case(&relation.name));
        let max_rate = own.map(|own| *own.1).or(self.max_rate).or(then.is_none().then_some(0.0));
        let interval = now.map(|now| interval::of_rate(&now, confidence));
        let shift = now.zip(then).map(|(now, then)| shift(&now, &then, confidence));

        let is_sure = self.confidence.is_some();
        let rate = if is_sure { interval.map(|own| own.low) } else { relation.rate() };
        let rise = shift.map(|own| if is_sure { own.interval.low } else { own.rise });
        // One case without an answer is a relation without a test, and no pattern.
        let own = relation.unanswered();
        let is_silent =
            own.asked > 1 && own.share() > self.max_unanswered || self.lacks_inputs(relation, report);
        let faults = [
            (Fault::OverRate, rate.zip(max_rate).is_some_and(|(rate, most)| rate > most)),
            (Fault::Rose, rise.is_some_and(|rise| rise > self.max_rise + ROUNDING)),
            (Fault::Unanswered, is_silent),
        ];
        Ruling {
            interval,
            max_rate,
            shift,
            faults: faults.into_iter().filter(|own| own.1).map(|own| own.0).collect(),
        }
    }

    /// Whether it fails because too many of the inputs got no answer. If all were refused, nothing was tested at all.
    fn lacks_inputs(&self, relation: &Relation, report: &Report) -> bool {
        let is_tested = |own: &Relation| own.tests > 0 && own.role != Role::Measure;
        report.silence.share() > self.max_unanswered
            && report.silence.refusals < report.silence.asked
            && (is_tested(relation) || !report.relations.iter().any(is_tested))
    }
}

fn shift(now: &Tally, then: &Tally, confidence: Confidence) -> Shift {
    let (mut shared, mut worse, mut better) = (0, 0, 0);
    for (own, other) in now.shared_with(then).map(|(own, other)| (now.shares[own], then.shares[other])) {
        let [is, was] = [own, other].map(|share| share.violations as f64 / share.tests as f64);
        shared += 1;
        worse += usize::from(is > was);
        better += usize::from(is < was);
    }
    Shift {
        rate: then.rate(),
        rise: now.rate() - then.rate(),
        interval: interval::of_difference(now, then, confidence),
        worse,
        better,
        unshared: now.shares.len() + then.shares.len() - 2 * shared,
    }
}
