//! Who may call a route, and how often.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use daucus_runtime::account::Role;
use daucus_runtime::value::Address;
use governor::{DefaultKeyedRateLimiter, Quota};

use crate::documents::tokens;
use crate::failure::{Failure, Outcome, require};
use crate::people::{User, sessions};
use crate::{Gateway, GatewayConfig, Shared, limits};

/// How many seconds' worth of requests may come at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(4).expect("it is not zero");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    /// With no sign-in. What is not a GET must come from the gateway's own pages.
    Anyone,
    /// As `Anyone`, on a testnet only.
    Sandbox,
    /// Whoever has shown that they hold a key.
    SignedIn,
    /// Signed in, with an account on the chain.
    Member,
    /// A member that has this role on the chain now, and is not frozen.
    Officer(Role),
    /// A member that holds GOV.
    Council,
    /// A program that gives its id and secret.
    ClientCredentials,
    /// A program that gives a bearer token.
    Client,
    /// Whoever has the signed URL.
    SignedUrl,
}

pub struct Rates {
    strangers: DefaultKeyedRateLimiter<IpAddr>,
    members: DefaultKeyedRateLimiter<[u8; 20]>,
    integrators: DefaultKeyedRateLimiter<[u8; 20]>,
}

impl Rates {
    pub fn new(config: &GatewayConfig) -> Self {
        let quota = |rate: NonZeroU32| Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        Self {
            strangers: DefaultKeyedRateLimiter::keyed(quota(config.requests_per_second)),
            members: DefaultKeyedRateLimiter::keyed(quota(config.requests_per_second)),
            integrators: DefaultKeyedRateLimiter::keyed(quota(config.api_requests_per_second)),
        }
    }

    pub fn forget_the_idle(&self) {
        self.strangers.retain_recent();
        self.members.retain_recent();
        self.integrators.retain_recent();
    }

    fn admit(&self, payer: Payer) -> Outcome<()> {
        let admitted = match payer {
            Payer::Stranger(address) => self.strangers.check_key(&address),
            Payer::Member(account) => self.members.check_key(&account.0),
            Payer::Integrator(account) => self.integrators.check_key(&account.0),
        };
        admitted.map_err(|_| {
            Failure::new(StatusCode::TOO_MANY_REQUESTS, "too_many_requests", "too many requests; wait a second")
        })
    }
}

/// Whose allowance a request comes out of. Keys cost nothing to make, so one with no account has none of its own.
#[derive(Clone, Copy)]
enum Payer {
    Stranger(IpAddr),
    Member(Address),
    Integrator(Address),
}

pub fn header_of<'a>(request: &'a Parts, name: &str) -> Option<&'a str> {
    request.headers.get(name)?.to_str().ok()
}

fn stranger(config: &GatewayConfig, request: &Parts) -> Payer {
    let forwarded = request.headers.get_all("x-forwarded-for").iter().next_back().filter(|_| config.behind_proxy);
    let forwarded = forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    let peer = request.extensions.get::<SocketAddr>().map(SocketAddr::ip);
    Payer::Stranger(match forwarded.or(peer).unwrap_or(Ipv6Addr::UNSPECIFIED.into()).to_canonical() {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    })
}

/// Stands before every handler, and hands it the caller.
pub async fn guard(
    State((gateway, who)): State<(Arc<Gateway>, Who)>,
    request: Request,
    next: Next,
) -> Outcome<Response> {
    let (mut request, body) = request.into_parts();
    let identified = identify(&gateway, who, &mut request).await;
    let own = identified.as_ref().ok().copied().flatten();
    gateway.rates.admit(own.unwrap_or_else(|| stranger(&gateway.config, &request)))?;
    identified?;
    Ok(next.run(Request::from_parts(request, body)).await)
}

/// Stands behind the guard of a route that takes large bodies, so that only so many are in memory.
pub async fn take_turns(State(gateway): Shared, request: Request, next: Next) -> Outcome<Response> {
    let is_small = request.body().size_hint().upper().is_some_and(|bytes| bytes <= limits::DOCUMENT_BYTES as u64);
    let _turn = if is_small { None } else { Some(gateway.large_bodies.acquire().await?) };
    Ok(next.run(request).await)
}

async fn identify(gateway: &Gateway, who: Who, request: &mut Parts) -> Outcome<Option<Payer>> {
    let caller = match who {
        Who::ClientCredentials => tokens::by_credentials(gateway, request).await?,
        Who::Client => tokens::by_bearer(gateway, request).await?,
        Who::SignedUrl => tokens::by_url(gateway, request).await?,
        _ => return identify_person(gateway, who, request).await,
    };
    let payer = Payer::Integrator(caller.integrator);
    request.extensions.insert(caller);
    Ok(Some(payer))
}

async fn identify_person(gateway: &Gateway, who: Who, request: &mut Parts) -> Outcome<Option<Payer>> {
    let config = &gateway.config;
    let is_from_our_pages = header_of(request, header::ORIGIN.as_str()) == Some(&config.origin);
    require!(
        is_from_our_pages || matches!(request.method, Method::GET | Method::HEAD),
        Failure::forbidden("wrong_origin", format_args!("only the pages at {} may ask this", config.origin))
    );
    match who {
        Who::Anyone => return Ok(None),
        Who::Sandbox => {
            // Another site can give its own name a loopback address, and would then be allowed to read the reply.
            let is_ours = header_of(request, "host") == config.origin.strip_prefix("http://");
            require!(config.sandbox_keys.is_some() && is_ours, Failure::not_found("such route"));
            return Ok(None);
        }
        _ => {}
    }
    let user = sessions::user(gateway, request).await?;
    authorise(gateway, who, &user).await?;
    let payer = user.account.as_ref().map(|account| Payer::Member(account.address));
    request.extensions.insert(user);
    Ok(payer)
}

async fn authorise(gateway: &Gateway, who: Who, user: &User) -> Outcome<()> {
    require!(
        who == Who::SignedIn || user.account.is_some(),
        Failure::forbidden("not_a_member", "a registrar has yet to open your account")
    );
    let is_allowed = match who {
        Who::SignedIn | Who::Member => true,
        Who::Officer(role) => user.acts_as(role),
        Who::Council => user.is_of_the_council(gateway).await?,
        _ => false,
    };
    require!(is_allowed, Failure::forbidden("lacks_role", "your account does not have the role for this"));
    Ok(())
}
