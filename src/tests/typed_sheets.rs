//! Paradigms and lists of words, as people type them in a spreadsheet.

use itertools::Itertools;

use super::helpers::{analyse, codes, export, messages};
use crate::analysis::Analysis;
use crate::render::Target;
use crate::syntax::{Code, Format};

#[track_caller]
fn sheet(text: &str) -> Analysis {
    assert_eq!(Format::from_content(text).map(Format::holds_tableaux), Ok(false), "{text}");
    analyse(Format::from_content(text).unwrap(), text)
}

/// The table of the `.lexicon` file that an import makes, without its padding.
#[track_caller]
fn table(text: &str) -> Vec<String> {
    let imported = export(&sheet(text), Target::Lexicon).unwrap().text;
    let rows = imported.lines().filter(|line| line.contains('|'));
    rows.map(|line| line.split_whitespace().join(" ").trim_end_matches([' ', '|']).to_owned()).collect()
}

#[test]
fn brackets_and_slashes_are_no_part_of_a_form() {
    assert_eq!(table("sg,pl\n[hʊnt],[hʊndə]\n/kæt/,/kæts/\n")[1..], ["hʊnt | hʊndə", "kæt | kæts"]);
    for cell in ["[tas ~ tos]", "[tas]; [tos]", "\"/tas/, /tos/\"", "[tas]/[tos]"] {
        assert_eq!(table(&format!("sg,pl\nta,{cell}\n"))[1], "ta | tas ~ tos");
    }
    assert_eq!(table("sg,pl\n[a]b[c],abs\n")[1], "[a]b[c] | abs");
    assert!(sheet("sg,pl\n[k a t],[k a t s]\n[d o g],[d o g z]\n").lexicon().unwrap().head.is_spaced);
    assert_eq!(table("lexeme,cell,form\ncat,sg,[kat]\ncat,pl,-\n")[1], "cat | kat");
    assert_eq!(table("lemma,form,tags\ncat,[kat],N;SG\ncat,NA,N;PL\n")[1], "cat | kat");
}

#[test]
fn dashes_and_not_available_are_gaps() {
    for gap in ["-", "--", "–", "—", "N/A", "n/a", "NA"] {
        let text = format!("sg,pl,freq\nkat,kats,10\nmud,{gap},{gap}\npig,pigs,3\n");
        assert_eq!(table(&text), ["sg | pl | frequency", "kat | kats | 10", "mud", "pig | pigs | 3"]);
        assert_eq!(messages(&sheet(&text), Code::Syntax), [""; 0]);
    }
    assert_eq!(table("sg,pl\nkat,kats\nn,na\n")[2], "n | na");
    assert_eq!(table("sg,pl\nKAT,KATA\nN,NA\n")[2], "N | NA");
    assert_eq!(table("sg,pl\nHund,Hunde\nObst,NA\n")[2], "Obst");
    assert_eq!(table("sg,pl,@animate\nkat,kats,-\npig,pigs,NA\n")[1..], ["kat | kats | -", "pig | pigs"]);
}

#[test]
fn a_typed_gap_in_a_lexicon_is_a_form_with_a_warning() {
    for gap in ["-", "—", "N/A"] {
        let analysis = analyse(Format::Lexicon, &format!("sg | pl | @count\nkat | kats | +\nmud | {gap} | -\n"));
        let warnings = analysis.diagnostics_where(|code| code == Code::Layout);
        assert_eq!(warnings.iter().map(|warning| &*warning.fixes[0].edits[0].new_text).collect_vec(), [""]);
        assert!(export(&analysis, Target::Csv).unwrap().losses.iter().any(|loss| loss.contains("look like gaps")));
    }
}

#[test]
fn whole_forms_in_one_cell_are_variants_and_others_get_a_warning() {
    for cell in ["\"dreamed, dreamt\"", "\"dreamed,dreamt\"", "dreamed/dreamt", "dreamed / dreamt", "dreamed (dreamt)"]
    {
        let text = format!("pres,past\nwalk,walked\ndream,{cell}\n");
        assert_eq!(table(&text)[2], "dream | dreamed ~ dreamt");
        assert_eq!(messages(&sheet(&text), Code::Notation), [""; 0]);
    }
    for cell in ["dreamed/t", "dreamt (rare)", "dream(ed)", "he/she dreamt", "dreamed/-emt"] {
        let text = format!("pres,past\nwalk,walked\ndream,{cell}\n");
        assert_eq!(table(&text)[2], format!("dream | {cell}"));
        assert_eq!(messages(&sheet(&text), Code::Notation).len(), 1, "{cell}");
    }
}

#[test]
fn the_columns_of_a_long_table_name_its_cells() {
    let text = "lemma,case,number,form\ntalo,nom,sg,talo\ntalo,gen,sg,talon\nkala,nom,sg,kala\nkala,gen,sg,kalan\n";
    assert_eq!(table(text), ["lemma | nom sg | gen sg", "talo | talo | talon", "kala | kala | kalan"]);
    let text =
        "ID,Form,Lemma,Slot,@class,pos,freq\n1,ta,ta,a,x,N,1\n2,tas,ta,b,x,N,2\n3,do,do,a,y,N,NA\n4,-,do,b,y,N,4\n";
    assert_eq!(table(text), ["lemma | @class | a | b | frequency", "ta | x | ta | tas | 3", "do | y | do | | 4"]);
    assert_eq!(table("lemma,form,plural\nta,ta,tas\ndo,do,dos\n")[0], "lemma | form | plural");
}

#[test]
fn a_first_word_is_not_lost_in_silence() {
    assert_eq!(table("walk,walked\njump,jumped\n")[1..], ["walk | walked", "jump | jumped"]);
    assert_eq!(table("sing,sang\njump,jumped\nring,rang\n").len(), 4);
    assert!(messages(&sheet("go,went\njump,jumped\n"), Code::Note)[0].contains("may be a word"));
    for header in ["sg,pl", "present,past", "Einzahl,Mehrzahl", "noun,nouns"] {
        let text = format!("{header}\nkat,kats\npig,pigs\n");
        assert_eq!(table(&text).len(), 3);
        assert_eq!(messages(&sheet(&text), Code::Note), [""; 0]);
    }
}

#[test]
fn a_header_may_have_two_rows() {
    for header in [
        ",Singular,,Plural,\ngloss,Nom,Gen,Nom,Gen",
        "gloss,Singular,,Plural,\n,Nom,Gen,Nom,Gen",
        "gloss,Singular,Singular,Plural,Plural\ngloss,Nom,Gen,Nom,Gen",
    ] {
        assert_eq!(
            table(&format!("{header}\nrose,rosa,rosae,rosae,rosarum\n")),
            ["gloss | Singular Nom | Singular Gen | Plural Nom | Plural Gen", "rose | rosa | rosae | rosae | rosarum"]
        );
    }
    assert_eq!(
        table(",,sg,,pl,\nlemma,gloss,1,2,1,2\na,b,ta,te,to,tu\n")[0],
        "lemma | gloss | sg 1 | sg 2 | pl 1 | pl 2"
    );
    assert_eq!(table("sg,,pl\nkat,cat,kats\npig,hog,pigs\n").len(), 3);
}

#[test]
fn spaces_that_pad_a_field_are_no_separators() {
    let analysis = analyse(Format::Lexicon, "sg, pl\nnokus  , nokiː\nlupus  , lupiː\n");
    assert!(!codes(&analysis).iter().any(|code| code.contains("layout")));
}
