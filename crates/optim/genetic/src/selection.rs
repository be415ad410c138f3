//! Tournaments that ask for no more of each score than it takes to name their winners.

use rbfnet_core::Score;
use rbfnet_simd::prelude::*;
use rbfnet_simd::{LANES, Level, Random, dispatch};

/// Orders members by value, then by position. Non-negative floats order as their bits do.
pub(crate) fn key(member: usize, value: f32) -> u64 {
    u64::from(value.to_bits()) << 32 | member as u64
}

pub(crate) fn member(key: u64) -> usize {
    key as u32 as usize
}

pub(crate) fn value(key: u64) -> f32 {
    f32::from_bits((key >> 32) as u32)
}

/// One generation's tournaments. They have the winners that finished scores would give.
pub(crate) struct Tournaments {
    size: usize,
    entrants: Vec<u32>,
    winners: Vec<u64>,
    unsettled: Vec<usize>,
    keys: Vec<u64>,
}

impl Tournaments {
    pub fn new(count: usize, size: usize) -> Self {
        let entrants = vec![0; (count * size).next_multiple_of(LANES)];
        Self { size, entrants, winners: vec![0; count], unsettled: Vec::new(), keys: Vec::new() }
    }

    pub fn draw(&mut self, seed: u64, population: usize) {
        dispatch!(Level::new(), simd => {
            let mut random = Random::new(simd, seed, 0);
            for entrants in self.entrants.as_chunks_mut().0 {
                random.below(population).store_array(entrants);
            }
        });
    }

    /// Finds every winner, calling `resume` to carry on the scores whose limits it has raised.
    pub fn settle(&mut self, scores: &mut [Score], resume: impl Fn(&mut [Score])) {
        let Self { size, entrants, winners, unsettled, keys } = self;
        unsettled.clear();
        unsettled.extend(0..winners.len());
        loop {
            keys.clear();
            keys.extend(scores.iter().enumerate().map(|(member, score)| key(member, score.value)));
            unsettled.retain(|&tournament| {
                let entrants =
                    entrants[tournament * *size..][..*size].iter().map(|&entrant| entrant as usize);
                winners[tournament] =
                    entrants.clone().fold(u64::MAX, |least, entrant| least.min(keys[entrant]));
                // The others' sums can only grow, so a leader whose own is finished has won.
                let settled = scores[member(winners[tournament])].is_exact();
                if !settled {
                    raise_limits(entrants, scores);
                }
                !settled
            });
            if unsettled.is_empty() {
                return;
            }
            resume(scores);
        }
    }

    pub fn winner(&self, tournament: usize) -> usize {
        member(self.winners[tournament])
    }

    /// A value that most winners met: scoring the next generation that far settles most tournaments.
    pub fn usual_winner(&mut self) -> f32 {
        self.keys.clone_from(&self.winners);
        value(*self.keys.select_nth_unstable(self.winners.len() * 9 / 10).1)
    }
}

/// Asks each entrant to go on until it has lost to the best finished one. With none finished, asks
/// the one that looks best so far to finish.
fn raise_limits(entrants: impl Iterator<Item = usize> + Clone, scores: &mut [Score]) {
    let finished = entrants.clone().map(|entrant| scores[entrant]).filter(|score| score.is_exact());
    if let Some(best) = finished.map(|score| score.value).reduce(f32::min) {
        entrants.for_each(|entrant| scores[entrant].limit = scores[entrant].limit.max(best));
    } else if let Some(likeliest) =
        entrants.min_by_key(|&at| (scores[at].value / scores[at].terms as f32).to_bits())
    {
        scores[likeliest].limit = f32::INFINITY;
    }
}
