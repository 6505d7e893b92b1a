//! Numbers between 0 and 1, as short text.

/// A confidence as papers print it: `.87`. One that is short of 1 is never rounded up to it.
pub fn decimal(value: f64) -> String {
    let text = format!("{value:.2}");
    if value < 1.0 && text == "1.00" {
        return ".99".to_owned();
    }
    text.strip_prefix('0').unwrap_or(&text).to_owned()
}

/// Such as `87%`.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
