//! Running jobs, by the ids that the page gave them.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use vouch_engine::{Code, Job, Problem, Progress, Result};

use crate::engine::lock;

/// The least time between two reports of one step.
const REPORT_EVERY: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Jobs(Mutex<HashMap<String, State>>);

enum State {
    Running(Job),
    /// Commands arrive in any order, so a cancellation may overtake its job.
    Cancelled,
}

impl Jobs {
    pub fn start(&self, id: &str, report: impl Fn(Progress) + Send + Sync + 'static) -> Result<Job> {
        let mut jobs = lock(&self.0);
        if let Some(State::Cancelled) = jobs.remove(id) {
            return Err(Problem::new(Code::Cancelled, "Cancelled. Nothing was changed."));
        }
        let throttle = Mutex::new(Throttle::default());
        let job = Job::reporting(move |progress| {
            if lock(&throttle).lets_through(&progress.step, Instant::now()) {
                report(progress);
            }
        });
        jobs.insert(id.to_owned(), State::Running(job.clone()));
        Ok(job)
    }

    pub fn finish(&self, id: &str) {
        lock(&self.0).remove(id);
    }

    pub fn cancel(&self, id: String) {
        if let State::Running(job) = lock(&self.0).entry(id).or_insert(State::Cancelled) {
            job.cancel();
        }
    }

    pub fn cancel_all(&self) {
        for state in lock(&self.0).values() {
            if let State::Running(job) = state {
                job.cancel();
            }
        }
    }
}

/// The step that was last reported, and when.
#[derive(Default)]
struct Throttle(Option<(String, Instant)>);

impl Throttle {
    fn lets_through(&mut self, step: &str, now: Instant) -> bool {
        let due = self.0.as_ref().is_none_or(|(last, at)| last != step || now - *at >= REPORT_EVERY);
        if due {
            self.0 = Some((step.to_owned(), now));
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancellation_that_comes_first_stops_its_job_and_no_other() {
        let jobs = Jobs::default();
        jobs.cancel("a".into());
        assert!(jobs.start("b", drop).is_ok());
        assert_eq!(jobs.start("a", drop).err().map(|problem| problem.code), Some(Code::Cancelled));
    }

    #[test]
    fn a_new_step_is_reported_at_once_and_the_same_step_after_a_pause() {
        let (mut throttle, start) = (Throttle::default(), Instant::now());
        assert!(throttle.lets_through("Reading", start));
        assert!(!throttle.lets_through("Reading", start + REPORT_EVERY / 2));
        assert!(throttle.lets_through("Checking", start + REPORT_EVERY / 2));
        assert!(throttle.lets_through("Checking", start + REPORT_EVERY * 2));
    }
}
