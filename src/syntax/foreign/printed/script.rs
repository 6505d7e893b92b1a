//! Spells subscripts and superscripts in plain text.

use super::struck::FENCE;

#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    Sub,
    Super,
}

impl Script {
    /// With Unicode's small letters if it has them all, and otherwise after `_` or `^`.
    pub fn of(self, text: &str) -> String {
        let (plain, small, sign) = match self {
            Script::Sub => ("0123456789+-aehijklmnoprstuvxə", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓₔ", '_'),
            Script::Super => {
                ("0123456789abdefghijklmnoprstuvwxyzəɣʕʔɦŋɲ", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵊˠˤˀʱᵑᶮ", '^')
            }
        };
        let mut spelt = String::new();
        for letter in text.trim().chars() {
            match plain.chars().position(|known| known == letter) {
                Some(position) => spelt.extend(small.chars().nth(position)),
                // Stars are often raised only for their looks.
                None if matches!(letter, '*' | '!' | ',' | '′' | FENCE) => spelt.push(letter),
                None => return format!("{sign}{}", text.trim()),
            }
        }
        spelt
    }
}
