use itertools::{EitherOrBoth, Itertools};

/// A column and the value in it, which is not zero.
pub type Entry = (u32, i32);

/// Rows of whole numbers, most of them zero. The entries of a row are sorted by column.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Matrix {
    entries: Vec<Entry>,
    ends: Vec<u32>,
}

impl Matrix {
    pub fn from_dense(rows: &[Vec<i32>]) -> Self {
        let mut matrix = Self::default();
        for row in rows {
            matrix.push_row((0..).zip(row.iter().copied()));
        }
        matrix
    }

    /// Adds a row from entries in any order.
    pub fn push_row(&mut self, entries: impl IntoIterator<Item = Entry>) {
        let start = self.entries.len();
        self.entries.extend(entries.into_iter().filter(|entry| entry.1 != 0));
        self.entries[start..].sort_unstable_by_key(|entry| entry.0);
        self.ends.push(self.entries.len() as u32);
    }

    /// Moves the rows into a matrix of just their size, keeping this one's room for the next.
    pub fn take(&mut self) -> Self {
        let taken = self.clone();
        self.entries.clear();
        self.ends.clear();
        taken
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn row(&self, index: usize) -> &[Entry] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.entries[start as usize..self.ends[index] as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Entry]> {
        (0..self.len()).map(|index| self.row(index))
    }

    pub fn get(&self, row: usize, column: usize) -> i32 {
        value_in(self.row(row), column)
    }
}

/// The value in one column of a row.
pub fn value_in(row: &[Entry], column: usize) -> i32 {
    row.binary_search_by_key(&(column as u32), |entry| entry.0).map_or(0, |at| row[at].1)
}

/// Each column in which either row has a value, with both values.
pub fn zip_rows<'a>(a: &'a [Entry], b: &'a [Entry]) -> impl Iterator<Item = (usize, i32, i32)> + 'a {
    a.iter().merge_join_by(b, |a, b| a.0.cmp(&b.0)).map(|both| match both {
        EitherOrBoth::Both(a, b) => (a.0 as usize, a.1, b.1),
        EitherOrBoth::Left(a) => (a.0 as usize, a.1, 0),
        EitherOrBoth::Right(b) => (b.0 as usize, 0, b.1),
    })
}
