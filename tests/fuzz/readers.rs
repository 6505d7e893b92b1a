//! Reads any text in every format. The first byte picks the format, and how much of the middle is also typed as an
//! edit. The text is its own feature table too.
#![no_main]

use std::path::PathBuf;
use std::sync::Arc;

use manicule::analysis::{Analysis, Edit, Effort, Source};
use manicule::render::layout;
use manicule::syntax::Format;
use manicule::syntax::foreign::apriori;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, Ok(text))) = bytes.split_first().map(|(first, rest)| (first, str::from_utf8(rest))) else {
        return;
    };
    let format = Format::ALL[usize::from(first) % Format::ALL.len()];
    let files = Arc::new(vec![(PathBuf::from("main.fea"), text.to_owned())]);
    let source = Source { path: Some("main".into()), files, ..Source::detached(format) };
    let mut analysis = Analysis::new(source.clone(), text);
    let middle = text.chars().count() / 2;
    let gap = middle..middle + usize::from(first) / Format::ALL.len();
    let before: String = text.chars().enumerate().filter(|own| !gap.contains(&own.0)).map(|own| own.1).collect();
    let mut edited = Analysis::new(source, &before);
    edited.edit(text.into(), Edit::between(&before, text));
    assert_eq!(edited.diagnostics(), analysis.diagnostics());
    analysis.catch_up(Effort::Instant, &Default::default()).unwrap();
    assert!(analysis.diagnostics().iter().all(|found| text.get(found.span.range()).is_some()));
    assert_eq!(layout::formatted(&analysis).is_empty(), text.is_empty());
    assert!(apriori::read(text).1.iter().all(|problem| text.get(problem.span.range()).is_some()));
    let _ = Format::from_content(text);
});
