//! `luckwright serve`: the web page and every operation, over HTTP on this computer alone.

mod answer;
mod body;
mod guard;
mod reply;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use clap::Subcommand;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use luckwright_core::{Error, Result};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use self::routes::Site;
use crate::ff6::live::FeedArgs;
use crate::ui::{self, Exit, Ui};

/// More connections than this wait their turn.
const MAX_CONNECTIONS: usize = 256;
/// How long a client may take over a request's head.
const HEAD_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Serve the web page, and every operation, to this computer only
    #[command(after_help = "Example:\n  luckwright serve --port 7777")]
    Serve(Box<Args>),
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, default_value = "7777", value_parser = crate::args::number::<u16>)]
    port: u16,
    #[command(flatten)]
    feed: FeedArgs,
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self::Serve(args) = self;
        let site = Site::new(args.feed.start(ui)?);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|cause| Error::new(format!("cannot start: {cause}")))?;
        runtime.block_on(listen(args.port, site))
    }
}

/// Serves until the process is stopped.
async fn listen(port: u16, site: Site) -> Result<Exit> {
    let refused = |cause: io::Error| {
        Error::new(format!("cannot listen on port {port}: {cause}"))
            .with_help("choose another port, or 0 for any that is free")
            .at("port")
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(refused)?;
    let address = listener.local_addr().map_err(refused)?;
    ui::print_bytes(format!("Luckwright is at http://{address}/ (Ctrl-C stops it)\n").as_bytes())?;

    let (site, slots) = (Arc::new(site), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
    loop {
        let slot = slots.clone().acquire_owned().await;
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file handles, most likely, which passes as connections close.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let site = site.clone();
        tokio::spawn(async move {
            serve_connection(stream, &site).await;
            drop(slot);
        });
    }
}

/// Answers one connection's requests. If it breaks, there is nobody left to tell.
async fn serve_connection(stream: TcpStream, site: &Site) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async { Ok::<_, Infallible>(site.respond(request).await) });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT);
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}
