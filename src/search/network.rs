//! A* over a sparse, two-way network, guided by each junction's cost from a few far-apart landmarks.
//!
//! A bucket has no order, so a junction that is improved is simply queued again.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::layout::prefetch;
use super::scratch::Pool;
use super::space::Cost;
use super::wheel::Wheel;

/// An index into a network's junctions.
pub(crate) type Junction = u32;

/// A cost and a junction in one word: a way to that junction, or its place in the queue.
/// The cost has 42 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link(u64);

impl Link {
    const JUNCTION_BITS: u32 = 22;

    #[inline(always)]
    pub fn new(to: Junction, cost: Cost) -> Self {
        Self(cost << Self::JUNCTION_BITS | u64::from(to))
    }

    fn to(self) -> usize {
        self.0 as usize & (Network::MOST_JUNCTIONS - 1)
    }

    fn cost(self) -> Cost {
        self.0 >> Self::JUNCTION_BITS
    }

    fn but_to(self, to: Junction) -> Self {
        Self(self.0 & !u64::from(NO_PARENT) | u64::from(to))
    }

    fn after(self, cost: Cost) -> Self {
        Self(self.0 + (cost << Self::JUNCTION_BITS))
    }
}

const LANDMARKS: usize = 8;

/// A place's cost from each landmark, or as much as fits. Their differences bound other costs.
/// None straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Bearings([u32; LANDMARKS]);

const NO_PARENT: Junction = Network::MOST_JUNCTIONS as Junction - 1;
const UNSEEN: Link = Link(u64::MAX);

#[derive(Default)]
struct Memory {
    /// Each junction's cost, and its parent.
    labels: Vec<Link>,
    /// Every improvement made, which is also what to clear for the next search. Then spare room.
    offers: Vec<Link>,
    offer_count: usize,
    wheel: Wheel,
}

impl Memory {
    /// Follows links from a junction of some cost, and lists the improvements.
    #[inline(always)]
    fn relax(&mut self, parent: Junction, cost: Cost, links: &[Link]) {
        if self.offers.len() < self.offer_count + links.len() {
            self.offers.resize(self.offer_count + links.len() + 256, Link::default());
        }
        let (offers, labels, mut count) =
            (&mut self.offers[..], &mut self.labels[..], self.offer_count);
        for link in links {
            let (path, held) = (link.after(cost), &mut labels[link.to()]);
            let improves = path.but_to(NO_PARENT) < *held;
            offers[count] = path;
            count += usize::from(improves);
            *held = std::hint::select_unpredictable(improves, path.but_to(parent), *held);
        }
        self.offer_count = count;
    }
}

pub(crate) struct Network {
    /// Where each junction's links begin, and where the last one's end.
    first_links: Vec<u32>,
    links: Vec<Link>,
    bearings: Vec<Bearings>,
    /// The least that a link costs.
    grain: Cost,
    memory: Pool<Memory>,
    level: Level,
}

impl Network {
    pub const MOST_JUNCTIONS: usize = 1 << Link::JUNCTION_BITS;

    /// Each of `ways` can be taken in both directions. Landmarks lie where `home` leads.
    pub fn new(count: usize, ways: &[(Junction, Link)], home: &[Link], level: Level) -> Self {
        let mut first_links = vec![0; count + 1];
        for &(from, link) in ways {
            first_links[from as usize] += 1;
            first_links[link.to()] += 1;
        }
        (1..=count).for_each(|junction| first_links[junction] += first_links[junction - 1]);
        let mut links = vec![Link::default(); 2 * ways.len()];
        for &(from, link) in ways {
            let back = Link::new(from, link.cost());
            for (junction, link) in [(from as usize, link), (link.to(), back)] {
                first_links[junction] -= 1;
                links[first_links[junction] as usize] = link;
            }
        }
        let grain = ways.iter().map(|(_, link)| link.cost()).min().unwrap_or(1);
        let (bearings, memory) = Default::default();
        let mut network = Self { first_links, links, bearings, grain, memory, level };
        network.bearings = dispatch!(level, _simd => network.survey(home));
        network
    }

