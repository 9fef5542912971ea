//! Dialogflow has no stories: one intent follows another by needing a context that the other sets.

use std::collections::VecDeque;

use serde_json::Value as Json;

use super::agent::Handler;
use super::files::Files;
use crate::mutate::bot::parts::{Act, Flow, Intent, Step};
use crate::mutate::document::Change;

/// A flow for each such link, by the shortest way there. Removing an intent then also gives its place to
/// those that only it led to.
pub fn connect(
    files: &[Files],
    intents: &mut [Intent],
    handlers: &[Handler],
    outputs: &[Vec<Step>],
) -> Vec<Flow> {
    let follows = |next: usize, last: usize| {
        let is_set = |need: &String| handlers[last].sets.iter().any(|(name, life)| name == need && *life > 0);
        next != last && handlers[next].needs.iter().any(is_set)
    };
    let all = 0..intents.len();
    let leaders: Vec<Vec<usize>> =
        all.clone().map(|next| all.clone().filter(|&last| follows(next, last)).collect()).collect();
    for (next, leaders) in leaders.iter().enumerate() {
        let (root, id) = (&files[next].root, |index: usize| files[index].root.text_of("id"));
        for &leader in leaders {
            let above = &files[leader].root;
            let contexts = root.get("contexts").filter(|_| leaders.len() == 1);
            let inherited = above.get("contexts").map_or(Json::Array(Vec::new()), |own| own.json());
            intents[leader].removal.extend(contexts.map(|own| Change::Put(own.spot(), inherited)));
            for key in ["parentId", "rootParentId"] {
                let link = root.get(key).filter(|link| link.text() == id(leader));
                intents[leader].removal.extend(link.map(|link| match above.get(key) {
                    Some(own) => Change::Put(link.spot(), own.json()),
                    None => Change::Remove(link.spot()),
                }));
            }
        }
    }

    let is_opening = |index: &usize| handlers[*index].needs.is_empty() || leaders[*index].is_empty();
    let mut ways: Vec<Vec<usize>> = Vec::new();
    let mut is_reached: Vec<_> = all.clone().map(|index| is_opening(&index)).collect();
    let mut pending: VecDeque<_> = all.clone().filter(is_opening).map(|index| vec![index]).collect();
    while let Some(way) = pending.pop_front() {
        let last = way[way.len() - 1];
        let nexts: Vec<_> =
            all.clone().filter(|next| leaders[*next].contains(&last) && !way.contains(next)).collect();
        for &next in &nexts {
            let longer = [&way[..], &[next]].concat();
            if std::mem::replace(&mut is_reached[next], true) {
                ways.push(longer)
            } else {
                pending.push_back(longer)
            }
        }
        ways.extend(nexts.is_empty().then_some(way));
    }
    let flow = |way: Vec<usize>| {
        let turn = |&index: &usize| {
            let act = Act::User { intent: intents[index].name.clone(), text: None, entities: Vec::new() };
            let user = Step { act, spot: None, removal: intents[index].removal.clone(), choices: Vec::new() };
            [user].into_iter().chain(outputs[index].iter().cloned())
        };
        let names: Vec<_> = way.iter().map(|&index| &*intents[index].name).collect();
        Flow { name: names.join(" > "), steps: way.iter().flat_map(turn).collect(), ..Flow::default() }
    };
    ways.into_iter().map(flow).collect()
}
