//! Shares the JVMs, and the budget if there is one, among the tasks of a search. Knows nothing of their work.
//!
//! With no budget, each task runs to its end, in order. With one, tasks take turns. The next turn goes to the
//! side, oracles or laws, that has had less time, and there to the class that has had least.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::javadoc::java::ClassName;
use crate::system::threads::{lock, share_out};

/// To stop a request wastes its work and costs a JVM, so each may take this long, and this part of the time left.
const LEAST_ALLOWANCE: Duration = Duration::from_secs(1);
const LEAST_PART: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Oracles,
    Laws,
}

/// What a task still needs, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Time,
    /// What is left of it can only find crashes, as it has no oracle.
    SpareTime,
    /// It has all its results, but took them in pieces. In one piece they are those of a run with no budget.
    Repeat,
    Nothing,
}

/// `B` is what a worker keeps from task to task.
pub trait Task<B>: Send {
    fn side(&self) -> Side;
    fn class(&self) -> &ClassName;
    fn need(&self) -> Need;
    /// With no turn, it goes on to its end.
    fn advance(&mut self, bench: &mut B, turn: Option<Turn>) -> Result<()>;
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// After this long the task starts no further request.
    pub length: Duration,
    /// After this long a request is stopped.
    pub allowance: Duration,
    /// Of the whole search.
    pub deadline: Instant,
}

struct Entry<'a, B> {
    task: &'a mut dyn Task<B>,
    /// Its class on its side, as an index into [`Queue::by_account`].
    account: usize,
    spent: Duration,
}

struct Queue<'a, B> {
    waiting: VecDeque<Entry<'a, B>>,
    by_side: [Duration; 2],
    by_account: Vec<Duration>,
}

/// Returns when no task needs anything, or at the deadline. A failure drops the tasks that wait.
pub fn run<B: Default + Send>(
    tasks: Vec<&mut dyn Task<B>>,
    workers: usize,
    deadline: Option<Instant>,
) -> Result<()> {
    let mut benches: Vec<_> = tasks.iter().take(workers).map(|_| B::default()).collect();
    let workers = benches.len();
    let queue = Mutex::new(Queue::new(tasks));
    let work = |bench: &mut B, (): &()| loop {
        let Some((entry, turn)) = lock(&queue).take(deadline, workers) else { return Ok(()) };
        let start = Instant::now();
        entry.task.advance(bench, turn).inspect_err(|_| lock(&queue).waiting.clear())?;
        lock(&queue).give_back(entry, turn, start.elapsed());
    };
    share_out(&mut benches, &vec![(); workers], work).map(drop)
}

impl<'a, B> Queue<'a, B> {
    fn new(tasks: Vec<&'a mut dyn Task<B>>) -> Self {
        let mut accounts = FxHashMap::default();
        let entry = |task: &'a mut dyn Task<B>| {
            let next = accounts.len();
            let account = *accounts.entry((task.side(), task.class().clone())).or_insert(next);
            Entry { task, account, spent: Duration::ZERO }
        };
        let waiting = tasks.into_iter().map(entry).collect();
        Self { waiting, by_side: [Duration::ZERO; 2], by_account: vec![Duration::ZERO; accounts.len()] }
    }

    fn take(&mut self, deadline: Option<Instant>, workers: usize) -> Option<(Entry<'a, B>, Option<Turn>)> {
        let Some(deadline) = deadline else { return Some((self.waiting.pop_front()?, None)) };
        let left = deadline.checked_duration_since(Instant::now())?;
        let rank = |&(_, entry): &(usize, &Entry<B>)| {
            (entry.task.need(), self.by_side[entry.task.side() as usize], self.by_account[entry.account])
        };
        let (position, _) = self.waiting.iter().enumerate().min_by_key(rank)?;
        let fair = left.mul_f64((workers as f64 / self.waiting.len() as f64).min(0.5));
        let entry = self.waiting.remove(position)?;
        // A task's turns grow, so that what it loses by starting again is at most a part of its time.
        let length = (fair / 2).max(entry.spent);
        let allowance = (length * 2).max(left / LEAST_PART).max(LEAST_ALLOWANCE);
        // It is charged in advance, or every idle worker would choose the same class.
        self.by_side[entry.task.side() as usize] += length;
        self.by_account[entry.account] += length;
        Some((entry, Some(Turn { length, allowance, deadline })))
    }

    fn give_back(&mut self, mut entry: Entry<'a, B>, turn: Option<Turn>, taken: Duration) {
        let Some(turn) = turn else { return };
        for total in [&mut self.by_side[entry.task.side() as usize], &mut self.by_account[entry.account]] {
            *total = *total - turn.length + taken;
        }
        entry.spent += taken;
        if entry.task.need() != Need::Nothing {
            self.waiting.push_back(entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Needs a number of turns, each of which is said to take some seconds.
    struct Chore(Side, ClassName, usize, Need);

    impl Task<()> for Chore {
        fn side(&self) -> Side {
            self.0
        }

        fn class(&self) -> &ClassName {
            &self.1
        }

        fn need(&self) -> Need {
            if self.2 == 0 { Need::Nothing } else { self.3 }
        }

        fn advance(&mut self, (): &mut (), turn: Option<Turn>) -> Result<()> {
            self.2 = turn.map_or(0, |_| self.2 - 1);
            Ok(())
        }
    }

    fn chore(side: Side, class: &str, turns: usize) -> Chore {
        Chore(side, ClassName::new(class), turns, Need::Time)
    }

    /// The classes in the order of their turns. A turn of `Slow` takes ten times as long as the others.
    fn order(chores: &mut [Chore], has_budget: bool) -> String {
        let deadline = has_budget.then(|| Instant::now() + Duration::from_secs(1_000_000));
        let mut queue = Queue::new(chores.iter_mut().map(|chore| chore as &mut dyn Task<()>).collect());
        let mut names = Vec::new();
        while let Some((entry, turn)) = queue.take(deadline, 1) {
            entry.task.advance(&mut (), turn).unwrap();
            names.push(entry.task.class().qualified());
            let seconds = if entry.task.class().simple() == "Slow" { 10 } else { 1 };
            queue.give_back(entry, turn, Duration::from_secs(seconds));
        }
        names.join(" ")
    }

    #[test]
    fn with_no_budget_each_task_runs_once_in_order() {
        let mut chores =
            [chore(Side::Oracles, "Slow", 3), chore(Side::Oracles, "A", 2), chore(Side::Laws, "L", 2)];
        assert_eq!(order(&mut chores, false), "Slow A L");
    }

    #[test]
    fn a_slow_class_waits_for_the_others_however_many_tasks_it_has() {
        let mut chores =
            [("Slow", 2), ("Slow", 1), ("A", 2), ("B", 1)].map(|(c, turns)| chore(Side::Oracles, c, turns));
        assert_eq!(order(&mut chores, true), "Slow A B A Slow Slow");
    }

    #[test]
    fn the_laws_get_as_much_time_as_the_oracles() {
        let mut chores = Vec::from(["A", "Slow", "B"].map(|class| chore(Side::Oracles, class, 1)));
        chores.extend(["K", "L", "M"].map(|class| chore(Side::Laws, class, 1)));
        assert_eq!(order(&mut chores, true), "A K Slow L M B");
    }

    #[test]
    fn a_repeat_waits_until_every_task_has_its_results() {
        let again = Chore(Side::Laws, ClassName::new("Again"), 1, Need::Repeat);
        assert_eq!(order(&mut [again, chore(Side::Oracles, "Slow", 2)], true), "Slow Slow Again");
    }
}
