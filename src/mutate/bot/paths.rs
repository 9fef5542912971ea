//! Follows flows through their alternatives and checkpoints. Knows nothing of how they were written.

use std::collections::{BTreeMap, BTreeSet};

use super::parts::{Act, Flow};

/// The most ways through a set of flows that are followed.
const PATH_LIMIT: usize = 5000;

/// Each way through the flows, with its alternatives chosen and its checkpoints joined.
pub fn paths<'a>(flows: &'a [Flow]) -> Vec<(&'a Flow, Vec<Act>)> {
    let opening =
        |flow: &'a Flow| flow.steps.iter().take_while(|step| matches!(step.act, Act::Checkpoint(_)));
    let mut continuations: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let mut pending = Vec::new();
    for (index, flow) in flows.iter().enumerate().rev() {
        opening(flow).for_each(|step| continuations.entry(step.act.name()).or_default().push(index));
        if opening(flow).next().is_none() {
            pending.push((flow, index, 0, Vec::new(), BTreeSet::from([index])));
        }
    }
    let (mut found, mut effort) = (Vec::new(), 0);
    while let Some((first, index, at, acts, seen)) = pending.pop() {
        effort += 1;
        if found.len() == PATH_LIMIT || effort > 200 * PATH_LIMIT {
            break;
        }
        match flows[index].steps.get(at).map(|step| &step.act) {
            None => found.push((first, acts)),
            Some(Act::Checkpoint(name)) => {
                let before = pending.len();
                for &next in continuations.get(name).into_iter().flatten().filter(|next| !seen.contains(next))
                {
                    let seen = seen.iter().copied().chain([next]).collect();
                    pending.push((first, next, opening(&flows[next]).count(), acts.clone(), seen));
                }
                if pending.len() == before {
                    pending.push((first, index, at + 1, acts, seen));
                }
            }
            Some(Act::Either(choices)) => pending.extend(choices.iter().rev().map(|choice| {
                (first, index, at + 1, acts.iter().chain([choice]).cloned().collect(), seen.clone())
            })),
            Some(act) => {
                pending.push((first, index, at + 1, acts.into_iter().chain([act.clone()]).collect(), seen))
            }
        }
    }
    found
}
