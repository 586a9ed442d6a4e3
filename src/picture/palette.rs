//! Every colour on a map. What must be told apart differs in lightness or shape, not in hue alone.

use crate::map::Place;
use crate::scenario::Scenario;
use crate::search::HeuristicFault;

/// Red, green, blue and alpha, in sRGB and not premultiplied.
pub type Rgba = [u8; 4];

pub(super) const fn rgb(hex: u32) -> Rgba {
    (hex << 8 | 0xff).to_be_bytes()
}

/// The route.
pub const ROUTE: Rgba = rgb(0xe01f2d);
/// The light edge round lines and markers.
pub const CASING: Rgba = rgb(0xffffff);
/// The start's disc.
pub const START: Rgba = rgb(0x007a5e);
/// The goal's diamond.
pub const GOAL: Rgba = rgb(0xb81220);
/// Open cells.
pub const FRONTIER: Rgba = rgb(0xffd83d);
/// A route shown for comparison: the walker's, the quick path, or the best that was missed.
pub const COMPARISON: Rgba = rgb(0x1d2433);
/// The path to the cell being settled, or to the one under the pointer.
pub const TRAIL: Rgba = rgb(0x243bc4);
/// The knight's narrowest move.
pub const BOTTLENECK: Rgba = rgb(0xffb300);
/// Cells on a nearly best route.
pub const CORRIDOR: Rgba = rgb(0xff9d1f);
/// The lines that jump point search looks along.
pub const SCAN: Rgba = rgb(0x0b7f74);
/// The plate of an estimate that is set by hand.
pub const HAND_SET: Rgba = rgb(0x8a2bb8);
/// Walking units and their routes.
pub const UNIT: Rgba = rgb(0x1748c9);
/// The members of a crowd.
pub const CROWD: Rgba = rgb(0x6b2fb3);
/// A unit that has no route.
pub const STUCK: Rgba = rgb(0xc2187a);
/// Cells that a unit has not seen.
pub const FOG: Rgba = rgb(0x9298a6);
/// Cells that D* Lite expanded to repair a route.
pub const REPAIRED: Rgba = rgb(0xf57c14);
/// Cells that a fresh search would expand instead.
pub const FRESH: Rgba = rgb(0x7fd6cf);
/// Free cells on which a large unit cannot stand.
pub const TOO_TIGHT: Rgba = rgb(0xa9b4d8);
/// Cells that no path joins to the start.
pub const CUT_OFF: Rgba = rgb(0xee6f9a);
/// Walls.
pub const WALL: Rgba = rgb(0x2f3543);
/// Lakes and shallow sea.
pub const WATER: Rgba = rgb(0x8ac0e2);
/// Built roads.
pub const ROAD: Rgba = rgb(0x4c505a);
/// Ground over the slope limit.
pub const STEEP: Rgba = rgb(0x5a2a3c);
/// Lines and areas to avoid.
pub const BARRIER: Rgba = rgb(0x1b4f9c);
/// The cells of a trail.
pub const FOOTPATH: Rgba = rgb(0x7a3b0e);
/// A recorded walk.
pub const TRACK: Rgba = rgb(0x7b1fd6);
/// Ground that its friction blocks.
pub const IMPASSABLE: Rgba = rgb(0x4a4258);
/// Ground whose friction is below 1, and above it.
pub const FRICTION: [Rgba; 2] = [rgb(0xfff3a6), rgb(0x0d4a2a)];
/// Text on the map.
pub const INK: Rgba = rgb(0x161a24);
/// Text beside the map, readable on a light ground and on a dark one.
pub const AXIS: Rgba = rgb(0x848b9b);

pub(super) const DEEP_WATER: Rgba = rgb(0x3d7cb4);
/// Terrain with no elevation.
pub const NO_DATA: Rgba = rgb(0x7d8088);
pub(super) const FLOOR: Rgba = rgb(0xf6f4ee);
pub(super) const HEAVIEST: Rgba = rgb(0xa9773c);
/// The knight's board.
pub const SQUARES: [Rgba; 2] = [rgb(0xf5eedc), rgb(0xdfd0b4)];
/// Open land on a road map.
pub const GRASS: [Rgba; 2] = [rgb(0xb4d28c), rgb(0xabcb83)];
pub(super) const ROAD_MARKING: Rgba = rgb(0xe9e4cf);
pub(super) const PAGE: Rgba = rgb(0x13151b);
pub(super) const CAPTION: Rgba = rgb(0xe6e8ee);

