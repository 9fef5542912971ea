//! Writes a conversation with the original as a Botium convo that a mutant fails.

use super::evidence::threshold;
use super::new_test::NewTest;
use super::probes::Probe;
use crate::mutate::hosts::{Meaning, Message, Reply};
use crate::mutate::suite::{is_directive, is_like, normal};

/// A convo that checks only how a text is understood.
pub fn understanding(probe: &Probe, mutated: &Meaning) -> NewTest {
    let reply = |meaning: &Meaning| Reply { meaning: meaning.clone(), ..Reply::default() };
    convo(&[(probe.text.clone(), reply(&probe.meaning))], &reply(mutated), &[])
}

/// Text that Botium will take as it is; nothing where that cannot be had.
fn literal(text: &str) -> String {
    let text = normal(text);
    match text.chars().next() {
        Some(mark @ ('!' | '?')) => format!("{mark}{text}\n"),
        Some('#' | '{' | '[') | None => String::new(),
        _ if is_directive(&text) || text.matches('*').count() > 10 => String::new(),
        _ => format!("{text}\n"),
    }
}

/// The last turn is where the mutant's reply differs.
pub fn convo(talk: &[(String, Reply)], mutated: &Reply, varying: &[String]) -> NewTest {
    let (last_text, last) = &talk[talk.len() - 1];
    let title = match talk {
        [_] => format!("{} answers '{last_text}'", last.meaning.intent),
        _ => format!("{} answers '{last_text}' at turn {}", last.meaning.intent, talk.len()),
    };
    let mut text = format!("{title}\n");
    for (turn, (said, reply)) in talk.iter().enumerate() {
        text += &format!("\n#me\n{said}\n");
        let is_last = turn + 1 == talk.len();
        for (index, Message { text: heard, buttons, media }) in reply.heard().iter().enumerate() {
            text += "\n#bot\n";
            match mutated
                .messages
                .get(index)
                .filter(|_| is_last && heard.is_empty())
                .map(|own| literal(&own.text))
            {
                Some(unwanted) if unwanted.starts_with(char::is_alphanumeric) => {
                    text += &format!("!{unwanted}")
                }
                _ if varying.iter().any(|own| is_like(heard, own)) => {}
                _ => text += &literal(heard),
            }
            for (name, items) in [("BUTTONS", buttons), ("MEDIA", media)]
                .into_iter()
                .filter(|own| is_last && !own.1.is_empty())
            {
                text += &format!(
                    "{name} {}\n",
                    items.iter().map(|own| normal(own)).collect::<Vec<_>>().join("|")
                );
            }
            if is_last && index == 0 {
                text += &assertions(&reply.meaning, &mutated.meaning);
                let is_alike = reply.meaning.is_like(&mutated.meaning) && reply.messages == mutated.messages;
                let least = threshold(&reply.meaning, &mutated.meaning).filter(|_| is_alike);
                text.extend(least.map(|percent| format!("INTENT_CONFIDENCE {percent}\n")));
            }
        }
    }
    NewTest::new(&title, text, false)
}

fn assertions(original: &Meaning, mutated: &Meaning) -> String {
    let mut lines =
        if original.intent.is_empty() { String::new() } else { format!("INTENT {}\n", original.intent) };
    let names = |meaning: &Meaning| {
        meaning.mentions.iter().map(|own| own.entity.clone()).collect::<Vec<_>>().join("|")
    };
    if original.intent == mutated.intent && names(original) != names(mutated) {
        lines += format!("ENTITIES {}", names(original)).trim_end();
        lines.push('\n');
    } else if original.intent == mutated.intent {
        let changed = original.mentions.iter().filter(|own| !mutated.mentions.contains(own));
        lines.extend(changed.map(|own| format!("ENTITY_CONTENT {}|{}\n", own.entity, normal(&own.value))));
    }
    lines
}
