//! Compiles cases as the source that users will see, and runs them in fresh JVMs.
//!
//! One JVM runs them in order, with fresh static state for each class. Another runs them backwards, all
//! together, in another locale and time zone. A case counts only if it always ends the same way.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};

use super::case::Case;
use super::javac::{ASSERTIONS, Compiler, Unit};
use super::jvm::{Climate, Jvm, Launcher};
use super::ledger::Ledger;
use super::plan::class_beside;
use super::protocol::{CompiledCase, Ending, ReplayRequest, Reply, Stop};
use super::transcript::Transcript;
use crate::javadoc::java::ClassName;
use crate::javadoc::oracle::{Excuse, Rule};
use crate::system::cache::Key;

pub struct Replayer<'a> {
    pub launcher: &'a Launcher<'a>,
    pub compiler: Compiler<'a>,
    pub ledger: &'a Ledger<'a>,
    /// With the compiler's output on it.
    pub classpath: &'a [PathBuf],
    pub deadline: Option<Instant>,
    /// Whether the cases are to be written as tests, which run outside the sandbox.
    pub is_for_suite: bool,
}

/// A case's index, and where it was compiled to.
type Entry = (usize, CompiledCase);

impl Replayer<'_> {
    /// How each case ends. Each comes with the class that it tests. The `neighbours` will be in the same
    /// suite whatever they do to static state, so the run with shared state starts with them.
    pub fn replay(
        &mut self,
        cases: &[(&ClassName, &Case)],
        neighbours: &[(&ClassName, &Case)],
    ) -> Result<Vec<Ending>> {
        if cases.is_empty() {
            return Ok(Vec::new());
        }
        let mut endings = vec![Ending::OutOfTime; cases.len() + neighbours.len()];
        let compiled = self.compile(&[cases, neighbours].concat(), &mut endings)?;
        endings.truncate(cases.len());
        let (entries, opening): (Vec<_>, Vec<_>) =
            compiled.into_iter().partition(|entry| entry.0 < cases.len());
        let backwards: Vec<_> = opening.iter().chain(entries.iter().rev()).cloned().collect();
        let Self { launcher, classpath, ledger, deadline, is_for_suite, .. } = *self;
        let run = |entries: &[Entry], climate| {
            let is_isolated = climate == Climate::Plain;
            // Where all classes share a loader, there is no telling whose set-up did harm.
            let is_for_suite = is_for_suite && is_isolated;
            let cases = entries.iter().map(|entry| &entry.1).collect();
            let request = ReplayRequest { classpath: &[], cases, is_isolated, is_for_suite };
            // A case may depend on any that ran before it, so a run is kept as a whole.
            let key = Key::of([format!("replay {climate:?}"), serde_json::to_string(&request)?]);
            let mut transcript = ledger.recall(key);
            let endings =
                run(launcher, ReplayRequest { classpath, ..request }, climate, deadline, &mut transcript)?;
            ledger.keep([(key, &transcript)]);
            anyhow::Ok(endings)
        };
        let (plain, foreign) = std::thread::scope(|scope| {
            let foreign = scope.spawn(|| run(&backwards, Climate::Foreign));
            (run(&entries, Climate::Plain), foreign.join().expect("a replay does not panic"))
        });
        for ((entry, one), other) in entries.iter().zip(plain?).zip(foreign?.into_iter().rev()) {
            endings[entry.0] = match (one, other) {
                (Ending::OutOfTime, _) | (_, Ending::OutOfTime) => Ending::OutOfTime,
                (one, other) if one == other => one,
                _ => Ending::Unsteady,
            };
        }
        Ok(endings)
    }

    /// Gives the cases that compile, and notes the others in `endings`.
    fn compile(&mut self, cases: &[(&ClassName, &Case)], endings: &mut [Ending]) -> Result<Vec<Entry>> {
        let mut by_class = BTreeMap::<_, Vec<_>>::new();
        cases.iter().enumerate().for_each(|(index, case)| by_class.entry(case.0).or_default().push(index));
        let mut units = BTreeMap::new();
        let mut entries = Vec::new();
        for (class, indices) in by_class {
            let method = |number| format!("case{number}");
            let numbered = || indices.iter().copied().enumerate();
            let methods: Vec<_> =
                numbered().map(|(number, index)| source(&method(number), cases[index].1)).collect();
            // Named for what it holds, a class is the same in every run that has these cases.
            let digest = Key::of(methods.iter().chain([&class.binary()]));
            let name = class_beside(class, &format!("DocoracleCases{digest}"));
            for (number, index) in numbered() {
                entries.push((
                    index,
                    CompiledCase {
                        subject: class.binary(),
                        unit: name.binary(),
                        method: method(number),
                        uses_folder: cases[index].1.uses_folder,
                    },
                ));
            }
            units.insert(name.binary(), (Unit { name, imports: ASSERTIONS, methods }, indices));
        }
        let sources: Vec<_> = units.values().map(|unit| &unit.0).collect();
        let Some(rejections) = self.compiler.compile(&sources, self.deadline)? else { return Ok(Vec::new()) };
        for rejection in rejections {
            endings[units[&rejection.unit].1[rejection.method]] = Ending::DoesNotCompile(rejection.message);
        }
        entries.retain(|entry| endings[entry.0] == Ending::OutOfTime);
        Ok(entries)
    }
}

