//! HTTP responses, each with the headers that confine the page.

use http_body_util::{Either, Full, channel::Channel};
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};
use luckwright_api::error_reply;
use luckwright_core::Error;

pub(super) const JSON: &str = "application/json";
const POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'self'";

/// A body that is ready, or one that is still being written.
type Body = Either<Full<Bytes>, Channel<Bytes>>;
pub(super) type Reply = Response<Body>;

pub(super) fn whole(content_type: &'static str, body: impl Into<Bytes>) -> Reply {
    with_headers(content_type, Either::Left(Full::new(body.into())))
}

pub(super) fn streamed(content_type: &'static str, body: Channel<Bytes>) -> Reply {
    with_headers(content_type, Either::Right(body))
}

pub(super) fn refusal(status: StatusCode, error: &Error) -> Reply {
    let mut reply = whole(JSON, error_reply(error));
    *reply.status_mut() = status;
    reply
}

pub(super) fn redirect(path: &'static str) -> Reply {
    let mut reply = whole("text/plain", path);
    *reply.status_mut() = StatusCode::FOUND;
    reply.headers_mut().insert(header::LOCATION, HeaderValue::from_static(path));
    reply
}

pub(super) fn wrong_method(allowed: &'static str) -> Reply {
    let error = Error::new("this address does not take that method");
    let error = error.with_help(format!("use {allowed}"));
    let mut reply = refusal(StatusCode::METHOD_NOT_ALLOWED, &error);
    reply.headers_mut().insert(header::ALLOW, HeaderValue::from_static(allowed));
    reply
}

fn with_headers(content_type: &'static str, body: Body) -> Reply {
    let mut reply = Response::new(body);
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    reply.headers_mut().extend(headers.map(|(name, text)| (name, HeaderValue::from_static(text))));
    reply
}
