//! `serve`.

use std::net::IpAddr;
use std::time::Duration;

use clap::Args;

use super::Exit;
use super::arguments::seconds;
use crate::Result;

#[derive(Args)]
pub struct Serve {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8405)]
    pub port: u16,
    /// Open the page to the network, on one address or all, behind a random token
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    pub host: Option<IpAddr>,
    /// The time for each puzzle's search
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub time_limit: Duration,
}

pub fn run(arguments: &Serve) -> Result<Exit> {
    crate::web::serve(arguments.host, arguments.port, arguments.time_limit)?;
    Ok(Exit::Success)
}
