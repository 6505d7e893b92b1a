//! The tools that every reader uses: places in a text, cells, marks and problems.

pub mod cells;
pub(crate) mod mark;
pub(crate) mod problem;
pub(crate) mod slice;
