//! What each primitive does to the nodes that an operator selects.

use anyhow::{Result, bail, ensure};
use serde_json::{Map, Value as Json};

use super::operator::{Operator, Primitive, Tweak};
use super::selector::Root;
use crate::mutate::document::{At, Change, Document};

/// For one operator in one file.
const MUTANT_LIMIT: usize = 10_000;

/// One way to mutate.
pub struct Way {
    pub description: String,
    pub changes: Vec<Change>,
}

pub fn apply(operator: &Operator, document: &Document) -> Result<Vec<Way>> {
    let mut mutants = Vec::new();
    for root in document.roots().map(|root| Root(root.clone(), root.json())) {
        let selected = operator.select.find(&root);
        let (mut all, mut count) = (Vec::new(), 0);
        for (index, (at, path)) in selected.iter().enumerate() {
            let ways = ways(operator, at, path, &root, &selected[index + 1..])?;
            count += ways.len();
            ensure!(
                count <= MUTANT_LIMIT,
                "it makes over {MUTANT_LIMIT} mutants; narrow its paths with a filter"
            );
            all.push(ways);
        }
        if operator.all {
            // The first way of each node together, then the second.
            let together = |index| {
                let ways: Vec<&Way> = all.iter().filter_map(|ways| ways.get(index)).collect();
                let more = if ways.len() > 1 {
                    format!(", and likewise {} more", ways.len() - 1)
                } else {
                    String::new()
                };
                Way {
                    description: format!("{}{more}", ways[0].description),
                    changes: ways.iter().flat_map(|way| way.changes.clone()).collect(),
                }
            };
            all = vec![(0..all.iter().map(Vec::len).max().unwrap_or(0)).map(together).collect()];
        }
        mutants.extend(all.into_iter().flatten());
    }
    Ok(mutants)
}

fn brief(value: &Json) -> String {
    let text = value.to_string();
    text.char_indices().nth(70).map_or(text.clone(), |(cut, _)| format!("{}...", &text[..cut]))
}

fn ways(operator: &Operator, at: &At, path: &str, root: &Root, later: &[(At, String)]) -> Result<Vec<Way>> {
    let (spot, old) = (at.spot(), at.json());
    let way = |description, changes| Way { description, changes };
    let put = |verb: &str, values: Vec<Json>| {
        let others = values.into_iter().filter(|new| *new != old);
        others
            .map(|new| {
                way(
                    format!("{verb} {path} from {} to {}", brief(&old), brief(&new)),
                    vec![Change::Put(spot.clone(), new)],
                )
            })
            .collect()
    };
    ensure!(
        path != "$" || !matches!(operator.primitive, Primitive::Remove | Primitive::Clone),
        "select something inside the document"
    );
    Ok(match operator.primitive {
        Primitive::Remove => vec![way(format!("Remove {path}, {}", brief(&old)), vec![Change::Remove(spot)])],
        Primitive::Modify => {
            let tweaked = operator.change.and_then(|tweak| tweaked(tweak, &old));
            put("Change", operator.values.iter().flatten().cloned().chain(tweaked).collect())
        }
        Primitive::Redirect => put("Redirect", operator.to.iter().flat_map(|to| to.values(root)).collect()),
        Primitive::Swap => match (&operator.fields, &operator.with) {
            (Some([one, other]), _) => {
                let pair = at.get(one).zip(at.get(other));
                pair.map(|pair| way(format!("Swap {one} and {other} in {path}"), swap(&pair.0, &pair.1)))
                    .into_iter()
                    .collect()
            }
            (None, with) => {
                let others = with.as_ref().map_or_else(|| later.to_vec(), |with| with.find(root));
                let is_inside = |inner: &str, outer: &str| {
                    inner
                        .strip_prefix(outer)
                        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
                };
                let apart = others.iter().filter(|(other, own)| {
                    other.json() != old && !is_inside(own, path) && !is_inside(path, own)
                });
                apart.map(|(other, own)| way(format!("Swap {path} and {own}"), swap(at, other))).collect()
            }
        },
        Primitive::Create => {
            let key = operator.key.clone().filter(|_| at.is_map());
            ensure!(
                at.is_list() || key.is_some(),
                "{path} is not a list; select a list, or a map and give `key`"
            );
            let made = settings(operator, root)?.into_iter().map(|fields| match operator.value.clone() {
                Some(Json::Object(own)) => Json::Object(own.into_iter().chain(fields).collect()),
                own => own.unwrap_or(Json::Object(fields)),
            });
            let is_new = |new: &Json| {
                key.as_ref()
                    .map_or_else(|| at.members().all(|own| own.json() != *new), |key| at.get(key).is_none())
            };
            made.filter(is_new)
                .map(|new| {
                    way(
                        format!("Add {} to {path}", brief(&new)),
                        vec![Change::Add(spot.clone(), key.clone(), new)],
                    )
                })
                .collect()
        }
        Primitive::Clone => {
            let key = (!at.key().is_empty())
                .then(|| operator.key.as_deref().unwrap_or("{}_copy").replace("{}", at.key()));
            let copy = |fields: Map<String, Json>| {
                let with = if fields.is_empty() {
                    String::new()
                } else {
                    format!(" with {}", brief(&fields.clone().into()))
                };
                let changes = fields.into_iter().map(|(field, value)| match at.get(&field) {
                    Some(own) => Change::Put(own.spot(), value),
                    None => Change::Add(spot.clone(), Some(field), value),
                });
                way(
                    format!("Clone {path}{with}"),
                    vec![Change::Clone { spot: spot.clone(), key: key.clone(), changes: changes.collect() }],
                )
            };
            let all = settings(operator, root)?;
            if !at.is_map() && all.iter().any(|fields| !fields.is_empty()) {
                bail!("{path} is not a map, so `set` and `vary` have no fields to change");
            }
            let differs = |fields: &Map<String, Json>| {
                operator.vary.is_empty() || fields.iter().any(|(field, value)| old[field] != *value)
            };
            all.into_iter().filter(differs).map(copy).collect()
        }
    })
}

