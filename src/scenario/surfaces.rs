//! A value for every cell: its cost, its nearest start, or the detour through it.

use super::graph::Graph;
use super::scene::Scene;
use crate::Progress;
use crate::map::{Cell, Layer};
use crate::search::{EndError, SearchError, Spread, Surfaces};

/// The map shared out among several starts.
#[derive(Clone, Debug)]
pub struct Catchments {
    /// The least cost from any start; infinite where there is no path.
    pub costs: Layer<f32>,
    /// Which start that is, numbered from 1; 0 where there is no path.
    pub nearest: Layer<u32>,
}

impl Graph {
    /// The least cost from `start` to every cell; infinite where there is no path. `None` in a
    /// scenario whose costs do not [add up](super::Scenario::adds_costs).
    pub fn cost_surface(&self, start: Cell) -> Result<Option<Layer<f32>>, EndError> {
        self.check_end(start)?;
        Ok(self.costs_from(&[start], &Progress::default()).ok())
    }

    /// The least cost to every cell from the nearest of some starts; infinite where there is no path.
    pub fn costs_from(
        &self,
        starts: &[Cell],
        progress: &Progress,
    ) -> Result<Layer<f32>, SearchError> {
        Ok(self.spread(Spread::outward(starts, progress))?.into_costs())
    }

    /// The least cost from every cell to the nearest of some goals. On a slope it differs from the
    /// cost of the way back.
    pub fn costs_to(&self, goals: &[Cell], progress: &Progress) -> Result<Layer<f32>, SearchError> {
        Ok(self
            .spread(Spread { is_inward: true, ..Spread::outward(goals, progress) })?
            .into_costs())
    }

    /// Which of some starts is the nearest to each cell, and at what cost.
    pub fn catchments(
        &self,
        starts: &[Cell],
        progress: &Progress,
    ) -> Result<Catchments, SearchError> {
        let mut found =
            self.spread(Spread { finds_nearest: true, ..Spread::outward(starts, progress) })?;
        let nearest = found.nearest.take().expect("it was asked for");
        Ok(Catchments { costs: found.into_costs(), nearest })
    }

    /// The least cost from a start to each of some goals, by one search; infinite where there is no
    /// path. It is one row of a matrix of costs.
    pub fn costs_between(
        &self,
        start: Cell,
        goals: &[Cell],
        progress: &Progress,
    ) -> Result<Vec<f32>, SearchError> {
        goals.iter().chain([&start]).try_for_each(|&end| self.check_end(end))?;
        let awaited =
            Vec::from_iter(goals.iter().copied().filter(|&it| !self.are_apart(start, it)));
        let found =
            self.spread(Spread { until: Some(&awaited), ..Spread::outward(&[start], progress) })?;
        let costs = found.into_costs();
        Ok(goals.iter().map(|&goal| costs[goal]).collect())
    }

    /// A scene's [stops](Scene::stops), beginning with whichever of its starts is the nearest to the next.
    pub fn stops_of(&self, scene: &Scene, progress: &Progress) -> Result<Vec<Cell>, SearchError> {
        let (mut stops, starts) = (Vec::from_iter(scene.stops()), Vec::from_iter(scene.starts()));
        scene.other_starts.iter().try_for_each(|&start| self.check_end(start))?;
        if starts.len() > 1 && stops.len() > 1 {
            if let Some(method) = scene.methods().find(|method| method.is_any_angle()) {
                let reason = "an any-angle route has only one start";
                return Err(match method.smooth {
                    true => SearchError::Smoothing(reason),
                    false => SearchError::Inapplicable(method.algorithm, reason),
                });
            }
            let next = stops[1];
            self.check_end(next)?;
            let spread = Spread { finds_nearest: true, ..Spread::outward(&starts, progress) };
            let nearest = self.spread(Spread { until: Some(&[next]), ..spread })?.nearest;
            stops[0] = starts[nearest.map_or(0, |it| it[next]).saturating_sub(1) as usize];
        }
        Ok(stops)
    }

    /// For every cell, the percentage by which the best route through it and all the stops
    /// exceeds the best route. `None` if there is no route, or costs do not add up.
    pub fn corridor(&self, stops: &[Cell]) -> Result<Option<Layer<f32>>, EndError> {
        stops.iter().try_for_each(|&stop| self.check_end(stop))?;
        let Some((&start, onward)) = stops.split_first() else { return Ok(None) };
        Ok(self.corridor_from(&[start], onward, &Progress::default()).ok().flatten())
    }

    /// The same for routes from any of some starts.
    pub fn corridor_from(
        &self,
        starts: &[Cell],
        onward: &[Cell],
        progress: &Progress,
    ) -> Result<Option<Layer<f32>>, SearchError> {
        let (mut detours, mut total) = (None::<Layer<f32>>, 0.0);
        for (from, to) in std::iter::once(starts).chain(onward.chunks(1)).zip(onward.chunks(1)) {
            let mut through = self.costs_from(from, progress)?;
            let best = through[to[0]];
            total += best;
            let inward = self.costs_to(to, progress)?;
            for (cost, rest) in through.values_mut().iter_mut().zip(inward.iter()) {
                *cost = (*cost + rest - best).max(0.0);
            }
            for (own, other) in
                through.values_mut().iter_mut().zip(detours.iter().flat_map(Layer::iter))
            {
                *own = own.min(*other);
            }
            detours = Some(through);
        }
        for detour in detours.iter_mut().flat_map(Layer::values_mut).filter(|it| **it > 0.0) {
            *detour *= 100.0 / total;
        }
        Ok(detours.filter(|_| total.is_finite()))
    }

    pub(super) fn spread(&self, spread: Spread) -> Result<Surfaces, SearchError> {
        spread.starts.first().ok_or(SearchError::NoStart)?;
        spread.starts.iter().try_for_each(|&start| self.check_end(start))?;
        Ok(self.prepared.spread(spread, &self.engine).ok_or(SearchError::Surface)??)
    }
}
