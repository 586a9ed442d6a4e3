//! Every colour on a map. What must be told apart differs in lightness or shape, not in hue alone.

use crate::map::Place;

/// Red, green, blue and alpha, in sRGB and not premultiplied.
pub type Rgba = [u8; 4];

const fn rgb(hex: u32) -> Rgba {
    (hex << 8 | 0xff).to_be_bytes()
}

/// The route.
pub const ROUTE: Rgba = rgb(0xe0_1f_2d);
/// The light edge round lines and markers.
pub const CASING: Rgba = rgb(0xff_ff_ff);
/// The start's disc.
pub const START: Rgba = rgb(0x00_7a_5e);
/// The goal's diamond.
pub const GOAL: Rgba = rgb(0xb8_12_20);
/// Open cells.
pub const FRONTIER: Rgba = rgb(0xff_d8_3d);
/// A route shown for comparison: the walker's, the quick path, or the best that was missed.
pub const COMPARISON: Rgba = rgb(0x1d_24_33);
/// The path to the cell being settled, or to the one under the pointer.
pub const TRAIL: Rgba = rgb(0x24_3b_c4);
/// The knight's narrowest move.
pub const BOTTLENECK: Rgba = rgb(0xff_b3_00);
/// Cells on a nearly best route.
pub const CORRIDOR: Rgba = rgb(0xff_9d_1f);
/// Walls.
pub const WALL: Rgba = rgb(0x2f_35_43);
/// Lakes and shallow sea.
pub const WATER: Rgba = rgb(0x8a_c0_e2);
/// Built roads.
pub const ROAD: Rgba = rgb(0x4c_50_5a);
/// Ground over the slope limit.
pub const STEEP: Rgba = rgb(0x5a_2a_3c);
/// Text on the map.
pub const INK: Rgba = rgb(0x16_1a_24);
/// Text beside the map, readable on a light ground and on a dark one.
pub const AXIS: Rgba = rgb(0x84_8b_9b);

pub(super) const DEEP_WATER: Rgba = rgb(0x3d_7c_b4);
pub(super) const NO_DATA: Rgba = rgb(0x7d_80_88);
pub(super) const FLOOR: Rgba = rgb(0xf6_f4_ee);
pub(super) const HEAVIEST: Rgba = rgb(0x8f_64_32);
pub(super) const SQUARES: [Rgba; 2] = [rgb(0xf5_ee_dc), rgb(0xd3_c2_a0)];
pub(super) const GRASS: [Rgba; 2] = [rgb(0xb4_d2_8c), rgb(0xab_cb_83)];
pub(super) const ROAD_MARKING: Rgba = rgb(0xe9_e4_cf);
pub(super) const PAGE: Rgba = rgb(0x13_15_1b);
pub(super) const CAPTION: Rgba = rgb(0xe6_e8_ee);

/// A place's badge, or for woods and fields its ground.
pub const fn of_place(place: Place) -> Rgba {
    rgb(match place {
        Place::BusStation => 0x1f_6f_d0,
        Place::Bank => 0x7a_4f_c0,
        Place::Factory => 0xb5_54_2e,
        Place::Farm => 0xe2_cf_7c,
        Place::Forest => 0x74_a8_66,
        Place::CoalMine => 0x26_28_2e,
        Place::IronMine => 0x6c_7c_92,
        Place::PowerStation => 0xd9_8a_00,
        Place::Sawmill => 0x7d_56_30,
    })
}

/// From the cheapest explored cells to the dearest, growing lighter all the way.
pub const EXPLORED: [Rgba; 256] =
    ramp(&[0x6a_1b_b8, 0x4d_3d_e6, 0x22_72_f2, 0x0f_a9_e6, 0x2c_dc_d2]);
/// From the lowest land to the highest.
pub const RELIEF: [Rgba; 256] =
    ramp(&[0x86_ae_7c, 0xb1_c5_8c, 0xdb_d4_a0, 0xd2_b4_88, 0xbf_a2_8a, 0xf4_f0_ea]);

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

/// The same colour with another alpha.
pub const fn faded([red, green, blue, _]: Rgba, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}
