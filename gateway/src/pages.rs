//! The pages, which `npm run build` in gateway/web makes, and the files that people download.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use daucus_rpc::api::GetNetwork;
use serde_json::json;

use crate::{Reply, Shared};

pub async fn front(State(gateway): Shared, headers: HeaderMap) -> Response {
    // Passkeys do not work at an IP address, and a page at one could send nothing.
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    if host.is_some_and(|host| host.starts_with("127.0.0.1")) && !gateway.config.is_secure() {
        return Redirect::temporary(&gateway.config.origin).into_response();
    }
    Html(include_str!("../web/dist/index.html")).into_response()
}

pub async fn script() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], include_str!("../web/dist/app.js"))
}

pub async fn style() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/css; charset=utf-8")], include_str!("../web/dist/app.css"))
}

pub async fn icon() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "image/svg+xml")], include_str!("../web/dist/icon.svg"))
}

/// It answers for the gateway alone, which takes documents while every node is down.
pub async fn health(State(gateway): Shared) -> Reply {
    let counting = gateway.database.run(|tables| {
        let waiting = tables.count("SELECT count(*) FROM documents WHERE due_at IS NOT NULL", [])?;
        Ok((waiting, tables.count("SELECT count(problem) FROM documents WHERE due_at IS NOT NULL", [])?))
    });
    let (waiting, refused) = counting.await?;
    Ok(Json(json!({ "documents_waiting": waiting, "documents_refused": refused })))
}

pub async fn site(State(gateway): Shared) -> Reply {
    let network = gateway.nodes.call(&GetNetwork {}).await?;
    Ok(Json(json!({
        "name": network.charter.name,
        "chain": network.chain,
        "protocol": network.protocol.version_at(network.height + 1),
        "explorer": gateway.config.explorer(),
        "payment_instructions": gateway.config.payment_instructions,
        "sandbox": gateway.config.sandbox_keys.is_some(),
    })))
}

/// A file to save, which can run nothing even if a browser is made to show it.
pub fn download(name: &str, content_type: &'static str, bytes: Vec<u8>) -> Response {
    let name: String =
        name.chars().map(|c| if c.is_ascii_alphanumeric() || ".-".contains(c) { c } else { '_' }).collect();
    let disposition = [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))];
    let headers =
        [(header::CONTENT_TYPE, content_type), (header::CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox")];
    (headers, disposition, bytes).into_response()
}

pub fn download_csv(name: &str, text: &str) -> Response {
    // The mark tells a spreadsheet that it is UTF-8.
    download(name, "text/csv; charset=utf-8", format!("\u{feff}{text}").into())
}
