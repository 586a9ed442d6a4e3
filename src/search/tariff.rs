//! Every move's cost worked out beforehand, for many floods over one space.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::layout::{Node, prefetch};
use super::space::{CHUNK, FloodSpace, Lanes};

/// A node's eight costs are in one cache line, where its neighbours' values take three.
/// A move that is not allowed has zero.
pub(crate) struct Tariff(Vec<[u16; 8]>);

impl Tariff {
    /// It takes 16 bytes a node, and beyond this many no cache holds it.
    const MOST_NODES: usize = 1 << 22;

    /// `None` if the space is too large, or a move too dear. No move may be free.
    pub fn new(space: &impl FloodSpace, level: Level) -> Option<Self> {
        let layout = space.layout();
        let mut costs =
            (layout.node_count() <= Self::MOST_NODES).then(|| vec![[0; 8]; layout.node_count()])?;
        let dearest = dispatch!(level, simd => {
            let (mut priced, mut dearest) = ([Lanes::none(simd); CHUNK], u32x8::splat(simd, 0));
            for row in (0..layout.size.height()).map(|y| layout.row(y)) {
                for (first, listed) in row.clone().step_by(CHUNK).zip(costs[row].chunks_mut(CHUNK)) {
                    let nodes: [Node; CHUNK] = std::array::from_fn(|index| Node((first + index) as u32));
                    space.price(simd, &nodes[..listed.len()], &mut priced);
                    for (listed, lanes) in listed.iter_mut().zip(&priced) {
                        let costs = lanes.allowed.select(lanes.costs, u32x8::splat(simd, 0));
                        (*listed, dearest) = (std::array::from_fn(|lane| costs[lane] as u16), dearest.max(costs));
                    }
                }
            }
            dearest.reduce_max()
        });
        (dearest <= u16::MAX.into()).then_some(Self(costs))
    }

    #[inline(always)]
    pub fn herald(&self, node: Node) {
        prefetch(&self.0, node.index());
    }

    /// What [`FloodSpace::price`] gives.
    #[inline(always)]
    pub fn price<V: Simd>(&self, simd: V, nodes: &[Node], priced: &mut [Lanes<V>]) {
        let listed = &self.0[..];
        for (&node, lanes) in nodes.iter().zip(priced) {
            let costs = u32x8::simd_from(simd, listed[node.index()].map(u32::from));
            *lanes = Lanes { allowed: !costs.simd_eq(0), costs };
        }
    }
}
