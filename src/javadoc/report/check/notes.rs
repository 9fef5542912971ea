//! Chooses the notes that are worth a reader's time: one for each cause, and none that only odd objects show.
//!
//! It works on whole results, so that shards which are merged give what one run would. The other notes stay in
//! them, to be counted. A rule or a family that the settings give a level keeps every note.

use rustc_hash::FxHashMap;

use super::results::{Repeat, Reported, Results, Standing};
use super::scope::Scope;
use crate::javadoc::search::{Level, Rule};

pub fn sift(results: &mut Results) {
    let Results { scope, classes, .. } = results;
    let misuse = Rule::UndocumentedMisuse;
    let shows_odd = scope.rules_set.contains(&misuse) && !scope.rules_off.contains(&misuse);
    let mut notes = Vec::new();
    for member in classes.iter_mut().flat_map(|class| &mut class.members) {
        for finding in member.findings.iter_mut().filter(|finding| is_optional(finding, scope)) {
            match finding.is_odd && !shows_odd {
                true => finding.standing = Standing::Odd,
                false => notes.push((&member.name, finding)),
            }
        }
    }
    fold(notes);
}

fn is_optional(finding: &Reported, scope: &Scope) -> bool {
    let family = finding.law.as_ref().and_then(|law| law.split('.').next());
    finding.standing == Standing::New
        && finding.level == Level::Note
        && !scope.rules_set.iter().any(|rule| finding.is_under(*rule))
        && !scope.families_set.iter().any(|set| Some(&**set) == family)
}

/// Of the notes with one cause, the most pressing stands for the rest, and of those the one that is soonest told.
/// Each comes with its member's name.
fn fold(mut notes: Vec<(&String, &mut Reported)>) {
    notes.sort_by_cached_key(|(_, note)| (note.rank(), note.wording.brief.1.len()));
    let mut leaders = FxHashMap::default();
    for position in 0..notes.len() {
        let (name, note) = &mut notes[position];
        // A group may be named for the call that spoiled an object, and still crash where another does.
        let causes: Vec<_> = [note.group.clone()].into_iter().chain(note.site.clone()).collect();
        let leader = causes.iter().find_map(|cause| leaders.get(cause).copied()).unwrap_or(position);
        causes.into_iter().for_each(|cause| _ = leaders.entry(cause).or_insert(leader));
        if leader != position {
            note.standing = Standing::Repeated;
            let repeat =
                Repeat { id: note.id.clone(), name: name.clone(), file: note.file.clone(), line: note.line };
            notes[leader].1.repeats.push(repeat);
        }
    }
    for (_, note) in notes {
        note.repeats.sort_by(|one, other| (&one.file, one.line).cmp(&(&other.file, other.line)));
    }
}
