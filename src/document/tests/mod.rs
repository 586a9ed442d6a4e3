mod examples;
mod history;
mod store;
mod trials;
