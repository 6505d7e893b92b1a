//! Reads any text in every format. The first byte picks the format, and the text is also its own feature table.
#![no_main]

use std::path::PathBuf;
use std::sync::Arc;

use manicule::analysis::{Analysis, Effort, Source};
use manicule::render::layout;
use manicule::syntax::{Format, apriori};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, Ok(text))) = bytes.split_first().map(|(first, rest)| (first, str::from_utf8(rest))) else {
        return;
    };
    let format = Format::ALL[usize::from(first) % Format::ALL.len()];
    let files = Arc::new(vec![(PathBuf::from("main.fea"), text.to_owned())]);
    let mut analysis = Analysis::new(Source { path: Some("main".into()), files, ..Source::detached(format) }, text);
    analysis.catch_up(Effort::Instant, &Default::default()).unwrap();
    assert!(analysis.diagnostics().iter().all(|found| text.get(found.span.range()).is_some()));
    assert_eq!(layout::formatted(&analysis).is_empty(), text.is_empty());
    assert!(apriori::read(text).1.iter().all(|problem| text.get(problem.span.range()).is_some()));
    let _ = Format::from_content(text);
});
