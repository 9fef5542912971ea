//! A Rasa conversation, and the states that Rasa's policies see in it.

use std::collections::{BTreeMap, BTreeSet};

use crate::mutate::bot::{Act, Given, Project, annotate};

pub const LISTEN: &str = "action_listen";
/// In a rule: anything may have come before, or may follow.
pub const ANYTHING: &str = "...";
/// In a rule: the slot or the form must not be set.
pub const UNSET: &str = "\0";

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// It is hidden from the stories if a rule that no story uses chose it.
    Action {
        name: String,
        is_hidden: bool,
    },
    User {
        intent: String,
        entities: BTreeSet<String>,
    },
    Slot(String, Option<String>),
    Loop(Option<String>),
    /// The active form could not use what the user said.
    Rejected,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub intent: String,
    pub entities: BTreeSet<String>,
    pub action: String,
    pub form: Option<String>,
    pub slots: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub struct Tracker {
    /// Without the turns in which a form went its happy way.
    events: Vec<Event>,
    pub slots: BTreeMap<String, String>,
    pub form: Option<String>,
    pub is_rejected: bool,
    pub action: String,
    pub intent: String,
}

pub fn action(name: &str) -> Event {
    Event::Action { name: name.to_owned(), is_hidden: false }
}

/// `faq` of `faq/hours`.
pub fn base(name: &str) -> &str {
    name.split('/').next().unwrap_or(name)
}

/// An entity's role and group steer the conversation too, as `city#from`.
pub fn user(intent: &str, given: &[Given]) -> Event {
    let labelled =
        given.iter().flat_map(|own| own.label.parts().map(|(_, part)| format!("{}#{part}", own.entity)));
    let entities = given.iter().map(|own| own.entity.clone()).chain(labelled).collect();
    Event::User { intent: base(intent).to_owned(), entities }
}

/// A step's events, without the listening that comes before the user's.
pub fn events(act: &Act, project: &Project, is_rule: bool) -> Vec<Event> {
    let or_unset = |value: &Option<String>| value.clone().or(is_rule.then(|| UNSET.to_owned()));
    match act {
        Act::User { intent, text, entities } => {
            let mentions = text.iter().flat_map(|text| annotate(text).1).map(|own| own.given());
            let given: Vec<_> = if text.is_some() { mentions.collect() } else { entities.clone() };
            let filled = given.iter().flat_map(|own| {
                let slots = project.slots.iter().filter(move |slot| slot.is_always_filled_by(own));
                slots.map(|slot| Event::Slot(slot.name.clone(), Some(own.value.clone())))
            });
            [user(intent, &given)].into_iter().chain(filled).collect()
        }
        Act::Action(name) => vec![action(name)],
        Act::Slots(slots) => {
            slots.iter().map(|(name, value)| Event::Slot(name.clone(), or_unset(value))).collect()
        }
        Act::Loop(name) => vec![Event::Loop(or_unset(name))],
        Act::Checkpoint(_) | Act::Either(_) => Vec::new(),
    }
}

impl Tracker {
    pub fn is_new(&self) -> bool {
        self.events.is_empty()
    }

    /// The form that is running, as opposed to one that a rule says is not.
    pub fn active_form(&self) -> Option<&str> {
        self.form.as_deref().filter(|form| *form != UNSET)
    }

    pub fn push(&mut self, event: Event) {
        match &event {
            Event::Action { name, .. } => {
                self.action.clone_from(name);
                if self.form.as_ref() == Some(name) {
                    self.is_rejected = false;
                    if self.forget_happy_turn(name) {
                        return;
                    }
                }
            }
            Event::User { intent, .. } => self.intent.clone_from(intent),
            Event::Slot(name, Some(value)) => _ = self.slots.insert(name.clone(), value.clone()),
            Event::Slot(name, None) => _ = self.slots.remove(name),
            Event::Loop(form) => (self.form, self.is_rejected) = (form.clone(), false),
            Event::Rejected => self.is_rejected = true,
        }
        self.events.push(event);
    }

    /// A form that runs again, with nothing but the user's answer in between, counts as having run once.
    fn forget_happy_turn(&mut self, form: &str) -> bool {
        let mut next_action = None;
        for (index, event) in self.events.iter().enumerate().rev() {
            match event {
                Event::Loop(None) | Event::Rejected => return false,
                Event::User { .. } if next_action.is_some() => return false,
                Event::Action { name, .. } if name == form => {
                    let later = self.events.split_off(index + 1).into_iter();
                    self.events.extend(
                        later.filter(|own| !matches!(own, Event::Action { .. } | Event::User { .. })),
                    );
                    return true;
                }
                Event::Action { name, .. } => next_action = Some(name),
                _ => {}
            }
        }
        false
    }

    /// The state before each action, with whether the action is hidden, and then the present one.
    pub fn states(&self, project: &Project, has_initial_values: bool) -> Vec<(State, bool)> {
        let (mut states, mut state) = (Vec::new(), State::default());
        let set = |state: &mut State, name: &str, value: Option<&String>| {
            let Some(slot) = project.slot(name).filter(|slot| slot.is_featurized) else { return };
            let feature = |value: &String| {
                if slot.is_categorical || value == UNSET { value.to_lowercase() } else { String::new() }
            };
            match value {
                Some(value) => state.slots.insert(name.to_owned(), feature(value)),
                None => state.slots.remove(name),
            };
        };
        project
            .slots
            .iter()
            .filter(|_| has_initial_values)
            .for_each(|slot| set(&mut state, &slot.name, slot.initial.as_ref()));
        for event in &self.events {
            match event {
                Event::Action { name, is_hidden } => {
                    states.push((state.clone(), *is_hidden));
                    state.action.clone_from(name);
                }
                Event::User { intent, entities } => {
                    let is_used = |entity: &&String| {
                        let name = entity.split('#').next();
                        project
                            .used_entities
                            .get(intent)
                            .is_none_or(|used| used.iter().any(|own| Some(&**own) == name))
                    };
                    (state.intent, state.entities) =
                        (intent.clone(), entities.iter().filter(is_used).cloned().collect());
                }
                Event::Slot(name, value) => set(&mut state, name, value.as_ref()),
                Event::Loop(form) => state.form.clone_from(form),
                Event::Rejected => {}
            }
        }
        states.push((state, false));
        states
    }
}
