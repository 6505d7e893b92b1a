//! The text of one cell of a workbook. A date or an error is written so that `text::spoilt` knows it.

use calamine::{CellErrorType, Data, ExcelDateTime};
use itertools::Itertools;

/// A spreadsheet counts days from 1900, and shows none after the year 9999.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;
const SECONDS_PER_DAY: f64 = 86_400.0;

pub(super) fn cell_text(value: &Data) -> String {
    match value {
        Data::Float(number) => as_shown(*number).to_string(),
        Data::DateTime(moment) => date_or_time(moment),
        Data::DateTimeIso(moment) => moment.split('T').next().unwrap_or_default().to_owned(),
        Data::DurationIso(duration) => {
            // It is written as `PT01H02M00S`.
            let parts = duration.split(char::is_alphabetic).filter_map(|part| part.parse::<f64>().ok());
            time(parts.fold(0.0, |larger, part| 60.0 * larger + part))
        }
        value => value.to_string(),
    }
}

/// A spreadsheet shows 15 digits, so a formula's 2.9999999999999996 is 3 to its author.
fn as_shown(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) }
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if !DAYS.contains(&days) {
        return CellErrorType::Num.to_string();
    }
    if moment.is_duration() || days < 1.0 {
        return time(days * SECONDS_PER_DAY);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02}")
}

fn time(seconds: f64) -> String {
    let seconds = seconds.round() as u32;
    [seconds / 3600, seconds / 60 % 60, seconds % 60].iter().map(|part| format!("{part:02}")).join(":")
}
