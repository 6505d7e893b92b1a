//! The reasons for refusing a workbook that more than one step can find.

use crate::foundation::limits;

pub(super) const STRAY_ADVICE: &str = "If a cell out there is a stray, clear it. Otherwise save the file as .xlsx.";

pub(super) fn damaged(error: impl std::fmt::Display) -> String {
    format!("This workbook cannot be read ({error}). Try saving it again.")
}

pub(super) fn too_much_text() -> String {
    format!("A sheet can hold at most {} MB of text.", limits::FILE_BYTES >> 20)
}
