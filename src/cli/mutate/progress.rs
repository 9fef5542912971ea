//! The progress of a run, on standard error.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::mutate::report::left_out;
use crate::mutate::{Milestone, Status};
use crate::system::terminal::{counting_bar, notice, printable};
use crate::system::threads::lock;
use crate::system::wording::counted;

const WARNED_TESTS: usize = 5;
/// Between lines of progress, where there is no terminal.
const PULSE: Duration = Duration::from_secs(60);

/// Shows the progress over so many mutants, until what it gives is dropped.
pub fn watch(total: usize) -> impl Fn(Milestone) + Sync {
    let progress = Progress::new(total);
    move |milestone| progress.show(milestone)
}

struct Progress {
    bar: ProgressBar,
    /// The survivors so far, and when a line was last written.
    state: Mutex<(usize, Instant)>,
}

impl Progress {
    fn new(total: usize) -> Self {
        let bar = counting_bar("Testing the original", total);
        bar.enable_steady_tick(Duration::from_millis(250));
        Self { bar, state: Mutex::new((0, Instant::now())) }
    }

    fn show(&self, milestone: Milestone) {
        let say = |line: String| self.bar.suspend(|| notice(printable(&line)));
        match milestone {
            Milestone::Baseline(tests) => {
                let others = left_out(tests);
                others.iter().take(WARNED_TESTS).for_each(|why| say(format!("warning: {why}")));
                if others.len() > WARNED_TESTS {
                    say(format!(
                        "warning: so do {} more; the records and the page list them",
                        others.len() - WARNED_TESTS
                    ));
                }
            }
            Milestone::Resumed(count) => {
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
            Milestone::Judged(status) => {
                let (survivors, told) = &mut *lock(&self.state);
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
