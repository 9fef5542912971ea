//! One Dialogflow intent: its phrases, parameters, contexts and messages.

use super::agent::{Handler, reference};
use super::files::Files;
use crate::mutate::bot::parts::{
    Act, Entity, Intent, Mention, Parameter, Phrase, Response, Step, Text, Variation,
};
use crate::mutate::document::{At, Change};

pub struct Read {
    pub intent: Intent,
    pub handler: Handler,
    pub parameters: Vec<Parameter>,
    pub responses: Vec<Response>,
    /// What the bot does on a match.
    pub outputs: Vec<Step>,
}

pub fn read(files: &Files, language: &str, entities: &[Entity]) -> Read {
    let root = &files.root;
    let name = root.text_of("name").unwrap_or("");
    let answer = root.each("responses").next().unwrap_or(root.clone());
    let is_spoken = |at: &At| at.text_of("lang").is_none_or(|own| own.eq_ignore_ascii_case(language));
    let written: Vec<_> = files.list.iter().flat_map(At::members).collect();

    let messages: Vec<_> = answer.each("messages").filter(is_spoken).filter(|own| !is_blank(own)).collect();
    let label = |index| {
        if messages.len() > 1 {
            format!("message {} of {name}", index + 1)
        } else {
            format!("the message of {name}")
        }
    };
    let responses: Vec<_> =
        messages.iter().enumerate().map(|(index, own)| response(label(index), own)).collect();
    let step = |name: String, spot, removal| Step {
        act: Act::Action(name),
        spot,
        removal: vec![removal],
        choices: Vec::new(),
    };
    let mut outputs: Vec<_> = (messages.iter().enumerate())
        .map(|(index, own)| step(label(index), Some(own.spot()), Change::Remove(own.spot())))
        .collect();
    let webhook = root.get("webhookUsed").filter(|_| root.flag("webhookUsed") == Some(true));
    outputs.extend(
        webhook.iter().map(|own| {
            step(format!("the webhook call of {name}"), None, Change::Put(own.spot(), false.into()))
        }),
    );

    let parameter = |at: At| {
        let own = at.text_of("name")?;
        let parts =
            |phrase: &At<'_>| phrase.each("data").filter(|part| part.text_of("alias") == Some(own)).count();
        let marks = written
            .iter()
            .flat_map(|phrase| phrase.each("data"))
            .filter(|part| part.text_of("alias") == Some(own));
        let marks = marks.flat_map(|part| part.get("alias").into_iter().chain(part.get("meta")));
        let prompts: Vec<_> = at.each("prompts").filter(is_spoken).collect();
        let is_required = at.flag("required") == Some(true);
        Some(Parameter {
            owner: name.to_owned(),
            name: own.to_owned(),
            entity: at.text_of("dataType").unwrap_or("").trim_start_matches('@').to_owned(),
            is_required,
            prompts: prompts
                .iter()
                .filter_map(|own| Some(own.text().or(own.text_of("value"))?.to_owned()))
                .collect(),
            phrases: written.iter().filter(|phrase| parts(phrase) > 0).map(At::spot).collect(),
            removal: [at.clone()].into_iter().chain(marks).map(|own| Change::Remove(own.spot())).collect(),
            prompt_removal: prompts.iter().map(|own| Change::Remove(own.spot())).collect(),
            relaxation: at
                .get("required")
                .map(|own| Change::Put(own.spot(), false.into()))
                .into_iter()
                .collect(),
        })
    };
    let context = |at: At| {
        let lifespan = at.text_of("lifespan").and_then(|own| own.parse().ok()).unwrap_or(5);
        Some((at.text().or(at.text_of("name"))?.to_lowercase(), lifespan))
    };
    let handler = Handler {
        needs: root.texts_of("contexts").iter().map(|own| own.to_lowercase()).collect(),
        sets: answer.each("affectedContexts").filter_map(context).collect(),
        resets: answer.flag("resetContexts") == Some(true),
        priority: root.text_of("priority").and_then(|own| own.parse().ok()).unwrap_or(500_000),
        responses: 0..0,
    };
    let intent = Intent {
        name: name.to_owned(),
        phrases: written
            .iter()
            .map(|own| phrase(own, entities))
            .filter(|own| !own.text.trim().is_empty())
            .collect(),
        is_fallback: root.flag("fallbackIntent") == Some(true),
        removal: files.all.iter().map(|file| Change::DeleteFile((*file).into())).collect(),
    };
    Read {
        intent,
        handler,
        parameters: answer.each("parameters").filter_map(parameter).collect(),
        responses,
        outputs,
    }
}

/// The console leaves an empty text message in every intent.
fn is_blank(message: &At) -> bool {
    matches!(message.text_of("type"), Some("0" | "message"))
        && message.texts_of("speech").iter().all(String::is_empty)
}

fn phrase(at: &At, entities: &[Entity]) -> Phrase {
    let (mut text, mut mentions) = (String::new(), Vec::new());
    for part in at.each("data") {
        let words = part.text_of("text").unwrap_or("");
        if let Some(entity) =
            part.text_of("meta").map(|own| own.trim_start_matches('@')).filter(|own| *own != "sys.ignore")
        {
            let mut literals = entities.iter().filter(|own| own.name == entity).flat_map(|own| &own.literals);
            let literal = literals
                .find(|own| own.synonyms.iter().any(|own| own.to_lowercase() == words.trim().to_lowercase()));
            let value = literal.map_or(words, |own| &own.value);
            mentions.push(Mention::new(entity, value, text.len()..text.len() + words.len()));
        }
        text += words;
    }
    Phrase { text, mentions, spot: at.spot(), written: String::new() }
}

/// A message for one platform alone is not said elsewhere, so it has no variation.
fn response(name: String, message: &At) -> Response {
    let speech = message.get("speech").filter(|_| message.get("platform").is_none());
    let variations = speech.iter().flat_map(At::scalars).map(|(text, spot)| {
        let references = reference().captures_iter(text).filter_map(|found| {
            let context =
                found.get(1).map_or(String::new(), |own| format!("{}.", own.as_str().to_lowercase()));
            Some((context + &found[2], found.get(0)?.range()))
        });
        let text = Some(Text { text: text.to_owned(), prefix: String::new(), spots: vec![spot] });
        Variation { text, references: references.collect(), ..Variation::default() }
    });
    Response { name, variations: variations.collect() }
}

/// A parameter is used in its intent's messages, and, through the contexts that it sets, in others'.
pub fn add_distant_uses(
    parameters: &mut [Parameter],
    intents: &[Intent],
    handlers: &[Handler],
    responses: &[Response],
) {
    for parameter in parameters {
        let Some(owner) = intents.iter().position(|intent| intent.name == parameter.owner) else { continue };
        let Handler { sets, responses: own, .. } = &handlers[owner];
        let distant: Vec<_> =
            sets.iter().map(|(context, _)| format!("{context}.{}", parameter.name)).collect();
        for (index, response) in responses.iter().enumerate() {
            let is_use = |name: &str| {
                distant.iter().any(|own| own == name) || own.contains(&index) && name == parameter.name
            };
            let changes: Vec<_> =
                response.variations.iter().flat_map(|variation| variation.without(is_use)).collect();
            parameter.removal.extend(changes);
        }
    }
}
