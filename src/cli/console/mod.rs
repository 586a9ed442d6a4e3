//! `pathscope console`: a grid built and solved by menus.

mod menu;

use std::io::{self, IsTerminal, Write};

use crate::document::describe;
use crate::map::generate::Obstacles;
use crate::map::typed::{parse_cell, parse_size, parse_walls};
use crate::map::{Cell, Layer, Map};
use crate::number::{count, elapsed};
use crate::picture::{TextStyle, text_picture};
use crate::scenario::{Graph, Moves, Recipe, Scenario, Scene, Verdict};

use self::menu::Action::{Back, Do, Open};
use self::menu::{Flow, Menu, Stop, Terminal};
use super::{Result, Status};

const MAIN: Menu = Menu {
    title: "Pathscope",
    options: &[
        (
            'A',
            "Origin",
            "set the cell where the path begins",
            Do(|session| session.set_end("Origin", |scene| &mut scene.start)),
        ),
        (
            'B',
            "Destination",
            "set the cell where it ends",
            Do(|session| session.set_end("Destination", |scene| &mut scene.goal)),
        ),
        ('C', "Walls", "add or clear walls", Open(&WALLS)),
        ('D', "Solve", "find a path, and show it", Do(|session| session.solve())),
        ('E', "Show", "print the grid", Do(|session| session.show(&[]))),
        ('F', "Grid", "start a new grid, or change the moves", Open(&GRID)),
        (
            'G',
            "Algorithm",
            "choose the search, which is Dijkstra at first",
            Do(|session| session.choose_algorithm()),
        ),
        ('Q', "Quit", "leave the console", Back),
    ],
};

const WALLS: Menu = Menu {
    title: "Walls",
    options: &[
        ('A', "Type", "add walls by their coordinates", Do(|session| session.type_walls(true))),
        ('B', "Blocks", "add random squares of side 1 to 6", Do(|session| session.add_blocks())),
        (
            'C',
            "Shapes",
            "add random T, L and I shapes",
            Do(|session| session.add(Obstacles::Shapes)),
        ),
        ('D', "Maze", "add a maze", Do(|session| session.add(Obstacles::Chambers))),
        (
            'E',
            "Erase",
            "remove walls by their coordinates",
            Do(|session| session.type_walls(false)),
        ),
        ('F', "Clear", "remove every wall", Do(|session| session.clear())),
        ('G', "Seed", "choose the seed of the next random walls", Do(|session| session.set_seed())),
        ('Q', "Back", "return to the main menu", Back),
    ],
};

const GRID: Menu = Menu {
    title: "Grid",
    options: &[
        ('A', "New", "start a blank grid of any size", Do(|session| session.renew())),
        (
            'B',
            "Moves",
            "switch between 4-way and 8-way moves",
            Do(|session| session.switch_moves()),
        ),
        ('Q', "Back", "return to the main menu", Back),
    ],
};

pub fn run(out: &mut dyn Write) -> Result {
    let is_terminal = io::stdout().is_terminal();
    let width = terminal_size::terminal_size()
        .filter(|_| is_terminal)
        .map_or(usize::MAX, |(columns, _)| columns.0.into());
    let style = TextStyle { width, colour: is_terminal && std::env::var_os("NO_COLOR").is_none() };
    let scene = Scene::new(Scenario::Grid, Map::new(Recipe::new(Scenario::Grid).size));
    match MAIN.run(&mut Session {
        terminal: Terminal { input: &mut io::stdin().lock(), out },
        scene,
        style,
    }) {
        Err(Stop::Broken(error)) => Err(error.into()),
        _ => Ok(writeln!(out).map(|()| Status::Done)?),
    }
}

pub struct Session<'a> {
    terminal: Terminal<'a>,
    scene: Scene,
    style: TextStyle,
}

