//! Work spread over several keepers, with its results delivered in order.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::keeper::Keeper;
use crate::support::error::Result;

pub struct Pool {
    workers: usize,
    /// Each is started when it is first needed, and lives as long as the pool.
    keepers: Vec<Keeper>,
}

/// The result of the work for one index.
struct Done<T> {
    index: usize,
    result: Result<T>,
}

impl Pool {
    /// Without a number of workers, there is one for each core.
    pub fn new(workers: Option<usize>) -> Pool {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        Pool {
            workers: workers.unwrap_or_else(cores),
            keepers: Vec::new(),
        }
    }

    pub fn is_parallel(&self) -> bool {
        self.workers > 1
    }

    /// A keeper for work that is done one step at a time.
    pub fn keeper(&mut self) -> Result<&mut Keeper> {
        Ok(&mut self.keepers(1)?[0])
    }

    fn keepers(&mut self, count: usize) -> Result<&mut [Keeper]> {
        while self.keepers.len() < count {
            self.keepers.push(Keeper::start()?);
        }
        Ok(&mut self.keepers[..count])
    }

    /// Does `work` for each item, and gives the results in order. `progress` hears how many are done.
    pub fn map<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        work: impl Fn(&mut Keeper, &I) -> Result<T> + Sync,
        mut progress: impl FnMut(usize) -> Result<()>,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        progress(0)?;
        let work_at = |keeper: &mut Keeper, index: usize| work(keeper, &items[index]);
        self.run(items.len(), work_at, |_, result| {
            results.push(result);
            progress(results.len())?;
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(results)
    }

    /// Does `work` for each index below `count`, and hands the results to `take` in that order,
    /// until `take` breaks or either of them fails.
    pub fn run<T: Send>(
        &mut self,
        count: usize,
        work: impl Fn(&mut Keeper, usize) -> Result<T> + Sync,
        mut take: impl FnMut(usize, T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let keepers = self.keepers(self.workers.min(count))?;
        // Waking a second thread for each result would be a tenth of a tiny case's cost.
        if let [keeper] = keepers {
            for index in 0..count {
                let result = work(keeper, index)?;
                if take(index, result)?.is_break() {
                    break;
                }
            }
            return Ok(());
        }
        let queue = Queue {
            next: AtomicUsize::new(0),
            count,
        };
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for keeper in keepers {
                let sender = sender.clone();
                scope.spawn(|| queue.work_off(keeper, &work, sender));
            }
            drop(sender);
            take_in_order(receiver, take)
        })
    }
}

/// The indexes that no worker has begun yet.
struct Queue {
    next: AtomicUsize,
    count: usize,
}

impl Queue {
    /// One worker's loop. It ends early if its work fails, or if no more results are wanted.
    fn work_off<T>(
        &self,
        keeper: &mut Keeper,
        work: impl Fn(&mut Keeper, usize) -> Result<T>,
        results: Sender<Done<T>>,
    ) {
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index >= self.count {
                return;
            }
            let result = work(keeper, index);
            let has_failed = result.is_err();
            if results.send(Done { index, result }).is_err() || has_failed {
                return;
            }
        }
    }
}

/// Holds back each result until all before it have been taken. Returning drops the receiver, which
/// stops the workers.
fn take_in_order<T>(
    results: Receiver<Done<T>>,
    mut take: impl FnMut(usize, T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut waiting = HashMap::new();
    let mut due = 0;
    for done in results {
        waiting.insert(done.index, done.result);
        while let Some(result) = waiting.remove(&due) {
            if take(due, result?)?.is_break() {
                return Ok(());
            }
            due += 1;
        }
    }
    Ok(())
}
