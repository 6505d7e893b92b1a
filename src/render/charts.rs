//! Small SVG charts. They take their colours from the page.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::html::{FONTS, printable};
use crate::analysis::lexicon::Lexicon;
use crate::morphology::base::Selection;

/// Bars from zero, each with a label, a value and its text. The bar at `marked` stands out.
pub fn bars(title: &str, bars: &[(&str, f64, String)], marked: Option<usize>) -> Markup {
    const ROW: usize = 19;
    const LENGTH: f64 = 120.0;
    // Cells are often named in capitals, which are wider.
    let pixels = |label: &str| 7 * label.width() + 2 * label.matches(char::is_uppercase).count();
    let left = bars.iter().map(|bar| pixels(bar.0)).max().unwrap_or(0) + 10;
    let longest = bars.iter().map(|bar| bar.1).fold(f64::MIN_POSITIVE, f64::max);
    let (width, height) = ((left + LENGTH as usize + 46).max(title.width() * 7), ROW * bars.len() + 26);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } role="img"
            aria-label=(title) font-family=(FONTS) font-size="13" fill="currentColor" {
            text x="0" y="14" font-style="italic" { (title) }
            @for (index, (label, value, text)) in bars.iter().enumerate() {
                @let (y, length, is_marked) = (24 + ROW * index, (LENGTH * value / longest).round(), marked == Some(index));
                text x=(left - 6) y=(y + 11) text-anchor="end" { (printable(label)) }
                rect.mark[is_marked] x=(left) y=(y) width=(length) height="13" fill="currentColor" opacity=[(!is_marked).then_some(0.35)] {}
                text x=(left as f64 + length + 5.0) y=(y + 11) { (text) }
            }
        }
    }
}

/// Albright's Figure 3.
pub fn mean_ranks(lexicon: &Lexicon, selection: &Selection) -> Markup {
    let ranks: Vec<_> = selection
        .cells
        .iter()
        .map(|ranked| (lexicon.cell_name(ranked.cell), ranked.mean_rank, format!("{:.1}", ranked.mean_rank)))
        .collect();
    bars("mean rank (1 is best)", &ranks, Some(0))
}

/// Predicted against observed shares. Each point has a name and a source line.
pub fn scatter(points: &[(f64, f64, String, usize)]) -> Markup {
    const SIDE: f64 = 240.0;
    let (x, y) = (|share: f64| (50.0 + SIDE * share).round(), |share: f64| (10.0 + SIDE * (1.0 - share)).round());
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width="310" height="295" viewBox="0 0 310 295" role="img" aria-label="Predicted against observed shares"
            font-size="13" fill="currentColor" text-anchor="middle" {
            rect x=(x(0.0)) y=(y(1.0)) width=(SIDE) height=(SIDE) fill="none" stroke="currentColor" {}
            line x1=(x(0.0)) y1=(y(0.0)) x2=(x(1.0)) y2=(y(1.0)) stroke="currentColor" stroke-dasharray="4 3" opacity="0.5" {}
            @for (share, label) in [(0.0, "0"), (0.5, ".5"), (1.0, "1")] {
                text x=(x(share)) y=(y(0.0) + 18.0) { (label) }
                text x=(x(0.0) - 14.0) y=(y(share) + 4.0) { (label) }
            }
            text x=(x(0.5)) y="288" { "observed" }
            text transform={ "translate(14 " (y(0.5)) ") rotate(-90)" } { "predicted" }
            @for (observed, predicted, name, line) in points {
                g.mark data-line=(line) { title { (name) } circle cx=(x(*observed)) cy=(y(*predicted)) r="4" fill="currentColor" opacity="0.7" {} }
            }
        }
    }
}
