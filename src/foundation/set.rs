//! Two bit sets that work together: a sparse one to store, and a dense one to compute in.

use smallvec::SmallVec;

/// A set of numbers, kept as its non-zero 64-bit words. Its size does not depend on how large the numbers are.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Set(SmallVec<[(u32, u64); 2]>);

/// A set of numbers below some bound.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits(Vec<u64>);

fn members(index: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| index * 64 + word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

impl Set {
    fn find(&self, index: u32) -> Result<usize, usize> {
        match self.0.last() {
            Some(last) if last.0 == index => Ok(self.0.len() - 1),
            Some(last) if last.0 > index => self.0.binary_search_by_key(&index, |word| word.0),
            _ => Err(self.0.len()),
        }
    }

    fn word(&self, index: u32) -> u64 {
        self.find(index).map_or(0, |at| self.0[at].1)
    }

    /// Adds the members from `64 * index` on that `bits`, which is not 0, stands for.
    #[inline]
    pub fn add_word(&mut self, index: u32, bits: u64) {
        match self.find(index) {
            Ok(at) => self.0[at].1 |= bits,
            Err(at) => self.0.insert(at, (index, bits)),
        }
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.add_word((member / 64) as u32, 1 << (member % 64));
    }

    pub fn remove(&mut self, member: usize) {
        if let Ok(at) = self.find((member / 64) as u32) {
            self.0[at].1 &= !(1 << (member % 64));
            if self.0[at].1 == 0 {
                self.0.remove(at);
            }
        }
    }

    pub fn contains(&self, member: usize) -> bool {
        self.word((member / 64) as u32) >> (member % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.1.count_ones() as usize).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().flat_map(|&(index, word)| members(index as usize, word))
    }

    pub fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    pub fn add_all(&mut self, other: &Set) {
        for &(index, word) in &other.0 {
            self.add_word(index, word);
        }
    }

    pub fn keep(&mut self, other: &Set) {
        self.0.retain(|(index, word)| {
            *word &= other.word(*index);
            *word != 0
        });
    }

    pub fn is_subset(&self, other: &Set) -> bool {
        self.0.iter().all(|&(index, word)| word & !other.word(index) == 0)
    }

    pub fn meets(&self, other: &Set) -> bool {
        self.0.iter().any(|&(index, word)| word & other.word(index) != 0)
    }

    fn words_within<'a>(&'a self, bits: &'a Bits) -> impl Iterator<Item = (u32, u64)> + 'a {
        self.0.iter().map(|&(index, word)| (index, word & bits.word(index))).filter(|word| word.1 != 0)
    }

    /// The members that are also in `bits`.
    pub fn within(&self, bits: &Bits) -> Set {
        Set(self.words_within(bits).collect())
    }

    pub fn count_within(&self, bits: &Bits) -> usize {
        self.0.iter().map(|&(index, word)| (word & bits.word(index)).count_ones() as usize).sum()
    }

    pub fn any_within(&self, bits: &Bits) -> bool {
        self.words_within(bits).next().is_some()
    }

    /// [`Set::any_within`] for a `bits` that only ever shrinks: `cursor` remembers what has been ruled out.
    pub fn any_within_from(&self, bits: &Bits, cursor: &mut u32) -> bool {
        let rest = &self.0[*cursor as usize..];
        let found = rest.iter().position(|&(index, word)| word & bits.word(index) != 0);
        *cursor += found.unwrap_or(rest.len()) as u32;
        found.is_some()
    }
}

impl Bits {
    fn word(&self, index: u32) -> u64 {
        self.0.get(index as usize).copied().unwrap_or(0)
    }

    fn reach(&mut self, index: usize) {
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
    }

    fn word_mut(&mut self, index: usize) -> &mut u64 {
        self.reach(index);
        &mut self.0[index]
    }

    /// Adds a member, and says whether it is new.
    pub fn insert(&mut self, member: usize) -> bool {
        let word = self.word_mut(member / 64);
        let before = *word;
        *word |= 1 << (member % 64);
        *word != before
    }

    pub fn remove(&mut self, member: usize) {
        *self.word_mut(member / 64) &= !(1 << (member % 64));
    }

    pub fn contains(&self, member: usize) -> bool {
        self.word((member / 64) as u32) >> (member % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(index, &word)| members(index, word))
    }

    pub fn add_all(&mut self, set: &Set) {
        for &(index, word) in &set.0 {
            *self.word_mut(index as usize) |= word;
        }
    }

    pub fn remove_all(&mut self, set: &Set) {
        for &(index, word) in &set.0 {
            if let Some(own) = self.0.get_mut(index as usize) {
                *own &= !word;
            }
        }
    }

    pub fn keep(&mut self, other: &Bits) {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(own, word)| *own &= word);
    }

    pub fn without(&self, other: &Bits) -> Bits {
        Bits((0..).zip(&self.0).map(|(index, word)| word & !other.word(index)).collect())
    }

    /// Adds `set`, moving what was here already into `repeated`.
    pub fn add_noting_repeats(&mut self, set: &Set, repeated: &mut Bits) {
        let Some(&(last, _)) = set.0.last() else { return };
        self.reach(last as usize);
        repeated.reach(last as usize);
        for &(index, word) in &set.0 {
            repeated.0[index as usize] |= self.0[index as usize] & word;
            self.0[index as usize] |= word;
        }
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::default();
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl FromIterator<usize> for Bits {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut bits = Self::default();
        bits.extend(members);
        bits
    }
}

impl Extend<usize> for Bits {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, members: I) {
        for member in members {
            self.insert(member);
        }
    }
}

impl std::fmt::Debug for Set {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
