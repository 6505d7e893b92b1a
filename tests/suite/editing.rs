//! The editor's features. In a fixture, `$0` is the cursor.

use expect_test::expect;
use itertools::Itertools;
use manicule::analysis::{Analysis, Edit, Effort, Source};
use manicule::foundation::CancellationToken;
use manicule::ide;
use manicule::render::layout;
use manicule::syntax::{Format, Span, apply_edits};

use crate::helpers::*;

fn at_cursor(format: Format, fixture: &str) -> (Analysis, u32) {
    (analyse(format, &fixture.replace("$0", "")), fixture.find("$0").unwrap() as u32)
}

/// The text after the action whose title starts so.
pub fn apply(analysis: &Analysis, at: u32, title: &str) -> String {
    let actions = ide::actions::actions(analysis, Span::at(at));
    let titles = actions.iter().map(|action| &action.fix.title).collect_vec();
    let action = actions
        .iter()
        .find(|action| action.fix.title.starts_with(title))
        .unwrap_or_else(|| panic!("{title} is not among {titles:?}"));
    apply_edits(&analysis.text.to_string(), &action.fix.edits)
}

fn after(format: Format, fixture: &str, title: &str) -> String {
    let (analysis, at) = at_cursor(format, fixture);
    apply(&analysis, at, title)
}

fn with_hints(format: Format, text: &str) -> String {
    let hints = ide::hints::hints(&analyse(format, text), Span::WHOLE)
        .into_iter()
        .map(|hint| (Span::at(hint.offset), format!(" ⟦{}⟧", hint.label)));
    apply_edits(text, &hints.collect_vec())
}

fn hover(format: Format, fixture: &str) -> String {
    let (analysis, at) = at_cursor(format, fixture);
    ide::hover::hover(&analysis, at).unwrap().1
}

const CODA: &str = "  /mat/ | Max | NoCoda\n☞ ma    | *   |\n  mat   |     | *\n";

