//! A* over a sparse graph. A bucket has no order, so a vertex that is improved is queued again.

use crate::search::BucketQueue;
use crate::search::raster::Cost;

pub(super) type Vertex = u32;

const VERTEX_BITS: u32 = 22;
pub(super) const MOST_VERTICES: usize = 1 << VERTEX_BITS;
const NO_PARENT: Vertex = MOST_VERTICES as Vertex - 1;

/// A cost of 42 bits and a vertex, in one word: an edge or a path to that vertex, or a label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge(u64);

impl Edge {
    const UNREACHED: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new(to: Vertex, cost: Cost) -> Self {
        Self(cost << VERTEX_BITS | u64::from(to))
    }

    pub fn to(self) -> usize {
        self.0 as usize % MOST_VERTICES
    }

    pub fn cost(self) -> Cost {
        self.0 >> VERTEX_BITS
    }

    fn with_vertex(self, vertex: Vertex) -> Self {
        Self(self.0 & !u64::from(NO_PARENT) | u64::from(vertex))
    }

    fn after(self, cost: Cost) -> Self {
        Self(self.0 + (cost << VERTEX_BITS))
    }
}

/// Each vertex's edges, in compressed sparse rows.
pub(super) struct Adjacency {
    /// Where each vertex's edges begin, and where the last one's end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    pub least_cost: Cost,
    pub mean_cost: Cost,
}

impl Adjacency {
    /// Each edge that is listed can be taken both ways.
    pub fn new(vertex_count: usize, listed: &[(Vertex, Edge)]) -> Self {
        let mut starts = vec![0; vertex_count + 1];
        for &(from, edge) in listed {
            starts[from as usize] += 1;
            starts[edge.to()] += 1;
        }
        (1..=vertex_count).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut edges = vec![Edge::default(); 2 * listed.len()];
        for &(from, edge) in listed {
            for (vertex, edge) in [(from as usize, edge), (edge.to(), edge.with_vertex(from))] {
                starts[vertex] -= 1;
                edges[starts[vertex] as usize] = edge;
            }
        }
        let costs = listed.iter().map(|(_, edge)| edge.cost());
        let mean_cost = costs.clone().sum::<Cost>() / listed.len().max(1) as Cost;
        Self { starts, edges, least_cost: costs.min().unwrap_or(1), mean_cost }
    }

    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn edges_of(&self, vertex: usize) -> &[Edge] {
        &self.edges[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}

#[derive(Default)]
pub(super) struct VertexSearch {
    /// Each vertex's cost, and its parent.
    labels: Vec<Edge>,
    /// Every path that improved a label, which is also what to clear next time. Then spare room.
    paths: Vec<Edge>,
    path_count: usize,
    queued_count: usize,
    /// Those of the paths that are being queued.
    buckets: Vec<u64>,
    /// Paths, each after the number of its bucket.
    queue: BucketQueue<(u64, Edge)>,
    /// Keys that differ only in so many low bits share a bucket.
    bucket_bits: u32,
    /// In order of their vertices.
    goal_edges: Vec<Edge>,
    /// The cost of the best path found to the goal, and its last vertex.
    best: Option<Edge>,
}

impl VertexSearch {
    /// Each end is given by its edges. With none for the goal, the search finds every cost.
    pub fn begin(
        &mut self,
        graph: &Adjacency,
        start: &[Edge],
        goal: Vec<Edge>,
        bucket_width: Cost,
    ) {
        self.labels.resize(graph.vertex_count(), Edge::UNREACHED);
        for path in &self.paths[..self.path_count] {
            self.labels[path.to()] = Edge::UNREACHED;
        }
        self.path_count = 0;
        self.queued_count = 0;
        self.queue.clear();
        self.bucket_bits = bucket_width.max(1).ilog2();
        self.goal_edges = goal;
        self.goal_edges.sort_unstable_by_key(|edge| edge.to());
        self.best = None;
        self.relax(NO_PARENT, 0, start);
    }

    pub fn goal_edges(&self) -> &[Edge] {
        &self.goal_edges
    }

    pub fn cost(&self, vertex: Vertex) -> Option<Cost> {
        Some(self.labels[vertex as usize]).filter(|&it| it != Edge::UNREACHED).map(Edge::cost)
    }

    /// The vertices on the best path found.
    pub fn best_path(&self) -> Option<Vec<usize>> {
        let parent =
            |&it: &usize| Some(self.labels[it].to()).filter(|&it| it != NO_PARENT as usize);
        let mut path: Vec<_> = std::iter::successors(Some(self.best?.to()), parent).collect();
        path.reverse();
        Some(path)
    }

    /// Expands a few vertices and says how many, unless the search is over. `key` adds an estimate
    /// to a path's cost.
    #[inline(always)]
    pub fn expand_some(&mut self, graph: &Adjacency, key: impl Fn(Edge) -> Cost) -> Option<usize> {
        let unqueued = &self.paths[self.queued_count..self.path_count];
        self.queued_count = self.path_count;
        // In a loop of their own, the estimates' waits for memory overlap.
        self.buckets.clear();
        for &path in unqueued {
            self.buckets.push(key(path) >> self.bucket_bits);
        }
        for (&path, &bucket) in unqueued.iter().zip(&self.buckets) {
            self.queue.push(bucket, (bucket, path));
        }
        if self.queue.current.is_empty() {
            let last_bucket = self.best.map_or(u64::MAX, |best| best.cost() >> self.bucket_bits);
            if self.queue.number >= last_bucket || !self.queue.advance(0, |&(bucket, _)| bucket) {
                return None;
            }
        }

        // Toward a goal, newest first and one at a time runs straight down a slope of ties.
        let batch = if self.goal_edges.is_empty() { usize::MAX } else { 1 };
        let mut expanded = 0;
        for _ in 0..batch {
            let Some((_, path)) = self.queue.current.pop() else { break };
            let is_outdated = self.labels[path.to()].cost() != path.cost();
            if is_outdated || self.best.is_some_and(|best| key(path) >= best.cost()) {
                continue;
            }
            expanded += 1;
            self.try_goal(path);
            self.relax(path.to() as Vertex, path.cost(), graph.edges_of(path.to()));
        }
        Some(expanded)
    }

    #[inline(always)]
    fn try_goal(&mut self, path: Edge) {
        if let (Some(first), Some(last)) = (self.goal_edges.first(), self.goal_edges.last())
            && (first.to()..=last.to()).contains(&path.to())
            && let Ok(index) = self.goal_edges.binary_search_by_key(&path.to(), |edge| edge.to())
        {
            let whole = self.goal_edges[index].after(path.cost());
            if self.best.is_none_or(|best| whole.cost() < best.cost()) {
                self.best = Some(whole);
            }
        }
    }

    /// It has no branch to mispredict: every path is written, and only those that improve are kept.
    #[inline(always)]
    fn relax(&mut self, parent: Vertex, cost: Cost, edges: &[Edge]) {
        if self.paths.len() < self.path_count + edges.len() {
            self.paths.resize(self.path_count + edges.len() + 256, Edge::default());
        }
        let (paths, labels) = (&mut self.paths[..], &mut self.labels[..]);
        let mut count = self.path_count;
        for edge in edges {
            let (path, label) = (edge.after(cost), &mut labels[edge.to()]);
            let improves = path.with_vertex(NO_PARENT) < *label;
            paths[count] = path;
            count += usize::from(improves);
            *label = std::hint::select_unpredictable(improves, path.with_vertex(parent), *label);
        }
        self.path_count = count;
    }
}
