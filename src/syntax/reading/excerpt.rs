//! Reads again only the rows of a lexicon that an edit touches.
//!
//! The format's own reader is given an excerpt: the top of the file, which fixes the layout, and the rows around the
//! edit. If the excerpt's first and last rows come out as they were, the rest of the file would too.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use ropey::Rope;

use crate::syntax::model::lexicon::{KnownRows, Lexicon, Placed};
use crate::syntax::text::cells::{HEADER_LINES, RECORD_LINES};
use crate::syntax::{Edit, Format, Problem, Span};

/// A new reading, in which `words` take the place of the `old` rows. The rows after them move with the edit.
pub struct Reread {
    pub lexicon: Lexicon,
    pub old: Range<usize>,
    pub words: Vec<Placed>,
}

/// No reader looks past this many rows for its layout.
const TOP: usize = HEADER_LINES;

impl Lexicon {
    /// `starts` and `row` give the rows as they were before the edit.
    pub fn reread(
        &self,
        format: Format,
        text: &Rope,
        edit: Edit,
        starts: &[u32],
        row: impl Fn(usize) -> Placed,
    ) -> Reread {
        self.reread_excerpt(format, text, edit, starts, &row).unwrap_or_else(|| {
            let rows = (0..starts.len()).map(row).collect_vec();
            let (lexicon, words) = Self::read_knowing(format, &Cow::from(text), KnownRows::new(self, &rows));
            Reread { lexicon, old: 0..starts.len(), words }
        })
    }

    fn reread_excerpt(
        &self,
        format: Format,
        text: &Rope,
        edit: Edit,
        starts: &[u32],
        row: &impl Fn(usize) -> Placed,
    ) -> Option<Reread> {
        if self.is_long {
            return None;
        }
        let before = starts.partition_point(|&start| (start as usize) < edit.start).saturating_sub(RECORD_LINES + 1);
        let after = starts.partition_point(|&start| start as usize <= edit.old_end);
        // Only after an attested row is the reader as it is after the top.
        let first = (TOP + 1..=before).rfind(|&index| !row(index).is_wug).unwrap_or(0);
        let (top_rows, margin) = if first == 0 { (0, TOP) } else { (TOP, RECORD_LINES) };
        let old = first..starts.len().min(after + margin);
        let [top_end, start] = [top_rows, first].map(|index| if first == 0 { 0 } else { starts[index] });
        let old_end = starts.get(old.end).copied();
        let end = old_end.map_or(text.len_bytes(), |end| edit.moved(end) as usize);
        let excerpt: String =
            text.byte_slice(..top_end as usize).chunks().chain(text.byte_slice(start as usize..end).chunks()).collect();

        let rows = (0..top_rows).chain(old.clone()).map(row).collect_vec();
        let (mut lexicon, mut words) = Self::read_knowing(format, &excerpt, KnownRows::new(self, &rows));
        let seam = Seam { top_end, start, old_end: old_end.unwrap_or(u32::MAX), edit };
        let resumes = words.get(top_rows).is_some_and(|word| word.start == top_end && !word.is_wug);
        if lexicon.layout != self.layout || first > 0 && !resumes {
            return None;
        }
        words.drain(..top_rows);
        words.iter_mut().for_each(|word| word.start = seam.in_file(word.start));
        let last_rows = rows.iter().rev().take(RECORD_LINES).map(|old| (edit.moved(old.start), old.is_wug, &old.word));
        let last_words = words.iter().rev().take(RECORD_LINES).map(|new| (new.start, new.is_wug, &new.word));
        if old_end.is_some() && !last_rows.eq(last_words) {
            return None;
        }

        lexicon.declarations = seam.join(&self.declarations, &lexicon.declarations, |own| own.0, |own, at| own.0 = at);
        let move_problem = |problem: &mut Problem, at| problem.span = problem.span.moved_to(at);
        lexicon.problems = seam.join(&self.problems, &lexicon.problems, |problem| problem.span.start, move_problem);
        let move_span = |span: &mut Span, at| *span = span.moved_to(at);
        lexicon.wugs =
            seam.join(self.wugs.as_slice(), lexicon.wugs.as_slice(), |span| span.start, move_span).first().copied();
        // Only the first line that starts the wugs is on record, and there may be a second.
        (self.wugs.is_none() || lexicon.wugs.is_some()).then_some(Reread { lexicon, old, words })
    }
}

/// Where the part of an excerpt after its top stands in the file.
struct Seam {
    top_end: u32,
    start: u32,
    old_end: u32,
    edit: Edit,
}

impl Seam {
    fn in_file(&self, offset: u32) -> u32 {
        offset - self.top_end + self.start
    }

    /// The old things outside that part, and the new ones in it, each at its place in the file.
    fn join<T: Clone>(&self, old: &[T], new: &[T], place: fn(&T) -> u32, put: fn(&mut T, u32)) -> Vec<T> {
        let moved = |own: &T, at: u32| {
            let mut own = own.clone();
            put(&mut own, at);
            own
        };
        let earlier = old.iter().filter(|own| place(own) < self.start).cloned();
        let within =
            new.iter().filter(|own| place(own) >= self.top_end).map(|own| moved(own, self.in_file(place(own))));
        let later = old.iter().filter(|own| place(own) >= self.old_end);
        earlier.chain(within).chain(later.map(|own| moved(own, self.edit.moved(place(own))))).collect()
    }
}
