mod examples;
mod history;
mod pictures;
mod store;
mod trials;
