//! Tableaux that were laid out for the eye: in LaTeX, in a word processor or in Markdown.
//!
//! Each source is cut into a [`Grid`]. `layout` works out which of its rows and columns are which, and `tableau` spells
//! it as native text. That is what is pasted, and what the native reader reads, so all notation means the same everywhere.

mod blocks;
mod claims;
mod columns;
mod evidence;
mod grid;
pub mod html;
mod inputs;
mod layout;
pub mod lines;
mod script;
mod spellings;
pub mod struck;
mod symbol_fonts;
mod tableau;

pub use self::blocks::PlacedBlocks;
pub use self::evidence::why_unread;
pub use self::grid::{Cell, Grid, MAX_MERGED};
pub use self::script::Script;
pub use self::tableau::{PrintedTableau, native_text, tableaux};
