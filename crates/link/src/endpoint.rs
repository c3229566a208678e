//! `HOST:PORT` as people type it.

use std::fmt;
use std::net::{SocketAddr, ToSocketAddrs};

use luckwright_core::{Error, Result, text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Endpoint {
    /// An IPv6 address keeps its brackets.
    host: String,
    port: u16,
}

impl Endpoint {
    /// Takes `HOST:PORT`, `HOST` or `PORT`.
    pub(crate) fn parse(typed: &str, default_port: u16) -> Result<Self> {
        let typed = typed.trim();
        let (host, port) = match typed.rsplit_once(':') {
            Some((host, port)) if !typed.ends_with(']') => (host, port.parse().ok()),
            _ if typed.bytes().all(|byte| byte.is_ascii_digit()) => ("", typed.parse().ok()),
            _ => (typed, Some(default_port)),
        };
        let host = if host.is_empty() { "127.0.0.1" } else { host };
        let is_name = host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
        match port {
            Some(port @ 1..) if is_name || format!("{host}:1").parse::<SocketAddr>().is_ok() => {
                Ok(Self { host: host.to_owned(), port })
            }
            _ => Err(Error::new(format!("{} is not a host and port", text::quote(typed)))
                .with_help(format!("write it as 127.0.0.1:{default_port}"))),
        }
    }

    /// Its addresses, of which there is at least one. IPv4 comes first, since `localhost` often
    /// has both kinds and RetroArch listens only on that one.
    pub(crate) fn resolve(&self) -> Result<Vec<SocketAddr>> {
        let mut addresses: Vec<_> =
            self.to_string().to_socket_addrs().into_iter().flatten().collect();
        addresses.sort_by_key(SocketAddr::is_ipv6);
        if addresses.is_empty() {
            return Err(Error::new(format!("there is no host called {}", text::quote(&self.host)))
                .with_help("check the name, or give its address"));
        }
        Ok(addresses)
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_in_what_is_left_out() {
        let parsed = |typed| Endpoint::parse(typed, 9).map(|endpoint| endpoint.to_string()).ok();
        for (typed, whole) in [
            ("localhost:80", "localhost:80"),
            (" localhost ", "localhost:9"),
            ("80", "127.0.0.1:80"),
            (":80", "127.0.0.1:80"),
            ("[::1]", "[::1]:9"),
            ("[::1]:80", "[::1]:80"),
        ] {
            assert_eq!(parsed(typed).as_deref(), Some(whole));
        }
        for typed in ["", "a:", "a:0", "a:65536", "a b:1", "::1", "udp://a:1", "a:port"] {
            assert_eq!(parsed(typed), None, "{typed}");
        }
    }
}
