//! The built-in features. `ipa.tsv` is PanPhon's table of base segments (MIT; see `LICENSE-PANPHON`), with the
//! corrections that `docs/formats.md` lists. Common segments come first, because the order settles ties in nearness.

use std::sync::{Arc, LazyLock};

use super::features::{FeatureRow, FeatureTable, MINUS, PLUS};

/// The feature table of a file that names none.
pub fn ipa() -> Arc<FeatureTable> {
    static TABLE: LazyLock<Arc<FeatureTable>> = LazyLock::new(|| Arc::new(read_table()));
    Arc::clone(&TABLE)
}

fn read_table() -> FeatureTable {
    let mut lines = include_str!("ipa.tsv").lines();
    let header = lines.next().unwrap_or_default();
    // The first column holds the symbols.
    let names = header.split('\t').skip(1).map(|name| vec![name.to_owned()]).collect();
    let mut table = FeatureTable::new(names, lines.map(read_row).collect());
    table.is_ipa = true;
    table
}

fn read_row(line: &str) -> FeatureRow {
    let mut fields = line.split('\t');
    let symbol = fields.next().unwrap_or_default().to_owned();
    let values = fields.map(|field| match field {
        "0" => None,
        "+" => PLUS,
        _ => MINUS,
    });
    FeatureRow { symbol, values: values.collect() }
}