impl Session<'_> {
    /// More cells than this are no use as text.
    const MOST_CELLS: usize = 1_000_000;

    fn status(&self) -> String {
        let Scene { map, start, goal, rules, seed, method, .. } = &self.scene;
        let [start, goal] =
            [start, goal].map(|end| end.map_or("not set".into(), |cell| cell.to_string()));
        format!(
            "{} {}-way grid, {} walls, origin {start}, destination {goal}, seed {seed}, {}",
            map.size(),
            rules.moves,
            count(self.walls()),
            method.title()
        )
    }

    fn walls(&self) -> usize {
        self.scene.map.walls().iter().filter(|&&wall| wall).count()
    }

    fn say(&mut self, text: impl std::fmt::Display) -> Flow {
        Ok(writeln!(self.terminal.out, "{text}")?)
    }

    fn graph(&self) -> Graph {
        Graph::new(&self.scene).expect("the console changes no rule that has a range")
    }

    fn set_end(&mut self, name: &str, end: fn(&mut Scene) -> &mut Option<Cell>) -> Flow {
        let (graph, map) = (self.graph(), &self.scene.map);
        let free_cell = |text: &str| {
            let cell = parse_cell(text, map).map_err(|error| error.to_string())?;
            graph.check_end(cell).map(|()| cell).map_err(|error| error.to_string())
        };
        if let Some(cell) = self
            .terminal
            .ask_for(&format!("{name}, as column,row from 0,0 at the top left"), free_cell)?
        {
            *end(&mut self.scene) = Some(cell);
        }
        Ok(())
    }

    fn type_walls(&mut self, is_wall: bool) -> Flow {
        self.say("One pair is a cell, two are a rectangle's corners, more are separate cells.\nAn empty line ends the list.")?;
        while let Some(cells) = self.terminal.ask_for("Cells", |text| {
            parse_walls(text, &self.scene.map).map_err(|error| error.to_string())
        })? {
            let ends: Vec<Cell> = self.scene.stops().collect();
            let (spared, changed): (Vec<Cell>, Vec<Cell>) =
                cells.into_iter().partition(|cell| is_wall && ends.contains(cell));
            changed.iter().for_each(|&cell| self.scene.map.set_wall(cell, is_wall));
            let note =
                if spared.is_empty() { "" } else { " The origin and the destination stay free." };
            self.say(format_args!("  The grid has {} walls.{note}", count(self.walls())))?;
        }
        Ok(())
    }

    fn add_blocks(&mut self) -> Flow {
        let number = |text: &str| {
            text.parse()
                .ok()
                .filter(|&blocks: &usize| blocks <= 100_000)
                .ok_or("Type a number up to 100000".into())
        };
        if let Some(blocks) = self.terminal.ask_for("How many blocks", number)? {
            let seed = self.next_seed();
            self.scene.add_blocks(blocks, seed);
        }
        Ok(())
    }

    fn add(&mut self, obstacles: Obstacles) -> Flow {
        let seed = self.next_seed();
        self.scene.add_obstacles(obstacles, seed);
        Ok(())
    }

    fn next_seed(&mut self) -> u64 {
        let next = self.scene.seed.wrapping_add(1);
        std::mem::replace(&mut self.scene.seed, next)
    }

    fn set_seed(&mut self) -> Flow {
        let seed = self
            .terminal
            .ask_for("Seed", |text| text.parse().or(Err("Type a whole number".into())))?;
        self.scene.seed = seed.unwrap_or(self.scene.seed);
        Ok(())
    }

    fn clear(&mut self) -> Flow {
        self.scene.map =
            self.scene.map.clone().with_walls(Layer::filled(self.scene.map.size(), false));
        Ok(())
    }

    fn renew(&mut self) -> Flow {
        let size = |text: &str| match parse_size(text) {
            Ok(size) if size.area() > Self::MOST_CELLS => {
                Err(format!("The console takes up to {} cells", count(Self::MOST_CELLS)))
            }
            parsed => parsed.map_err(|error| error.to_string()),
        };
        if let Some(size) = self.terminal.ask_for("Size, as columns x rows", size)? {
            self.scene =
                Scene { map: Map::new(size), start: None, goal: None, ..self.scene.clone() };
        }
        Ok(())
    }

    fn switch_moves(&mut self) -> Flow {
        self.scene.rules.moves =
            if self.scene.rules.moves == Moves::Four { Moves::Eight } else { Moves::Four };
        Ok(())
    }

    fn choose_algorithm(&mut self) -> Flow {
        let options = Vec::from_iter(('A'..).zip(Scenario::Grid.algorithms()));
        for (letter, algorithm) in &options {
            let how = algorithm.working_in(Scenario::Grid);
            self.say(format_args!("  {letter}) {:<21}{how}", algorithm.title()))?;
        }
        let named = |text: &str| {
            let chosen = options.iter().find(|(letter, algorithm)| {
                let names = [letter.to_string(), algorithm.to_string(), algorithm.title().into()];
                names.iter().any(|name| name.eq_ignore_ascii_case(text))
            });
            chosen.map(|&(_, &algorithm)| algorithm).ok_or("Type one of those letters".into())
        };
        if let Some(algorithm) = self.terminal.ask_for("Algorithm", named)? {
            self.scene.method = algorithm.into();
        }
        Ok(())
    }

    fn solve(&mut self) -> Flow {
        let Some((start, goal)) = self.scene.start.zip(self.scene.goal) else {
            return self.say("Set the origin and the destination first.");
        };
        let (graph, method) = (self.graph(), self.scene.method);
        match graph.solve(start, goal, method) {
            Ok(outcome) => {
                self.show(outcome.route.as_ref().map_or(&[], |route| &route.cells))?;
                let route = outcome.route.as_ref();
                let result =
                    route.map_or("no path".into(), |route| describe(Scenario::Grid, route));
                self.say(format_args!(
                    "Result: {result}; {} cells explored in {}.",
                    count(outcome.expanded),
                    elapsed(outcome.time)
                ))?;
                let judge =
                    |route| graph.verdict(&[start, goal], method, route, &Default::default()).ok();
                match route.filter(|_| !graph.is_exact(method)).and_then(judge) {
                    Some(missed @ Verdict::Missed { .. }) => {
                        self.say(format_args!("That is {missed}."))
                    }
                    _ => Ok(()),
                }
            }
            Err(error) => self.say(error),
        }
    }

    fn show(&mut self, route: &[Cell]) -> Flow {
        self.say(format_args!("\n{}", text_picture(&self.scene, &self.graph(), route, self.style)))
    }
}
