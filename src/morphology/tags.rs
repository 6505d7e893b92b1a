//! The `@` columns, packed so that they generalize and match as natural classes do.

use crate::foundation::{Stop, mix};

/// A word's values in all `@` columns, or what a rule asks of them. A rule's bits must all be the word's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tags(u128);

impl Tags {
    pub fn admits(self, word: Tags) -> bool {
        word.0 & self.0 == self.0
    }

    pub fn mixed_into(self, fingerprint: u64) -> u64 {
        mix(mix(fingerprint, self.0 as u64), (self.0 >> 64) as u64)
    }
}

/// Columns with more values generalize to one value or to any.
const SET_VALUES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct TagField {
    values: usize,
    shift: u32,
    width: u32,
}

impl TagField {
    fn mask(&self) -> u128 {
        ((1 << self.width) - 1) << self.shift
    }

    /// A small column has a bit for each value that the word does *not* have, and one for having any.
    /// A large one has the value's number and its complement, of which an intersection always loses a bit.
    fn encode(&self, value: usize) -> u128 {
        let half = self.width / 2;
        match self.values <= SET_VALUES {
            true => self.mask() & !(1 << value << self.shift),
            false => (value as u128 | (!(value as u128) & ((1 << half) - 1)) << half) << self.shift,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TagLayout(Vec<TagField>);

impl TagLayout {
    /// Takes for each column its number of values, and whether a word that is learnt from has none.
    pub fn new(columns: impl IntoIterator<Item = (usize, bool)>) -> Result<Self, Stop> {
        let mut shift = 0;
        let mut layout = Vec::new();
        for (values, has_empty) in columns {
            let width =
                if values <= SET_VALUES { values as u32 + u32::from(has_empty) } else { 2 * (values.ilog2() + 1) };
            layout.push(TagField { values, shift, width });
            shift += width;
        }
        if shift < u128::BITS { Ok(Self(layout)) } else { Err(Stop::Limit) }
    }

    /// The tags of a word. An empty value fits only rules that ask for none, or in a wug, every rule.
    /// A value past the column's last is one that no attested word has.
    pub fn tags(&self, values: impl IntoIterator<Item = Option<usize>>, is_wug: bool) -> Tags {
        Tags(self.0.iter().zip(values).fold(0, |tags, (column, value)| match value {
            Some(value) if value < column.values => tags | column.encode(value),
            None if is_wug => tags | column.mask(),
            _ => tags,
        }))
    }

    pub(super) fn join(&self, a: Tags, b: Tags) -> Tags {
        let large = self.0.iter().filter(|column| column.values > SET_VALUES);
        Tags(large.fold(
            a.0 & b.0,
            |tags, column| if (a.0 ^ b.0) & column.mask() == 0 { tags } else { tags & !column.mask() },
        ))
    }

    /// Each column that a rule restricts, with the values that it admits.
    pub fn restrictions(&self, rule: Tags) -> impl Iterator<Item = (usize, Vec<usize>)> {
        self.0.iter().enumerate().filter(move |(_, column)| rule.0 & column.mask() != 0).map(move |(index, column)| {
            let own = Tags(rule.0 & column.mask());
            (index, (0..column.values).filter(|&value| own.admits(Tags(column.encode(value)))).collect())
        })
    }
}
