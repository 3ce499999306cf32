//! Every method, with its handler. Registering a method also describes it, so `rpc.discover` lists them all.

use std::collections::HashMap;

use futures::future::BoxFuture;
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::calls::parse;
use super::lists::{RecordList, page};
use super::{Context, View, blocks, books, markets, proofs, registry, stock, transactions};
use crate::ApiError;
use crate::api::*;

/// A method's result, as JSON.
type Pending = BoxFuture<'static, Result<String, ApiError>>;
/// Reads a call's parameters, and starts on it.
type Handler = Box<dyn Fn(Context, Option<&RawValue>) -> Result<Pending, ApiError> + Send + Sync>;
pub(super) type Methods = HashMap<&'static str, Handler>;

pub(super) fn methods() -> Methods {
    let schemas = SchemaSettings::draft07().with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut api = Catalogue { handlers: Methods::new(), schemas: schemas.into_generator(), methods: Vec::new() };

    api.call(blocks::status)
        .query(blocks::network)
        .query(blocks::block)
        .query(blocks::blocks)
        .describe::<SubscribeBlocks>();

    api.call(transactions::submit).call(transactions::submit_and_wait).call(transactions::submit_many);
    api.call(transactions::status);
    api.query(transactions::nonce).query(transactions::simulate);

    api.query(registry::balances).query(registry::supply).query(registry::mass_ids).query(registry::document);
    api.query(registry::trace).query(registry::rewards).query(registry::history).query(registry::escrows);

    api.query(registry::duplicates).query(proofs::proof);

    api.records::<GetAccount, ListAccounts>();
    api.records::<GetReference, ListReferences>();
    api.records::<GetParticipant, ListParticipants>();
    api.records::<GetAccreditation, ListAccreditations>();
    api.records::<GetMethodology, ListMethodologies>();
    api.records::<GetMassId, ListMassIds>();
    api.records::<GetLoad, ListLoads>();
    api.records::<GetCertificate, ListCertificates>();
    api.records::<GetSymbol, ListSymbols>();
    api.records::<GetHolding, ListHoldings>();
    api.records::<GetDeposit, ListDeposits>();
    api.records::<GetWithdrawal, ListWithdrawals>();
    api.records::<GetCollection, ListCollections>();
    api.records::<GetOffer, ListOffers>();
    api.records::<GetPurchase, ListPurchases>();
    api.records::<GetRewardRoot, ListRewardRoots>();
    api.records::<GetClaim, ListClaims>();
    api.records::<GetRetirement, ListRetirements>();
    api.records::<GetProject, ListProjects>();
    api.records::<GetReport, ListReports>();
    api.records::<GetProposal, ListProposals>();
    api.records::<GetVoter, ListVoters>();
    api.records::<GetVesting, ListVestings>();
    api.records::<GetMandate, ListMandates>();
    api.records::<GetMandateUse, ListMandateUses>();
    api.records::<GetBundle, ListBundles>();
    api.records::<GetReserves, ListReserves>();
    api.records::<GetBridged, ListBridged>();
    api.records::<GetSpent, ListSpent>();
    api.records::<GetOutbound, ListOutbound>();
    api.records::<GetDelivery, ListDeliveries>();
    api.records::<GetStamp, ListStamps>();
    api.records::<GetCeiling, ListCeilings>();
    api.records::<GetAnalysis, ListAnalyses>();
    api.records::<GetTally, ListTallies>();
    api.records::<GetPayout, ListPayouts>();
    api.records::<GetStory, ListStories>();
    api.records::<GetHold, ListHolds>();
    api.records::<GetCover, ListCovers>();
    api.records::<GetForfeit, ListForfeits>();
    api.records::<GetAlias, ListAliases>();
    api.records::<GetStandingOrder, ListStandingOrders>();
    api.records::<GetFreshLink, ListFreshLinks>();
    api.query(books::stories).query(books::money).query(books::batches);
    api.records::<GetAcceptance, ListAcceptances>();
    api.records::<GetWithdrawnReport, ListWithdrawnReports>();
    api.records::<GetCurrentReserves, ListCurrentReserves>();
    api.query(page::<ListSupplies>).query(stock::list);
    api.records::<GetPool, ListPools>();
    api.records::<GetMarket, ListMarkets>();
    api.records::<GetLiquidity, ListLiquidity>();
    api.query(page::<ListPoolStocks>).query(markets::swaps).query(markets::loan).query(markets::loans);
    api.records::<GetLink, ListLinks>();
    api.records::<GetFarValidators, ListFarValidators>();
    api.records::<GetFarHeader, ListFarHeaders>();
    api.records::<GetPassport, ListPassports>();
    api.records::<GetMirror, ListMirrors>();
    api.records::<GetPacket, ListPackets>();
    api.records::<GetArrival, ListArrivals>();
    api.records::<GetLinkedReceipt, ListLinkedReceipts>();

    api.finish()
}

struct Catalogue {
    handlers: Methods,
    schemas: SchemaGenerator,
    methods: Vec<Value>,
}

impl Catalogue {
    fn call<M: Method, F>(&mut self, handler: impl Fn(Context, M) -> F + Copy + Send + Sync + 'static) -> &mut Self
    where
        F: Future<Output = Result<M::Reply, ApiError>> + Send + 'static,
    {
        let start = move |context, params: Option<&RawValue>| {
            let reply = handler(context, parse(params)?);
            Ok(Box::pin(async { serde_json::to_string(&reply.await?).map_err(ApiError::internal) }) as Pending)
        };
        assert!(self.handlers.insert(M::NAME, Box::new(start)).is_none(), "two methods are named {}", M::NAME);
        self.describe::<M>()
    }

    fn query<M: Method>(&mut self, answer: fn(&dyn View, M) -> Result<M::Reply, ApiError>) -> &mut Self {
        self.call(move |context, method| async move { context.read(move |view| answer(view, method)).await })
    }

    fn records<Get: Lookup, List: RecordList>(&mut self) {
        self.query(|view, get: Get| Ok(Found { height: view.tip().height, record: view.state().record(&get.key())? }));
        self.query(page::<List>);
    }

    fn describe<M: Method>(&mut self) -> &mut Self {
        let schema = M::json_schema(&mut self.schemas).to_value();
        let required = |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&name.into()));
        let params = schema["properties"].as_object().into_iter().flatten();
        let params = params.map(|(name, schema)| json!({ "name": name, "required": required(name), "schema": schema }));
        self.methods.push(json!({
            "name": M::NAME,
            "description": schema["description"],
            "paramStructure": "by-name",
            "params": params.collect::<Value>(),
            "result": { "name": "result", "schema": self.schemas.subschema_for::<M::Reply>() },
        }));
        self
    }

    fn finish(mut self) -> Methods {
        let document = json!({
            "openrpc": "1.3.2",
            "info": { "title": "Daucus", "version": env!("CARGO_PKG_VERSION") },
            "methods": self.methods,
            "components": { "schemas": self.schemas.take_definitions(true) },
        });
        let document = document.to_string();
        self.handlers
            .insert("rpc.discover", Box::new(move |_, _| Ok(Box::pin(std::future::ready(Ok(document.clone()))))));
        self.handlers
    }
}
