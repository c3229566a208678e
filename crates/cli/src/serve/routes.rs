//! What is at each address. A path is only ever looked up in the embedded list.

use hyper::body::Incoming;
use hyper::{Method, Request, StatusCode};
use luckwright_core::{Error, text};
use serde_json::json;

use super::answer::JobQueue;
use super::guard;
use super::reply::{self, JSON, Reply};
use crate::embedded;
use crate::ff6::live::Feed;

pub(super) struct Site {
    jobs: JobQueue,
    feed: Option<Feed>,
}

impl Site {
    pub(super) fn new(feed: Option<Feed>) -> Self {
        Self { jobs: JobQueue::new(), feed }
    }

    pub(super) async fn respond(&self, request: Request<Incoming>) -> Reply {
        if let Err(error) = guard::check(&request) {
            return reply::refusal(StatusCode::FORBIDDEN, &error);
        }
        let path = request.uri().path().to_owned();
        match (path.strip_prefix("/api/"), request.method()) {
            (Some(name), &Method::POST) => self.jobs.answer(name, request).await,
            (Some(_), _) => reply::wrong_method("POST"),
            (None, &Method::GET | &Method::HEAD) => self.get(&path),
            (None, _) => reply::wrong_method("GET, HEAD"),
        }
    }

    fn get(&self, path: &str) -> Reply {
        match path {
            "/site.json" => reply::whole(JSON, self.description()),
            "/live/reading" => self.reading(),
            "/live" => reply::redirect("/live/"),
            _ => file(path).unwrap_or_else(|| {
                let error = Error::new(format!("there is nothing at {}", text::quote(path)));
                let help = "the page is at /, and operations at /api/NAME";
                reply::refusal(StatusCode::NOT_FOUND, &error.with_help(help))
            }),
        }
    }

    fn reading(&self) -> Reply {
        let Some(feed) = &self.feed else {
            let error = Error::new("this server is not following a game")
                .with_help("start it with --retroarch, --sni or --state");
            return reply::refusal(StatusCode::NOT_FOUND, &error);
        };
        reply::whole(JSON, feed.json())
    }

    /// Tells the page which form it is in. The static site has a file of the same shape.
    fn description(&self) -> String {
        let examples = embedded::examples();
        let (version, live) = (env!("CARGO_PKG_VERSION"), self.feed.is_some());
        json!({ "engine": "server", "version": version, "live": live, "examples": examples })
            .to_string()
    }
}

fn file(path: &str) -> Option<Reply> {
    let index = if path.ends_with('/') { "index.html" } else { "" };
    let wanted = format!("{}{index}", path.strip_prefix('/')?);
    let contents = embedded::page_file(&wanted)?;
    let content_type = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    Some(reply::whole(content_type, contents.into_owned()))
}
