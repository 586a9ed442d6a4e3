//! A transport game's map: lakes, woods and fields, with towns and industries joined by roads.

use fastnoise_lite::FractalType;
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::{Random, noise, random_cell};
use crate::map::shapes::line;
use crate::map::{Cell, Layer, Map, Place, Roads, Size, Tile};

const IN_TOWN: [Place; 5] =
    [Place::Bank, Place::Bank, Place::Factory, Place::Factory, Place::BusStation];

pub(crate) fn towns(size: Size, rng: &mut Random) -> Map {
    let scale = (size.area() as f32).sqrt().sqrt();
    let mut land = Land { map: countryside(size, scale, rng), rng };
    let count = (scale * scale / 36.0 + scale / 2.0).max(2.0) as usize;
    let mut centres: Vec<Cell> = Vec::new();
    for _ in 0..count {
        // The most remote of a few sites, so that towns spread over the map.
        let sites = [(); 6]
            .map(|()| random_cell(land.rng, size))
            .into_iter()
            .filter(|&site| !land.map.walls()[site]);
        let nearest =
            |site: Cell| centres.iter().copied().min_by_key(|centre| centre.manhattan(site));
        let Some(centre) =
            sites.max_by_key(|&site| nearest(site).map(|centre| centre.manhattan(site)))
        else {
            continue;
        };
        let radius = land.rng.random_range(0.4..0.9) * scale;
        land.town(centre, if size.area() < 400 { 0 } else { radius as i32 });
        centres.push(centre);
    }
    for (index, &centre) in centres.iter().enumerate() {
        let mut earlier = centres[..index].to_vec();
        earlier.sort_by_key(|other| other.manhattan(centre));
        let links = land.rng.random_range(0..=4_u32).min(1) as usize + usize::from(index == 1);
        earlier.into_iter().take(links).for_each(|other| land.highway(centre, other));
    }
    for &place in Place::VARIANTS.iter().cycle().take(Place::VARIANTS.len() * count.div_ceil(3)) {
        let sites = [(); 20].map(|()| random_cell(land.rng, size));
        let is_vacant = |tile: Tile| !tile.wall && tile.place.is_none();
        if let Some(site) = sites.into_iter().find(|&site| is_vacant(land.map.tile(site))) {
            land.put(site, Some(place));
        }
    }
    land.map
}

fn countryside(size: Size, scale: f32, rng: &mut Random) -> Map {
    let wetness = noise(rng, (scale * scale * 0.36).max(7.0), FractalType::FBm, 4);
    let growth = noise(rng, scale * 3.0, FractalType::FBm, 3);
    let water =
        Layer::from_fn(size, |cell| wetness.get_noise_2d(cell.x as f32, cell.y as f32) > 0.43);
    let field = (scale / 3.0).max(1.0) as u32;
    let places = Layer::from_fn(size, |cell| {
        // Fields are square, so they take the noise at their corner.
        let corner = |position: u32| (position / field * field) as f32;
        match () {
            () if water[cell] || size.area() < 400 => None,
            () if growth.get_noise_2d(cell.x as f32, cell.y as f32) > 0.42 => Some(Place::Forest),
            () => {
                (growth.get_noise_2d(corner(cell.x), corner(cell.y)) < -0.56).then_some(Place::Farm)
            }
        }
    });
    Map::new(size)
        .with_walls(water)
        .with_places(places)
        .with_roads(Layer::filled(size, Roads::NONE))
}

struct Land<'a> {
    map: Map,
    rng: &'a mut Random,
}

impl Land<'_> {
    fn put(&mut self, cell: Cell, place: Option<Place>) {
        self.map.set_tile(cell, Tile { place, ..self.map.tile(cell) });
    }

    /// Lays a straight road. Water ends a street, but a highway crosses it on a causeway.
    fn road(&mut self, from: Cell, to: (i64, i64), is_highway: bool) {
        let size = self.map.size();
        let cells: Vec<Cell> = line(from.into(), to)
            .map_while(|(x, y)| {
                size.cell(x, y).filter(|&cell| is_highway || !self.map.walls()[cell])
            })
            .collect();
        for pair in cells.windows(2) {
            for &cell in pair {
                let tile = self.map.tile(cell);
                self.map.set_tile(
                    cell,
                    Tile {
                        wall: false,
                        place: tile.place.filter(|&place| place == Place::BusStation),
                        ..tile
                    },
                );
            }
            self.map.lay_road(pair[0], pair[1]);
        }
    }

    /// A grid of streets that grow shorter away from the centre, with buildings between them.
    fn town(&mut self, centre: Cell, radius: i32) {
        let (size, block) = (self.map.size(), if radius > 8 { 5 } else { 3 });
        for offset in (-radius / block..=radius / block).map(|street| street * block) {
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let length = (radius - offset.abs() * 2 / 3 + self.rng.random_range(-1..=2))
                    .clamp(0, 2 * radius);
                if let Some(from) = size.offset(centre, offset * dy * dy, offset * dx * dx) {
                    self.road(
                        from,
                        (
                            i64::from(from.x) + i64::from(dx * length),
                            i64::from(from.y) + i64::from(dy * length),
                        ),
                        false,
                    );
                }
            }
        }
        for _ in 0..radius * 2 {
            let [dx, dy] = [(); 2].map(|()| self.rng.random_range(-radius..=radius) * 2 / 3);
            if let Some(site) = size
                .offset(centre, dx, dy)
                .filter(|&site| dx % block != 0 && dy % block != 0 && !self.map.walls()[site])
            {
                let place = IN_TOWN.choose(self.rng).copied();
                self.put(site, place);
            }
        }
        self.put(centre, Some(Place::BusStation));
    }

    /// A few straight stretches, unless that would take a long causeway.
    fn highway(&mut self, from: Cell, to: Cell) {
        let mut part = |a: u32, b: u32| self.rng.random_range(a.min(b)..=a.max(b));
        let middle = Cell::new(part(from.x, to.x), part(from.y, to.y));
        let bends = [from, Cell::new(middle.x, from.y), middle, Cell::new(to.x, middle.y), to];
        let points = bends.windows(2).flat_map(|pair| line(pair[0].into(), pair[1].into()));
        let wet =
            points.filter(|&(x, y)| self.map.walls()[Cell::new(x as u32, y as u32)]).count() as u32;
        if wet <= 2 + from.manhattan(to) / 10 {
            bends.windows(2).for_each(|pair| self.road(pair[0], pair[1].into(), true));
        }
    }
}
