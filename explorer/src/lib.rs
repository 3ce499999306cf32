//! The explorer: plain HTML pages, each rendered from one snapshot, with no script and nothing loaded from elsewhere.
//!
//! Markup is made only by `maud`, which escapes every value, so users' text stays text.

mod account;
mod bridge;
mod certificate;
mod chain;
mod chart;
mod custody;
mod layout;
mod links;
mod lists;
mod mass_id;
mod overview;
mod participant;
mod proposal;
mod receipt;
mod search;

use std::fmt::Display;
use std::str::FromStr;

use daucus_rpc::ApiError;
use daucus_rpc::server::{Page, View};
use daucus_runtime::state::Record;
use http::{StatusCode, Uri};
use layout::Screen;
use maud::html;

const URI_BYTES: usize = 2_048;

type Rendered<T = Screen> = Result<T, ApiError>;

/// The page at `uri`. `staleness` is why the node may be out of date, if it may.
pub fn page(view: &dyn View, uri: &Uri, staleness: Option<&str>) -> Page {
    let request = Request { view, uri };
    let found = match uri.path() {
        _ if uri.to_string().len() > URI_BYTES => Err(invalid(format_args!("the address is over {URI_BYTES} bytes"))),
        "/style.css" => return Page::new("text/css; charset=utf-8", include_str!("style.css")),
        "/icon.svg" => return Page::new("image/svg+xml", include_str!("icon.svg")),
        "/search" => match search::find(&request).as_deref() {
            Ok([only]) => return Page::redirect(&only.href),
            found => found.map(|links| search::results(&request, links)).map_err(Clone::clone),
        },
        _ => request.route(),
    };
    let (status, screen) = found.map_or_else(|error| (error.http_status(), trouble(&error)), |it| (StatusCode::OK, it));
    Page::new("text/html; charset=utf-8", layout::document(view, &screen, staleness).into_string()).with_status(status)
}

fn trouble(error: &ApiError) -> Screen {
    let title = if matches!(error, ApiError::NotFound { .. }) { "Not found" } else { "That did not work" };
    Screen::new("Sorry", title, html! { section.card { p.sentence { (error) "." } } })
}

fn invalid(reason: impl Display) -> ApiError {
    ApiError::InvalidParams { reason: reason.to_string() }
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Rendered<T> {
    text.parse().map_err(invalid)
}

struct Request<'a> {
    view: &'a dyn View,
    uri: &'a Uri,
}

impl Request<'_> {
    fn route(&self) -> Rendered {
        let path = self.uri.path().trim_matches('/');
        match path.split_once('/').unwrap_or((path, "")) {
            ("", "") => overview::page(self),
            ("blocks", "") => chain::blocks(self),
            ("block", height) => chain::block(self, parsed(height)?),
            ("tx", id) => chain::transaction(self, parsed(id)?),
            ("account", address) => account::page(self, &self.named(address)?),
            ("participant", id) => participant::page(self, parsed(id)?),
            ("massids", "") => lists::mass_ids(self),
            ("massid", id) => mass_id::page(self, &self.named(id)?),
            ("certificates", "") => lists::certificates(self),
            ("certificate", id) => certificate::page(self, &self.named(id)?),
            ("offers", "") => lists::offers(self),
            ("offer", id) => custody::offer(self, &self.named(id)?),
            ("custody", "") => lists::custody(self),
            ("vesting", id) => custody::vesting(self, &self.named(id)?),
            ("mandate", id) => custody::mandate(self, &self.named(id)?),
            ("bundle", id) => custody::bundle(self, &self.named(id)?),
            ("reserves", id) => custody::reserves(self, &self.named(id)?),
            ("bridge", "") => bridge::page(self),
            ("purchase", id) => receipt::purchase(self, &self.named(id)?),
            ("retirements", "") => lists::retirements(self),
            ("retirement", id) => receipt::retirement(self, &self.named(id)?),
            ("proposals", "") => lists::proposals(self),
            ("proposal", id) => proposal::page(self, &self.named(id)?),
            _ => Err(ApiError::not_found("such page")),
        }
    }

    /// The record whose key is in the path.
    fn named<R: Record<Key: FromStr<Err: Display> + Display>>(&self, key: &str) -> Rendered<R> {
        let key = parsed(key)?;
        self.view.state().record(&key)?.ok_or_else(|| ApiError::not_found(format_args!("{} {key}", R::TABLE)))
    }

    /// A record that another one names.
    fn expect<R: Record>(&self, key: &R::Key) -> Rendered<R> {
        Ok(self.view.state().expect(key)?)
    }

    fn pairs(&self) -> form_urlencoded::Parse<'_> {
        form_urlencoded::parse(self.uri.query().unwrap_or_default().as_bytes())
    }

    fn parameter<T: FromStr<Err: Display>>(&self, name: &str) -> Rendered<Option<T>> {
        self.pairs().find(|(given, _)| given == name).map(|(_, value)| parsed(value.trim())).transpose()
    }

    /// This page's address, with one parameter set.
    fn with_parameter(&self, name: &str, value: impl Display) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(self.pairs().filter(|(given, _)| given != name)).append_pair(name, &value.to_string());
        format!("?{}", query.finish())
    }
}
