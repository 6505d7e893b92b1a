//! Pages, diagrams and files made from an analysis. The user's text is escaped in one place for each language.

mod charts;
mod convert;
pub mod declarations;
pub mod hasse;
mod html;
mod latex;
pub mod layout;
pub mod preview;
pub mod reports;
pub mod table;
pub mod tableau;
mod typst;

use std::path::Path;

use self::hasse::Diagram;
use self::table::Table;
use crate::analysis::Analysis;
use crate::syntax::{Code, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    Tableau,
    Lexicon,
    Otsoft,
    Praat,
    Csv,
    Latex,
    Typst,
    Html,
    Svg,
    Dot,
    /// Bare HTML tables with their styles inline, which is what word processors take from the clipboard.
    Word,
}

impl Target {
    pub const ALL: [Target; 11] = {
        use Target::*;
        [Tableau, Lexicon, Otsoft, Praat, Csv, Latex, Typst, Html, Svg, Dot, Word]
    };

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn read(name: &str) -> Result<Self, String> {
        let named = Self::ALL.into_iter().find(|target| target.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| format!("The targets are {}.", Self::ALL.map(Target::name).join(", ")))
    }

    /// Whether it holds the data, as opposed to the results.
    pub fn is_data(self) -> bool {
        matches!(self, Target::Tableau | Target::Lexicon | Target::Otsoft | Target::Praat | Target::Csv)
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub target: Target,
    /// Only the tableau at this offset.
    pub at: Option<u32>,
    pub is_comparative: bool,
    /// Where the result will be saved, for the paths in it.
    pub destination: Option<&'a Path>,
}

pub struct Export {
    pub text: String,
    /// What the target cannot hold, as sentences.
    pub losses: Vec<String>,
    /// The errors of the file that it was made from, which the result would otherwise hide.
    pub errors: Vec<String>,
}

/// What goes into a paper.
struct Figures {
    hierarchy: Option<String>,
    diagram: Option<Diagram>,
    tables: Vec<Table>,
}

/// The error says why this file cannot be exported so.
pub fn export(analysis: &Analysis, request: Request) -> Result<Export, String> {
    let (errors, mut losses) = (errors(analysis), Vec::new());
    if request.target.is_data() {
        let text = convert::convert(analysis, request, &errors, &mut losses)?;
        return Ok(Export { text, losses, errors });
    }
    let diagram = analysis
        .ranking()
        .filter(|_| request.at.is_none() && request.target != Target::Word)
        .map(Diagram::new)
        .transpose();
    let figures = |diagram: Result<Option<Diagram>, String>, losses: &mut Vec<String>| {
        let diagram = diagram.unwrap_or_else(|reason| {
            losses.push(reason);
            None
        });
        figures(analysis, request, diagram.filter(|diagram| !diagram.nodes.is_empty()))
    };
    let text = match request.target {
        Target::Svg if request.at.is_some() => html::table_svg(&figures(diagram, &mut losses)?.tables[0]),
        Target::Svg | Target::Dot => {
            match (diagram?, analysis.lexicon().and_then(|lexicon| Some((lexicon, lexicon.selection()?)))) {
                (Some(diagram), _) if request.target == Target::Dot => diagram.dot(),
                (Some(diagram), _) => diagram.svg().into_string(),
                (None, Some((lexicon, selection))) if request.target == Target::Svg => {
                    charts::mean_ranks(lexicon, selection).into_string()
                }
                _ => {
                    return Err(
                        "There is no ranking to draw: a Hasse diagram is of a whole file with constraints.".to_owned()
                    );
                }
            }
        }
        Target::Html if analysis.lexicon().is_some() => html::page(preview::lexicon::page(analysis)),
        Target::Html => html::page(html::figures(&figures(diagram, &mut losses)?)),
        Target::Word => html::for_clipboard(&figures(diagram, &mut losses)?.tables),
        Target::Latex => latex::document(&figures(diagram, &mut losses)?),
        _ => typst::document(&figures(diagram, &mut losses)?),
    };
    Ok(Export { text, losses, errors })
}

/// What kept the file from being read as it was meant. A conflict is in the data, and so goes with it.
fn errors(analysis: &Analysis) -> Vec<String> {
    const SHOWN: usize = 5;
    let is_misreading = |code| matches!(code, Code::Limit | Code::Encoding | Code::DuplicateConstraint | Code::Syntax);
    let found = analysis.diagnostics_where(is_misreading);
    let mut errors = Vec::new();
    for error in found.iter().take(SHOWN) {
        errors.push(format!("Line {} of the source: {}", analysis.line_number(error.span.start), error.message));
    }
    if found.len() > SHOWN {
        errors.push(format!("The source has {} more errors.", found.len() - SHOWN));
    }
    errors
}

fn figures(analysis: &Analysis, request: Request, diagram: Option<Diagram>) -> Result<Figures, String> {
    let span = request.at.map_or(Span::WHOLE, Span::at);
    let mut tables = match (analysis.tableaux(), analysis.lexicon()) {
        (Some(tableaux), _) => {
            tableau::tables(tableaux, tableaux.tableaux_in(span), request.is_comparative, usize::MAX)
        }
        (_, Some(lexicon)) if request.at.is_none() => reports::for_a_paper(analysis, lexicon),
        _ => Vec::new(),
    };
    tables.retain(|table| !table.rows.is_empty());
    if request.at.is_some() && tables.is_empty() {
        return Err("There is no tableau on that line.".to_owned());
    }
    let hierarchy = analysis.ranking().filter(|_| request.at.is_none()).map(ToString::to_string);
    Ok(Figures { hierarchy, diagram, tables })
}
