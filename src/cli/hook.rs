#[derive(clap::Args)]
pub struct Args {}

pub fn run() {}
