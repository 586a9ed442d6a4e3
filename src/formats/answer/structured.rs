//! A Posthoc search trace, in YAML or JSON, and the JSON that `solve` prints.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_saphyr::Spanned;

use super::tokens::coordinate;
use super::{Answer, AnswerKind, on_line};
use crate::formats::error::{Fault, Result, refuse};
use crate::map::Cell;

/// Its `views` and the rest say only how to draw it.
#[derive(Deserialize)]
struct Posthoc {
    #[serde(alias = "eventList")]
    events: Vec<Spanned<Event>>,
}

#[derive(Deserialize)]
struct Event {
    #[serde(rename = "type", default)]
    kind: String,
    x: Option<f64>,
    y: Option<f64>,
    /// Where the first versions of the format kept a node's place.
    variables: Option<Box<Event>>,
}

#[derive(Deserialize)]
struct Solved {
    path: Option<Vec<Spanned<[f64; 2]>>>,
    #[serde(rename = "found")]
    _found: IgnoredAny,
}

/// `None` for any other text.
pub(super) fn read(text: &str, kind: AnswerKind) -> Result<Option<Answer>> {
    let has_key = |key: &str| {
        let rests = text.match_indices(key).map(|(at, _)| &text[at + key.len()..]);
        rests.into_iter().any(|rest| rest.trim_start_matches(['"', ' ']).starts_with(':'))
    };
    match (has_key("events") || has_key("eventList"), has_key("\"found"), kind) {
        (true, _, AnswerKind::Expansions) => expansions(&parse::<Posthoc>(text)?.events).map(Some),
        (true, _, AnswerKind::Path) => {
            refuse!("a Posthoc trace is an order of expansion, not a path")
        }
        (_, true, AnswerKind::Path) => {
            let mut answer = Answer::default();
            for pair in parse::<Solved>(text)?.path.unwrap_or_default() {
                let line = pair.referenced.line() as usize;
                answer.push(cell(pair.value, line)?, line);
            }
            Ok(Some(answer))
        }
        (_, true, AnswerKind::Expansions) => refuse!("it holds a path, not an order of expansion"),
        _ => Ok(None),
    }
}

/// YAML includes JSON.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    // The usual limits are for settings. These leave those against aliases that multiply.
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_total_scalar_bytes: usize::MAX,
        },
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(text, options).map_err(Fault::new)
}

/// Programs name their events as they please. One that logs no expansion may log each closing.
fn expansions(events: &[Spanned<Event>]) -> Result<Answer> {
    let of_kind = |kind: &'static str| {
        events.iter().filter(move |event| event.value.kind.to_lowercase().starts_with(kind))
    };
    let Some(kind) = ["expan", "clos"].into_iter().find(|kind| of_kind(kind).next().is_some())
    else {
        refuse!("no event has the type “expand”, “expanding”, “close” or “closing”");
    };
    let mut answer = Answer::default();
    for event in of_kind(kind) {
        let line = event.referenced.line() as usize;
        let place = event.value.variables.as_deref().unwrap_or(&event.value);
        let Some((x, y)) = place.x.zip(place.y) else {
            return Err(on_line(line, "an event of a grid's trace needs an x and a y"));
        };
        answer.push(cell([x, y], line)?, line);
    }
    Ok(answer)
}

fn cell(pair: [f64; 2], line: usize) -> Result<Cell> {
    let [x, y] = pair.map(|value| coordinate(value).map_err(|cause| on_line(line, cause)));
    Ok(Cell::new(x?, y?))
}
