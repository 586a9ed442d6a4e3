//! A* over a sparse, two-way network, guided by each junction's cost from a few far-apart landmarks.
//!
//! Buckets are taken whole and in no order, and a junction that is improved is simply queued again.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::ring::Ring;
use super::scratch::Pool;
use super::space::Cost;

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

    fn after(self, cost: Cost) -> Self {
        Self(self.0 + (cost << Self::JUNCTION_BITS))
    }
}

const LANDMARKS: usize = 8;
const UNREACHED: Cost = Cost::MAX >> 1;

/// A place's cost from each landmark, or as much as fits. Their differences bound other costs.
type Bearings = [u32; LANDMARKS];

#[derive(Default)]
struct Memory {
    costs: Vec<Cost>,
    /// Every improvement made, which is also what to clear for the next search.
    offers: Vec<Link>,
    offer_count: usize,
    ring: Ring<Link>,
    bucket: Vec<Link>,
}

pub(crate) struct Network {
    /// Where each junction's links begin, and where the last one's end.
    first_links: Vec<u32>,
    links: Vec<Link>,
    bearings: Vec<Bearings>,
    /// A bucket spans two to the power of this.
    bucket_bits: u32,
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
        let mean =
            ways.iter().map(|(_, link)| link.cost()).sum::<Cost>() / (ways.len() as Cost + 1);
        let (bucket_bits, memory) = ((mean / 4).max(1).ilog2(), Pool::default());
        let mut network =
            Self { first_links, links, bearings: Vec::new(), bucket_bits, memory, level };
        network.bearings = network.survey(home);
        network
    }

    /// The junctions on a best path between two places, each given by its links, and how many were
    /// expanded. `direct` never exceeds a junction's cost to the goal.
    pub fn route(
        &self,
        start: &[Link],
        goal: &[Link],
        direct: impl Fn(usize) -> Cost,
    ) -> (Option<Vec<Junction>>, usize) {
        let through = |link: &Link, mark: usize| {
            self.bearings[link.to()][mark].saturating_add(capped(link.cost()))
        };
        let aim: Bearings = std::array::from_fn(|mark| {
            goal.iter().map(|link| through(link, mark)).fold(u32::MAX, u32::min)
        });
        let arrival = |costs: &[Cost]| {
            goal.iter().map(|link| (costs[link.to()] + link.cost(), link.to())).min()
        };

        let mut memory = self.memory.borrow();
        let expanded = dispatch!(self.level, simd => {
                    let aim = u32x8::simd_from(simd, aim);
                    self.spread(
                        &mut memory,
                        start,
                        #[inline(always)]
                        |junction| {
                            let here = u32x8::simd_from(simd, self.bearings[junction]);
                            direct(junction).max((here.max(aim) - here.min(aim)).reduce_max().into())
        },
                        |costs| arrival(costs).map_or(0, |(cost, _)| cost),
                    )
                });

        let costs = &memory.costs;
        let before = |&junction: &usize| {
            let is_first = start.contains(&Link::new(junction as Junction, costs[junction]));
            let links = self.links_of(junction).iter().filter(|_| !is_first);
            links
                .copied()
                .find(|link| costs[link.to()] + link.cost() == costs[junction])
                .map(Link::to)
        };
        let path = arrival(costs).filter(|&(cost, _)| cost < UNREACHED).map(|(_, last)| {
            let mut path: Vec<_> = std::iter::successors(Some(last), before)
                .map(|junction| junction as Junction)
                .collect();
            path.reverse();
            path
        });
        (path, expanded)
    }

    /// Places each landmark as far as it can from those before it.
    fn survey(&self, home: &[Link]) -> Vec<Bearings> {
        let mut bearings = vec![[u32::MAX; LANDMARKS]; self.first_links.len() - 1];
        let (mut memory, mut landmark) = (self.memory.borrow(), home.to_vec());
        for mark in 0..LANDMARKS {
            self.spread(&mut memory, &landmark, |_| 0, |_| UNREACHED);
            let mut farthest = (0, 0);
            for ((bearings, &cost), junction) in bearings.iter_mut().zip(&memory.costs).zip(0..) {
                if cost < UNREACHED {
                    let nearest = bearings.iter().copied().fold(capped(cost), u32::min);
                    (bearings[mark], farthest) = (capped(cost), farthest.max((nearest, junction)));
                }
            }
            landmark = Vec::from_iter(home.first().map(|_| Link::new(farthest.1, 0)));
        }
        bearings
    }

    /// Lowers costs outward from `start` until no queued estimate is below the `best` found.
    #[inline(always)]
    fn spread(
        &self,
        memory: &mut Memory,
        start: &[Link],
        estimate: impl Fn(usize) -> Cost,
        best: impl Fn(&[Cost]) -> Cost,
    ) -> usize {
        let Memory { costs, offers, offer_count, ring, bucket } = memory;
        costs.resize(self.first_links.len() - 1, UNREACHED);
        offers[..*offer_count].iter().for_each(|offer| costs[offer.to()] = UNREACHED);
        let number = |offer: Link| (offer.cost() + estimate(offer.to())) >> self.bucket_bits;
        ring.reset(255, start.iter().copied().map(number).min().unwrap_or(0));

        let (mut count, mut queued, mut expanded) = (0, 0, 0);
        let mut relax = |costs: &mut [Cost], offers: &mut Vec<Link>, links: &[Link], cost: Cost| {
            if offers.len() < count + links.len() {
                offers.resize(count + links.len() + 1024, Link::default());
            }
            for link in links {
                let (offer, held) = (link.after(cost), &mut costs[link.to()]);
                offers[count] = offer;
                count += usize::from(offer.cost() < *held);
                *held = offer.cost().min(*held);
            }
            count
        };
        *offer_count = relax(costs, offers, start, 0);
        loop {
            let current = ring.current();
            ring.extend(
                offers[queued..*offer_count]
                    .iter()
                    .map(|&offer| (number(offer).saturating_sub(current), offer)),
            );
            queued = *offer_count;
            if !ring.take(bucket, |entry| costs[entry.to()] == entry.cost())
                || ring.current() << self.bucket_bits >= best(costs)
            {
                return expanded;
            }
            for entry in &*bucket {
                *offer_count = relax(costs, offers, self.links_of(entry.to()), entry.cost());
            }
            expanded += bucket.len();
        }
    }

    #[inline(always)]
    fn links_of(&self, junction: usize) -> &[Link] {
        &self.links[self.first_links[junction] as usize..self.first_links[junction + 1] as usize]
    }
}

fn capped(cost: Cost) -> u32 {
    cost.min(u32::MAX.into()) as u32
}
