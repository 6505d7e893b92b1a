//! Runs the manual's examples.
//!
//! A `tableau` or `lexicon` block is saved under the name after its language, or else as `example`. It must have no
//! errors, or in `diagnostics.md`, must give the diagnostic that its section is about. In a `console` block, each
//! `$ manicule` line must print the lines below it, where `…` stands for any others.

use std::path::Path;

use itertools::Itertools;
use manicule::api::{Analysis, CancellationToken, Code, Effort, Format, Severity, Source};
use strum::VariantArray;

use crate::helpers::{folder_with, read, root, run_in};

const DIAGNOSTICS_PAGE: &str = "docs/diagnostics.md";

/// The path of each page from the top of the repository.
fn pages() -> Vec<String> {
    let entries = std::fs::read_dir(root().join("docs")).unwrap();
    let docs = entries.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    docs.filter(|path| path.ends_with(".md")).chain(["README.md".to_owned()]).collect()
}

struct FencedBlock<'a> {
    /// The `##` heading above it.
    heading: &'a str,
    language: &'a str,
    file_name: &'a str,
    text: &'a str,
}

fn fenced_blocks(markdown: &str) -> Vec<FencedBlock<'_>> {
    let mut blocks = Vec::new();
    let mut heading = "";
    // The fences cut a page into prose and blocks in turn.
    for (prose, block) in markdown.split("\n```").tuples() {
        heading = prose.lines().filter_map(|line| line.strip_prefix("## ")).next_back().unwrap_or(heading);
        let Some((first_line, text)) = block.split_once('\n') else { continue };
        let (language, file_name) = first_line.split_once(' ').unwrap_or((first_line, "example"));
        blocks.push(FencedBlock { heading, language, file_name, text });
    }
    blocks
}

/// A temporary folder with a copy of `examples`.
fn folder_with_examples() -> tempfile::TempDir {
    let folder = folder_with(&[]);
    let copy = folder.path().join("examples");
    std::fs::create_dir(&copy).unwrap();
    for example in std::fs::read_dir(root().join("examples")).unwrap().map(Result::unwrap) {
        std::fs::copy(example.path(), copy.join(example.file_name())).unwrap();
    }
    folder
}

fn check_diagnostics(page: &str, block: &FencedBlock, format: Format) {
    let mut source = Source::detached(format);
    source.path = Some(block.file_name.into());
    let mut analysis = Analysis::new(source, block.text);
    analysis.catch_up(Effort::Everything, &CancellationToken::default()).unwrap();
    let codes: Vec<Code> = analysis.diagnostics().iter().map(|diagnostic| diagnostic.code).collect();
    let is_as_meant = if page == DIAGNOSTICS_PAGE {
        codes.iter().any(|code| code.name() == block.heading)
    } else {
        codes.iter().all(|code| code.severity() != Severity::Error)
    };
    assert!(is_as_meant, "{page}, {}: {codes:?}", block.heading);
}

/// `session` is the arguments of a command, and on the lines below, what it prints.
fn check_command(page: &str, session: &str, folder: &Path) {
    let (command, shown) = session.split_once('\n').unwrap_or((session, ""));
    let run = run_in(folder, &command.split(' ').collect_vec());
    assert_ne!(run.status, 2, "{page}: {command}: {}", run.err);
    assert!(is_as_shown(&run.out, shown), "{page}: {command} printed\n{}", run.out);
}

fn is_as_shown(printed: &str, shown: &str) -> bool {
    if !shown.contains('…') {
        return printed.trim() == shown.trim();
    }
    let mut unmatched = printed;
    for part in shown.split('…') {
        let Some((_, rest)) = unmatched.split_once(part.trim()) else { return false };
        unmatched = rest;
    }
    true
}

#[test]
fn the_examples_give_what_the_manual_says() {
    let mut commands = 0;
    for page in pages() {
        let folder = folder_with_examples();
        for block in fenced_blocks(&read(&page)) {
            if let Ok(format) = Format::read(block.language) {
                std::fs::write(folder.path().join(block.file_name), block.text).unwrap();
                check_diagnostics(&page, &block, format);
            } else if block.language == "console" {
                for session in block.text.split("$ manicule ").skip(1) {
                    check_command(&page, session, folder.path());
                    commands += 1;
                }
            }
        }
    }
    assert!(commands >= 10);
}

#[test]
fn every_diagnostic_has_a_section_and_every_link_a_target() {
    let diagnostics_page = read(DIAGNOSTICS_PAGE);
    let blocks = fenced_blocks(&diagnostics_page);
    for code in Code::VARIANTS {
        assert!(blocks.iter().any(|block| block.heading == code.name()), "{code:?} has no section");
    }
    for page in pages() {
        for link in read(&page).split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap_or_default();
            let is_file = !target.is_empty() && !target.contains(':');
            assert!(!is_file || root().join(&page).with_file_name(target).exists(), "{page} links to {target}");
        }
    }
}
