//! The real server under thousands of random edits, requests and cancellations. No request may fail, the edited
//! documents must have the diagnostics of fresh ones, and memory must not grow.

use fastrand::Rng;
use serde_json::json;

use crate::client::{Client, Position, REQUESTS, at, capable, params};
use crate::helpers::read;

const EXAMPLES: [&str; 4] = ["syllables.tableau", "variation.tableau", "pater.lexicon", "english.lexicon"];
/// What an edit puts in place of up to two bytes.
const PIECES: [&str; 14] = ["", "", "*", "|", "\n", "a", "t", "> ", "/", " ", "?", "\n/x/ | Max\n> x |\n", "=", "1"];
/// Each round restores one document, and then damages it.
const ROUNDS: usize = 60;
const EDITS_IN_A_ROUND: usize = 50;
/// By the end of so many rounds the server's memory has reached its working size.
const WARM_UP_ROUNDS: usize = 20;
const ALLOWED_GROWTH_KILOBYTES: usize = 20_000;

const REQUEST_CANCELLED: i64 = -32800;
/// As when a name cannot be renamed.
const REQUEST_REFUSED: i64 = -32803;

/// An open document, as the client has it.
struct SoakedDocument {
    uri: String,
    language: &'static str,
    original: String,
    text: String,
    version: usize,
}

impl SoakedDocument {
    fn open(example: &'static str, client: &mut Client) -> Self {
        let (_, language) = example.split_once('.').unwrap();
        let uri = format!("untitled:{example}");
        let original = read(&format!("examples/{example}"));
        client.open(&uri, language, &original);
        Self { uri, language, text: original.clone(), original, version: 1 }
    }

    /// Each of these edits returns where it started.
    fn restore(&mut self, client: &mut Client) -> Position {
        self.replace(0, self.text.len(), &self.original.clone(), client)
    }

    fn damage(&mut self, random: &mut Rng, client: &mut Client) -> Position {
        let start = self.boundary_before(random.usize(0..=self.text.len()));
        let end = self.boundary_before(start + random.usize(0..3));
        self.replace(start, end, PIECES[random.usize(..PIECES.len())], client)
    }

    fn replace(&mut self, start: usize, end: usize, new: &str, client: &mut Client) -> Position {
        self.version += 1;
        client.edit(&self.uri, self.version, self.position(start), self.position(end), new);
        self.text.replace_range(start..end, new);
        self.position(start)
    }

    /// The last offset at or before this one that is between two characters.
    fn boundary_before(&self, offset: usize) -> usize {
        (0..=offset.min(self.text.len())).rfind(|&offset| self.text.is_char_boundary(offset)).unwrap()
    }

    fn position(&self, offset: usize) -> Position {
        let before = &self.text[..offset];
        let line_start = before.rfind('\n').map_or(0, |line_break| line_break + 1);
        at(before.matches('\n').count(), offset - line_start)
    }

    fn assert_is_analysed_as_if_fresh(&self, client: &mut Client) {
        const FRESH: &str = "untitled:fresh";
        let edited = client.settled(&self.uri, self.version);
        client.open(FRESH, self.language, &self.text);
        assert_eq!(client.settled(FRESH, 1).to_string().replace(FRESH, &self.uri), edited.to_string());
    }
}

/// Sends a request after each edit, and cancels one in four, before it waits for any answer.
fn run_round(document: &mut SoakedDocument, random: &mut Rng, client: &mut Client) {
    let mut ids = Vec::new();
    for step in 0..EDITS_IN_A_ROUND {
        let position = if step == 0 { document.restore(client) } else { document.damage(random, client) };
        let method = REQUESTS[random.usize(..REQUESTS.len())];
        let id = client.ask(method, params(method, &document.uri, position));
        if random.u8(..4) == 0 {
            client.notify("$/cancelRequest", json!({ "id": id }));
        }
        ids.push(id);
    }
    for id in ids {
        let response = client.response(id);
        let error_code = response["error"]["code"].as_i64();
        assert!(matches!(error_code, None | Some(REQUEST_CANCELLED | REQUEST_REFUSED)), "{response}");
    }
}

#[test]
fn soak() {
    let mut random = Rng::with_seed(7);
    let mut client = Client::start(capable(&["utf-8"]));
    let mut documents = EXAMPLES.map(|example| SoakedDocument::open(example, &mut client));
    let mut memory = Vec::new();
    for round in 0..ROUNDS {
        let document = &mut documents[round % EXAMPLES.len()];
        run_round(document, &mut random, &mut client);
        document.assert_is_analysed_as_if_fresh(&mut client);
        client.backlog.clear();
        // Only Linux tells.
        if let Some(kilobytes) = client.memory("VmRSS") {
            memory.push(kilobytes);
        }
    }
    if let Some(&last) = memory.last() {
        assert!(last < memory[WARM_UP_ROUNDS - 1] + ALLOWED_GROWTH_KILOBYTES, "kilobytes after each round: {memory:?}");
    }
}
