//! The explorer: plain HTML pages, each rendered from one snapshot, with nothing loaded from elsewhere. Only the page
//! that checks receipts has a script.
//!
//! Markup is made only by `maud`, which escapes every value, so users' text stays text.

mod downloads;
mod filters;
mod finder;
mod layout;
mod links;
mod lists;
mod pages;
mod request;
mod search;
mod standing;
mod text;

use daucus_rpc::ApiError;
use daucus_rpc::server::{Page, View};
use http::Uri;
use layout::Screen;
use maud::html;
use pages::*;
use request::{Request, invalid};

const URI_BYTES: usize = 2_048;
const HTML: &str = "text/html; charset=utf-8";

type Rendered<T = Screen> = Result<T, ApiError>;

/// The pages of one network.
pub struct Explorer {
    genesis: String,
}

impl Explorer {
    /// `genesis` is the text of the network's genesis file.
    pub fn new(genesis: String) -> Self {
        Self { genesis }
    }

    /// The page at `uri`. `staleness` is why the node may be out of date, if it may.
    pub fn page(&self, view: &dyn View, uri: &Uri, staleness: Option<&str>) -> Page {
        let request = Request::new(view, uri, staleness);
        self.route(&request).unwrap_or_else(|error| request.show(&trouble(&error)).with_status(error.http_status()))
    }

    fn route(&self, request: &Request) -> Rendered<Page> {
        if request.uri.path_and_query().is_some_and(|path| path.as_str().len() > URI_BYTES) {
            return Err(invalid(format_args!("the address is over {URI_BYTES} bytes")));
        }
        let path: Vec<_> = request.uri.path().trim_matches('/').split('/').collect();
        match path[..] {
            ["style.css"] => Ok(Page::new("text/css; charset=utf-8", include_str!("style.css"))),
            ["icon.svg"] => Ok(Page::new("image/svg+xml", include_str!("icon.svg"))),
            ["genesis.json"] => Ok(Page::new("application/json", self.genesis.as_str())),
            ["verify"] => Ok(downloads::checker()),
            ["verify.html"] => Ok(downloads::checker().saved_as("verify.html")),
            ["retirement", id, "certificate.pdf"] => downloads::certificate(request, &request.named(id)?),
            ["retirement", id, "proof.json"] => downloads::proof(request, &request.named(id)?),
            ["massids.csv"] => lists::mass_ids::csv(request),
            ["certificates.csv"] => lists::certificates::csv(request),
            ["retirements.csv"] => lists::retirements::csv(request),
            ["search"] => search::page(request),
            _ => Ok(request.show(&screen(request, &path)?)),
        }
    }
}

fn screen(request: &Request, path: &[&str]) -> Rendered {
    match *path {
        [""] => overview::page(request),
        ["blocks"] => chain::blocks(request),
        ["block", height] => chain::block(request, request::parsed("block", height)?),
        ["tx", id] => chain::transaction(request, request::parsed("transaction", id)?),
        ["account", address] => account::page(request, &request.named(address)?),
        ["participant", id] => participant::page(request, request::parsed("participant", id)?),
        ["massids"] => lists::mass_ids::page(request),
        ["massid", id] => mass_id::page(request, &mass_id::named(request, id)?),
        ["certificates"] => lists::certificates::page(request),
        ["certificate", id] => certificate::page(request, &request.named(id)?),
        ["project", id] => project::page(request, &request.named(id)?),
        ["offers"] => offer::list(request),
        ["offer", id] => offer::page(request, request.named(id)?),
        ["pools"] => pool::list(request),
        ["pool", name] => pool::page(request, &request.named(name)?),
        ["loans"] => loan::list(request),
        ["loan", id] => loan::page(request, request::parsed("loan", id)?),
        ["custody"] => custody::list(request),
        ["vesting", id] => custody::vesting(request, &request.named(id)?),
        ["mandate", id] => custody::mandate(request, &request.named(id)?),
        ["bundle", id] => custody::bundle(request, &request.named(id)?),
        ["reserves", id] => custody::reserves(request, &request.named(id)?),
        ["bridge"] => bridge::page(request),
        ["links"] => link::list(request),
        ["link", name] => link::page(request, &request.named(name)?),
        ["purchase", id] => receipt::purchase(request, &request.named(id)?),
        ["retirements"] => lists::retirements::page(request),
        ["retirement", id] => receipt::retirement(request, &request.named(id)?),
        ["proposals"] => proposal::list(request),
        ["proposal", id] => proposal::page(request, &request.named(id)?),
        _ => Err(ApiError::not_found("such page")),
    }
}

fn trouble(error: &ApiError) -> Screen {
    let (title, why) = match error {
        ApiError::NotFound { .. } => ("Not found", error.to_string()),
        ApiError::InvalidParams { reason } => ("That address has a mistake", reason.clone()),
        _ => ("This node could not make the page", error.to_string()),
    };
    Screen::new("Sorry", title, html! { section.card { p.sentence { (why) "." } } })
}
