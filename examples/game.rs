//! Units of three kinds chase the cursor round a Tiled level. A click drops a crate or picks it up.
//!
//! `cargo run --release --example game`, or add `-- LEVEL.tmx` for a level of your own.

use bevy::prelude::*;
use pathscope::Progress;
use pathscope::formats::{ReadOptions, read};
use pathscope::plugin::*;

const OWN_LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/keep.tmx");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).unwrap_or(OWN_LEVEL.into());
    let level = read(file.as_ref(), &ReadOptions::default(), &Progress::default())?;
    if let Some(question) = level.question {
        return Err(question.to_string().into());
    }
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, PathscopePlugin))
        .insert_resource(ClearColor(Color::srgb(0.89, 0.87, 0.8)))
        .init_resource::<Pointed>()
        .add_systems(Startup, (spawn_camera_and_walls, spawn_units))
        .add_systems(Update, (point, chase, drop_crate).chain().before(PathscopeSystems))
        .add_systems(Update, fade_when_stuck.after(PathscopeSystems));
    app.world_mut().spawn(NavGrid::new(level.scene.map));
    app.run();
    Ok(())
}

/// The cell under the cursor.
#[derive(Resource, Default)]
struct Pointed(Option<Cell>);

fn square(colour: Color, side: f32) -> Sprite {
    Sprite::from_color(colour, Vec2::splat(side))
}

fn spawn_camera_and_walls(mut commands: Commands, grid: Single<&NavGrid>) {
    let size = grid.map().size();
    let (min_width, min_height) = (size.width() as f32, size.height() as f32);
    let scaling_mode = bevy::camera::ScalingMode::AutoMin { min_width, min_height };
    commands.spawn((
        Camera2d,
        Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
        Transform::from_xyz(min_width / 2.0, -min_height / 2.0, 0.0),
    ));
    for cell in size.cells().filter(|&cell| grid.map().walls()[cell]) {
        let place = Transform::from_translation(grid.centre_of(cell));
        commands.spawn((square(Color::srgb(0.22, 0.24, 0.3), 1.0), place));
    }
}

fn spawn_units(mut commands: Commands, grid: Single<&NavGrid>) {
    let roomy = grid.map().for_unit(2);
    let places: Vec<Cell> = roomy.size().cells().filter(|&cell| !roomy.walls()[cell]).collect();
    for (number, &cell) in places.iter().step_by(places.len() / 12 + 1).enumerate() {
        let mut unit =
            commands.spawn((GridPosition::from(cell), Transform::from_xyz(0.0, 0.0, 1.0)));
        match number % 4 {
            // Too wide for the narrow doors.
            0 => {
                unit.insert((square(Color::srgb(0.8, 0.3, 0.2), 1.7), WalkSpeed(3.0), UnitSize(2)))
            }
            // It knows only the walls that it has been near.
            1 => {
                unit.insert((square(Color::srgb(0.5, 0.3, 0.7), 0.7), WalkSpeed(7.0), Vision(4.0)))
            }
            _ => unit.insert((square(Color::srgb(0.1, 0.45, 0.8), 0.7), WalkSpeed(5.0))),
        };
    }
}

fn point(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    grid: Single<&NavGrid>,
    mut pointed: ResMut<Pointed>,
) {
    let (camera, view) = *camera;
    let world = window.cursor_position().and_then(|at| camera.viewport_to_world_2d(view, at).ok());
    pointed.0 = world.and_then(|world| grid.cell_at(world.extend(0.0)));
}

/// To ask again for the same destination costs no search.
fn chase(mut commands: Commands, pointed: Res<Pointed>, units: Query<Entity, With<WalkSpeed>>) {
    let Some(cell) = pointed.0 else { return };
    for unit in units {
        commands.entity(unit).insert(Destination::new(cell).smoothed());
    }
}

fn drop_crate(
    mut commands: Commands,
    buttons: Res<ButtonInput<MouseButton>>,
    pointed: Res<Pointed>,
    grid: Single<&NavGrid>,
    crates: Query<(Entity, &Obstacle)>,
) {
    let Some(cell) = pointed.0.filter(|_| buttons.just_pressed(MouseButton::Left)) else { return };
    if let Some((entity, _)) = crates.iter().find(|(_, obstacle)| obstacle.from == cell) {
        commands.entity(entity).despawn();
    } else {
        let place = Transform::from_translation(grid.centre_of(cell));
        commands.spawn((Obstacle::at(cell), square(Color::srgb(0.65, 0.45, 0.2), 0.95), place));
    }
}

fn fade_when_stuck(units: Query<(&Plan, &mut Sprite), Changed<Plan>>) {
    for (plan, mut sprite) in units {
        sprite.color.set_alpha(if matches!(plan, Plan::NoPath(_)) { 0.35 } else { 1.0 });
    }
}
