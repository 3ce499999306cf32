//! Every method, with its handler. Registering a method also describes it, so `rpc.discover` lists them all.

use std::sync::Arc;

use jsonrpsee::RpcModule;
use jsonrpsee::types::{ErrorObjectOwned, Params};
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::lists::{RecordList, page};
use super::{Context, View, blocks, proofs, registry, transactions};
use crate::ApiError;
use crate::api::*;

const UNIQUE: &str = "each method has a name of its own";

pub(super) fn module(context: Context) -> RpcModule<Context> {
    let schemas = SchemaSettings::draft07().with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut api = Catalogue { module: RpcModule::new(context), schemas: schemas.into_generator(), methods: Vec::new() };

    api.call(blocks::status).query(blocks::network).query(blocks::block).query(blocks::blocks).subscribe_blocks();

    api.call(transactions::submit).call(transactions::submit_and_wait).call(transactions::submit_many);
    api.call(transactions::status);
    api.query(transactions::nonce).query(transactions::simulate);

    api.query(registry::balances).query(registry::supply).query(registry::mass_ids).query(registry::document);
    api.query(registry::trace).query(registry::rewards).query(registry::history).query(registry::escrows);

    api.query(proofs::proof);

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
    api.query(page::<ListSupplies>);

    api.finish()
}

struct Catalogue {
    module: RpcModule<Context>,
    schemas: SchemaGenerator,
    methods: Vec<Value>,
}

impl Catalogue {
    fn call<M: Method, F>(&mut self, handler: impl Fn(Context, M) -> F + Copy + Send + Sync + 'static) -> &mut Self
    where
        F: Future<Output = Result<M::Reply, ApiError>> + Send,
    {
        let serve = move |params: Params<'static>, context: Arc<Context>, _| async move {
            let _held_until_answered = context.admit(params.len_bytes())?;
            let method = parse::<M>(&params)?;
            drop(params);
            handler((*context).clone(), method).await.map_err(ErrorObjectOwned::from)
        };
        self.module.register_async_method(M::NAME, serve).expect(UNIQUE);
        self.describe::<M>()
    }

    fn query<M: Method>(&mut self, answer: fn(&dyn View, M) -> Result<M::Reply, ApiError>) -> &mut Self {
        self.call(move |context, method| async move { context.read(move |view| answer(view, method)).await })
    }

    fn records<Get: Lookup, List: RecordList>(&mut self) {
        self.query(|view, get: Get| Ok(Found { height: view.tip().height, record: view.state().record(&get.key())? }));
        self.query(page::<List>);
    }

    fn subscribe_blocks(&mut self) -> &mut Self {
        let (name, notification, unsubscribe) =
            (SubscribeBlocks::NAME, SubscribeBlocks::NOTIFICATION, SubscribeBlocks::UNSUBSCRIBE);
        let serve = |params: Params<'static>, pending, context: Arc<Context>, _| {
            blocks::stream(context, parse(&params), pending)
        };
        self.module.register_subscription(name, notification, unsubscribe, serve).expect(UNIQUE);
        self.describe::<SubscribeBlocks>()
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

    fn finish(mut self) -> RpcModule<Context> {
        let described = |name| self.methods.iter().any(|method| method["name"] == name);
        debug_assert!(self.module.method_names().all(|name| described(name) || name == SubscribeBlocks::UNSUBSCRIBE));
        let document = json!({
            "openrpc": "1.3.2",
            "info": { "title": "Daucus", "version": env!("CARGO_PKG_VERSION") },
            "methods": self.methods,
            "components": { "schemas": self.schemas.take_definitions(true) },
        });
        self.module.register_method("rpc.discover", move |_, _, _| document.clone()).expect(UNIQUE);
        self.module
    }
}

fn parse<M: Method>(params: &Params) -> Result<M, ApiError> {
    // Libraries differ in what they send for no parameters.
    let json = params.as_str().filter(|json| !matches!(*json, "[]" | "null")).unwrap_or("{}");
    serde_json::from_str(json)
        .map_err(|error| ApiError::InvalidParams { reason: error.to_string().chars().take(500).collect() })
}
