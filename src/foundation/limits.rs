//! The limits that `docs/files.md` states. Input past one gets a `limit` diagnostic.

pub const FILE_BYTES: usize = 256 << 20;
pub const CONSTRAINTS: usize = 50_000;
pub const DEFINED_CONSTRAINTS: usize = 256;
pub const VIOLATIONS: i32 = 1_000_000;
pub const PARADIGM_CELLS: usize = 500;
pub const VARIANTS: usize = 32;
pub const FORM_SEGMENTS: usize = 250;
pub const PATTERN_NESTING: usize = 32;
pub const PATTERN_BYTES: usize = 2_000;
pub const CLASS_MEMBERS: usize = 1_000;
pub const USE_DEPTH: usize = 16;
pub const DIAGNOSTICS: usize = 1_000;
/// Rules for one change in one context.
pub const RULES_PER_CONTEXT: usize = 200_000;
/// Steps that one exact search may take. Work is counted, not timed, so results do not depend on the machine.
pub const SEARCH_STEPS: u64 = 400_000_000;
/// States of the automaton that counts violations, and of one search through it.
pub const GEN_STATES: usize = 300_000;
/// Partial alignments that are tried for one row's typed marks.
pub const ALIGNMENTS: u64 = 200_000;
pub const BASIS_STEPS: u64 = 20_000_000_000;
pub const HARMONIC_STEPS: u64 = 4_000_000_000;
pub const TYPOLOGY_STEPS: u64 = 3_000_000_000;
pub const TYPOLOGY_CONSTRAINTS: usize = 1_024;
pub const DIAGRAM_NODES: usize = 400;
/// Files and folders that are looked through for the uses of a name.
pub const WORKSPACE_ENTRIES: usize = 2_000_000;
/// The bytes of a workbook once it is unzipped.
pub const WORKBOOK_BYTES: u64 = 1 << 30;
/// The cells, filled or not, up to the last row and column of an OpenDocument sheet that hold anything.
pub const OPEN_DOCUMENT_CELLS: u64 = 5_000_000;
/// The partial orders tried in looking for a candidate that a tableau without a winner lacks.
pub const PREDICTION_ORDERS: u64 = 1_000;
