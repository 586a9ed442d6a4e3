mod examples;
mod history;
mod store;
