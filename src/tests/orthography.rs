//! A lexicon in ordinary spelling gets one note, and a slip in a transcription its own warning.

use super::helpers::{analyse, codes};
use crate::syntax::{Format, apply_edits};

fn codes_of(words: &str) -> Vec<String> {
    codes(&analyse(Format::Lexicon, &words.replace(", ", "\n")))
}

#[test]
fn ordinary_spelling_gets_one_note() {
    for (language, words) in [
        ("German", "Blume, Katze, Straße, Männer, Tisch, McDonald"),
        ("Turkish", "kız, diş, göz, dağ, İzmir"),
        ("Polish", "łąka, ręka, żaba"),
        ("Icelandic", "þorp, maður, hæð"),
        ("Vietnamese", "đường, người, nước"),
        ("Russian", "дом, кошка, рука"),
        ("Greek", "θάλασσα, λόγος, βιβλίο"),
        ("Hindi", "बेटा, कमरा"),
        ("Arabic", "كتاب, قلم"),
        ("Ewe", "Eʋe, Kɔfi, Ama, ɖevi"),
    ] {
        assert_eq!(codes_of(words), ["1 note"], "{language}");
    }
}

#[test]
fn the_fix_leaves_nothing_to_report() {
    let text = "sg | pl\nBlume | Blumen\nKatze | Katzen\nStraße | Straßen\n";
    let diagnostics = analyse(Format::Lexicon, text).diagnostics();
    assert!(diagnostics[0].message.contains("the IPA lacks `B`, `K`, `S` and `ß`"), "{}", diagnostics[0].message);
    let [fix] = diagnostics[0].fixes.as_slice() else { panic!("{diagnostics:?}") };
    assert_eq!(codes(&analyse(Format::Lexicon, &apply_edits(text, &fix.edits))), [""; 0]);
}

#[test]
fn slips_in_a_transcription_keep_their_warnings() {
    assert_eq!(codes_of("ʃɪp, bıt, kæt"), ["2 unknown-segment"]);
    assert_eq!(codes_of("pat, Sip, kat"), ["2 unknown-segment"]);
    assert_eq!(
        codes_of("baN, Sip, pET"),
        ["1 unknown-segment", "2 unknown-segment", "3 unknown-segment", "3 unknown-segment"]
    );
    assert_eq!(codes_of("pεt, pat"), ["1 unknown-segment"]);
}

#[test]
fn a_letter_of_another_script_is_a_slip_in_spelling_too() {
    assert_eq!(codes_of("Blume, K\u{430}tze, Tisch"), ["2 unknown-segment", "1 note"]);
}
