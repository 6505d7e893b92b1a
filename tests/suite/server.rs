//! The real server, over its standard input and output.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::client::{Client, REQUESTS, capable, params, range};
use crate::helpers::*;

const TEXT: &str = "\u{feff}/𝔞/ | A | B\r\n> 𝔞 | | *\r\n𝔟 | * |\r\n\r\n/c/ | A | B\r\n> c | | *\r\nd | * |\r\n";

fn errors(diagnostics: &Value) -> Vec<&Value> {
    items(diagnostics).iter().filter(|found| found["severity"] == 1).collect()
}

#[test]
fn positions_count_in_the_encoding_that_was_agreed() {
    for (capabilities, letter) in [(capable(&[]), 2), (capable(&["utf-8", "utf-16"]), 4)] {
        for uri in ["untitled:Untitled-1", "file:///c%3A/a%20b.tableau", "file:///tmp/[odd].tableau"] {
            let mut client = Client::start(capabilities.clone());
            client.open(uri, "tableau", TEXT);
            assert!(errors(&client.diagnostics(uri, 1)).is_empty());
            client.edit(uri, 2, (1, letter + 4), (1, 99), " * |");
            client.edit(uri, 3, (2, letter + 2), (2, 99), " | *");
            let diagnostics = client.diagnostics(uri, 3);
            let conflict = errors(&diagnostics)[0];
            assert_eq!(
                (&conflict["code"], &conflict["range"]),
                (&json!("inconsistent-support"), &range((2, 0), (2, letter + 6)))
            );
            assert_eq!(
                conflict["relatedInformation"][0]["location"],
                json!({ "uri": uri, "range": range((6, 0), (6, 7)) })
            );
            let page =
                url::Url::parse(conflict["codeDescription"]["href"].as_str().unwrap()).unwrap().to_file_path().unwrap();
            assert!(std::fs::read_to_string(page).unwrap().starts_with("# inconsistent-support"));
            client.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
            client.wait(|message| {
                message["params"]["diagnostics"] == json!([]) && message["params"]["version"].is_null()
            });
        }
    }
}

