//! The server's log. It goes to standard error, which editors show, and never holds a document's text.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// `MANICULE_LOG` names the level.
pub fn start() {
    let level = std::env::var("MANICULE_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(LevelFilter::WARN);
    // Libraries are left out, since they may quote messages.
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    let lines =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false).log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(ours).init();
    tracing::info!("Manicule {} has started", env!("CARGO_PKG_VERSION"));
}
