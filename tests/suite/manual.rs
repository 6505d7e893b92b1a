//! Runs the manual's examples.
//!
//! A `tableau` or `lexicon` block is saved under the name after its language, or else as `example`. It must have no
//! errors, or in `diagnostics.md`, must give the diagnostic that its section is about. In a `console` block, each
//! `$ manicule` line must print the lines below it, where `…` stands for any others.

use manicule::syntax::{Code, Format, Severity};

use crate::helpers::*;

fn pages() -> Vec<(String, String)> {
    let docs = std::fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    docs.filter(|name| name.ends_with(".md")).chain(["README.md".to_owned()]).map(|name| (read(&name), name)).collect()
}

/// Each fenced block: the heading above it, its first line, and its text.
fn blocks(page: &str) -> Vec<(&str, &str, &str)> {
    let (mut heading, mut blocks) = ("", Vec::new());
    for (index, part) in page.split("\n```").enumerate() {
        match (index % 2, part.split_once('\n')) {
            (1, Some((info, text))) => blocks.push((heading, info, text)),
            _ => heading = part.lines().filter_map(|line| line.strip_prefix("## ")).next_back().unwrap_or(heading),
        }
    }
    blocks
}

#[test]
fn the_examples_give_what_the_manual_says() {
    let mut commands = 0;
    for (page, name) in pages() {
        let folder = folder_with(&[]);
        std::fs::create_dir(folder.path().join("examples")).unwrap();
        for example in std::fs::read_dir(root().join("examples")).unwrap().map(Result::unwrap) {
            std::fs::copy(example.path(), folder.path().join("examples").join(example.file_name())).unwrap();
        }
        for (heading, info, text) in blocks(&page) {
            let (language, file) = info.split_once(' ').unwrap_or((info, "example"));
            if let Ok(format) = Format::read(language) {
                std::fs::write(folder.path().join(file), text).unwrap();
                let found: Vec<Code> = analyse(format, text).diagnostics().iter().map(|found| found.code).collect();
                match name.ends_with("diagnostics.md") {
                    true => assert!(found.iter().any(|code| code.name() == heading), "{heading}: {found:?}"),
                    false => assert!(
                        found.iter().all(|code| code.severity() != Severity::Error),
                        "{name}, {heading}: {found:?}"
                    ),
                }
            }
            for session in text.split("$ manicule ").skip(1).filter(|_| language == "console") {
                let (command, expected) = session.split_once('\n').unwrap_or((session, ""));
                let run = run_in(folder.path(), &command.split(' ').collect::<Vec<_>>());
                assert_ne!(run.status, 2, "{name}: {command}: {}", run.err);
                let is_as_shown = match expected.contains('…') {
                    true => expected
                        .split('…')
                        .try_fold(&*run.out, |rest, part| Some(rest.split_once(part.trim())?.1))
                        .is_some(),
                    false => run.out.trim() == expected.trim(),
                };
                assert!(is_as_shown, "{name}: {command} printed\n{}", run.out);
                commands += 1;
            }
        }
    }
    assert!(commands >= 10);
}

#[test]
fn every_diagnostic_has_a_section_and_every_link_a_target() {
    let manual = read("docs/diagnostics.md");
    assert!(Code::ALL.iter().all(|code| blocks(&manual).iter().any(|block| block.0 == code.name())));
    for (page, name) in pages() {
        let targets = page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.is_empty() && !target.contains(':'));
        targets
            .for_each(|target| assert!(root().join(&name).with_file_name(target).exists(), "{name} links to {target}"));
    }
}
