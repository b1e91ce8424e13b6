//! Decides whether a reference is still worth asking.
//!
//! A reference is expected to be slow. What an answer takes beyond a fair time is *lost*. While the
//! lost time is within a budget, the reference is asked about everything. After that, it is asked
//! only about inputs that are shorter than all those on which it lost time.
//!
//! All times are CPU times, so a busy machine changes nothing.

use std::time::Duration;

pub struct Pace {
    budget: Duration,
    lost: Duration,
    /// The bytes of the shortest input on which time was lost.
    shortest_costly: usize,
}

impl Pace {
    pub fn with_budget(budget: Duration) -> Pace {
        Pace {
            budget,
            lost: Duration::ZERO,
            shortest_costly: usize::MAX,
        }
    }

    pub fn is_within_budget(&self) -> bool {
        self.lost < self.budget
    }

    pub fn allows(&self, bytes: usize) -> bool {
        self.is_within_budget() || bytes < self.shortest_costly
    }

    pub fn lose(&mut self, time: Duration, bytes: usize) {
        if !time.is_zero() {
            self.lost += time;
            self.shortest_costly = self.shortest_costly.min(bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_its_budget_it_still_allows_shorter_inputs() {
        let mut pace = Pace::with_budget(Duration::from_secs(3));
        pace.lose(Duration::ZERO, 5);
        pace.lose(Duration::from_secs(2), 100);
        assert!(pace.allows(1000));
        pace.lose(Duration::from_secs(2), 300);
        assert!(!pace.allows(100));
        assert!(pace.allows(99));
    }
}
