//! Keeps other web sites out. A browser lets any page send requests to this computer, under its own
//! `Origin` or, by pointing its name at 127.0.0.1, under its own `Host`.

use hyper::header::{HOST, ORIGIN};
use hyper::{Request, http::uri::Authority};
use luckwright_core::{Error, Result};

const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

/// Passes a request that names this computer, and that no other site's page sent.
pub(super) fn check<B>(request: &Request<B>) -> Result<()> {
    let mut hosts = request.headers().get_all(HOST).iter();
    let host = hosts.next().and_then(|host| host.to_str().ok()).unwrap_or_default();
    let target = request.uri().authority().map_or(host, Authority::as_str);
    if !is_own(host) || !is_own(target) || hosts.next().is_some() {
        return Err(Error::new("the request's Host is not this computer")
            .with_help("open the page at 127.0.0.1 or localhost"));
    }
    let own_origin = format!("http://{host}");
    let mut origins = request.headers().get_all(ORIGIN).iter();
    if !origins.all(|origin| origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes())) {
        return Err(Error::new("the request comes from another site's page")
            .with_help("only Luckwright's own page, and programs that send no Origin, may ask"));
    }
    Ok(())
}

/// Any port will do, since a tunnel may have changed it.
fn is_own(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    port.parse::<u16>().is_ok() && OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}
