//! What all diagnostics share: their shape, the wording of lists in their messages, and how a file's are gathered.
//!
//! Each diagnostic is worded beside the check that finds it.

mod collector;
mod lists;
mod model;

pub(super) use self::collector::{Collector, Deferred};
pub(super) use self::lists::and_list;
pub use self::lists::listed;
pub use self::model::{Diagnostic, Fix, Place, RelatedPlace};
