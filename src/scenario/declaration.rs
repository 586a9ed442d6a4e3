//! All that a scenario declares about itself. The rest of the program reads it from here.

use std::sync::Arc;

use super::prepared::{PreparedMap, RuleError};
use super::rules::{Corners, Rules};
use crate::map::generate::Random;
use crate::map::{LayerKind, Map, Size};
use crate::search::Algorithm;

type Prepare = fn(&Map, Rules) -> Result<Arc<dyn PreparedMap>, RuleError>;

pub(crate) struct Declaration {
    pub title: &'static str,
    /// The problem that it solves, in a sentence or two.
    pub summary: &'static str,
    /// What a route's value is called.
    pub measure: &'static str,
    /// What is written before that value.
    pub currency: &'static str,
    /// What a wall is called, and what it does.
    pub wall: (&'static str, &'static str),
    /// Whether costs add up to one number, which stops on the way and cost surfaces need.
    pub adds_costs: bool,
    /// The layers that it reads beside the walls. The window has tools to paint them.
    pub layers: &'static [LayerKind],
    /// The algorithms that it offers beside those that apply to any space.
    pub(super) own_algorithms: &'static [Algorithm],
    /// Descriptions of algorithms in its own terms, where the usual ones would mislead.
    pub(super) descriptions: &'static [(Algorithm, &'static str)],
    pub(super) rules: Rules,
    /// What [`Corners::Auto`] stands for.
    pub(super) auto_corners: fn(&Rules, &Map) -> Corners,
    pub(super) usual_size: Size,
    pub(super) generate: fn(Size, &mut Random) -> Map,
    pub(super) prepare: Prepare,
}
