//! What the editor shows and offers: inlay hints, hovers, completion, code actions, renaming and the outline.
//!
//! A feature is a function from an [`Analysis`](crate::analysis::Analysis) and a place in its text to plain data. It knows
//! nothing of the protocol, and nothing of any other feature.

// The features.
mod actions;
mod completion;
mod folds;
mod hints;
mod hover;
mod navigation;
mod outline;
mod rename;

// What several of them share.
mod markdown;
mod suggestions;
mod summary;
mod symbols;

pub use actions::{Action, actions};
pub use completion::{Completion, CompletionKind, completions, symbol_named};
pub use folds::{Fold, folds};
pub use hints::{Hint, HintKind, hints};
pub use hover::{Hover, hover};
pub use navigation::{SymbolLocation, declaration, definition};
pub use outline::{OutlineItem, OutlineKind, outline};
pub use rename::{NameObjection, RenameError, rename};
pub use summary::summary;
pub use symbols::{Mention, Symbol, mention_at, mentions, mentions_of};
