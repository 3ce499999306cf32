//! What a buyer takes away: a certificate, its proof, and the page that checks them.

use daucus_client::NameList;
use daucus_client::reports::ReceiptPdf;
use daucus_rpc::ApiError;
use daucus_rpc::api::Subject;
use daucus_rpc::server::{Page, proof_file};
use daucus_runtime::retirement::Retirement;

use crate::{HTML, Rendered, Request};

/// The page has a policy of its own, which allows only its one script, and which it keeps when it is saved.
const CHECKER_POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
    connect-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

/// `npm run generate`, in rpc/typescript, builds it.
pub fn checker() -> Page {
    Page::new(HTML, include_str!("verify.html")).with_policy(CHECKER_POLICY)
}

pub fn proof(request: &Request, retirement: &Retirement) -> Rendered<Page> {
    let proof = proof_file(request.view, Subject::Retirement(retirement.id))?;
    let text = serde_json::to_string_pretty(&proof).map_err(ApiError::internal)? + "\n";
    Ok(Page::new("application/json", text).saved_as(&format!("retirement-{}-proof.json", retirement.id)))
}

pub fn certificate(request: &Request, retirement: &Retirement) -> Rendered<Page> {
    let proof = proof_file(request.view, Subject::Retirement(retirement.id))?;
    let proven = proof.read_on_trust().map_err(ApiError::internal)?;
    let site = request.uri.scheme_str().zip(request.uri.authority());
    let explorer = site.map(|(scheme, host)| format!("{scheme}://{host}")).unwrap_or_default();
    let pdf =
        ReceiptPdf::showing(&proof, &proven, &explorer, None, &NameList::default()).map_err(ApiError::internal)?;
    Ok(Page::new("application/pdf", pdf.bytes).saved_as(&format!("retirement-{}.pdf", retirement.id)))
}
