//! Threads that last from step to step.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// How long the caller stays awake for the others. Being woken takes as long as a thousand steps.
const PATIENCE: Duration = Duration::from_millis(1);

/// The threads beside the caller's, once they have been needed, and the process that has them.
#[derive(Default)]
pub struct Threads(Option<(ThreadPool, u32)>);

impl Threads {
    /// Runs the first job here, and each of the others always on the same thread, whose cache has its
    /// games. There must be as many every time.
    pub fn run(&mut self, jobs: Vec<impl FnOnce() + Send>) -> PyResult<()> {
        if jobs.len() == 1 {
            jobs.into_iter().for_each(|job| job());
            return Ok(());
        }
        self.forget_if_forked();
        let (pool, _) = match &mut self.0 {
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
            run(0);
            let finished = Instant::now();
            while left.load(Ordering::Relaxed) > 0 && finished.elapsed() < PATIENCE {
                std::thread::yield_now();
            }
        });
        Ok(())
    }

    /// A forked process has the pool but not its threads, and would wait for them for ever.
    fn forget_if_forked(&mut self) {
        std::mem::forget(self.0.take_if(|(_, process)| *process != std::process::id()));
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}
