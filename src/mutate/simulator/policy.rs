//! Chooses the bot's next action as Rasa's rule and memoization policies do, and refuses rules that
//! contradict. Where the bot has a policy that generalises, the longest known end of the conversation
//! stands in for it.

use std::collections::{BTreeMap, BTreeSet};

use super::tracker::{ANYTHING, Event, LISTEN, State, Tracker, UNSET, action, events};
use crate::mutate::bot::{Act, Bot, Flow, Project, paths};

pub const FALLBACK: &str = "action_default_fallback";
/// The most states of a conversation's end that are looked at.
const HISTORY: usize = 8;

/// States, and the action after them; none where the flows disagree.
type Lookup = BTreeMap<Vec<State>, Option<String>>;

#[derive(Default)]
pub struct Policy {
    rules: Lookup,
    /// Where a flow goes on, inside a form, with another action than the form.
    detours: BTreeSet<Vec<State>>,
    /// The rules, by their states, and the forms that stories use too.
    shared_rules: BTreeSet<Vec<State>>,
    story_forms: BTreeSet<String>,
    story_slots: BTreeSet<String>,
    stories: Lookup,
    endings: Lookup,
    /// The last state alone, whatever its slots and entities.
    reflexes: Lookup,
}

/// `rule` is empty if the choice is built into Rasa.
struct Ruling {
    action: String,
    rule: Vec<State>,
}

fn learn(lookup: &mut Lookup, states: Vec<State>, action: &str) {
    let known = lookup.entry(states).or_insert_with(|| Some(action.to_owned()));
    known.take_if(|known| known != action);
}

fn script(flow: &Flow, acts: &[Act], project: &Project) -> Vec<Event> {
    let own = |act| events(act, project, flow.rule.is_some());
    let mut script = Vec::new();
    if let Some(rule) = &flow.rule {
        script
            .extend(rule.conditions.iter().flat_map(own).chain((!rule.is_opening).then(|| action(ANYTHING))));
    }
    for act in acts {
        if act.is_user() && script.last() != Some(&action(LISTEN)) {
            script.push(action(LISTEN));
        }
        script.extend(own(act));
    }
    let last = action(if flow.rule.as_ref().is_some_and(|rule| !rule.waits) { ANYTHING } else { LISTEN });
    script.extend((script.last() != Some(&last)).then_some(last));
    script
}

fn plain(states: Vec<(State, bool)>) -> Vec<State> {
    states.into_iter().map(|(state, _)| state).collect()
}

fn reflex(state: &State) -> Vec<State> {
    vec![State { entities: BTreeSet::new(), slots: BTreeMap::new(), ..state.clone() }]
}

fn fits(rule: &[State], states: &[State]) -> bool {
    let is_met = |wanted: &String, actual: Option<&String>| actual.map_or(UNSET, |own| own) == wanted;
    rule.iter().rev().zip(states.iter().rev()).all(|(rule, state)| {
        match rule.action.is_empty() || state.action.is_empty() {
            true => rule.action == state.action,
            false => {
                rule.action == state.action
                    && (rule.intent.is_empty() || rule.intent == state.intent)
                    && (rule.entities.is_empty() || rule.entities == state.entities)
                    && rule.form.iter().all(|form| is_met(form, state.form.as_ref()))
                    && rule.slots.iter().all(|(name, value)| is_met(value, state.slots.get(name)))
            }
        }
    })
}

/// Of the rules that fit, the one that says most wins.
fn detail(rule: &[State]) -> usize {
    let said = |own: &State| {
        own.slots.len()
            + own.entities.len()
            + usize::from(own.form.is_some())
            + usize::from(!own.intent.is_empty())
    };
    rule.iter().map(|state| 1 + said(state)).sum()
}

