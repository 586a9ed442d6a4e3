//! Says why it is not a cell's turn, with the numbers.

use super::open_cells::{Label, OpenCells};
use crate::map::{Cell, cell_name};
use crate::number::{amount, grouped};
use crate::search::{Algorithm, Method, Phase, Policy};

pub(super) struct Reasons<'a> {
    pub open: &'a OpenCells,
    pub method: Method,
    pub pass: &'a Phase,
}

impl Reasons<'_> {
    /// `None` for a cell that may go next.
    pub fn against(&self, cell: Cell, noise: f64) -> Option<String> {
        let name = || self.name(cell);
        let Some(label) = self.open.label(cell) else {
            let cause = match self.method.algorithm {
                Algorithm::Jps => "no jump has stopped there",
                _ => "no move from an expanded cell has reached it",
            };
            return Some(format!("{} is not open: {cause}", name()));
        };
        if let Some(step) = label.expanded {
            return Some(format!("{} was already expanded, at step {step}", name()));
        }
        if label.key <= self.open.limit(noise) {
            return None;
        }
        let best = self.open.lowest(0.0).next()?;
        Some(match self.open.ranking.policy {
            Policy::Queue => format!(
                "{} joined the queue at step {}, but a cell that joined at step {} is still waiting",
                name(),
                label.opened,
                best.opened
            ),
            Policy::Stack => format!(
                "the search must go on from {}, the deepest cell with a neighbour left to try, and {} is not one of those",
                self.name(best.parent?),
                name()
            ),
            _ => self.compare_scores(label, best),
        })
    }

    fn name(&self, cell: Cell) -> String {
        cell_name(cell, self.pass.size)
    }

    fn compare_scores(&self, chosen: Label, best: Label) -> String {
        let mut scores = [chosen, best].map(|label| self.score(label, amount));
        if amount(self.value(chosen.key)) == amount(self.value(best.key)) {
            scores = [chosen, best].map(|label| self.score(label, |value| grouped(value, 6)));
        }
        let [own, better] = scores;
        let wanted = if self.pass.seeks_widest() { "greatest" } else { "lowest" };
        let name = self.name(chosen.cell);
        format!("{name} has {own}, but the {wanted} of the open cells has {better}")
    }

    fn value(&self, cost: f64) -> f64 {
        self.open.space.read(cost).value
    }

    /// What the open list sorts a cell by, such as "f = g + h = 2 + 3 = 5".
    fn score(&self, label: Label, write: fn(f64) -> String) -> String {
        let [g, h, key] = [label.cost, label.estimate, label.key].map(|it| write(self.value(it)));
        let price = self.open.space.read(label.cost).price;
        let price = price.map_or_default(|price| format!(" at ${price}"));
        match self.open.ranking.policy {
            Policy::Estimate => format!("h = {h}"),
            Policy::CostAndEstimate if self.method.weight == 1.0 => {
                format!("f = {g} + {h} = {key}{price}")
            }
            Policy::CostAndEstimate => {
                format!("f = {g} + {} × {h} = {key}{price}", amount(self.method.weight))
            }
            _ if self.pass.seeks_widest() => format!("a flow of {g}"),
            _ if self.pass.counts_money() => format!("a price of ${g}"),
            _ => format!("g = {g}{price}"),
        }
    }
}
