//! What all the output languages share in setting text.

/// The CSS `font-family` for linguistic forms. These fonts have the IPA.
pub const FONTS: &str = "'Charis SIL', 'Doulos SIL', 'Gentium Plus', 'Times New Roman', serif";

/// The SVG `stroke-dasharray` of a dashed line.
pub const SVG_DASHES: &str = "4 3";

/// The background of a shaded cell, where there is no style sheet to give it.
pub const SHADE: &str = "#d9d9d9";

/// How many of a printer's points stand for one of a diagram's pixels.
pub const POINTS_PER_PIXEL: f64 = 0.73;

/// What some programs put at the start of a file, to say that it is UTF-8.
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// Text with � in place of the control characters that XML and TeX refuse.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