impl Policy {
    /// An error says why Rasa would not train it.
    pub fn learn(bot: &Bot, project: &Project, is_light: bool) -> Result<Self, String> {
        let is_plain =
            |name: &String| name == "MemoizationPolicy" || !name.ends_with("Policy") || name == "RulePolicy";
        let generalises = !is_light
            && (!project.components.iter().any(|own| own.ends_with("Policy"))
                || !project.components.iter().all(is_plain));
        let scripts: Vec<_> =
            paths(&bot.flows).iter().map(|(flow, acts)| (*flow, script(flow, acts, project))).collect();
        let mut policy = Policy::default();
        for (flow, script) in &scripts {
            let mut tracker = Tracker::default();
            for event in script {
                match event {
                    Event::Action { name, .. } if name != ANYTHING => {
                        let mut states = plain(tracker.states(project, flow.rule.is_none()));
                        states.drain(
                            ..states
                                .iter()
                                .rposition(|state| state.action == ANYTHING)
                                .map_or(0, |at| at + 1),
                        );
                        policy.note(states, name, flow.rule.is_some(), generalises);
                    }
                    Event::Slot(name, _) if flow.rule.is_none() => {
                        _ = policy.story_slots.insert(name.clone())
                    }
                    Event::Loop(Some(name)) if flow.rule.is_none() => {
                        _ = policy.story_forms.insert(name.clone())
                    }
                    _ => {}
                }
                tracker.push(event.clone());
            }
        }
        check_completeness(&scripts)?;
        for (flow, script) in &scripts {
            policy.check(flow, script, project)?;
        }
        Ok(policy)
    }

    fn note(&mut self, states: Vec<State>, action: &str, is_rule: bool, generalises: bool) {
        let Some(last) = states.last() else { return };
        if last.action != LISTEN && last.form.as_ref().is_some_and(|form| form != UNSET && form != action) {
            let before = states
                .iter()
                .rev()
                .nth(1)
                .map(|own| State { action: own.action.clone(), ..State::default() });
            self.detours.insert(before.into_iter().chain([last.clone()]).collect());
        }
        if generalises {
            learn(&mut self.reflexes, reflex(last), action);
        }
        for length in (1..=states.len().min(HISTORY)).filter(|_| generalises && !is_rule) {
            learn(&mut self.endings, states[states.len() - length..].to_vec(), action);
        }
        learn(if is_rule { &mut self.rules } else { &mut self.stories }, states, action);
    }

    /// Replays a flow against the rules.
    fn check(&mut self, flow: &Flow, script: &[Event], project: &Project) -> Result<(), String> {
        let mut tracker = Tracker::default();
        for event in script {
            if let Event::Action { name, .. } = event
                && name != ANYTHING
                && !matches!(&*tracker.action, "" | ANYTHING)
            {
                let mut ruling = self.rule(&tracker, project);
                if ruling
                    .as_ref()
                    .is_some_and(|own| own.action != *name && tracker.active_form() == Some(&own.action))
                {
                    tracker.push(Event::Rejected);
                    ruling = self.rule(&tracker, project);
                }
                let kind = if flow.rule.is_some() { "rule" } else { "story" };
                match ruling {
                    Some(own) if own.action == *name => {
                        self.shared_rules.extend(flow.rule.is_none().then_some(own.rule))
                    }
                    Some(own) if own.rule.is_empty() && tracker.active_form().is_none() => {}
                    Some(own) => {
                        return Err(format!(
                            "the {kind} \"{}\" has {name} where a rule has {}",
                            flow.name, own.action
                        ));
                    }
                    None if flow.rule.is_some() => {
                        return Err(format!(
                            "the rule \"{}\" has {name} where another rule does not",
                            flow.name
                        ));
                    }
                    None => {}
                }
            }
            tracker.push(event.clone());
        }
        Ok(())
    }

    fn rule(&self, tracker: &Tracker, project: &Project) -> Option<Ruling> {
        let built_in = |action: &str| Some(Ruling { action: action.to_owned(), rule: Vec::new() });
        if tracker.action == LISTEN && matches!(&*tracker.intent, "restart" | "back" | "session_start") {
            return built_in(&format!("action_{}", tracker.intent));
        }
        let form = tracker.active_form();
        if let Some(form) = form.filter(|_| !tracker.is_rejected) {
            return built_in(if tracker.action == form { LISTEN } else { form });
        }
        let states = plain(tracker.states(project, true));
        let fitting = self
            .rules
            .iter()
            .filter_map(|(rule, action)| Some((rule, action.as_ref()?)))
            .filter(|own| fits(own.0, &states));
        let (rule, action) = fitting.max_by_key(|own| detail(own.0))?;
        let action = match form {
            // After a general rule, the form goes on.
            Some(form)
                if action == LISTEN
                    && rule.last().is_some_and(|last| last.form.as_ref().is_none_or(|own| own == UNSET)) =>
            {
                self.detours.iter().all(|detour| !fits(detour, &states)).then_some(form)?
            }
            _ => action,
        };
        Some(Ruling { action: action.to_owned(), rule: rule.clone() })
    }

