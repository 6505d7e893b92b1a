//! Optimality Theory on numbers: constraints are indices, and a tableau is a [`Matrix`](crate::foundation::Matrix)
//! with one row of violations for each candidate.
//!
//! ```
//! use manicule::foundation::Matrix;
//! use manicule::ot::{Constraint, Kind, Pair, Support, bcd};
//!
//! // NoCoda and Max, for /mat/: [ma] beats [mat].
//! let constraints = [Kind::Markedness, Kind::Faithfulness].map(Constraint::new);
//! let tableau = Matrix::from_dense(&[vec![0, 1], vec![1, 0]]);
//! let support = Support::from_pairs(2, [Pair::compare(tableau.row(0), tableau.row(1))]);
//! assert_eq!(bcd(&support, &constraints).strata(), [[0], [1]]);
//! ```

mod constraint;
pub mod generation;
pub mod ranking;
pub mod typology;
pub mod weights;

pub use constraint::{Constraint, Kind};
pub use generation::excluded::Excluded;
pub use generation::generator::Generator;
pub use ranking::basis::{basis, proof};
pub use ranking::biased::{bcd, bcd_cancellable, bcd_with_ties};
pub use ranking::demotion::{admits, idle_constraints, rcd, refine};
pub use ranking::hierarchy::{Hierarchy, Reason, Step};
pub use ranking::lfcd::lfcd;
pub use ranking::pair::Pair;
pub use ranking::support::{Support, View};