    /// The junctions on a best path between two places, each given by its links, and how many were
    /// expanded. `direct` is a consistent estimate of a junction's cost to the goal.
    pub fn route(
        &self,
        start: &[Link],
        mut goal: Vec<Link>,
        direct: impl Fn(usize) -> Cost,
    ) -> (Option<Vec<Junction>>, usize) {
        goal.sort_unstable_by_key(|link| link.to());
        let mut memory = self.memory.borrow();
        // By the triangle inequality, a junction whose bearing is outside this range is that much away.
        let (mut beyond, mut short) = ([u32::MAX; LANDMARKS], [0; LANDMARKS]);
        for link in &goal {
            let (bearings, cost) = (&self.bearings[link.to()].0, capped(link.cost()));
            beyond =
                std::array::from_fn(|mark| beyond[mark].min(bearings[mark].saturating_add(cost)));
            short =
                std::array::from_fn(|mark| short[mark].max(bearings[mark].saturating_sub(cost)));
        }
        let (last, expanded) = dispatch!(self.level, simd => {
            let [beyond, short] = [beyond, short].map(|bearings| u32x8::simd_from(simd, bearings));
            self.spread(&mut memory, start, &goal, self.grain / 2, #[inline(always)] |path| {
                let here = u32x8::simd_from(simd, self.bearings[path.to()].0);
                let gaps = (beyond - here.min(beyond)).max(here - here.min(short));
                path.cost() + direct(path.to()).max(gaps.reduce_max().into())
            })
        });
        let parent = |&junction: &Junction| {
            Some(memory.labels[junction as usize].to() as Junction)
                .filter(|&parent| parent != NO_PARENT)
        };
        let mut path: Vec<_> = std::iter::successors(last, parent).collect();
        path.reverse();
        (last.map(|_| path), expanded)
    }

    /// Places each landmark as far as it can from those before it.
    #[inline(always)]
    fn survey(&self, home: &[Link]) -> Vec<Bearings> {
        let mut bearings = vec![Bearings([u32::MAX; LANDMARKS]); self.first_links.len() - 1];
        let (mut memory, mut landmark) = (self.memory.borrow(), home.to_vec());
        let mean = self.links.iter().map(|link| link.cost()).sum::<Cost>()
            / (self.links.len() as Cost + 1);
        for mark in 0..LANDMARKS {
            self.spread(&mut memory, &landmark, &[], mean / 2, Link::cost);
            let mut farthest = (0, 0);
            for ((Bearings(bearings), &label), junction) in
                bearings.iter_mut().zip(&memory.labels).zip(0..)
            {
                if label != UNSEEN {
                    let cost = label.cost();
                    let nearest = bearings.iter().copied().fold(capped(cost), u32::min);
                    (bearings[mark], farthest) = (capped(cost), farthest.max((nearest, junction)));
                }
            }
            landmark = Vec::from_iter(home.first().map(|_| Link::new(farthest.1, 0)));
        }
        bearings
    }

    /// Gives the last junction of a best path, and the number expanded. With no `goal`, it finds every cost.
    #[inline(always)]
    fn spread(
        &self,
        memory: &mut Memory,
        start: &[Link],
        goal: &[Link],
        bucket_width: Cost,
        total: impl Fn(Link) -> Cost,
    ) -> (Option<Junction>, usize) {
        let (count, shift) = (self.first_links.len() - 1, bucket_width.max(1).ilog2());
        memory.labels.resize(count, UNSEEN);
        let earlier = &memory.offers[..std::mem::take(&mut memory.offer_count)];
        earlier.iter().for_each(|offer| memory.labels[offer.to()] = UNSEEN);

        let least = start
            .iter()
            .map(
                #[inline(always)]
                |&link| total(link),
            )
            .min();
        memory.wheel.reset(least.unwrap_or(0) >> shift);
        memory.relax(NO_PARENT, 0, start);

        // Newest first, one at a time, runs straight down a slope of ties. A network too large for the
        // cache gains more from taking several, whose waits for memory overlap.
        let batch = if goal.is_empty() { usize::MAX } else { (count >> 13).pow(2).clamp(1, 64) };
        let near_goal =
            goal.first().map_or(1, |link| link.to())..=goal.last().map_or(0, |link| link.to());
        let (mut best, mut last, mut queued, mut expanded) = (Cost::MAX, None, 0, 0);
        loop {
            let Memory { offers, offer_count, wheel, .. } = memory;
            let fresh = &offers[std::mem::replace(&mut queued, *offer_count)..*offer_count];
            if !goal.is_empty() {
                fresh.iter().for_each(|offer| prefetch(&self.bearings, offer.to()));
            }
            wheel.extend(fresh.iter().map(
                #[inline(always)]
                |&offer| {
                    prefetch(&self.links, self.first_links[offer.to()] as usize);
                    total(offer) >> shift
                },
            ));
            if wheel.is_spent() && (wheel.current() >= best >> shift || !wheel.turn()) {
                return (last, expanded);
            }
            for _ in 0..batch {
                let Some(offer) = memory.wheel.pop().map(|entry| memory.offers[entry]) else {
                    break;
                };
                let (junction, cost) = (offer.to(), offer.cost());
                if memory.labels[junction].cost() != cost || last.is_some() && total(offer) >= best
                {
                    continue;
                }
                expanded += 1;
                if near_goal.contains(&junction)
                    && let Ok(index) = goal.binary_search_by_key(&junction, |link| link.to())
                    && cost + goal[index].cost() < best
                {
                    (best, last) = (cost + goal[index].cost(), Some(junction as Junction));
                }
                let links =
                    self.first_links[junction] as usize..self.first_links[junction + 1] as usize;
                memory.relax(junction as Junction, cost, &self.links[links]);
            }
        }
    }
}

fn capped(cost: Cost) -> u32 {
    cost.min(u32::MAX.into()) as u32
}
