//! A step of a search as the lines of pseudo-code that it ran, with their values filled in.

use crate::map::typed::cell_name;
use crate::map::{Cell, Size};
use crate::number::amount;
use crate::search::algorithms::pseudocode::{Line, Role};
use crate::search::{Algorithm, Attempt, CellState, Method, Phase, Policy, Reading, Trace};

/// One pass's pseudo-code, at one of its steps.
pub struct Listing {
    /// Each is indented by two spaces a level.
    pub lines: Vec<String>,
    /// The lines that the step ran, in order. There is at least one.
    pub executions: Vec<Execution>,
    /// The place among those of the one that best sums the step up.
    pub summary: usize,
}

/// One run of one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Execution {
    /// Its place among [`Listing::lines`].
    pub line: usize,
    /// What it worked out, such as "4 + 1 < 7? yes".
    pub values: String,
    /// The neighbour that it is about.
    pub neighbour: Option<Cell>,
    /// Whether it gives that neighbour a new path.
    pub relaxes: bool,
}

impl Listing {
    /// `is_last` says that the search ends with this step.
    pub fn new(method: Method, trace: &Trace, step: u32, size: Size, is_last: bool) -> Self {
        let phase = trace.phase_at(step);
        let lines = method_of(phase, method).pseudocode();
        let report = trace.report(step);
        let state = report.map(|report| report.state).or(trace.open_at(0, 1).first().copied());
        let mut writer = Writer { lines, trace, step, size, state, executions: Vec::new() };
        match report {
            None => writer.run(Role::Start, None, true),
            Some(report) => writer.run_step(report.state.cell, report.backs_up, is_last),
        }
        let mut executions = writer.executions;
        if executions.is_empty() {
            let values = String::new();
            executions.push(Execution { line: 0, values, neighbour: None, relaxes: false });
        }
        let sums_up =
            |it: &Execution| matches!(lines[it.line].role, Role::Expand | Role::BackUp | Role::End);
        let summary = executions.iter().rposition(sums_up).unwrap_or(0);
        let lines = lines.iter().map(|line| in_terms_of(phase, line.code)).collect();
        Self { lines, executions, summary }
    }
}

/// The first of two passes has an algorithm of its own.
fn method_of(phase: &Phase, method: Method) -> Method {
    match phase.policy() {
        Policy::Cost if !phase.is_bidirectional => Algorithm::Dijkstra.into(),
        Policy::Queue => Algorithm::Bfs.into(),
        _ => method,
    }
}

fn in_terms_of(phase: &Phase, template: &str) -> String {
    // A formula is not broken across lines.
    let [lowest, better, extended] = if phase.seeks_widest() {
        ["greatest", ">", "min(g(n),\u{a0}flow(n,\u{a0}m))"]
    } else {
        ["lowest", "<", "g(n)\u{a0}+\u{a0}cost(n,\u{a0}m)"]
    };
    template.replace("{lowest}", lowest).replace("{<}", better).replace("{g + cost}", extended)
}

/// A cost, with its price where it has one.
pub fn cost_text(Reading { value, price }: Reading) -> String {
    match price {
        _ if value.is_infinite() => "∞".into(),
        Some(price) => format!("{} (${price})", amount(value)),
        None => amount(value),
    }
}

struct Writer<'a> {
    lines: &'static [Line],
    trace: &'a Trace,
    step: u32,
    size: Size,
    /// The cell of the step.
    state: Option<CellState>,
    executions: Vec<Execution>,
}

impl Writer<'_> {
    fn run_step(&mut self, cell: Cell, backs_up: bool, is_last: bool) {
        let phase = self.trace.phase_at(self.step);
        if phase.round_at(self.step).is_some_and(|round| round.first_step == self.step) {
            self.run(Role::Round, None, true);
        }
        self.run(if backs_up { Role::BackUp } else { Role::Expand }, None, true);
        let tests_goal = !backs_up && self.lines.iter().any(|line| line.role == Role::GoalTest);
        // D* Lite gives the neighbours their costs first, which later repairs need.
        let tests_last = phase.is_backward;
        let is_goal = phase.ranking.end == Some(cell);
        if tests_goal && !tests_last {
            self.run(Role::GoalTest, None, is_goal);
            if is_goal {
                return;
            }
        }
        let mut attempts = self.trace.attempts(self.step);
        if phase.policy() == Policy::Stack {
            attempts.reverse();
        }
        for attempt in attempts {
            let outcome = if attempt.is_taken { Role::Update } else { Role::Otherwise };
            for role in [Role::Neighbour, Role::Compare, outcome] {
                self.run(role, Some(attempt), attempt.is_taken);
            }
        }
        if tests_last {
            self.run(Role::GoalTest, None, is_goal);
            if is_goal {
                return;
            }
        }
        if is_last {
            self.run(Role::End, None, true);
        }
    }

    /// Runs the line that has a role, if the algorithm has one.
    fn run(&mut self, role: Role, attempt: Option<Attempt>, answer: bool) {
        let Some(line) = self.lines.iter().position(|line| line.role == role) else { return };
        let template = in_terms_of(self.trace.phase_at(self.step), self.lines[line].values);
        let mut values = String::new();
        for piece in template.split_inclusive('}') {
            let (text, name) = piece.split_once('{').unwrap_or((piece, ""));
            values += text;
            values += &self.value(name.trim_end_matches('}'), attempt, answer).unwrap_or_default();
        }
        let relaxes = matches!(role, Role::Update | Role::Otherwise);
        let neighbour = attempt.map(|attempt| attempt.cell);
        self.executions.push(Execution { line, values, neighbour, relaxes });
    }

    fn value(&self, name: &str, attempt: Option<Attempt>, answer: bool) -> Option<String> {
        let (phase, state) = (self.trace.phase_at(self.step), self.state?);
        let g = cost_text(state.g);
        Some(match name {
            "n" => cell_name(state.cell, self.size),
            "g" => g,
            "scores" => match state.h.zip(state.f) {
                Some((h, _)) if phase.policy() == Policy::Estimate => format!("h = {}", amount(h)),
                Some((h, f)) => format!("g = {g}, h = {}, f = {}", amount(h), amount(f)),
                None => format!("g = {g}"),
            },
            "round" => phase.round_at(self.step)?.number.to_string(),
            "bound" => amount(phase.round_at(self.step)?.bound?),
            "answer"
                if attempt.is_some_and(|it| it.is_too_late) && phase.ranking.goal.is_some() =>
            {
                if phase.policy() == Policy::Estimate { "no" } else { "too late" }.into()
            }
            "answer" => if answer { "yes" } else { "no" }.into(),
            "m" => cell_name(attempt?.cell, self.size),
            "sum" if phase.seeks_widest() => format!("min({g}, {})", cost_text(attempt?.cost)),
            "sum" => format!("{g} + {}", cost_text(attempt?.cost)),
            "new" => cost_text(attempt?.new),
            "old" => attempt?
                .old
                .map_or(if phase.seeks_widest() { "none" } else { "∞" }.into(), cost_text),
            "f" => match self.trace.state_at(attempt?.cell, self.step)?.f {
                Some(f) => amount(f),
                None => self.trace.path_back(state.cell, self.step).count().to_string(),
            },
            _ => return None,
        })
    }
}
