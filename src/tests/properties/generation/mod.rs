//! GEN's search against a list of candidates, and what the learners that use it promise.

mod enumeration;
mod eval;
mod grammars;
mod learning;

use super::config;