/// `set`, with each choice for the fields of `vary`.
fn settings(operator: &Operator, root: &Root) -> Result<Vec<Map<String, Json>>> {
    let mut all = vec![operator.set.clone().into_iter().collect::<Map<_, _>>()];
    for (field, selector) in &operator.vary {
        let values = selector.values(root);
        ensure!(
            all.len() * values.len() <= MUTANT_LIMIT,
            "`vary` has over {MUTANT_LIMIT} combinations; narrow its paths"
        );
        let with = |fields: &Map<_, _>, value: &Json| {
            fields.clone().into_iter().chain([(field.clone(), value.clone())]).collect()
        };
        all = all.iter().flat_map(|fields| values.iter().map(move |value| with(fields, value))).collect();
    }
    Ok(all)
}

/// The items of one list keep the way that they were written.
fn swap(one: &At, other: &At) -> Vec<Change> {
    match one.key().is_empty() && one.spot().parent() == other.spot().parent() {
        true => vec![Change::Swap([one.spot(), one.spot()], [other.spot(), other.spot()])],
        false => vec![Change::Put(one.spot(), other.json()), Change::Put(other.spot(), one.json())],
    }
}

fn tweaked(tweak: Tweak, old: &Json) -> Option<Json> {
    let count = |whole: fn(i64) -> Option<i64>, real: fn(f64) -> f64| match old.as_i64() {
        Some(number) => whole(number).map(Json::from),
        None => old.as_f64().map(|number| real(number).into()),
    };
    match (tweak, old) {
        (Tweak::Negate, Json::Bool(flag)) => Some((!flag).into()),
        (Tweak::Negate, _) => count(i64::checked_neg, |number| -number),
        (Tweak::Increment, _) => count(|number| number.checked_add(1), |number| number + 1.0),
        (Tweak::Decrement, _) => count(|number| number.checked_sub(1), |number| number - 1.0),
        (Tweak::Empty, Json::String(_)) => Some("".into()),
        (Tweak::Empty, Json::Array(_)) => Some(Json::Array(Vec::new())),
        (Tweak::Empty, Json::Object(_)) => Some(Json::Object(Map::new())),
        (Tweak::Empty, _) => None,
        (Tweak::Null, _) => Some(Json::Null),
    }
}
