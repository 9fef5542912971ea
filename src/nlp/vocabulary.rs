//! Chooses the words whose pairs are asked: all of a short list, or a related part of a long one.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};

use super::{Effort, Input, Report};
use crate::system::data::{Column, Table};

pub const COLUMNS: [Column; 3] = [
    Column::new("word", &["word", "words", "word1", "term", "lemma", "x", "hyponym", "text"]),
    Column::new("other", &["word2", "y", "hypernym", "synonym"]).optional(),
    Column::new("relation", &["relation", "insertion_rel", "rel", "label"]).optional(),
];
/// Up to this many are all taken; of more, `USUAL` are. The model is asked the square of that.
const ALL_UP_TO: usize = 500;
const USUAL: usize = 200;
const MOST: usize = 2000;
const LONGEST_WORD: usize = 1000;
const UNRELATED: [&str; 7] = ["random", "ant", "antonym", "none", "unrelated", "0", "false"];

/// What is left out goes into the report.
pub fn choose(table: &Table, effort: &Effort, report: &mut Report) -> Result<Vec<Input>> {
    let (mut words, mut numbers) = (Vec::new(), HashMap::new());
    let mut neighbours: Vec<BTreeSet<usize>> = Vec::new();
    // In a list of words with their counts, the second column is not words.
    let has_pairs = table.rows.iter().any(|row| row.text(1).contains(char::is_alphabetic));
    for row in &table.rows {
        if row.text(0).len().max(row.text(1).len()) > LONGEST_WORD {
            report.skipped.add(format!("it is longer than {LONGEST_WORD} bytes"), row.place);
            continue;
        }
        let mut number = |column| {
            let text = Some(row.text(column).replace('_', " ")).filter(|text| !text.trim().is_empty())?;
            Some(*numbers.entry(text.clone()).or_insert_with(|| {
                words.push(Input { place: row.place, text, second: "".into() });
                neighbours.push(BTreeSet::new());
                words.len() - 1
            }))
        };
        match (number(0), has_pairs.then(|| number(1)).flatten()) {
            (None, _) => report.skipped.add("it is empty", row.place),
            (Some(one), Some(other)) if !UNRELATED.contains(&&*row.text(2).to_lowercase()) => {
                neighbours[one].insert(other);
                neighbours[other].insert(one);
            }
            _ => {}
        }
    }
    let all = words.len();
    let wanted = effort.limit.unwrap_or(if all <= ALL_UP_TO { all } else { USUAL }).min(all);
    ensure!(wanted <= MOST, "{wanted} words have too many pairs; give --limit {MOST} or less");
    if wanted == all {
        return Ok(words);
    }
    let sort = if neighbours.iter().any(|own| !own.is_empty()) { "related " } else { "" };
    report.notes.push(format!("{wanted} {sort}words of {all} were chosen; --limit sets how many"));
    Ok(closest(&neighbours, wanted, effort).into_iter().map(|number| words[number].clone()).collect())
}

/// Grows a group by the word with the most links into it. Random words would give few triples.
fn closest(neighbours: &[BTreeSet<usize>], wanted: usize, effort: &Effort) -> Vec<usize> {
    let mut waiting: Vec<_> = (0..neighbours.len()).collect();
    effort.rng(&["words"]).shuffle(&mut waiting);
    let (mut links, mut chosen) = (vec![0; neighbours.len()], Vec::new());
    while chosen.len() < wanted {
        let best =
            (0..waiting.len()).min_by_key(|&at| Reverse((links[waiting[at]], neighbours[waiting[at]].len())));
        let Some(word) = best.map(|at| waiting.remove(at)) else { break };
        neighbours[word].iter().for_each(|&other| links[other] += 1);
        chosen.push(word);
    }
    chosen
}
