//! Natural classes as bit masks.

use itertools::Itertools;

use super::{Inventory, Segment, Values};
use crate::foundation::{Budget, CancellationToken, Set, Stop, hitting};

/// The bounds that all members of a class satisfy, one bit each. The smallest class that holds two others is the
/// intersection of their bits, and no bits is no class at all.
pub type Class = u128;

const DESCRIPTION_STEPS: u64 = 2_000_000;

/// A feature is at least, or at most, some value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Bound {
    feature: usize,
    value: u8,
    is_upper: bool,
}

/// The natural classes of one language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Classes {
    /// Only bounds that leave out part of a feature's range in the language.
    bounds: Vec<Bound>,
    of_segment: Vec<Class>,
}

impl Classes {
    /// Two bits are left for the users of a class.
    pub const BITS: usize = 126;

    /// The language is the feature table's, or with built-in features, that of the `attested` segments.
    pub fn new(inventory: &Inventory, attested: &[Segment]) -> Result<Self, Stop> {
        let Some(table) = inventory.table() else { return Ok(Self::default()) };
        let rows: Vec<&Values> = match inventory.is_ipa() {
            true => attested.iter().filter_map(|&segment| inventory.values(segment)).collect(),
            false => table.rows().iter().map(|(_, values)| values).collect(),
        };
        let mut bounds = Vec::new();
        for feature in 0..table.len() {
            for (low, high) in rows.iter().filter_map(|values| values[feature]).sorted().dedup().tuple_windows() {
                bounds.extend([
                    Bound { feature, value: high, is_upper: false },
                    Bound { feature, value: low, is_upper: true },
                ]);
            }
        }
        if bounds.len() > Self::BITS {
            return Err(Stop::Limit);
        }
        let mut classes = Self { bounds, of_segment: Vec::new() };
        classes.cover(inventory);
        Ok(classes)
    }

    /// Takes in the segments that the inventory has gained.
    pub fn cover(&mut self, inventory: &Inventory) {
        for segment in self.of_segment.len()..inventory.len() {
            let meets = |bound: &Bound| {
                let value = inventory.values(segment as Segment).and_then(|values| values[bound.feature]);
                value.is_some_and(|value| if bound.is_upper { value <= bound.value } else { value >= bound.value })
            };
            self.of_segment.push(self.bounds.iter().positions(meets).fold(0, |class, bit| class | 1 << bit));
        }
    }

    /// A fingerprint of what the bits of a class mean.
    pub fn bounds_key(&self) -> u64 {
        crate::foundation::fingerprint(&self.bounds)
    }

    /// The smallest class that holds the segment.
    pub fn of(&self, segment: Segment) -> Class {
        self.of_segment.get(segment as usize).copied().unwrap_or(0)
    }

    pub fn contains(&self, class: Class, segment: Segment) -> bool {
        self.of(segment) & class == class
    }

    /// The fewest features that pick out the class's members among `segments`, such as `[-son +voi]`.
    pub fn describe(&self, class: Class, segments: &[Segment], inventory: &Inventory) -> String {
        let bits = |class: Class| (0..self.bounds.len()).filter(move |bit| class >> bit & 1 == 1);
        let outsiders: Vec<Set> = segments
            .iter()
            .map(|&other| bits(class & !self.of(other)).collect())
            .filter(|row: &Set| !row.is_empty())
            .collect();
        // The search is over in a moment, and if it is cut off, all the features are named.
        let mut budget = Budget::new(DESCRIPTION_STEPS, &CancellationToken::default());
        let fewest = hitting::smallest(outsiders, Self::BITS, &mut budget).ok().flatten();
        let name = |bit: usize| {
            let Bound { feature, value, is_upper } = self.bounds[bit];
            let table = inventory.table().expect("bounds come from a table");
            match (table.is_scale(feature), is_upper) {
                (true, _) => format!("{}{}{value}", table.name(feature), if is_upper { '≤' } else { '≥' }),
                (false, _) => format!("{}{}", if is_upper { '-' } else { '+' }, table.name(feature)),
            }
        };
        let fewest = fewest.unwrap_or_else(|| bits(class).collect());
        if fewest.is_empty() {
            "[any segment]".to_owned()
        } else {
            format!("[{}]", fewest.into_iter().map(name).join(" "))
        }
    }
}
