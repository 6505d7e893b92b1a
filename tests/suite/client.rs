//! A client for the real server. The benchmark uses it too.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub struct Client {
    pub process: Child,
    pub input: Option<ChildStdin>,
    messages: Receiver<(Instant, Value)>,
    /// When the first byte of the latest message went.
    pub sending: Instant,
    /// When the last byte of the latest message came.
    pub arrival: Instant,
    /// Messages that came while another was awaited.
    pub backlog: Vec<Value>,
    next_id: u64,
}

impl Client {
    pub fn start(capabilities: Value) -> Self {
        Self::start_with(
            json!({ "capabilities": capabilities, "processId": null, "rootUri": null, "initializationOptions": { "status": true } }),
        )
    }

    /// Takes all the parameters of `initialize`.
    pub fn start_with(params: Value) -> Self {
        Self::start_from(Self::command(), params)
    }

    pub fn command() -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_manicule"));
        command.arg("lsp");
        command
    }

    pub fn start_from(mut command: Command, params: Value) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, messages) = channel();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        std::thread::spawn(move || {
            let mut line = String::new();
            while output.read_line(&mut line).is_ok_and(|read| read > 0) {
                let mut body =
                    vec![0; 2 + line.trim().strip_prefix("Content-Length: ").unwrap().parse::<usize>().unwrap()];
                if output.read_exact(&mut body).is_err()
                    || sender.send((Instant::now(), serde_json::from_slice(&body).unwrap())).is_err()
                {
                    break;
                }
                line.clear();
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

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        message.as_object_mut().unwrap().retain(|key, value| key != "params" || !value.is_null());
        self.send_body(message.to_string().as_bytes());
    }

    pub fn send_body(&mut self, body: &[u8]) {
        let framed = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
        self.sending = Instant::now();
        self.input.as_mut().unwrap().write_all(&framed).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.next_id += 1;
        self.send(json!({ "id": self.next_id, "method": method, "params": params }));
        self.next_id
    }

    pub fn wait(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(at) = self.backlog.iter().position(&is_wanted) {
            return self.backlog.remove(at);
        }
        loop {
            let message;
            (self.arrival, message) = self.messages.recv_timeout(Duration::from_secs(120)).expect("the server answers");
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

    pub fn response(&mut self, id: u64) -> Value {
        self.wait(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut response = self.response(id);
        assert!(response.get("error").is_none(), "{method}: {response}");
        response["result"].take()
    }

    pub fn open(&mut self, uri: &str, language: &str, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "languageId": language, "version": 1, "text": text } }),
        );
    }

    pub fn edit(&mut self, uri: &str, version: usize, start: (usize, usize), end: (usize, usize), text: &str) {
        let change = json!({ "range": range(start, end), "text": text });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [change] }),
        );
    }

    /// The next diagnostics for a version.
    pub fn diagnostics(&mut self, uri: &str, version: usize) -> Value {
        let is_wanted = |message: &Value| {
            message["method"] == "textDocument/publishDiagnostics"
                && message["params"]["uri"] == uri
                && message["params"]["version"] == version
        };
        self.wait(is_wanted)["params"]["diagnostics"].take()
    }

    /// The diagnostics for a version once its slow work is done.
    pub fn settled(&mut self, uri: &str, version: usize) -> Value {
        loop {
            let diagnostics = self.diagnostics(uri, version);
            let status = self.wait(|message| {
                message["method"] == "manicule/status"
                    && message["params"]["uri"] == uri
                    && message["params"]["version"] == version
            });
            if status["params"]["busy"] == false {
                return diagnostics;
            }
        }
    }

    /// A figure in kilobytes from the process's status, on Linux.
    pub fn memory(&self, field: &str) -> Option<usize> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1)?.parse().ok())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// What an editor of today says about documents.
pub fn capable(encodings: &[&str]) -> Value {
    json!({
        "general": { "positionEncodings": encodings },
        "textDocument": {
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "publishDiagnostics": { "relatedInformation": true, "codeDescriptionSupport": true },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix", "refactor"] } } },
        },
    })
}

pub fn range(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({ "start": { "line": start.0, "character": start.1 }, "end": { "line": end.0, "character": end.1 } })
}

/// Every request about a document, with parameters that suit them all.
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

/// The range is a screenful around the position, or for an action, the position itself.
pub fn params(method: &str, uri: &str, (line, character): (usize, usize)) -> Value {
    let at = (line, character);
    json!({
        "textDocument": { "uri": uri },
        "position": { "line": line, "character": character },
        "range": if method.ends_with("codeAction") { range(at, at) } else { range((line.saturating_sub(40), 0), (line + 40, 0)) },
        "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 },
        "options": { "tabSize": 2, "insertSpaces": true },
        "newName": "Renamed",
        "uri": uri,
        "line": line,
    })
}
