mod examples;
mod history;
mod lessons;
mod pictures;
mod simulation;
mod store;
mod trials;
