//! The `host` and `join` arguments that both front-ends take.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{ArgGroup, Args, value_parser};
use tetris_net::client::Errand;
use tetris_net::protocol::Terms;
use tetris_net::{Address, Invitation, limits};

use super::Failure;
use super::files::read_rules;
use crate::online::{Venue, Visit};
use crate::playing::Level;

/// The arguments of `host`.
#[derive(Args, Clone, Debug)]
#[command(group(ArgGroup::new("unattended").arg("bot")))]
pub struct HostArgs {
    /// Open the room on this server [default: run one here, for the local network]
    #[arg(long, value_name = "URL")]
    server: Option<Address>,
    /// Where the server that is run here listens [default: 0.0.0.0:7474]
    #[arg(long, value_name = "ADDRESS", conflicts_with = "server", value_parser = tetris_server::listen_address)]
    listen: Option<SocketAddr>,
    /// A preset or a rules file
    #[arg(long, value_name = "NAME|FILE", default_value = "versus")]
    rules: PathBuf,
    /// How many may play, from 2 to 8 [default: 8, but 2 with --json]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u8).range(2..=i64::from(limits::SEATS)))]
    seats: Option<u8>,
    /// How many rounds win a match
    #[arg(long, value_name = "N", default_value_t = Terms::default().first_to, allow_negative_numbers = true, value_parser = value_parser!(u8).range(1..))]
    first_to: u8,
    /// The same seed deals the same pieces [default: a new one each match]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    shared: RoomArgs,
}

/// The arguments of `join`.
#[derive(Args, Clone, Debug)]
#[command(group(ArgGroup::new("unattended").args(["bot", "watch"]).multiple(true)))]
pub struct JoinArgs {
    /// The room's link, or its code if the settings name the server
    #[arg(value_name = "LINK|CODE")]
    link: Invitation,
    /// Only watch
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    shared: RoomArgs,
}

#[derive(Args, Clone, Debug)]
struct RoomArgs {
    /// Write each match to this file as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let the bot play in your place, at a level from 1 to 10
    #[arg(long, value_name = "LEVEL", allow_negative_numbers = true)]
    bot: Option<Level>,
    /// Show nothing: be ready at once, and print how one match ends as JSON
    #[arg(long, requires = "unattended")]
    json: bool,
}

impl HostArgs {
    /// Reads the rules, and says where to go and whether to go there unattended.
    pub fn visit(&self) -> Result<(Visit, bool), Failure> {
        let seats = self.seats.unwrap_or(if self.shared.json { 2 } else { limits::SEATS });
        let terms = Terms { seats, first_to: self.first_to, seed: self.seed, ..Terms::default() };
        let venue = self.server.clone().map_or(Venue::Here(self.listen), Venue::At);
        Ok(self.shared.of(Visit::new(venue, Errand::Host(terms.under(&read_rules(&self.rules)?)))))
    }
}

impl JoinArgs {
    /// Says where to go, and whether to go there unattended.
    pub fn visit(&self) -> (Visit, bool) {
        self.shared.of(Visit::invited(Invitation {
            watch: self.watch || self.link.watch,
            ..self.link.clone()
        }))
    }
}

impl RoomArgs {
    fn of(&self, visit: Visit) -> (Visit, bool) {
        (Visit { record: self.record.clone(), bot: self.bot, ..visit }, self.json)
    }
}
