//! The language server.
//!
//! Handlers interleave at their awaits, so edits are applied before the first one. Everything else runs on a snapshot
//! in another thread, where a panic fails only its own request.

mod convert;
mod document;
mod features;
mod help;
mod navigation;
mod pages;
mod publish;
mod server;
mod settings;
mod workspace;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use tower_lsp_server::{LspService, Server};

use self::server::Backend;
use self::workspace::Workspace;

pub fn main() -> ExitCode {
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().build().expect("a runtime needs only memory");
    runtime.block_on(async {
        let (service, socket) = LspService::build(|client| Backend(Arc::new(Workspace::new(client))))
            .custom_method("manicule/preview", Backend::preview)
            .custom_method("manicule/export", Backend::export)
            .custom_method("manicule/sheets", Backend::sheets)
            .finish();
        let workspace = service.inner().0.clone();
        // The transport waits for running requests after its input has closed, and a typology may never end.
        let (input, mut feed) = tokio::io::duplex(1 << 20);
        let closed = async move {
            let _ =
                tokio::io::copy_buf(&mut tokio::io::BufReader::with_capacity(1 << 20, tokio::io::stdin()), &mut feed)
                    .await;
            drop(feed);
            tokio::time::sleep(Duration::from_secs(2)).await;
        };
        tokio::select! {
            () = Server::new(input, tokio::io::stdout(), socket).concurrency_level(64).serve(service) => {}
            () = closed => {}
        }
        // Returning would wait for the threads that still read or work.
        std::process::exit(i32::from(!workspace.is_shut_down()))
    })
}
