//! Every route, and who may call it. Nothing else is answered, and a test holds docs/gateway.md to this list.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::handler::Handler;
use axum::middleware::from_fn_with_state;
use axum::routing::{MethodFilter, MethodRouter, on};
use daucus_runtime::account::Role::{Integrator, Registrar, Treasurer, Verifier};

use crate::access::Who::{self, *};
use crate::desks::{council, integrator, registrar, treasurer, verifier};
use crate::documents::{attachments, openapi, requests, tokens};
use crate::limits::{CALL_BYTES, DOCUMENT_BYTES, FILE_BYTES, FORM_BYTES, UPLOAD_BYTES};
use crate::people::{lockers, privacy, profile, sessions};
use crate::{Gateway, access, pages, payouts, portfolio, relay, sandbox, store};

struct Route {
    /// The method, and the path.
    line: &'static str,
    who: Who,
    body_bytes: usize,
    handler: MethodRouter<Arc<Gateway>>,
}

fn route<T: 'static>(who: Who, line: &'static str, handler: impl Handler<T, Arc<Gateway>>) -> Route {
    let method = match line.split(' ').next() {
        Some("POST") => MethodFilter::POST,
        Some("PUT") => MethodFilter::PUT,
        Some("DELETE") => MethodFilter::DELETE,
        _ => MethodFilter::GET,
    };
    Route { line, who, body_bytes: FORM_BYTES, handler: on(method, handler) }
}

impl Route {
    fn taking(self, body_bytes: usize) -> Self {
        Self { body_bytes, ..self }
    }
}

fn routes() -> Vec<Route> {
    vec![
        route(Anyone, "GET /", pages::front),
        route(Anyone, "GET /app.js", pages::script),
        route(Anyone, "GET /app.css", pages::style),
        route(Anyone, "GET /icon.svg", pages::icon),
        route(Anyone, "GET /health", pages::health),
        route(Anyone, "GET /openapi.json", openapi::document),
        route(Anyone, "GET /api/site", pages::site),
        route(Anyone, "GET /api/store", store::offers),
        route(Anyone, "POST /api/store/quote", store::quote),
        route(Anyone, "POST /api/challenges", sessions::challenge),
        route(Anyone, "POST /api/sessions", sessions::sign_in),
        route(Anyone, "POST /api/lockers/open", lockers::open),
        route(Anyone, "POST /api/invitations/open", profile::invitation),
        route(Sandbox, "GET /api/sandbox/keys", sandbox::keys),
        route(SignedIn, "GET /api/me", profile::me),
        route(SignedIn, "GET /api/me/export", privacy::export),
        route(SignedIn, "DELETE /api/me", privacy::erase),
        route(SignedIn, "POST /api/application", profile::apply),
        route(SignedIn, "POST /api/lockers", lockers::add),
        route(SignedIn, "DELETE /api/lockers/{number}", lockers::remove),
        route(SignedIn, "DELETE /api/sessions/current", sessions::sign_out),
        route(SignedIn, "DELETE /api/sessions", sessions::sign_out_everywhere),
        route(Member, "POST /rpc", relay::call).taking(CALL_BYTES),
        route(Member, "POST /api/sandbox/faucet", sandbox::faucet),
        route(Member, "GET /api/portfolio", portfolio::overview),
        route(Member, "GET /api/receipts/{id}/certificate.pdf", portfolio::certificate),
        route(Member, "GET /api/payouts", payouts::overview),
        route(Member, "PUT /api/payouts/details", payouts::details::save),
        route(Officer(Registrar), "GET /api/registrar/applications", registrar::applications),
        route(Officer(Registrar), "POST /api/registrar/applications/{address}/decline", registrar::decline),
        route(Officer(Registrar), "GET /api/registrar/members", registrar::members),
        route(Officer(Registrar), "GET /api/registrar/invitations", registrar::invitations),
        route(Officer(Registrar), "POST /api/registrar/invitations", registrar::invite),
        route(Officer(Registrar), "DELETE /api/registrar/invitations/{number}", registrar::withdraw_invitation),
        route(Officer(Registrar), "POST /api/registrar/participant", registrar::participant),
        route(Officer(Treasurer), "POST /api/treasurer/payers", treasurer::payers),
        route(Officer(Treasurer), "GET /api/treasurer/payouts", treasurer::payouts),
        route(Officer(Treasurer), "POST /api/treasurer/payouts.csv", treasurer::export).taking(DOCUMENT_BYTES),
        route(Officer(Treasurer), "POST /api/treasurer/settlements", treasurer::settlements).taking(UPLOAD_BYTES),
        route(Officer(Treasurer), "GET /api/treasurer/reports/{file}", treasurer::report),
        route(Officer(Verifier), "GET /api/verifier/methodologies", verifier::methodologies),
        route(Officer(Verifier), "GET /api/verifier/batches", verifier::batches),
        route(Officer(Verifier), "GET /api/verifier/evidence/{cid}", verifier::evidence),
        route(Officer(Integrator), "POST /api/integrator/imports", integrator::plan).taking(UPLOAD_BYTES),
        route(Council, "GET /api/council/proposals", council::proposals),
        route(ClientCredentials, "POST /oauth2/token", tokens::grant),
        route(Client, "POST /documents", requests::create).taking(DOCUMENT_BYTES),
        route(Client, "GET /documents/{id}", requests::show),
        route(Client, "POST /documents/{id}/events", requests::add_events).taking(DOCUMENT_BYTES),
        route(Client, "POST /documents/events", requests::add_events_to_any).taking(4 * DOCUMENT_BYTES),
        route(Client, "PUT /documents/{id}/attachments/{fileName}", attachments::upload_url),
        route(Client, "GET /documents/{id}/attachments/{fileName}", attachments::download_url),
        route(SignedUrl, "PUT /files/{token}", attachments::upload).taking(FILE_BYTES),
        route(SignedUrl, "GET /files/{token}", attachments::download),
    ]
}

