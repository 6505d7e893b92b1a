//! Gathers lines of LaTeX in a `.tableau` file, so that they get one diagnostic and not one each.

use crate::syntax::{Problem, Slice, TextRange, next_bar};

pub const STRAY_LATEX: &str = "This is LaTeX, which a `.tableau` file cannot hold. Convert its tableaux with the quick fix, or check it as a `.tex` file.";

/// Lines of LaTeX that follow one another.
pub(super) struct LatexRun {
    span: TextRange,
    open_environments: usize,
}

impl LatexRun {
    /// Among a tableau's rows, a line such as `\textipa{ta} | *` is only a candidate.
    pub fn starting_at(line: Slice, first_field: &str, is_among_rows: bool) -> Option<Self> {
        let command = first_field.strip_prefix('\\')?;
        let is_latex =
            if is_among_rows { command.starts_with("begin{") } else { command.starts_with(char::is_alphabetic) };
        let mut run = Self { span: line.trim().span(), open_environments: 0 };
        (is_latex && run.take(line)).then_some(run)
    }

    /// Adds the next line if it belongs, and says whether it did. No later line has a say, so edits stay local.
    pub fn take(&mut self, line: Slice) -> bool {
        let line = line.trim();
        let belongs = if self.open_environments > 0 {
            line.text.contains(['\\', '&', '%', '{']) || next_bar(line.text).is_none() && !line.text.contains('\t')
        } else {
            line.is_empty()
                || line.text.starts_with(['\\', '%', '{', '}'])
                    && (line.text.contains('\\') || !line.text.contains(" | "))
        };
        if belongs && !line.is_empty() {
            self.span = self.span.cover(line.span());
            self.open_environments += line.text.matches("\\begin{").count();
            self.open_environments = self.open_environments.saturating_sub(line.text.matches("\\end{").count());
        }
        belongs
    }

    pub fn problem(self) -> Problem {
        Problem::syntax(self.span, STRAY_LATEX)
    }
}
