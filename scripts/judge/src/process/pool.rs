//! Work spread over several keepers, with its results delivered in order.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::Keeper;
use crate::support::error::Result;

pub struct Pool {
    workers: usize,
    keepers: Vec<Keeper>,
}

impl Pool {
    /// One worker a core, unless told.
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

    /// Does `work` for each item, and gives the results in order. `progress` hears how many are done.
    pub fn map<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        work: impl Fn(&mut Keeper, &I) -> Result<T> + Sync,
        mut progress: impl FnMut(usize) -> Result<()>,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        progress(0)?;
        self.run(
            items.len(),
            |keeper, index| work(keeper, &items[index]),
            |_, result| {
                results.push(result);
                progress(results.len()).map(ControlFlow::Continue)
            },
        )?;
        Ok(results)
    }

    fn keepers(&mut self, count: usize) -> Result<&mut [Keeper]> {
        while self.keepers.len() < count {
            self.keepers.push(Keeper::start()?);
        }
        Ok(&mut self.keepers[..count])
    }

    /// A keeper for work that is done one step at a time.
    pub fn keeper(&mut self) -> Result<&mut Keeper> {
        Ok(&mut self.keepers(1)?[0])
    }

    /// Does `work` for each index below `count`, and hands the results to `take` in that order,
    /// until it breaks or either fails.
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
                if take(index, work(keeper, index)?)?.is_break() {
                    break;
                }
            }
            return Ok(());
        }
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for keeper in keepers {
                let (sender, next, work) = (sender.clone(), &next, &work);
                scope.spawn(move || {
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        let Some(result) = (index < count).then(|| work(keeper, index)) else {
                            break;
                        };
                        let failed = result.is_err();
                        if sender.send((index, result)).is_err() || failed {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            let mut early = HashMap::new();
            let mut due = 0;
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    if take(due, result?)?.is_break() {
                        return Ok(());
                    }
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
