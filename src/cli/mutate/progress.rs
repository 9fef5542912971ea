//! The progress of a run, on standard error.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::notice;
use crate::mutate::{Event, Standing, Status};
use crate::report::mutants::test_name;
use crate::report::statements::printable;
use crate::report::summary::counted;

const WARNED_TESTS: usize = 5;
/// Between lines of progress, where there is no terminal.
const PULSE: Duration = Duration::from_secs(60);

pub struct Progress {
    bar: ProgressBar,
    /// The survivors so far, and when a line was last written.
    state: Mutex<(usize, Instant)>,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let style = ProgressStyle::with_template("{spinner} {msg} {wide_bar} {pos}/{len}, {eta} left")
            .expect("it is valid");
        let bar = ProgressBar::new(total as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        bar.set_message("Testing the original");
        bar.enable_steady_tick(Duration::from_millis(250));
        Self { bar, state: Mutex::new((0, Instant::now())) }
    }

    pub fn show(&self, event: Event) {
        let say = |line: String| self.bar.suspend(|| notice(printable(&line)));
        match event {
            Event::Baseline(tests) => {
                let others: Vec<_> = tests.iter().filter(|own| own.1 != Standing::Passed).collect();
                for (test, standing) in others.iter().take(WARNED_TESTS) {
                    let verb = if *standing == Standing::Flaky { "wavers" } else { "fails" };
                    say(format!(
                        "warning: {} {verb} on the original: {}",
                        test_name(test),
                        test.failure.as_deref().unwrap_or("")
                    ));
                }
                if others.len() > WARNED_TESTS {
                    say(format!(
                        "warning: so do {} more; the records and the page list them",
                        others.len() - WARNED_TESTS
                    ));
                }
            }
            Event::Resumed(count) => {
                if count > 0 {
                    say(format!(
                        "note: resuming, with {} from an earlier run; --fresh starts anew",
                        counted(count, "verdict")
                    ));
                }
                self.bar.set_message("Testing mutants");
                self.bar.set_position(count as u64);
                self.bar.reset_eta();
            }
            Event::Judged(status) => {
                let (survivors, told) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
                *survivors += usize::from(status == Status::Survived);
                self.bar.set_message(format!("Testing mutants: {survivors} survived"));
                self.bar.inc(1);
                if self.bar.is_hidden() && told.elapsed() > PULSE {
                    say(format!(
                        "tested {} of {} mutants",
                        self.bar.position(),
                        self.bar.length().unwrap_or(0)
                    ));
                    *told = Instant::now();
                }
            }
        }
    }
}
