//! Takes steps and branches out of a CALM flow so that Rasa still accepts it: every step is reached, every jump
//! has a target, every `if` has an `else`, and every persisted slot is filled.

use std::collections::BTreeSet;

use crate::mutate::bot::calm::{Flow, Kind, To};
use crate::mutate::document::Change;

/// One flow among those that may call it.
#[derive(Clone, Copy)]
pub struct Patient<'a> {
    pub flows: &'a [Flow],
    pub flow: &'a Flow,
}

impl Patient<'_> {
    /// A step that decides where to go on leaves a `noop` in its place.
    pub fn without_step(self, index: usize) -> Vec<Change> {
        let (steps, step) = (&self.flow.steps, &self.flow.steps[index]);
        let is_last_of_several = step.following.is_none() && step.parent.is_none() && index > 0;
        let goes_on = step.following.is_some() && !matches!(step.kind, Kind::Link(_));
        let mut changes = Vec::new();
        if step.next.is_none() && (goes_on || is_last_of_several) {
            changes.push(Change::Remove(step.spot.clone()));
            let exits = steps.iter().flat_map(|step| &step.exits);
            let jumps = exits.filter_map(|exit| if let To::Id(id) = &exit.to { Some(id) } else { None });
            for jump in jumps.filter(|jump| step.id.as_ref().is_some_and(|id| id.text == jump.text)) {
                changes.push(match step.following.map(|next| (&steps[next].id, &steps[next].spot)) {
                    None => Change::Put(jump.spot.clone(), "END".into()),
                    Some((Some(id), _)) => Change::Put(jump.spot.clone(), id.text.clone().into()),
                    Some((None, heir)) => {
                        Change::Add(heir.clone(), Some("id".into()), jump.text.clone().into())
                    }
                });
            }
        } else if let Some((key, details)) = step.body.split_first() {
            changes.extend([Change::Rename(key.clone(), "noop"), Change::Put(key.clone(), true.into())]);
            changes.extend(details.iter().cloned().map(Change::Remove));
            let end = Change::Add(step.spot.clone(), Some("next".into()), "END".into());
            changes.extend(step.next.is_none().then_some(end));
        }
        changes.extend(self.unpersisted(&BTreeSet::from([index])));
        changes
    }

    /// Without its `else`, a step takes its last `if` in every case that is left.
    pub fn without_branch(self, index: usize, exit: usize) -> Option<Vec<Change>> {
        let exits = &self.flow.steps[index].exits;
        let branch = exits[exit].branch.as_ref()?;
        let mut changes = vec![Change::Remove(branch.spot.clone())];
        if branch.condition.is_none() {
            let mut others = exits.iter().rev().flat_map(|exit| &exit.branch);
            let (condition, target) = others.find_map(|own| Some((own.condition.as_ref()?, &own.target)))?;
            changes.extend([Change::Remove(condition.spot.clone()), Change::Rename(target.clone(), "else")]);
        }
        changes.extend(self.orphans(index, exit)?);
        Some(changes)
    }

    /// Takes out the steps that only this exit leads to. Nothing, if a step that stays is written inside them.
    pub fn orphans(self, index: usize, exit: usize) -> Option<Vec<Change>> {
        let (steps, left) = (&self.flow.steps, self.flow.reached(Some((index, exit))));
        let gone = &self.flow.reached(None) - &left;
        let inside = if let To::Step(first) = steps[index].exits[exit].to { Some(first) } else { None };
        let inside: Vec<_> = std::iter::successors(inside, |own| steps[*own].following).collect();
        let is_homeless =
            |own: &usize| inside.contains(own) || steps[*own].parent.is_some_and(|up| gone.contains(&up));
        if left.iter().any(is_homeless) {
            return None;
        }
        let removals = gone.iter().filter(|own| !is_homeless(own)).map(|own| steps[*own].spot.clone());
        Some(removals.map(Change::Remove).chain(self.unpersisted(&gone)).collect())
    }

    /// Takes out of every flow's `persisted_slots` those that only these steps filled.
    fn unpersisted(self, gone: &BTreeSet<usize>) -> Vec<Change> {
        let mut changes = Vec::new();
        for flow in self.flows.iter().filter(|flow| !flow.persisted.is_empty()) {
            let lost = &self.filled(flow, &BTreeSet::new()) - &self.filled(flow, gone);
            let entries = flow.persisted.iter().filter(|slot| lost.contains(&slot.text));
            changes.extend(entries.map(|slot| Change::Remove(slot.spot.clone())));
        }
        changes
    }

    /// By `start` and by the flows that it calls.
    fn filled(self, start: &Flow, gone: &BTreeSet<usize>) -> BTreeSet<String> {
        let (mut slots, mut seen, mut pending) = (BTreeSet::new(), BTreeSet::from([&start.id]), vec![start]);
        while let Some(flow) = pending.pop() {
            let is_kept = |index: &usize| flow.id != self.flow.id || !gone.contains(index);
            for step in (0..flow.steps.len()).filter(is_kept).map(|index| &flow.steps[index]) {
                slots.extend(step.slots().into_iter().map(str::to_owned));
                if let Kind::Call(name, _) = &step.kind {
                    pending.extend(self.flows.iter().filter(|own| own.id == *name && seen.insert(&own.id)));
                }
            }
        }
        slots
    }
}
