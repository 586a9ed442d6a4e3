//! A scene's surfaces, which have a value for every cell, and the limits of its isochrones.

use std::path::Path;

use super::Export;
use crate::Progress;
use crate::formats::{self, FileError, write_unless_cancelled};
use crate::map::Layer;
use crate::number::parse_time;
use crate::scenario::{Graph, Scene, SearchError};

impl Export {
    /// Whether it is made from a value for every cell.
    pub fn is_surface(self) -> bool {
        self.is_of_costs() || matches!(self, Self::Nearest | Self::Corridor)
    }

    /// Whether that value is the cell's cost.
    pub fn is_of_costs(self) -> bool {
        matches!(self, Self::Asc | Self::Tif | Self::Isochrones)
    }

    /// The values, which are infinite where there is no path. A corridor has none without a route.
    pub fn surface(
        self,
        scene: &Scene,
        graph: &Graph,
        progress: &Progress,
    ) -> Result<Option<Layer<f32>>, SearchError> {
        let starts = Vec::from_iter(scene.starts());
        Ok(Some(match self {
            Self::Corridor => {
                return graph.corridor_from(
                    &starts,
                    &Vec::from_iter(scene.stops().skip(1)),
                    progress,
                );
            }
            Self::Nearest => {
                let nearest = graph.catchments(&starts, progress)?.nearest;
                let number = |&start: &u32| if start == 0 { f32::INFINITY } else { start as f32 };
                Layer::new(nearest.size(), nearest.values().iter().map(number).collect())
            }
            _ if starts.is_empty() => graph.costs_to(scene.goal.as_slice(), progress)?,
            _ => graph.costs_from(&starts, progress)?,
        }))
    }

    pub fn write_surface(
        self,
        path: &Path,
        scene: &Scene,
        values: &Layer<f32>,
        progress: &Progress,
    ) -> Result<(), FileError> {
        if self == Self::Isochrones {
            write_unless_cancelled(path, progress, |out| {
                formats::write_isochrones(out, scene, values, &scene.isochrones)
            })
        } else {
            formats::save_surface_unless_cancelled(path, &scene.map, values, progress)
        }
    }
}

/// Costs with commas between, in rising order. Where they are seconds they may be typed as times.
pub fn parse_isochrones(text: &str, scene: &Scene) -> Result<Vec<f64>, String> {
    const MOST: usize = 100;
    let limit = |word: &str| match (word.parse().ok(), parse_time(word)) {
        (None, Some(_)) if !scene.measures_seconds() => {
            Err(format!("“{word}” is a time, and costs are times only under hiking and naismith"))
        }
        (number, time) => {
            number.or(time).filter(|cost: &f64| cost.is_finite() && *cost > 0.0).ok_or_else(|| {
                format!(
                    "“{word}” is not a cost above 0, such as 5000, or a time, such as 1h or 90min"
                )
            })
        }
    };
    let mut words = text.split([',', ';']).map(str::trim).filter(|word| !word.is_empty());
    let mut limits = words.clone().map(limit).collect::<Result<Vec<_>, _>>()?;
    // “1,5h” could be an hour and a half, or one hour and five.
    if let Some(bare) = words.clone().find(|word| parse_time(word).is_none())
        && words.any(|word| parse_time(word).is_some())
    {
        return Err(format!(
            "“{bare}” needs a unit, as the other times have. Decimals take a point"
        ));
    }
    limits.sort_by(f64::total_cmp);
    limits.dedup();
    if limits.len() > MOST { Err(format!("there can be at most {MOST}")) } else { Ok(limits) }
}
