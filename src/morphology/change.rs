use crate::phonology::Segment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Site {
    Suffix,
    Prefix,
    Internal,
}

/// What differs between two forms. `F` is an owned or a borrowed run of segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change<F = Vec<Segment>> {
    pub site: Site,
    pub from: F,
    pub to: F,
}

/// The lengths of the longest common prefix, and of the longest common suffix of what is left.
pub(super) fn shared_ends(a: &[Segment], b: &[Segment]) -> (usize, usize) {
    let prefix = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    (prefix, a[prefix..].iter().rev().zip(b[prefix..].iter().rev()).take_while(|(a, b)| a == b).count())
}

impl<'a> Change<&'a [Segment]> {
    /// The change from one form to another, and where in the source it starts.
    pub fn between(source: &'a [Segment], target: &'a [Segment]) -> (Self, usize) {
        let (site, (prefix, suffix)) = match shared_ends(source, target) {
            ends @ (_, 0) => (Site::Suffix, ends),
            ends @ (0, _) => (Site::Prefix, ends),
            _ if source.ends_with(target) || target.ends_with(source) => {
                (Site::Prefix, (0, source.len().min(target.len())))
            }
            ends => (Site::Internal, ends),
        };
        (
            Self { site, from: &source[prefix..source.len() - suffix], to: &target[prefix..target.len() - suffix] },
            prefix,
        )
    }

    pub fn to_owned(self) -> Change {
        Change { site: self.site, from: self.from.to_vec(), to: self.to.to_vec() }
    }
}

impl Change {
    /// Writes `source` with the change made at `at` into `output`.
    pub(super) fn apply(&self, source: &[Segment], at: usize, output: &mut Vec<Segment>) {
        output.clear();
        output.extend_from_slice(&source[..at]);
        output.extend_from_slice(&self.to);
        output.extend_from_slice(&source[at + self.from.len()..]);
    }

    /// Where in `source` the change could be made, from left to right.
    pub(super) fn places<'a>(&'a self, source: &'a [Segment]) -> impl Iterator<Item = usize> + 'a {
        let places = match (source.len().checked_sub(self.from.len()), self.site) {
            (None, _) => 0..0,
            (Some(last), Site::Suffix) => last..last + 1,
            (Some(_), Site::Prefix) => 0..1,
            (Some(last), Site::Internal) => 0..last + 1,
        };
        places.filter(move |&at| self.from.iter().zip(&source[at..]).all(|(a, b)| a == b))
    }
}
