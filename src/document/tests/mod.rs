mod examples;
mod history;
mod pictures;
mod simulation;
mod store;
mod trials;
