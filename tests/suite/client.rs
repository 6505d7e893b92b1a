//! A client for the real server, which it runs as a process. The benchmark uses it too.
//!
//! Messages are plain JSON here, so that the tests see what an editor would, and share no types with the server.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Value, json};

/// How long a message is waited for before the test fails.
const PATIENCE: Duration = Duration::from_secs(120);

/// The server is killed when this is dropped.
pub struct Client {
    pub process: Child,
    /// The server's standard input. Setting it to `None` closes it.
    pub input: Option<ChildStdin>,
    messages: Receiver<ReceivedMessage>,
    /// When the first byte of the latest message went.
    pub sending: Instant,
    /// When the last byte of the latest message came.
    pub arrival: Instant,
    /// Messages that came while another was awaited.
    pub backlog: Vec<Value>,
    next_id: u64,
}

struct ReceivedMessage {
    arrival: Instant,
    message: Value,
}

/// A place in a document. Both count from 0.
#[derive(Clone, Copy, Serialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

pub fn at(line: usize, character: usize) -> Position {
    Position { line, character }
}

impl Client {
    /// Starts a server for a client with some capabilities, which also asks for `manicule/status`.
    pub fn start(capabilities: Value) -> Self {
        Self::start_with(json!({
            "capabilities": capabilities,
            "processId": null,
            "rootUri": null,
            "initializationOptions": { "status": true },
        }))
    }

    /// Takes all the parameters of `initialize`.
    pub fn start_with(params: Value) -> Self {
        Self::start_from(Self::command(), params)
    }

    /// The command that runs the server.
    pub fn command() -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_manicule"));
        command.arg("lsp");
        command
    }

    pub fn start_from(mut command: Command, params: Value) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            while let Some(received) = read_message(&mut output) {
                if sender.send(received).is_err() {
                    break;
                }
            }
        });
        let mut client = Self {
            input: process.stdin.take(),
            process,
            messages,
            sending: Instant::now(),
            arrival: Instant::now(),
            backlog: Vec::new(),
            next_id: 0,
        };
        client.request("initialize", params);
        client.notify("initialized", json!({}));
        client
    }

    /// `params` that are `null` are left out.
    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        message.as_object_mut().unwrap().retain(|key, value| key != "params" || !value.is_null());
        self.send_body(message.to_string().as_bytes());
    }

    /// Sends any bytes as a message.
    pub fn send_body(&mut self, body: &[u8]) {
        let framed = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
        self.sending = Instant::now();
        self.input.as_mut().unwrap().write_all(&framed).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// Sends a request, and returns its id without waiting for the response.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.next_id += 1;
        self.send(json!({ "id": self.next_id, "method": method, "params": params }));
        self.next_id
    }

    /// The first wanted message, which may have come already. Meanwhile it answers the server's requests with `null`.
    pub fn wait(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.backlog.iter().position(&is_wanted) {
            return self.backlog.remove(index);
        }
        loop {
            let ReceivedMessage { arrival, message } =
                self.messages.recv_timeout(PATIENCE).expect("the server answers");
            self.arrival = arrival;
            if message.get("method").is_some()
                && let Some(id) = message.get("id")
            {
                self.send(json!({ "id": id, "result": null }));
            }
            if is_wanted(&message) {
                return message;
            }
            self.backlog.push(message);
        }
    }

    /// The whole response to a request, which may be an error.
    pub fn response(&mut self, id: u64) -> Value {
        self.wait(|message| message["id"] == id && message.get("method").is_none())
    }

    /// The result of a request that must succeed.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut response = self.response(id);
        assert!(response.get("error").is_none(), "{method}: {response}");
        response["result"].take()
    }

    /// The result of one of the [`REQUESTS`] at a position.
    pub fn request_at(&mut self, method: &str, uri: &str, position: Position) -> Value {
        self.request(method, params(method, uri, position))
    }

    /// Opens a document as its version 1.
    pub fn open(&mut self, uri: &str, language: &str, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "languageId": language, "version": 1, "text": text } }),
        );
    }

    pub fn edit(&mut self, uri: &str, version: usize, start: Position, end: Position, text: &str) {
        let change = json!({ "range": range(start, end), "text": text });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [change] }),
        );
    }

    /// The next diagnostics for a version.
    pub fn diagnostics(&mut self, uri: &str, version: usize) -> Value {
        self.notification("textDocument/publishDiagnostics", uri, version)["diagnostics"].take()
    }

    /// The diagnostics for a version once its slow work is done.
    pub fn settled(&mut self, uri: &str, version: usize) -> Value {
        loop {
            let diagnostics = self.diagnostics(uri, version);
            if self.notification("manicule/status", uri, version)["busy"] == false {
                return diagnostics;
            }
        }
    }

    /// The parameters of the next notification of some kind about a version.
    fn notification(&mut self, method: &str, uri: &str, version: usize) -> Value {
        let is_wanted = |message: &Value| {
            message["method"] == method && message["params"]["uri"] == uri && message["params"]["version"] == version
        };
        self.wait(is_wanted)["params"].take()
    }

    /// A figure in kilobytes from the process's status, such as `VmRSS`, on Linux.
    pub fn memory(&self, field: &str) -> Option<usize> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1)?.parse().ok())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// `None` once the server has closed its output.
fn read_message(output: &mut impl BufRead) -> Option<ReceivedMessage> {
    let mut header = String::new();
    if output.read_line(&mut header).ok()? == 0 {
        return None;
    }
    let length: usize = header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
    // The blank line after the header is read with the body, since JSON may start with white space.
    let mut body = vec![0; "\r\n".len() + length];
    output.read_exact(&mut body).ok()?;
    Some(ReceivedMessage { arrival: Instant::now(), message: serde_json::from_slice(&body).unwrap() })
}

/// The capabilities of an editor of today, which can count columns in some encodings.
pub fn capable(encodings: &[&str]) -> Value {
    json!({
        "general": { "positionEncodings": encodings },
        "textDocument": {
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "publishDiagnostics": { "relatedInformation": true, "codeDescriptionSupport": true },
            "codeAction": {
                "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix", "refactor"] } },
            },
        },
    })
}

pub fn range(start: Position, end: Position) -> Value {
    json!({ "start": start, "end": end })
}

/// Every request about a document.
pub const REQUESTS: [&str; 16] = [
    "textDocument/hover",
    "textDocument/inlayHint",
    "textDocument/completion",
    "textDocument/codeAction",
    "textDocument/definition",
    "textDocument/references",
    "textDocument/documentHighlight",
    "textDocument/prepareRename",
    "textDocument/rename",
    "textDocument/documentSymbol",
    "textDocument/foldingRange",
    "textDocument/documentLink",
    "textDocument/semanticTokens/full",
    "textDocument/semanticTokens/range",
    "textDocument/formatting",
    "manicule/preview",
];

/// Parameters that suit all the [`REQUESTS`]. The range is a screenful around the position or, for an action, the
/// position itself.
pub fn params(method: &str, uri: &str, position: Position) -> Value {
    const HALF_A_SCREEN: usize = 40;
    let screenful = range(at(position.line.saturating_sub(HALF_A_SCREEN), 0), at(position.line + HALF_A_SCREEN, 0));
    json!({
        "textDocument": { "uri": uri },
        "position": position,
        "range": if method.ends_with("codeAction") { range(position, position) } else { screenful },
        "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 },
        "options": { "tabSize": 2, "insertSpaces": true },
        "newName": "Renamed",
        "uri": uri,
        "line": position.line,
    })
}
