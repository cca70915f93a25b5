//! Keeps other sites' pages from using the server through a visitor's browser.

use std::net::IpAddr;

use hyper::header::{HOST, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{Request, StatusCode};
use plywise::InputError;
use plywise_web::Refusal;

/// Refuses a request that is not for the address `local` on which it came in, or not from our page.
pub fn check<B>(request: &Request<B>, local: IpAddr) -> Result<(), Refusal> {
    let header = |name: &str| {
        request.headers().get(name).map(|value| String::from_utf8_lossy(value.as_bytes()))
    };
    let refuse = |message: String| Err(Refusal::new(StatusCode::FORBIDDEN, message));
    let host = header(HOST.as_str()).unwrap_or_default();
    if !is_own(&host, local.to_canonical()) {
        let host = InputError::quote(&host);
        return refuse(format!("foreign Host {host}; use the address that the server printed"));
    }
    let own_origin = format!("http://{host}");
    if let Some(origin) = header(ORIGIN.as_str()).filter(|it| !it.eq_ignore_ascii_case(&own_origin))
    {
        let origin = InputError::quote(&origin);
        return refuse(format!("foreign Origin {origin}; only the server's own page may ask"));
    }
    // An image or a frame on another site sends no Origin. A link to the page itself is welcome.
    let is_foreign = header("sec-fetch-site").is_some_and(|site| site.ends_with("-site"));
    if is_foreign && request.uri().path() != "/" {
        return refuse("another site asked for this; only the server's own page may".to_owned());
    }
    Ok(())
}

/// Any name but `localhost` could be rebound to us by whoever owns it. The port is free, so that
/// it can be forwarded.
fn is_own(host: &str, local: IpAddr) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.is_loopback() || address == local,
        Err(_) => authority.host().eq_ignore_ascii_case("localhost"),
    }
}