pub fn router(gateway: &Arc<Gateway>) -> Router {
    let mut router = Router::new();
    for Route { line, who, body_bytes, handler } in routes() {
        let path = line.rsplit(' ').next().unwrap_or(line);
        let takes_turns = from_fn_with_state(gateway.clone(), access::take_turns);
        let handler = if body_bytes > DOCUMENT_BYTES { handler.route_layer(takes_turns) } else { handler };
        let guarded = handler
            .route_layer(DefaultBodyLimit::max(body_bytes))
            .route_layer(from_fn_with_state((gateway.clone(), who), access::guard));
        if matches!(who, Client | ClientCredentials) {
            router = router.route(&format!("/v1{path}"), guarded.clone());
        }
        router = router.route(path, guarded);
    }
    router.with_state(gateway.clone())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn in_the_manual(who: Who) -> String {
        match who {
            Anyone => "Anyone",
            Sandbox => "Anyone, on a testnet",
            SignedIn => "Signed in",
            Member => "Member",
            Officer(role) => return format!("Member with the role {role}"),
            Council => "Member that holds GOV",
            ClientCredentials => "Client id and secret",
            Client => "Bearer token",
            SignedUrl => "Signed URL",
        }
        .into()
    }

    #[test]
    fn the_manual_says_who_may_call_each_route() {
        let (_, section) = include_str!("../../docs/gateway.md").split_once("## Who may call what").unwrap();
        let rows = section
            .split("\n## ")
            .next()
            .unwrap()
            .lines()
            .filter_map(|line| line.strip_prefix("| ")?.split_once(" | "));
        let told: BTreeSet<_> = rows
            .flat_map(|(who, lines)| lines.split('`').skip(1).step_by(2).map(move |line| (who.to_owned(), line)))
            .collect();
        assert_eq!(told, routes().iter().map(|route| (in_the_manual(route.who), route.line)).collect());
    }
}
