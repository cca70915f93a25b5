use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use plywise_dynamic::files::Source;
use plywise_dynamic::style;
use plywise_web::limits::DEFAULT_SEARCHES;
use plywise_web::{Files, Site, link_to};
use serde_json::json;

use super::{Context, Status};
use crate::server::{Server, host_name};
use crate::terminal::warn;

const DEFAULT_PORT: u16 = 7878;

/// Play and analyse in the browser
#[derive(clap::Args)]
#[command(after_help = "Example: plywise serve --net champion.json")]
pub struct Serve {
    /// The game to open. Any that are given as FILE.py[:Class] join the bundled ones
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    /// The port, or 0 for any free one [default: 7878 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Answer to this host name too, such as a proxy's. Repeat it for others
    #[arg(long, value_name = "NAME", value_parser = host_name)]
    allow_host: Vec<String>,
    /// Offer this network as an opponent and an evaluator in its game. Repeat it for other games
    #[arg(long, value_name = "FILE")]
    net: Vec<PathBuf>,
    /// Give the engine and the solver these endgame tables. Repeat it for other games
    #[arg(long, value_name = "DIR")]
    endgames: Vec<PathBuf>,
    /// The most searches that run at once
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEARCHES)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    searches: u16,
}

impl Serve {
    pub fn run(self, context: &Context) -> Result<Status> {
        let games = self.games.iter().map(|name| context.catalog.create(name));
        let games = games.collect::<Result<Vec<_>, _>>()?;
        // The page opens its first game by itself, which is that of the first file.
        let is_named = self.games.first().is_some_and(|name| Source::parse(name).is_none());
        let link = if is_named { link_to(games[0].name()) } else { String::new() };
        let files = Files::new(&context.catalog, &self.net, &self.endgames)?;
        for folder in &self.endgames {
            // They may be for a variant, so this is no error.
            if context.catalog.games().all(|game| game.endgame_stats(folder).is_err()) {
                warn(format_args!(
                    "{} has no sound tables for any game's usual rules; 'endgame stats' says why",
                    folder.display()
                ));
            }
        }
        let site = Site::new(context.catalog.clone(), files, context.seed);
        let listener = self.listen()?;
        let mut address = listener.local_addr()?;
        if !self.host.is_loopback() {
            warn(format_args!("anyone who can reach port {} can run searches", address.port()));
        }
        if self.host.is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let url = format!("http://{address}/{link}");
        context.out.json(&json!({"url": url}))?;
        context.out.text(format_args!("Play at {} (Ctrl-C to stop)", style::strong(&url)))?;
        match Server::new(site, self.searches.into(), self.allow_host).run(listener)? {}
    }

    fn listen(&self) -> Result<TcpListener> {
        let ports = self.port.map_or(vec![DEFAULT_PORT, 0], |port| vec![port]);
        let addresses: Vec<_> =
            ports.iter().map(|&port| SocketAddr::new(self.host, port)).collect();
        TcpListener::bind(&addresses[..]).with_context(|| {
            format!("cannot listen on {}; try another --port or --host", addresses[0])
        })
    }
}
