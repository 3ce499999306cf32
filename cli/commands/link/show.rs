//! How links stand, and what has crossed them.

use daucus_node::clock;
use daucus_rpc::api::{GetFarValidators, ListLinks, ListMirrors, ListPackets};
use daucus_runtime::link::{Link, LinkName};
use daucus_runtime::value::listed;
use serde_json::json;

use crate::app::App;
use crate::printout::{Facts, Printout, cells, or_blank};

pub async fn link(app: &App, name: LinkName) -> anyhow::Result<Printout> {
    let it = app.link(name).await?;
    let validators = app.fetch(GetFarValidators { link: name }).await?.anchor.validators;
    let now = clock::now();
    let heard = match it.height {
        0 => "none yet; a relayer brings one".into(),
        height => format!("{height}, of {}, which is {} old", it.time, it.age(now)),
    };
    let trusted = validators.validators.iter().map(|it| format!("{}, with power {}", it.member.name, it.power));
    let facts = Facts::default()
        .with("Link", format_args!("{name}, to \"{}\"", it.terms.network))
        .with("Far chain", it.terms.chain)
        .with("Status", it.stage(now))
        .with_each("Why", it.frozen.as_ref())
        .with("Carries", &it.limits)
        .with("Escrowed", format_args!("{} t", it.escrowed))
        .with("Mirrored", format_args!("{} t", it.mirrored))
        .with("Pending", format_args!("{} of the {} packets sent", it.pending, it.sent))
        .with("Last far block", heard)
        .with_each("Lapses at", it.frozen.is_none().then(|| it.lapses_at()))
        .with_each("Trusts", trusted);
    let mut fields = json!(it);
    fields["name"] = json!(name);
    fields["status"] = json!(it.stage(now));
    fields["lapses_at"] = json!(it.lapses_at());
    fields["validators"] = json!(validators.validators);
    Ok(Printout::new(&fields, facts))
}

pub async fn links(app: &App) -> anyhow::Result<Printout> {
    let links = app.client.list(ListLinks::default()).await?;
    let header = ["link", "network", "status", "symbols", "escrowed", "mirrored", "pending"];
    Ok(Printout::list(&links, header, |it @ Link { terms, .. }| {
        cells![
            terms.name,
            terms.network,
            it.stage(clock::now()),
            listed(&it.limits.symbols),
            it.escrowed,
            it.mirrored,
            it.pending
        ]
    }))
}

pub async fn packets(app: &App, name: LinkName, only_pending: bool) -> anyhow::Result<Printout> {
    let chain = Some(app.link(name).await?.terms.chain);
    let list = ListPackets { chain, pending: only_pending.then_some(true), descending: true, ..Default::default() };
    let packets = app.client.call(&list).await?.items;
    Ok(Printout::list(&packets, ["packet", "sent", "from", "what", "deadline", "status"], |it| {
        cells![
            it.sequence,
            it.sent_at,
            app.with_names(it.payload.sender()),
            it.payload,
            or_blank(it.deadline),
            it.status
        ]
    }))
}

pub async fn mirrors(app: &App, name: LinkName) -> anyhow::Result<Printout> {
    app.link(name).await?;
    let mut mirrors = app.client.list(ListMirrors { link: Some(name), ..Default::default() }).await?;
    mirrors.retain(|mirror| mirror.certificate.is_some());
    Ok(Printout::list(
        &mirrors,
        ["certificate", "at home", "symbol there", "vintage", "rests on", "revoked at home"],
        |it| {
            let passport = &it.passport;
            let revoked = or_blank(passport.revocation.as_ref().map(|it| &it.reason));
            cells![
                or_blank(it.certificate),
                passport.certificate,
                passport.symbol,
                passport.vintage,
                passport.source,
                revoked
            ]
        },
    ))
}