#[test]
fn the_server_exits_when_told_to_or_when_its_input_closes() {
    for (shuts_down, says_exit, status) in [(true, true, 0), (false, true, 1), (false, false, 1)] {
        let mut client = Client::start(json!({}));
        if shuts_down {
            client.request("shutdown", Value::Null);
        }
        if says_exit {
            client.notify("exit", Value::Null)
        } else {
            client.input = None
        }
        assert_eq!(client.process.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn a_used_file_updates_its_users_and_shares_its_names() {
    let user = "use \"shared.tableau\"\n/a/ | A | B\n> a | | *\nb | * |\n";
    let folder = folder_with(&[
        ("shared.tableau", b"markedness A\nmarkedness B\n"),
        ("closed.tableau", user.as_bytes()),
        ("apart.tableau", b"/a/ | A\n"),
    ]);
    let [shared, open, closed] = ["shared", "open", "closed"]
        .map(|name| url::Url::from_file_path(folder.path().join(format!("{name}.tableau"))).unwrap().to_string());
    let mut client = Client::start(json!({}));
    client.open(&open, "tableau", user);
    assert!(errors(&client.diagnostics(&open, 1)).is_empty());
    assert_eq!(
        client.request("textDocument/definition", params("", &open, (1, 6))),
        json!({ "uri": shared, "range": range((0, 11), (0, 12)) })
    );
    assert_eq!(client.request("textDocument/documentLink", params("", &open, (0, 0)))[0]["target"], shared);
    let changes = client.request("textDocument/rename", params("", &open, (1, 6)))["changes"].take();
    assert_eq!(changes.as_object().unwrap().keys().collect::<BTreeSet<_>>(), [&shared, &open, &closed].into());

    client.open(&shared, "tableau", "markedness A\nmarkedness B\n");
    client.edit(&shared, 2, (2, 0), (2, 0), "rank B >> A\n");
    while errors(&client.diagnostics(&open, 1)).len() != 2 {}
}

#[test]
fn a_request_is_answered_for_the_text_that_it_was_made_about() {
    let mut client = Client::start(json!({}));
    client.open("untitled:1", "tableau", "/a/ | A | B\n> a | | *\nb | * |\n");
    let ask_and_edit = |line: usize| {
        let id = client.ask("textDocument/prepareRename", params("", "untitled:1", (line, 6)));
        client.edit("untitled:1", line + 2, (0, 0), (0, 0), "\n");
        id
    };
    for (line, id) in (0..50).map(ask_and_edit).collect::<Vec<_>>().into_iter().enumerate() {
        assert_eq!(client.response(id)["result"]["range"], range((line, 6), (line, 7)));
    }
}

#[test]
fn a_change_may_send_the_whole_text() {
    let mut client = Client::start(json!({}));
    client.open("untitled:1", "tableau", TEXT);
    let changes = [json!({ "text": TEXT.replace("> 𝔞 | | *\r\n𝔟", "𝔞 | | *\r\n> 𝔟") })];
    let document = json!({ "uri": "untitled:1", "version": 2 });
    client.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    assert_eq!(errors(&client.diagnostics("untitled:1", 2))[0]["range"], range((1, 0), (1, 8)));
}

#[test]
fn answers_suit_what_the_client_can_show() {
    for (formats, kind) in [(json!(["plaintext"]), "plaintext"), (json!(["markdown", "plaintext"]), "markdown")] {
        let mut client = {
            let mut capabilities = capable(&[]);
            capabilities["textDocument"]["hover"]["contentFormat"] = formats;
            Client::start(capabilities)
        };
        client.open("untitled:1", "tableau", TEXT);
        assert_eq!(client.request("textDocument/hover", params("", "untitled:1", (4, 6)))["contents"]["kind"], kind);
        let mut count = |only: &str| {
            let mut params = params("codeAction", "untitled:1", (6, 0));
            params["context"]["only"] = json!([only]);
            items(&client.request("textDocument/codeAction", params)).len()
        };
        assert_eq!(
            ["refactor", "refactor.rewrite", "ref", "quickfix"].map(|only| count(only) > 0),
            [true, true, false, false]
        );
    }
}

#[test]
fn any_sheet_of_a_workbook_can_be_imported() {
    let path = std::path::absolute(root().join("tests/samples/sheets.xlsx")).unwrap();
    let uri = url::Url::from_file_path(path).unwrap().to_string();
    let mut client = Client::start(json!({}));
    assert_eq!(client.request("manicule/sheets", json!({ "uri": uri })), json!(["Notes", "Codas"]));
    let export = client.request("manicule/export", json!({ "uri": uri, "to": "native", "sheet": "Codas" }));
    assert_eq!(ranking(manicule::syntax::Format::Tableau, export["text"].as_str().unwrap()), "*Coda ≫ Max");
}

#[test]
fn settings_hide_hints_and_correct_kinds() {
    let mut client = Client::start(json!({}));
    client.open("untitled:1", "otsoft", "\t\t\tKeep\t*Coda\nmat\tmat\t1\n\tma\t\t1\n");
    client.notify("workspace/didChangeConfiguration", json!({ "settings": { "manicule": { "faithfulness": ["Keep"], "hints": { "strata": false, "arguments": false } } } }));
    let hints = client.request("textDocument/inlayHint", params("", "untitled:1", (0, 0)));
    assert_eq!(items(&hints).iter().map(|hint| &hint["label"]).collect::<Vec<_>>(), ["*Coda ≫ Keep"]);
}

#[test]
fn a_huge_typology_reports_progress_holds_nothing_up_and_is_cancelled() {
    let text: String = (0..40).map(|at| format!("/w{at}/ | A{at} | B{at}\n> a | * |\nb | | *\n\n")).collect();
    let mut client = Client::start(json!({ "window": { "workDoneProgress": true } }));
    client.open("untitled:1", "tableau", &text);
    let id = client.ask("manicule/preview", json!({ "uri": "untitled:1", "view": "typology" }));
    client.wait(|message| message["method"] == "$/progress" && message["params"]["value"]["kind"] == "begin");
    client.edit("untitled:1", 2, (0, 0), (0, 0), "oops\n");
    assert_eq!(errors(&client.diagnostics("untitled:1", 2)).len(), 1);
    client.notify("$/cancelRequest", json!({ "id": id }));
    assert_eq!(client.response(id)["error"]["code"], -32800);
    client.wait(|message| message["method"] == "$/progress" && message["params"]["value"]["kind"] == "end");
}

#[test]
fn closing_a_document_ends_its_requests() {
    let text: String = (0..40).map(|at| format!("/w{at}/ | A{at} | B{at}\n> a | * |\nb | | *\n\n")).collect();
    let mut client = Client::start(json!({ "window": { "workDoneProgress": true } }));
    client.open("untitled:1", "tableau", &text);
    let id = client.ask("manicule/preview", json!({ "uri": "untitled:1", "view": "typology" }));
    client.wait(|message| message["method"] == "$/progress");
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": "untitled:1" } }));
    assert_eq!(client.response(id), json!({ "jsonrpc": "2.0", "id": id, "result": null }));
}

#[test]
fn renaming_reaches_every_file_of_a_large_and_deep_folder_or_says_why_not() {
    let folder = folder_with(&[("shared", b"markedness A\n"), ("open.tableau", b"use \"shared\"\n/a/ | A\n")]);
    let mut users = Vec::new();
    for (group, depth) in (0..30).zip([1, 15].into_iter().cycle()) {
        let deep = folder.path().join(format!("{group}/").repeat(depth));
        std::fs::create_dir_all(&deep).unwrap();
        (0..700).for_each(|number| std::fs::write(deep.join(format!("{number}.wav")), "").unwrap());
        users.push(deep.join("user.tableau"));
        std::fs::write(&users[group], format!("use \"{}shared\"\n/a/ | A\n", "../".repeat(depth))).unwrap();
    }
    let root = url::Url::from_directory_path(folder.path()).unwrap();
    let open = root.join("open.tableau").unwrap().to_string();
    let mut client = Client::start_with(json!({ "capabilities": {}, "processId": null, "rootUri": root.as_str() }));
    client.open(&open, "tableau", "use \"shared\"\n/a/ | A\n");
    let changes = client.request("textDocument/rename", params("", &open, (1, 6)))["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), users.len() + 2);

    std::fs::write(&users[0], b"use \"../shared\"\n/\xe9/ | A\n").unwrap();
    let id = client.ask("textDocument/rename", params("", &open, (1, 6)));
    assert!(
        client.response(id)["error"]["message"].as_str().unwrap().contains("may use this name, but cannot be read")
    );
}

#[test]
fn the_editor_is_advised_in_its_own_terms() {
    let folder = folder_with(&[
        ("old.txt", b"\t\t\tA\nm\xe9\tm\t1\n"),
        ("both.csv", b"a,b,c,d\nx,y,1,2\nz,w,3,4\n"),
        ("tags.tsv", b"ta\tta\tSG\nta\ttas\tPL\n"),
        ("features.tsv", b"\tsyl\nt\t-\na\t+\n"),
        ("twice.txt", b"\t\t\tMax\tMax\nmat\tmat\t1\n\tma\t\t1\n"),
        ("sheets.xlsx", &std::fs::read(root().join("tests/samples/sheets.xlsx")).unwrap()),
    ]);
    let uri = |name: &str| url::Url::from_file_path(folder.path().join(name)).unwrap().to_string();
    let mut client = Client::start(json!({}));
    for (name, says) in [
        ("old.txt", "manicule.encoding"),
        ("both.csv", "Read This File as"),
        ("tags.tsv", "Read This File as"),
        ("features.tsv", "`features` line"),
        ("twice.txt", "Two columns are named `Max`"),
        ("sheets.xlsx", "import the workbook again"),
    ] {
        let id = client.ask("manicule/export", json!({ "uri": uri(name), "to": "native" }));
        let response = client.response(id);
        let said = format!("{} {}", response["error"]["message"], response["result"]["losses"]);
        assert!(said.contains(says) && !said.contains("--"), "{name}: {said}");
    }
    let id = client
        .ask("manicule/export", json!({ "uri": uri("twice.txt"), "to": "otsoft", "destination": uri("twice.txt") }));
    assert!(client.response(id)["error"]["message"].as_str().unwrap().contains("is made from"));

    client.open("untitled:1", "tableau", "/caf\u{fffd}/ | A\n");
    let warning = client.wait(|message| message["method"] == "window/showMessage");
    assert!(warning["params"]["message"].as_str().unwrap().contains("Do not save this file"));
    assert_eq!(client.diagnostics("untitled:1", 1)[0]["code"], "encoding");
}

#[test]
fn soak() {
    const PIECES: [&str; 14] =
        ["", "", "*", "|", "\n", "a", "t", "> ", "/", " ", "?", "\n/x/ | Max\n> x |\n", "=", "1"];
    let mut random = fastrand::Rng::with_seed(7);
    let mut client = Client::start(capable(&["utf-8"]));
    let originals = ["syllables.tableau", "variation.tableau", "pater.lexicon", "english.lexicon"]
        .map(|name| (name.split_once('.').unwrap().1, read(&format!("examples/{name}"))));
    let (mut texts, mut version, mut memory) = (originals.clone(), 1, Vec::new());
    let uri = |index: usize| format!("untitled:{index}");
    originals.iter().enumerate().for_each(|(index, (language, text))| client.open(&uri(index), language, text));
    for round in 0..60 {
        let (index, mut asked) = (round % 4, Vec::new());
        let text = &mut texts[index].1;
        for step in 0..50 {
            let place = |text: &str, at: usize| {
                (text[..at].matches('\n').count(), at - text[..at].rfind('\n').map_or(0, |end| end + 1))
            };
            let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap();
            let start = boundary(random.usize(0..=text.len()));
            let (start, end, new) = if step == 0 {
                (0, text.len(), &*originals[index].1)
            } else {
                (start, boundary(start + random.usize(0..3)), PIECES[random.usize(0..14)])
            };
            version += 1;
            client.edit(&uri(index), version, place(text, start), place(text, end), new);
            text.replace_range(start..end, new);
            let method = REQUESTS[random.usize(0..REQUESTS.len())];
            asked.push(client.ask(method, params(method, &uri(index), place(text, start))));
            if random.u8(..4) == 0 {
                client.notify("$/cancelRequest", json!({ "id": asked.last() }));
            }
        }
        for id in asked {
            let response = client.response(id);
            assert!([None, Some(-32800), Some(-32803)].contains(&response["error"]["code"].as_i64()), "{response}");
        }
        let edited = client.settled(&uri(index), version);
        client.open("untitled:fresh", texts[index].0, &texts[index].1);
        assert_eq!(
            client.settled("untitled:fresh", 1).to_string().replace("untitled:fresh", &uri(index)),
            edited.to_string()
        );
        client.backlog.clear();
        memory.extend(client.memory("VmRSS"));
    }
    assert!(memory.is_empty() || memory[59] < memory[19] + 20_000, "kilobytes after each round: {memory:?}");
}