#[test]
fn hints() {
    expect![[r#"
          /mat/ | Max | NoCoda ⟦NoCoda ≫ Max⟧ ⟦markedness: NoCoda · faithfulness: Max⟧
        ☞ ma    | *   |
          mat   |     | * ⟦     NoCoda ≫ Max⟧
          m     | **  | ⟦       bounded⟧

          /pat/ | Max | NoCoda ⟦no winner: predicting⟧ ⟦NoCoda ≫ Max⟧
          pa    | *   | ⟦       ☞⟧
          pat   |     | *
    "#]]
    .assert_eq(&with_hints(
        Format::Tableau,
        &format!("{CODA}  m     | **  |\n\n  /pat/ | Max | NoCoda\n  pa    | *   |\n  pat   |     | *\n"),
    ));
    expect![[r#"
        markedness NoCoda = C . ⟦NoCoda ≫ Max⟧ ⟦stratum 1⟧
        faithfulness Max = max ⟦stratum 2⟧

          /mat/ | NoCoda | Max ⟦NoCoda ≫ Max⟧
        ☞ ma ⟦   |        | *  ⟧
          mat ⟦  | *      |    ⟧ ⟦NoCoda ≫ Max⟧
    "#]]
    .assert_eq(&with_hints(
        Format::Tableau,
        "markedness NoCoda = C .\nfaithfulness Max = max\n\n  /mat/ | NoCoda | Max\n☞ ma\n  mat\n",
    ));
    expect![[r#"
        			NoCoda ⟦1, markedness⟧ ⟦weight 1.10⟧	Max ⟦NoCoda ≫ Max⟧ ⟦2, faithfulness⟧ ⟦weight 0.00⟧
        mat	ma	3		1 ⟦75% observed, 75% predicted⟧
        	mat	1	1 ⟦25% observed, 25% predicted⟧ ⟦NoCoda ≫ Max⟧
    "#]]
    .assert_eq(&with_hints(Format::Otsoft, "\t\t\tNoCoda\tMax\nmat\tma\t3\t\t1\n\tmat\t1\t1\n"));
    expect![[r#"
        base sg ⟦base: sg⟧
        sg | pl ⟦sg 80%⟧ ⟦pl 80%⟧
        pa | pas
        ta | tas
        ka | kas
        ma | mi ⟦→ mas⟧
        na | nas
        wugs:
        la | ? ⟦no rule⟧
    "#]]
    .assert_eq(&with_hints(
        Format::Lexicon,
        "base sg\nsg | pl\npa | pas\nta | tas\nka | kas\nma | mi\nna | nas\nwugs:\nla | ?\n",
    ));
}

#[test]
fn hovers() {
    expect![[r#"
        `NoCoda`: markedness

        No \*codas\*\.

        **Stratum 1 of 2.** Prefers no loser that is still to be accounted for, and markedness goes as high as it can.

        It must dominate:
        - `NoCoda ≫ Max`: `/mat/ ma ~ mat` (line 6)"#]]
    .assert_eq(&hover(Format::Tableau, &format!("# No *codas*.\nmarkedness No$0Coda\nfaithfulness Max\n{CODA}")));
    expect![[r#"
        ```text
             /mat/ │ NoCoda │ Max
        a. ☞ ma    │        │ *
        b.   mat   │ *!     │
        ```"#]]
    .assert_eq(&hover(Format::Tableau, &CODA.replace("/mat/", "/m$0at/")));
    expect![[r#"
        For `ma.pa` to beat `mat.pa`: `NoCoda ≫ Max`

        ```text
                  NoCoda  Max
        ☞ ma.pa           **
          mat.pa  *       *
                  W       L
        ```

        How it corresponds to the input:

        ```text
        input     m a t p a t
        candidate m a t p a ∅
        ```

        ```text
        violates     where
        NoCoda    *  ma▸t.pa
        Max       *  mat.pa▸
        ```

        Segments: `m a t p a`"#]]
    .assert_eq(&hover(
        Format::Tableau,
        "markedness NoCoda = C .\nfaithfulness Max = max\n/matpat/ | NoCoda\n☞ ma.pa\nmat.$0pa\n",
    ));
    expect![[r#"
        `reptoris` is derived from `reptus` (`nom`):

        `us → oris / [-lat -nas -strid -dor] t __ #`

        - **2/3** words, reliability 67%, confidence **.40**
        - `[-lat -nas -strid -dor]` is `p r t`
        - Right for `reptoris`, `kortoris`
        - Wrong for `gluptiː`

        ```text
        output    confidence  hits/scope  rule
        reptoris       0.397         2/3  us → oris / [-lat -nas -strid -dor] t __ #
        reptiː         0.309         2/4  us → iː / [-cont -voi -lab] __ #
        ```

        Segments: `r e p t o r i s`"#]]
    .assert_eq(&hover(
        Format::Lexicon,
        &format!("base nom\n{}", read("tests/samples/neutralization.lexicon").replace("| reptoris", "| rep$0toris")),
    ));
    expect![[r#"
        **L2.** What makes it an exception:
        - `/mat/ mat ~ ma` needs `Max@L2 ≫ NoCoda`

        `Max@L2`, in stratum 3, is for `mat` and `net`.

        ```text
        violates     where
        NoCoda    *  ma▸t
        ```

        Segments: `m a t`"#]]
    .assert_eq(&hover(Format::Lexicon, &read("tests/samples/pater.lexicon").replace("\nmat\n", "\nm$0at\n")));
    expect![[r#"
        `lat` surfaces faithfully under **2 of 3** indexations.

        ```text
        index  output
        L1 L2  lat ✓
        L2     lat ✓
        none   la
        ```

        ```text
        violates     where
        NoCoda    *  la▸t
        ```

        Segments: `l a t`"#]]
    .assert_eq(&hover(Format::Lexicon, &read("tests/samples/pater.lexicon").replace("\nlat\n", "\nl$0at\n")));
}

#[test]
fn actions_on_tableaux() {
    let act = |from: &str, to: &str, title: &str| after(Format::Tableau, &CODA.replace(from, to), title);
    assert_eq!(act("  mat ", "  m$0at ", "Mark mat"), "  /mat/ | Max | NoCoda\n  ma    | *   |\n☞ mat   |     | *\n");
    assert_eq!(act("Max", "M$0ax", "Sort"), "  /mat/ | NoCoda | Max\n☞ ma    |        | *\n  mat   | *      |\n");
    assert_eq!(
        act("Max", "M$0ax", "Declare Max as markedness"),
        format!("markedness   Max\nmarkedness   NoCoda\n\n{CODA}")
    );
    assert_eq!(act("Max", "M$0ax", "Insert the ranking"), format!("rank NoCoda >> Max\n\n{CODA}"));
    assert_eq!(after(Format::Tableau, "markedness $0Max\n", "Make Max"), "faithfulness Max\n");
    assert!(
        after(
            Format::Tableau,
            &format!("markedness Onset = . V\n\n{}", CODA.replace("/mat/", "/$0mat/")),
            "Add a column for Onset"
        )
        .contains("NoCoda | Onset\n")
    );
    assert!(
        after(Format::Tableau, &format!("{CODA}\n/pat/ | Max | NoCoda\np$0a | * |\npat | | *\n"), "Accept")
            .contains("☞ pa |")
    );
    assert!(
        after(Format::Tableau, &format!("rank NoC$0da >> Max\n{CODA}"), "Change to NoCoda")
            .starts_with("rank NoCoda >> Max")
    );
}

#[test]
fn fixes_remove_what_they_fix() {
    let text = read("tests/samples/forgotten-candidate.tableau");
    let counted = after(Format::Tableau, &text.replace("ta.ba.a |", "ta.ba.a$0 |"), "Change to **");
    let added = after(Format::Tableau, &counted.replace("☞ a ", "☞ $0a "), "Add the candidate ∅");
    assert!(added.ends_with("  ∅    |       |        |     | **\n"), "{added}");
    assert_eq!(codes(&analyse(Format::Tableau, &added)), ["12 inconsistent-support", "22 inconsistent-support"]);

    let exception = "\n/net/ | Max | NoCoda\nn$0e | * |\n> net | | *\n";
    let cloned = after(
        Format::Tableau,
        &format!("{CODA}\n{}{exception}", CODA.replace("ma", "pa")),
        "Clone Max as Max@L1, for /net/",
    );
    assert_eq!(ranking(Format::Tableau, &cloned), "Max@L1 ≫ NoCoda ≫ Max");
    assert_eq!(
        after(Format::Lexicon, "a | b\n$0tε | tεs\npa | pas\n", "Replace ε with ɛ"),
        "a | b\ntɛ | tɛs\npa | pas\n"
    );
    assert!(
        after(Format::Lexicon, "a | b\nupata | upatas\nkata | katas\napata | $0?\n", "Accept")
            .ends_with("apata | apatas\n")
    );
}

#[test]
fn the_learnt_grammar_is_written_with_tags_or_categories() {
    let written = after(Format::Tableau, &format!("$0{}", read("tests/samples/pater.tableau")), "Write the learnt");
    assert!(
        written.contains("learner bcd\nrank Max@L1 >> *Complex >> Max@L2 >> NoCoda >> Max")
            && written.contains("/fle/ @L1"),
        "{written}"
    );
    assert_eq!(ranking(Format::Tableau, &written), "Max@L1 ≫ *Complex ≫ Max@L2 ≫ NoCoda ≫ Max");
    let nouns = "$0markedness NoCoda = C .\nfaithfulness Max = max\nword | @pos\nmat | noun\nnet | noun\npa | verb\n";
    assert_eq!(
        ranking(Format::Lexicon, &after(Format::Lexicon, nouns, "Write the learnt grammar, with noun for L1")),
        "Max@noun ≫ NoCoda ≫ Max"
    );
}

#[test]
fn completions() {
    let offers = |format: Format, fixture: &str, label: &str| {
        let (analysis, at) = at_cursor(format, fixture);
        let item = ide::completion::completions(&analysis, at)
            .into_iter()
            .find(|item| item.label == label)
            .unwrap_or_else(|| panic!("no {label} in {fixture}"));
        apply_edits(&analysis.text.to_string(), &[(item.replaces, item.text)])
    };
    assert!(
        offers(Format::Tableau, &format!("rank Max >> No$0\n{CODA}"), "NoCoda").starts_with("rank Max >> NoCoda\n")
    );
    assert!(offers(Format::Tableau, &format!("{CODA}\n/pa/ | Max | $0"), "NoCoda").ends_with("/pa/ | Max | NoCoda"));
    assert!(offers(Format::Tableau, &format!("{CODA}\ntab$0"), "tableau").contains("/${1:input}/ | Max | NoCoda\n"));
    assert!(offers(Format::Tableau, &format!("rank Max@L1\n{CODA}\n/pa/ @$0"), "@L1").ends_with("/pa/ @L1"));
    assert_eq!(offers(Format::Tableau, "markedness X = [-son +v$0", "voice"), "markedness X = [-son +voice");
    assert_eq!(offers(Format::Tableau, "faithfulness X = ident $0", "place"), "faithfulness X = ident place");
    assert_eq!(offers(Format::Lexicon, "ill$0", "illegal"), "illegal");
    assert_eq!(offers(Format::Lexicon, "a | b\nta\\S$0", "ʃ"), "a | b\ntaʃ");
    assert_eq!(offers(Format::Lexicon, "a | b\nt\\schw$0", "ə"), "a | b\ntə");
    assert!(offers(Format::Lexicon, "a | @g\nta | masc\npa | m$0", "masc").ends_with("pa | masc"));
}

#[test]
fn renaming_reaches_copies_and_quotes_where_it_must() {
    let (analysis, at) = at_cursor(Format::Tableau, &format!("faithfulness M$0ax\nrank Max@L1 >> Max\n{CODA}"));
    let symbol = ide::symbols::mention_at(&analysis, at).unwrap().symbol;
    let renamed =
        apply_edits(&analysis.text.to_string(), &ide::rename::rename(&[&analysis], &symbol, "A, B").unwrap()[0]);
    assert!(renamed.starts_with("faithfulness \"A, B\"\nrank \"A, B@L1\" >> \"A, B\"\n  /mat/ | A, B |"), "{renamed}");
    assert_eq!(ide::rename::rename(&[&analysis], &symbol, "NoCoda"), Err("The name `NoCoda` is taken.".to_owned()));
}

#[test]
fn formatting_aligns_by_display_width_and_leaves_the_rest() {
    let text = "# keep\r\n/t͡ʃã/\tA\tB\r\n>t͡ʃã\t*\r\n日本|\t|*\r\nbad|x|y\r\n";
    assert_eq!(
        layout::formatted(&analyse(Format::Tableau, text)),
        "# keep\r\n  /t͡ʃã/ | A | B\r\n> t͡ʃã   | * |\r\n  日本  |   | *\r\nbad|x|y\r\n"
    );
}

#[test]
fn a_wug_counts_the_cells_that_no_rule_reaches() {
    let text = "base sg\nsg | pl | du\ntak | taks | taki\nmak | maks | maki\nwugs:\npak\nlo\n";
    let shown = with_hints(Format::Lexicon, text);
    assert!(shown.contains("pak ⟦pl paks .57⟧ ⟦du paki .57⟧\nlo ⟦no rule for 2 cells⟧"), "{shown}");
}

#[test]
fn a_score_stands_before_a_form_that_is_written_from_the_right() {
    let shown = with_hints(Format::Lexicon, "features none\nbase sg\nsg | pl\nבר | ברן\nגר | גרן\nדר | ?\n");
    assert!(shown.contains("? ⟦.57 דרן⟧"), "{shown}");
}

#[test]
fn a_wug_is_predicted_before_the_base_is_selected() {
    let text = "sg | pl\ntak | taks\nmak | maks\nwugs:\npak | ?\n";
    let mut analysis = Analysis::new(Source::detached(Format::Lexicon), text);
    analysis.advance(Effort::Everything, &CancellationToken::default()).unwrap();
    assert_eq!(analysis.lexicon().unwrap().base(), None);
    assert_eq!(ide::hints::hints(&analysis, Span::WHOLE)[0].label, "paks .57");
}

#[test]
fn a_large_lexicon_keeps_its_findings_until_it_has_caught_up() {
    let stems = "ptkbdgmnsl".chars().cartesian_product("aeiou".chars()).map(|(c, v)| format!("{c}{v}")).collect_vec();
    let stems = (0..3).map(|_| &stems).multi_cartesian_product().step_by(7).map(|stem| stem.iter().join(""));
    let text = format!("base sg\nsg | pl\n{}kata | katu\n", stems.map(|stem| format!("{stem} | {stem}s\n")).join(""));
    let (mut analysis, last) = (analyse(Format::Lexicon, &text), text.lines().count());
    assert_eq!(codes(&analysis), [format!("{last} exception")]);

    let edited = text.replacen("pl\n", "pl\nʃy | ʃyr\na | b | c\n", 1);
    analysis.edit(edited.as_str().into(), Edit::between(&text, &edited));
    analysis.catch_up(Effort::Instant, &CancellationToken::default()).unwrap();
    assert!(!analysis.is_complete());
    assert_eq!(codes(&analysis), ["4 syntax".to_owned(), format!("{} exception", last + 2)]);
    assert!(ide::hover::hover(&analysis, edited.find("ʃyr").unwrap() as u32).is_some());

    analysis.catch_up(Effort::Everything, &CancellationToken::default()).unwrap();
    assert_eq!(analysis.diagnostics(), analyse(Format::Lexicon, &edited).diagnostics());
}

#[test]
fn a_hover_names_the_change_that_no_constraint_sees() {
    let shown = hover(Format::Tableau, "faithfulness Max = max\nfaithfulness Dep = dep\n/tad/ | Max\n☞ ta\nt$0at\n");
    assert!(shown.contains("input     t a d\ncandidate t a t"), "{shown}");
    assert!(shown.contains("No defined constraint sees the change of `d` to `t`."), "{shown}");
}

#[test]
fn a_candidate_gets_subscripts_where_its_row_would_be_counted_otherwise() {
    let text =
        read("tests/cases/add-candidate.tableau").replace("/tad/ | *d | *FinalV | Max | Dep\n☞ ta", "/tad/\n☞ $0ta");
    let added = after(Format::Tableau, &text, "Add the candidate");
    assert!(added.ends_with("/t₁a₂d₃/\n☞ ta\n  tad\n  t₁a₂t₄\n"), "{added}");
    assert_eq!(marks(&analyse(Format::Tableau, &added), "t₁a₂t₄"), "Max 1, Dep 1");
}

#[test]
fn a_name_that_would_mean_something_else_is_refused() {
    let refusal = |format: Format, fixture: &str, new: &str| {
        let (analysis, at) = at_cursor(format, fixture);
        let symbol = ide::symbols::mention_at(&analysis, at).unwrap().symbol;
        ide::rename::rename(&[&analysis], &symbol, new).unwrap_err()
    };
    let classes = "class $0N = m n\nclass V = a\nmarkedness A = N C\nmarkedness B = CV\n/maT/ | A\n> maT\n";
    for (new, reason) in
        [("p", "segment"), ("T", "segment"), ("max", "keyword"), ("Rank", "keyword"), ("CV", "would change")]
    {
        assert!(refusal(Format::Tableau, classes, new).contains(reason), "{new}");
    }
    assert!(refusal(Format::Tableau, "class $0V = a n\nmarkedness A = . V\n", "Vowel").contains("would change"));
    for (new, reason) in [("# x", "comment"), ("#", "comment"), ("wugs:", "wugs"), ("gloss", "no paradigm cell")] {
        assert!(refusal(Format::Lexicon, "s$0g | pl\nta | tas\n", new).contains(reason), "{new}");
    }
    assert!(refusal(Format::Otsoft, "\t\t\tM$0ax\t*Coda\nmat\tmat\t1\n\tma\t\t1\n", "Keep").contains("would change"));
}