fn source(method: &str, case: &Case) -> String {
    let body: Vec<_> = case.statements.iter().map(|line| line.spell(ClassName::qualified)).collect();
    let thrown = if case.throws_anything { "Throwable" } else { "Exception" };
    format!(
        "static void {method}(java.nio.file.Path folder) throws java.lang.{thrown} {{ {} }}",
        body.join(" ")
    )
}

fn run(
    launcher: &Launcher,
    mut request: ReplayRequest,
    climate: Climate,
    deadline: Option<Instant>,
    transcript: &mut Transcript,
) -> Result<Vec<Ending>> {
    let (count, mut endings, mut jvm) = (request.cases.len(), Vec::new(), None);
    while endings.len() < count {
        let reply = match transcript {
            Transcript::Playback(playback) => playback.receive(&launcher.set_up)?.0,
            Transcript::Recording(recording) => match &mut jvm {
                Some(running) => Jvm::receive(running, deadline, recording)?,
                None => {
                    let new = jvm.insert(launcher.replayer(climate)?);
                    let failure = new.await_start(deadline, recording)?;
                    request.cases.drain(..request.cases.len() - (count - endings.len()));
                    new.send(&request);
                    let Some(reply) = failure else { continue };
                    reply
                }
            },
        };
        match reply {
            Reply::Replayed(ending) => endings.push(ending),
            Reply::Stopped(Stop::OutOfTime) => endings.resize(count, Ending::OutOfTime),
            Reply::Stopped(Stop::Spoiled) => jvm = None,
            Reply::Stopped(_) | Reply::Fault(_) => {
                endings.push(Ending::Unsteady);
                jvm = None;
            }
            other => bail!("the replay's harness replied out of turn: {other:?}"),
        }
    }
    Ok(endings)
}

/// Why a finding does not count if its reproducer ends so. In the search, its call had `thrown` this.
pub fn excuse(ending: &Ending, rule: Rule, thrown: Option<&str>) -> Option<Excuse> {
    let makes_other_calls = matches!(rule, Rule::BrokenEquivalence | Rule::BrokenRoundTrip | Rule::UnwantedChange)
        // The call took the input, and its object failed later.
        || rule == Rule::RejectedInput && thrown.is_none();
    match ending {
        Ending::Failed => None,
        Ending::Threw(class) if makes_other_calls || thrown == Some(class) => None,
        Ending::Passed | Ending::Threw(_) | Ending::Observed(_) => Some(Excuse::NotRepeated),
        Ending::Unsteady => Some(Excuse::Unsteady),
        Ending::DoesNotCompile(_) => Some(Excuse::DoesNotCompile),
        Ending::OutOfTime => Some(Excuse::OutOfTime),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_replay(ending: Ending) -> Option<Excuse> {
        excuse(&ending, Rule::RejectedInput, Some("Seen"))
    }

    #[test]
    fn a_failure_that_repeats_has_no_excuse() {
        assert_eq!(on_replay(Ending::Failed), None);
        assert_eq!(on_replay(Ending::Threw("Seen".into())), None);
        assert_eq!(excuse(&Ending::Threw("Other".into()), Rule::BrokenEquivalence, None), None);
    }

    #[test]
    fn not_repeated_is_a_reproducer_that_passes_or_throws_something_else() {
        assert_eq!(on_replay(Ending::Passed), Some(Excuse::NotRepeated));
        assert_eq!(on_replay(Ending::Threw("Other".into())), Some(Excuse::NotRepeated));
    }

    #[test]
    fn a_reproducer_that_varies_or_is_not_run_has_an_excuse_that_says_which() {
        assert_eq!(on_replay(Ending::Unsteady), Some(Excuse::Unsteady));
        assert_eq!(on_replay(Ending::DoesNotCompile(String::new())), Some(Excuse::DoesNotCompile));
        assert_eq!(on_replay(Ending::OutOfTime), Some(Excuse::OutOfTime));
    }
}
