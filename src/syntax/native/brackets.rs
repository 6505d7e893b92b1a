//! The square brackets round an output form, as in `[ma]`, which are no part of it.

use crate::syntax::Slice;

/// Takes off square brackets that enclose the whole form, which those of `[ta][ma]` do not.
pub(super) fn without_brackets(form: Slice) -> Slice {
    let Some(inner) = form.inside(&['['], &[']']) else { return form };
    let mut depth = 0;
    for letter in inner.text.chars() {
        match letter {
            '[' => depth += 1,
            ']' if depth == 0 => return form,
            ']' => depth -= 1,
            _ => {}
        }
    }
    inner.trim()
}
