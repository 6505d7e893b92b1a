//! Formatting, which lines up the bars of each table.

use crate::render::layout;
use crate::syntax::Format;
use crate::tests::helpers::analyse;

#[test]
fn formatting_aligns_by_display_width_and_leaves_the_rest() {
    let text = "# keep\r\n/t͡ʃã/\tA\tB\r\n>t͡ʃã\t*\r\n日本|\t|*\r\nbad|x|y\r\n";
    assert_eq!(
        layout::formatted(&analyse(Format::Tableau, text)),
        "# keep\r\n  /t͡ʃã/ | A | B\r\n> t͡ʃã   | * |\r\n  日本  |   | *\r\nbad|x|y\r\n"
    );
}
