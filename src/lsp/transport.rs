//! Carries messages between the streams and the service.
//!
//! The library's own transport stops at the first message that it cannot parse, and stops reading when too many
//! requests are running, even if the next message would cancel them.

use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt, future};
use serde_json::Value;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;
use tower_lsp_server::jsonrpc::{Error, Request, Response};
use tower_lsp_server::{ClientSocket, LspService};
use tower_service::Service;

use super::server::Backend;

/// How long the requests that are still running get to answer, once the input has ended.
const GRACE: Duration = Duration::from_secs(2);

enum Incoming {
    Request(Request),
    Response(Response),
}

/// Returns after `exit`, or when either stream has closed.
pub async fn serve(
    mut service: LspService<Backend>,
    socket: ClientSocket,
    mut input: impl AsyncBufRead + Unpin,
    mut output: impl AsyncWrite + Unpin,
) {
    let (mut our_requests, mut their_responses) = socket.split();
    let (responses, mut to_send) = mpsc::unbounded_channel();
    let writing = async {
        loop {
            let body = tokio::select! {
                biased;
                Some(request) = our_requests.next() => serde_json::to_vec(&request),
                response = to_send.recv() => match response {
                    Some(response) => serde_json::to_vec(&response),
                    None => return,
                },
            };
            if write_message(&mut output, &body.expect("a message is JSON")).await.is_err() {
                return;
            }
        }
    };
    let reading = async move {
        while let Some(body) = read_message(&mut input).await {
            match parse(&body) {
                Ok(Incoming::Request(request)) => {
                    let (method, arrival) = (request.method().to_owned(), Instant::now());
                    let is_exit = method == "exit";
                    if future::poll_fn(|context| service.poll_ready(context)).await.is_err() {
                        break;
                    }
                    let (answer, responses) = (service.call(request), responses.clone());
                    let mut handling = Box::pin(async move {
                        if let Ok(Some(response)) = answer.await {
                            let _ = responses.send(response);
                        }
                        tracing::debug!("{method} took {:.1?}", arrival.elapsed());
                    });
                    // Each handler gets as far as its first await before the next message is looked at.
                    if futures_util::poll!(&mut handling).is_pending() {
                        tokio::spawn(handling);
                    }
                    if is_exit {
                        break;
                    }
                }
                Ok(Incoming::Response(response)) => drop(their_responses.send(response).await),
                Err(refusal) => {
                    tracing::warn!("a message of {} bytes could not be read", body.len());
                    let _ = responses.send(*refusal);
                }
            }
        }
        drop(responses);
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        () = writing => {}
        () = reading => {}
    }
}

async fn write_message(output: &mut (impl AsyncWrite + Unpin), body: &[u8]) -> std::io::Result<()> {
    output.write_all(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()).await?;
    output.flush().await
}

/// The body of the next message. Whatever comes before its `Content-Length` is passed over.
async fn read_message(input: &mut (impl AsyncBufRead + Unpin)) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).await.ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).await.ok()?;
            return Some(body);
        }
    }
}

/// The error is the response that the protocol asks for.
fn parse(body: &[u8]) -> Result<Incoming, Box<Response>> {
    let mut message: Value = serde_json::from_slice(body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(body))))
        .map_err(|_| Response::from_error(Default::default(), Error::parse_error()))?;
    let id = message.get("id").and_then(|id| serde_json::from_value(id.clone()).ok()).unwrap_or_default();
    if let Some(fields) = message.as_object_mut() {
        fields.retain(|name, value| name != "params" || !value.is_null());
    }
    let incoming = match message.get("result").or(message.get("error")) {
        Some(_) => serde_json::from_value(message).map(Incoming::Response),
        None => serde_json::from_value(message).map(Incoming::Request),
    };
    incoming.map_err(|_| Box::new(Response::from_error(id, Error::invalid_request())))
}

/// An editor's text may hold half of a UTF-16 pair, and ours cannot. U+FFFD is as long, so positions still agree.
fn without_lone_surrogates(json: &str) -> String {
    const ESCAPE: usize = r"\ud800".len();
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix(r"\u")?.get(..4)?, 16).ok();
    let (mut repaired, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(start) = rest.find('\\') {
        repaired += &rest[..start];
        rest = &rest[start..];
        let kept = match unit(rest) {
            Some(0xd800..0xdc00) if matches!(unit(&rest[ESCAPE..]), Some(0xdc00..0xe000)) => 2 * ESCAPE,
            Some(0xd800..0xe000) => {
                repaired += r"\ufffd";
                rest = &rest[ESCAPE..];
                0
            }
            _ if rest.starts_with(r"\\") => 2,
            _ => 1,
        };
        repaired += &rest[..kept];
        rest = &rest[kept..];
    }
    repaired + rest
}
