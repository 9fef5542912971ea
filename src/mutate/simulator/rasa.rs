//! A Rasa bot: its test stories judged as `rasa test` does, and conversations with forms and responses.

use anyhow::Result;

use super::classifier::Classifier;
use super::entities::Extractor;
use super::policy::{FALLBACK, Policy};
use super::tracker::{Event, LISTEN, Tracker, action, base, events, user};
use crate::mutate::bot::{
    Act, Bot, Form, Mapping, Mention, Project, Source, annotate, annotation, paths, read_flows,
};
use crate::mutate::document::Document;
use crate::mutate::hosts::{Meaning, Message, Reply, StoryFile, Tested};

const REQUESTED: &str = "requested_slot";
const ACTION_LIMIT: usize = 10;
/// Below this, a bot that has a `FallbackClassifier` has not understood.
const LEAST_CONFIDENCE: f64 = 0.3;

pub struct Imitation<'a> {
    pub bot: &'a Bot,
    pub project: &'a Project,
    pub classifier: &'a Classifier,
    pub extractor: &'a Extractor,
    pub policy: &'a Policy,
    /// `rasa test` compares no roles or groups, so they kill no mutant. But a story that the original
    /// contradicts in them is worth a warning.
    pub checks_labels: bool,
}

impl Imitation<'_> {
    pub fn understand(&self, text: &str) -> Meaning {
        let (whole, confidence, mentions) = match text.strip_prefix('/') {
            Some(command) => {
                let (intent, given) = command.split_at(command.find('{').unwrap_or(command.len()));
                let given: serde_json::Map<_, _> = serde_json::from_str(given).unwrap_or_default();
                let mention = |(entity, value): (String, serde_json::Value)| {
                    let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                    Mention::new(&entity, &value, 0..text.len())
                };
                (intent.trim(), 1.0, given.into_iter().map(mention).collect())
            }
            None => {
                let (intent, confidence) = self.classifier.rank(text).first().copied().unwrap_or_default();
                let components = &self.project.components;
                let has_fallback =
                    components.is_empty() || components.iter().any(|name| name == "FallbackClassifier");
                let is_unsure =
                    self.classifier.is_stand_in() && has_fallback && confidence < LEAST_CONFIDENCE;
                let mentions = self.extractor.find(text, |entity| !entity.starts_with("sys."));
                (if is_unsure { "nlu_fallback" } else { intent }, confidence, mentions)
            }
        };
        let sub_intent = whole.contains('/').then(|| whole.to_owned());
        Meaning { intent: base(whole).to_owned(), sub_intent, confidence, mentions }
    }

    pub fn test(&self, file: &StoryFile) -> Result<Vec<Tested>> {
        let document = Document::parse(&file.name, file.text.clone())?;
        let stories: Vec<_> =
            document.root().iter().flat_map(read_flows).filter(|flow| flow.rule.is_none()).collect();
        let tested = paths(&stories).into_iter().map(|(story, acts)| Tested {
            file: file.name.clone(),
            name: story.name.clone(),
            failure: self.replay(&acts).err(),
        });
        Ok(tested.collect())
    }

    fn replay(&self, acts: &[Act]) -> Result<(), String> {
        let (mut tracker, mut chosen) = (Tracker::default(), None::<String>);
        for act in acts {
            match act {
                Act::Action(name) => {
                    self.expect(&mut tracker, base(name))?;
                    let is_other =
                        |own: &&String| name.contains('/') && base(own) == base(name) && *own != name;
                    if let Some(other) = chosen.as_ref().filter(is_other) {
                        return Err(format!("expected {name}, got {other}"));
                    }
                }
                Act::User { intent, text, .. } => {
                    if tracker.action != LISTEN {
                        self.expect(&mut tracker, LISTEN)?;
                    }
                    let meaning = text.as_ref().map(|text| self.expect_meaning(intent, text)).transpose()?;
                    chosen = meaning.and_then(|own| Some(format!("utter_{}", own.sub_intent?)));
                }
                _ => {}
            }
            if !matches!(act, Act::Action(_)) {
                events(act, self.project, false).into_iter().for_each(|event| tracker.push(event));
            }
        }
        if matches!(acts.last(), Some(Act::Action(name)) if name == LISTEN) {
            Ok(())
        } else {
            self.expect(&mut tracker, LISTEN)
        }
    }

    fn expect(&self, tracker: &mut Tracker, expected: &str) -> Result<(), String> {
        let name =
            |event: &Event| if let Event::Action { name, .. } = event { name.clone() } else { String::new() };
        let mut next =
            if tracker.is_new() { action(expected) } else { self.policy.next(tracker, self.project) };
        if name(&next) != expected && tracker.active_form() == Some(&name(&next)) {
            tracker.push(Event::Rejected);
            next = self.policy.next(tracker, self.project);
        }
        if name(&next) != expected {
            return Err(format!("expected {expected}, got {}", name(&next)));
        }
        // `rasa test` hides no turn from the stories.
        tracker.push(action(expected));
        Ok(())
    }

    fn expect_meaning(&self, intent: &str, annotated: &str) -> Result<Meaning, String> {
        let (text, mut missed) = annotate(annotated);
        let meaning = self.understand(&text);
        if intent != meaning.intent && intent != meaning.whole_intent() {
            return Err(format!("expected {intent}, got {}", meaning.whole_intent()));
        }
        // The rest come from extractors that are not imitated.
        missed.retain(|own| !self.classifier.is_stand_in() || self.extractor.knows(&own.entity));
        let mut extra = meaning.mentions.clone();
        missed.retain(|wanted| {
            let is_it = |own: &Mention| {
                (&own.entity, own.value.to_lowercase()) == (&wanted.entity, wanted.value.to_lowercase())
                    && (!self.checks_labels
                        || wanted.label.parts().all(|part| own.label.parts().any(|own| own == part)))
            };
            extra.iter().position(is_it).map(|at| extra.remove(at)).is_none()
        });
        if text.starts_with('/') || missed.is_empty() && extra.is_empty() {
            return Ok(meaning);
        }
        let shown = |all: &[Mention]| match all {
            [] => "no other entity".to_owned(),
            _ => {
                all.iter().map(|own| annotation(&text[own.range.clone()], own)).collect::<Vec<_>>().join(", ")
            }
        };
        Err(format!("expected {}, got {}", shown(&missed), shown(&extra)))
    }

    pub fn say(&self, tracker: &mut Tracker, text: &str) -> Reply {
        let (meaning, before) = (self.understand(text), tracker.clone());
        if tracker.is_new() {
            let initial = self.project.slots.iter().filter(|slot| slot.initial.is_some());
            tracker.slots.extend(initial.filter_map(|slot| Some((slot.name.clone(), slot.initial.clone()?))));
            tracker.push(action(LISTEN));
        }
        tracker.push(user(&meaning.intent, &meaning.mentions.iter().map(Mention::given).collect::<Vec<_>>()));
        let has_answered = self.fill_slots(tracker, text, &meaning, false);
        let mut messages = Vec::new();
        for _ in 0..ACTION_LIMIT {
            let next = self.policy.next(tracker, self.project);
            let Event::Action { name, .. } = next.clone() else { break };
            if tracker.active_form() == Some(&name) && tracker.action == LISTEN && !has_answered {
                tracker.push(Event::Rejected);
                continue;
            }
            tracker.push(next);
            match (&*name, self.project.form(&name)) {
                (LISTEN, _) => break,
                (FALLBACK | "action_restart", _) => {
                    messages.extend(
                        self.utter(if name == FALLBACK { "utter_default" } else { "utter_restart" }, tracker),
                    );
                    *tracker = if name == FALLBACK { before } else { Tracker::default() };
                    break;
                }
                ("action_deactivate_loop", _) => [Event::Loop(None), Event::Slot(REQUESTED.into(), None)]
                    .into_iter()
                    .for_each(|own| tracker.push(own)),
                (_, Some(form)) => messages.extend(self.run_form(form, tracker, text, &meaning)),
                _ => messages.extend(self.utter(&name, tracker).or_else(|| {
                    let chosen = format!("utter_{}", meaning.sub_intent.as_ref()?);
                    self.utter(&chosen, tracker).filter(|_| base(&chosen) == name)
                })),
            }
        }
        let asks = tracker.slots.get(REQUESTED).filter(|_| tracker.form.is_some()).cloned();
        Reply { meaning, messages, asks }
    }

    fn run_form(&self, form: &Form, tracker: &mut Tracker, text: &str, meaning: &Meaning) -> Option<Message> {
        if tracker.active_form() != Some(&form.name) {
            tracker.push(Event::Loop(Some(form.name.clone())));
            tracker.push(Event::Slot(REQUESTED.to_owned(), None));
            self.fill_slots(tracker, text, meaning, true);
        }
        let missing = form.required.iter().find(|slot| !tracker.slots.contains_key(*slot));
        tracker.push(Event::Slot(REQUESTED.to_owned(), missing.cloned()));
        let Some(slot) = missing else {
            tracker.push(Event::Loop(None));
            return None;
        };
        self.utter(&format!("utter_ask_{}_{slot}", form.name), tracker)
            .or_else(|| self.utter(&format!("utter_ask_{slot}"), tracker))
    }

    /// Whether it filled any.
    fn fill_slots(
        &self,
        tracker: &mut Tracker,
        text: &str,
        meaning: &Meaning,
        is_starting_form: bool,
    ) -> bool {
        let intent = &meaning.intent;
        let value = |mapping: &Mapping| {
            let holds = |(form, slot): &(Option<String>, Option<String>)| {
                *form == tracker.form
                    && slot.as_ref().is_none_or(|slot| tracker.slots.get(REQUESTED) == Some(slot))
            };
            let applies = (mapping.intents.is_empty() || mapping.intents.contains(intent))
                && !mapping.not_intents.contains(intent)
                && (mapping.conditions.is_empty() || mapping.conditions.iter().any(holds));
            match &mapping.source {
                _ if !applies => None,
                Source::Entity(entity, label) => meaning
                    .mentions
                    .iter()
                    .rfind(|own| (&own.entity, &own.label) == (entity, label))
                    .map(|own| own.value.clone()),
                Source::Text => Some(text.to_owned()),
                Source::Intent(value) => Some(value.clone()),
                Source::TriggerIntent(value) => is_starting_form.then(|| value.clone()),
            }
        };
        let slots = self.project.slots.iter();
        let filled: Vec<_> = slots
            .filter_map(|slot| {
                Some(Event::Slot(slot.name.clone(), Some(slot.mappings.iter().find_map(value)?)))
            })
            .collect();
        let is_any = !filled.is_empty();
        filled.into_iter().for_each(|event| tracker.push(event));
        is_any
    }

    /// The first variation, where Rasa would draw one.
    fn utter(&self, name: &str, tracker: &Tracker) -> Option<Message> {
        let variations = self.bot.response(name)?.variations.iter().rev();
        let fitting = variations.filter(|own| {
            own.conditions.iter().all(|(slot, value)| tracker.slots.get(slot) == value.as_ref())
        });
        let variation = fitting.max_by_key(|own| !own.conditions.is_empty())?;
        let mut text = variation.text.as_ref().map_or(String::new(), |own| own.text.clone());
        for (slot, range) in
            variation.references.iter().rev().filter(|(slot, _)| self.project.slot(slot).is_some())
        {
            text.replace_range(range.clone(), tracker.slots.get(slot).map_or("None", |value| value));
        }
        Some(Message { text, buttons: variation.buttons.clone(), media: variation.media.clone() })
    }
}