    /// The conversation without the turns that only rules know.
    fn story_states(&self, tracker: &Tracker, project: &Project) -> Vec<State> {
        let (mut states, mut is_hidden, mut action): (Vec<State>, _, _) = (Vec::new(), false, String::new());
        for (mut state, hides) in tracker.states(project, true) {
            if !is_hidden {
                action.clone_from(&state.action);
            }
            if state.form.as_ref() != Some(&state.action) {
                is_hidden = hides;
            }
            if is_hidden {
                continue;
            }
            state.slots.retain(|name, _| {
                self.story_slots.contains(name) || project.slot(name).is_some_and(|own| own.initial.is_some())
            });
            state.form.take_if(|form| !self.story_forms.contains(form));
            if let Some(last) = states.last().filter(|_| state.action != LISTEN) {
                (state.intent, state.entities) = (last.intent.clone(), last.entities.clone());
            }
            states.push(State { action: action.clone(), ..state });
        }
        states
    }

    pub fn next(&self, tracker: &Tracker, project: &Project) -> Event {
        let is_refused = |name: &str| {
            tracker.is_rejected && tracker.action == LISTEN && tracker.active_form() == Some(name)
        };
        if let Some(Ruling { action, rule }) =
            self.rule(tracker, project).filter(|own| !is_refused(&own.action))
        {
            let is_shared = match tracker.active_form().filter(|_| rule.is_empty()) {
                Some(form) => self.story_forms.contains(form),
                None => self.shared_rules.contains(&rule),
            };
            return Event::Action { name: action, is_hidden: !is_shared };
        }
        let states = self.story_states(tracker, project);
        let endings = (states.len().saturating_sub(HISTORY)..states.len())
            .map(|start| self.endings.get(&states[start..]));
        let reflex = states.last().map(|last| self.reflexes.get(&reflex(last)));
        let recalled =
            [self.stories.get(&states)].into_iter().chain(endings).chain(reflex).flatten().flatten().next();
        action(recalled.filter(|name| !is_refused(name)).map_or(FALLBACK, |name| name))
    }
}

/// If one rule says that an action starts or ends a form, every rule that goes on after that action must say
/// which it does.
fn check_completeness(scripts: &[(&Flow, Vec<Event>)]) -> Result<(), String> {
    let rules = || scripts.iter().filter(|(flow, _)| flow.rule.is_some());
    let mut outcomes: BTreeMap<&String, BTreeSet<&String>> = BTreeMap::new();
    let mut seen = Vec::new();
    for (flow, script) in rules() {
        let (mut last, mut form) = (None, None);
        for event in script {
            match event {
                Event::Action { name, .. } => {
                    seen.extend(last.filter(|_| name != ANYTHING).map(|last| (flow, last, form)));
                    last = Some(name).filter(|name| *name != ANYTHING && *name != LISTEN);
                }
                Event::Loop(Some(name)) => {
                    form = Some(name);
                    last.into_iter().for_each(|last| _ = outcomes.entry(last).or_default().insert(name));
                }
                _ => {}
            }
        }
    }
    let is_incomplete = |(_, action, form): &&(_, &String, Option<&String>)| {
        outcomes.get(action).is_some_and(|known| form.is_none_or(|form| !known.contains(form)))
    };
    match seen.iter().find(is_incomplete) {
        Some((flow, action, _)) => {
            Err(format!("the rule \"{}\" does not say which form is active after {action}", flow.name))
        }
        None => Ok(()),
    }
}
