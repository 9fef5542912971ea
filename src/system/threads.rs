//! Shares tasks among workers that each hold something dear, such as a process. Knows nothing of the tasks.
//!
//! Such workers mostly wait, so each has a thread of its own. Plain computing goes to rayon.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::Result;

/// A JVM may take 400 MB, and Rasa a gigabyte.
const MOST_WORKERS_BY_DEFAULT: usize = 8;

pub fn default_workers() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST_WORKERS_BY_DEFAULT)
}

/// Gives each task, in order, to the next free worker, and gives the results in the order of the tasks.
///
/// After a failure no task is started, and those under way are finished. There must be a worker if there is a task.
pub fn share_out<W: Send, T: Sync, R: Send>(
    workers: &mut [W],
    tasks: &[T],
    work: impl Fn(&mut W, &T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut results: Vec<_> = tasks.iter().map(|_| None).collect();
    let (pending, failure) = (Mutex::new(tasks.iter().zip(&mut results)), OnceLock::new());
    let next = || lock(&pending).next().filter(|_| failure.get().is_none());
    let serve = |worker: &mut W| {
        while let Some((task, result)) = next() {
            *result = work(worker, task).map_err(|error| failure.set(error)).ok();
        }
    };
    std::thread::scope(|scope| {
        let mut workers = workers.iter_mut().take(tasks.len());
        let own = workers.next();
        workers.for_each(|worker| _ = scope.spawn(|| serve(worker)));
        own.into_iter().for_each(serve);
    });
    failure.into_inner().map_or(Ok(()), Err)?;
    Ok(results.into_iter().map(|result| result.expect("a worker did each task")).collect())
}

/// A thread that panicked ends the run anyway, so its lock is taken as it is.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use anyhow::ensure;

    use super::*;

    #[test]
    fn workers_run_together_and_the_results_keep_their_order() {
        let (mut counts, all_three) = ([0; 3], Barrier::new(3));
        let doubled = share_out(&mut counts, &[1, 2, 3, 4, 5, 6], |count, task| {
            *count += 1;
            all_three.wait();
            Ok(task * 2)
        });
        assert_eq!((doubled.unwrap(), counts), (vec![2, 4, 6, 8, 10, 12], [2; 3]));
    }

    #[test]
    fn no_task_starts_after_a_failure() {
        let mut started = [Vec::new()];
        let outcome = share_out(&mut started, &[1, 2, 3], |started, &task| {
            started.push(task);
            ensure!(task != 2, "two");
            Ok(())
        });
        assert_eq!((outcome.unwrap_err().to_string(), started), ("two".into(), [vec![1, 2]]));
    }
}
