//! Error-driven learning, and Pater's (2005) learner of stratified grammars, in which loanwords and other exceptions
//! keep structures that the rest of the lexicon lacks.
//!
//! An *error* is a rival that beats a word's winner under the ranking so far. The learner ranks the pairs of the errors
//! that it has, asks every word for new ones, and repeats until there are none ([`rounds`]). The stratified learner
//! ranks in a way of its own:
//!
//! 1. Each word gets its own indexed copy of each faithfulness constraint that has a W in its errors.
//! 2. BCD ranks them all. It frees first the markedness constraint that the fewest words violate, so the copies of the
//!    words with the rarest structures come out highest.
//! 3. Copies of one constraint that share a stratum are merged into one copy for all their words ([`merged`]).
//! 4. When learning is over, a copy with more words than a threshold is no exception any more. Its general constraint
//!    takes its place, unless that would spoil a word ([`threshold`]).
//!
//! If few words have clusters and more have codas, the third step gives
//! `Max@L1 ≫ *Complex ≫ Max@L2 ≫ NoCoda ≫ Max`.

mod merged;
mod ranker;
mod rounds;
mod threshold;
mod word;

pub use merged::{IndexedCopy, Obstacle};
pub use ranker::{RankingMethod, indexed};
pub use rounds::learn;
pub use threshold::tolerance;
pub use word::{RivalPair, TrainingWord};
