//! The protocol's framing on standard input and output: each message is a `Content-Length` header, a blank line, and a
//! body of so many bytes.

use std::io;

use futures_util::{Sink, Stream, sink, stream};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Stdin, Stdout};

/// Large enough to take in a long document in few reads.
const INPUT_BUFFER_BYTES: usize = 1 << 20;

/// The bodies of the client's messages.
pub fn incoming() -> impl Stream<Item = Vec<u8>> {
    let input = BufReader::with_capacity(INPUT_BUFFER_BYTES, tokio::io::stdin());
    stream::unfold(input, |mut input| async move {
        let body = read_message(&mut input).await?;
        Some((body, input))
    })
}

/// Takes the bodies of the server's messages.
pub fn outgoing() -> impl Sink<Vec<u8>, Error = io::Error> {
    sink::unfold(tokio::io::stdout(), |mut output, body: Vec<u8>| async move {
        write_message(&mut output, &body).await?;
        Ok(output)
    })
}

/// The body of the next message, or `None` at the end of the input. Whatever comes before its header is passed over.
async fn read_message(input: &mut BufReader<Stdin>) -> Option<Vec<u8>> {
    let mut length: Option<u64> = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line).await.ok()? == 0 {
            return None;
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if let Some(length) = length
            && line.trim().is_empty()
        {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).await.ok()?;
            return Some(body);
        }
    }
}

async fn write_message(output: &mut Stdout, body: &[u8]) -> io::Result<()> {
    let header = format!("Content-Length: {}\r\n\r\n", body.len());
    output.write_all(&[header.as_bytes(), body].concat()).await?;
    output.flush().await
}
