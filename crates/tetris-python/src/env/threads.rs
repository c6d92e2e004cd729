//! Threads that last from step to step.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// How long a thread stays awake for another. Being woken takes as long as a thousand steps.
const PATIENCE: Duration = Duration::from_millis(1);

/// Gives way to any other thread for as long as `is_waiting`, or until it is out of patience.
fn stay_awake(is_waiting: impl Fn() -> bool) {
    let began = Instant::now();
    while is_waiting() && began.elapsed() < PATIENCE {
        std::thread::yield_now();
    }
}

#[derive(Default)]
pub struct Threads {
    /// The threads beside the caller's, once they have been needed, and the process that has them.
    pool: Option<(ThreadPool, u32)>,
    /// How many steps have been given to them.
    steps: Arc<AtomicUsize>,
}

impl Threads {
    /// Runs the first job here, and each of the others always on the same thread, whose cache has its
    /// games. There must be as many every time.
    pub fn run(&mut self, jobs: Vec<impl FnOnce() + Send>) -> PyResult<()> {
        if jobs.len() == 1 {
            jobs.into_iter().for_each(|job| job());
            return Ok(());
        }
        self.forget_if_forked();
        let (pool, _) = match &mut self.pool {
            Some(threads) => threads,
            none => {
                let pool = ThreadPoolBuilder::new().num_threads(jobs.len() - 1).build();
                let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
                none.insert((pool, std::process::id()))
            }
        };
        let left = AtomicUsize::new(jobs.len());
        let jobs = Vec::from_iter(jobs.into_iter().map(|job| Mutex::new(Some(job))));
        let run = |index: usize| {
            jobs[index]
                .lock()
                .ok()
                .and_then(|mut job| job.take())
                .into_iter()
                .for_each(|job| job());
            left.fetch_sub(1, Ordering::Relaxed);
        };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| run(thread.index() + 1));
            // The others go from this step to waiting for the next, and from that to their jobs.
            let (steps, next) =
                (self.steps.clone(), self.steps.fetch_add(1, Ordering::Relaxed) + 1);
            pool.spawn_broadcast(move |_| stay_awake(|| steps.load(Ordering::Relaxed) <= next));
            run(0);
            stay_awake(|| left.load(Ordering::Relaxed) > 0);
        });
        Ok(())
    }

    /// A forked process has the pool but not its threads, and would wait for them for ever.
    fn forget_if_forked(&mut self) {
        std::mem::forget(self.pool.take_if(|(_, process)| *process != std::process::id()));
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}
