//! Exact cover in the plainest way, as the reference for every method.

use crate::cover::{ExactCover, Model};
use crate::util::random::Random;

/// Items below `bounds.len()` are primary. Colour 0 is none.
#[derive(Clone, Debug)]
pub(super) struct Plain {
    pub(super) bounds: Vec<(u32, u32)>,
    pub(super) secondary: usize,
    pub(super) options: Vec<Vec<(usize, u32)>>,
}

/// What a walk sees at a node: the options that are chosen, and whether it is a goal or a dead end.
pub(super) type Visit = (Vec<usize>, bool, bool);

impl Plain {
    /// Some of the options form solutions, so that large models have a few.
    pub(super) fn random(random: &mut Random, primary: usize, options: usize) -> Self {
        let (secondary, has_multiplicities) = (random.below(5), random.below(2) == 0);
        let bounds = (0..primary).map(|_| match random.below(4) {
            0 if has_multiplicities => {
                let lower = random.below(3) as u32;
                (lower, lower + [0, 1, 2, u32::MAX - 2][random.below(4)])
            }
            _ => (1, 1),
        });
        let mut model = Self {
            bounds: bounds.collect(),
            secondary,
            options: Vec::new(),
        };
        let mut items: Vec<_> = (0..primary).collect();
        while model.options.len() < options {
            random.shuffle(&mut items);
            let length = 1 + primary / 8 + random.below(3);
            for part in items.chunks(length).take(options - model.options.len()) {
                let mut option: Vec<_> = part.iter().map(|&item| (item, 0)).collect();
                for item in primary..primary + secondary {
                    if random.below(5) == 0 {
                        option.push((item, random.below(3) as u32));
                    }
                }
                model.options.push(option);
            }
        }
        random.shuffle(&mut model.options);
        model
    }

    pub(super) fn build(&self) -> ExactCover<usize> {
        let mut model = Model::new();
        for (item, &(lower, upper)) in self.bounds.iter().enumerate() {
            model.primary_times(item, lower..=upper).unwrap();
        }
        (0..self.secondary).for_each(|item| model.secondary(self.bounds.len() + item).unwrap());
        for (number, option) in self.options.iter().enumerate() {
            let (plain, colored): (Vec<(usize, u32)>, Vec<_>) =
                option.iter().partition(|entry| entry.1 == 0);
            (model.colored_option(number, plain.into_iter().map(|entry| entry.0), colored))
                .unwrap();
        }
        model.build()
    }

    fn has(&self, option: usize, item: usize) -> bool {
        self.options[option].iter().any(|entry| entry.0 == item)
    }

    fn uses(&self, chosen: &[usize], item: usize) -> u32 {
        chosen
            .iter()
            .filter(|&&option| self.has(option, item))
            .count() as u32
    }

    fn need(&self, chosen: &[usize], item: usize) -> usize {
        self.bounds[item].0.saturating_sub(self.uses(chosen, item)) as usize
    }

    fn fits(&self, chosen: &[usize], option: usize) -> bool {
        self.options[option]
            .iter()
            .all(|&(item, color)| match self.bounds.get(item) {
                Some(&(_, upper)) => self.uses(chosen, item) < upper,
                None => (chosen.iter().flat_map(|&other| &self.options[other]))
                    .all(|&other| other.0 != item || color != 0 && other.1 == color),
            })
    }

    /// By trying every subset of the options.
    pub(super) fn solutions(&self) -> Vec<Vec<usize>> {
        let mut subsets = vec![Vec::new()];
        for option in 0..self.options.len() {
            let fitting = subsets.iter().filter(|chosen| self.fits(chosen, option));
            let longer: Vec<_> = fitting
                .map(|chosen| [&chosen[..], &[option]].concat())
                .collect();
            subsets.extend(longer);
        }
        subsets.retain(|chosen| (0..self.bounds.len()).all(|item| self.need(chosen, item) == 0));
        subsets.sort();
        subsets
    }

    /// The tree as `node.rs` defines it, with a node for each forced move.
    pub(super) fn walk(
        &self,
        chosen: &mut Vec<usize>,
        live: &[usize],
        visits: &mut Vec<Visit>,
        most: usize,
    ) {
        let live: Vec<_> = live
            .iter()
            .copied()
            .filter(|&option| self.fits(chosen, option))
            .collect();
        let column = |item| {
            live.iter()
                .copied()
                .filter(move |&option| self.has(option, item))
        };
        let open = (0..self.bounds.len()).filter(|&item| self.need(chosen, item) > 0);
        let ways = |item| (column(item).count() + 1).saturating_sub(self.need(chosen, item));
        let choices: Vec<_> = match open.min_by_key(|&item| ways(item)) {
            Some(item) => column(item).take(ways(item)).collect(),
            None => live.clone(),
        };
        let is_goal = (0..self.bounds.len()).all(|item| self.need(chosen, item) == 0);
        let mut sorted = chosen.clone();
        sorted.sort_unstable();
        visits.push((sorted, is_goal, !is_goal && choices.is_empty()));
        let mut left = live.clone();
        for option in choices {
            if visits.len() < most {
                left.retain(|&other| other != option);
                chosen.push(option);
                self.walk(chosen, &left, visits, most);
                chosen.pop();
            }
        }
    }
}
