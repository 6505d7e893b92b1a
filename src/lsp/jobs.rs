//! Runs work off the thread that reads messages, so that no job waits for another document's.

use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::foundation::{CancellationToken, lock};

/// Gives each running job a pool of its own. In a shared pool, one job that never ends would hold up all the others.
pub struct Pools {
    threads: usize,
    idle: Mutex<Vec<ThreadPool>>,
}

const IDLE_POOLS: usize = 4;
pub const STACK_BYTES: usize = 16 << 20;

impl Pools {
    /// Each pool has a thread for all but some of the cores.
    pub fn sparing(cores: usize) -> Self {
        let all = std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: all.saturating_sub(cores).max(1), idle: Mutex::default() }
    }

    pub fn run<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        let idle = lock(&self.idle).pop();
        let pool = idle.unwrap_or_else(|| {
            ThreadPoolBuilder::new()
                .num_threads(self.threads)
                .stack_size(STACK_BYTES)
                .build()
                .expect("threads can be started")
        });
        let result = pool.install(job);
        let mut idle = lock(&self.idle);
        if idle.len() < IDLE_POOLS {
            idle.push(pool);
        }
        result
    }
}

/// A cancelled request is dropped, and its work must stop with it.
pub struct CancelOnDrop(pub CancellationToken);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Runs a job in another thread. A panic in it becomes an error.
pub async fn blocking<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(job).await.map_err(|failure| Error {
        message: format!("Manicule made a mistake here: {failure}").into(),
        ..Error::internal_error()
    })
}

/// The error for a request that was understood but cannot be granted.
pub fn refusal(message: String) -> Error {
    const REQUEST_FAILED: i64 = -32803;
    Error { code: REQUEST_FAILED.into(), message: message.into(), data: None }
}
