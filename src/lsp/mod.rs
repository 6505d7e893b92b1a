//! The language server.
//!
//! Handlers interleave at their awaits, so edits are applied before the first one. Everything else runs on a snapshot
//! in another thread, where a panic fails only its own request.

mod capabilities;
mod convert;
mod document;
mod events;
mod features;
mod help;
mod jobs;
mod log;
mod navigation;
mod pages;
mod polling;
mod progress;
mod publish;
mod reads;
mod server;
mod settings;
mod sharing;
#[cfg(test)]
mod tests;
mod transport;
mod watching;
mod workspace;

use std::process::ExitCode;
use std::sync::Arc;

use tower_lsp_server::{ClientSocket, LspService};

use self::server::Backend;
use self::workspace::Workspace;

pub fn main() -> ExitCode {
    log::start();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .thread_stack_size(jobs::STACK_BYTES)
        .build()
        .expect("a runtime needs only memory");
    runtime.block_on(async {
        let (service, socket) = service();
        let workspace = service.inner().workspace.clone();
        let input = tokio::io::BufReader::with_capacity(1 << 20, tokio::io::stdin());
        transport::serve(service, socket, input, tokio::io::stdout()).await;
        workspace.exit()
    })
}

fn service() -> (LspService<Backend>, ClientSocket) {
    LspService::build(|client| Backend { workspace: Arc::new(Workspace::new(client)) })
        .custom_method("manicule/preview", Backend::preview)
        .custom_method("manicule/export", Backend::export)
        .custom_method("manicule/sheets", Backend::sheets)
        .finish()
}