/// A place's badge, or for woods and fields its ground.
pub const fn of_place(place: Place) -> Rgba {
    rgb(match place {
        Place::BusStation => 0x1f6fd0,
        Place::Bank => 0x7a4fc0,
        Place::Factory => 0xb5542e,
        Place::Farm => 0xe2cf7c,
        Place::Forest => 0x74a866,
        Place::CoalMine => 0x26282e,
        Place::IronMine => 0x6c7c92,
        Place::PowerStation => 0xd98a00,
        Place::Sawmill => 0x7d5630,
    })
}

/// A class of land cover that has no colour of its own, by its place among the classes.
pub const fn of_class(index: usize) -> Rgba {
    let colours =
        [0x1e7a3c, 0xe8c547, 0xc9573a, 0x3f8fc4, 0x9a5fb5, 0x9ccc65, 0xe58fb1, 0x8d6e4a, 0x4db6ac];
    rgb(colours[index % colours.len()])
}

/// The cells nearest to one of several starts, by its number from 1.
pub const fn of_catchment(number: u32) -> Rgba {
    let colours =
        [0x8a8a8a, 0x0072b2, 0xe69f00, 0xcc3f97, 0x009e73, 0xd53e00, 0x56c4e9, 0x7a3fd0, 0xf0e442];
    rgb(colours[number as usize % colours.len()])
}

/// The frame round a cell whose estimate is at fault.
pub const fn of_fault(fault: HeuristicFault) -> Rgba {
    rgb(match fault {
        HeuristicFault::Overestimates => 0xd9480f,
        HeuristicFault::Inconsistent => 0x1456b8,
    })
}

/// The colours of explored cells. A map that can have water has no blue among them.
pub fn explored(scenario: Scenario) -> &'static [Rgba; 256] {
    static ON_LAND: [Rgba; 256] = ramp(&[0x6a2cf0, 0xa545ee, 0xe263d0, 0xff94ad]);
    match scenario {
        Scenario::Mountains | Scenario::Roads => &ON_LAND,
        _ => &EXPLORED,
    }
}

/// From the cheapest explored cells to the dearest, growing lighter all the way.
pub const EXPLORED: [Rgba; 256] = ramp(&[0x6a1bb8, 0x4d3de6, 0x2272f2, 0x0fa9e6, 0x2cdcd2]);
/// From the lowest land to the highest.
pub const RELIEF: [Rgba; 256] = ramp(&[0x86ae7c, 0xb1c58c, 0xdbd4a0, 0xd2b488, 0xbfa28a, 0xf4f0ea]);

const fn ramp(stops: &[u32]) -> [Rgba; 256] {
    let mut colours = [[0; 4]; 256];
    let mut index = 0;
    while index < 256 {
        let position = index * (stops.len() - 1);
        colours[index] =
            mix(rgb(stops[position / 256]), rgb(stops[position / 256 + 1]), position as u32 % 256);
        index += 1;
    }
    colours
}

/// `from`, moved `amount` 256ths of the way to `to`. Two channels share each multiplication.
#[inline(always)]
pub const fn mix(from: Rgba, to: Rgba, amount: u32) -> Rgba {
    const EVEN: u32 = 0x00ff_00ff;
    let (from, to, rest) = (u32::from_le_bytes(from), u32::from_le_bytes(to), 256 - amount);
    let even = ((from & EVEN) * rest + (to & EVEN) * amount) >> 8 & EVEN;
    let odd = ((from >> 8 & EVEN) * rest + (to >> 8 & EVEN) * amount) & !EVEN;
    (even | odd).to_le_bytes()
}

/// The nearest of 0 to 255 to a positive number. Unlike a cast, this works on vectors.
#[inline(always)]
pub fn byte(value: f32) -> u32 {
    /// From here up, a float's lowest bit is worth 1.
    const WHOLE: f32 = (1 << 23) as f32;
    (value.min(255.0) + WHOLE).to_bits() & 0xff
}

/// A colour seen through tinted glass, which keeps what is dark dark.
#[inline(always)]
pub fn filtered(colour: Rgba, glass: Rgba) -> Rgba {
    let [colour, glass] = [colour, glass].map(u32::from_le_bytes);
    let channel = |shift: u32| ((colour >> shift & 0xff) * (glass >> shift & 0xff)) >> 8 << shift;
    (channel(0) | channel(8) | channel(16)).to_le_bytes()
}

/// The same colour with another alpha.
pub const fn faded([red, green, blue, _]: Rgba, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}
