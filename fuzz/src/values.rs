//! The values that people type.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use daucus_client::ipfs::IpfsNode;
use daucus_client::table::Zone;
use daucus_client::{period, waste_code};
use daucus_genesis::sandbox::{SEEDED_PARTICIPANT_KEY, seeded_key};
use daucus_runtime::account::Authority;
use daucus_runtime::bridge::Serial;
use daucus_runtime::credit::{Asset, Holder, Place};
use daucus_runtime::link::LinkName;
use daucus_runtime::mass_id::MassId;
use daucus_runtime::pool::PoolName;
use daucus_runtime::reward::{Payee, RewardRole};
use daucus_runtime::value::{
    Address, Amount, Bytes, Country, DocumentCid, EvidenceCid, Grams, Hash, Name, PublicKey, Ratio, Symbol, Timestamp,
};

use crate::Parser;

/// What it writes of a value must read as that value.
fn round_trip<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(samples: &[&str]) -> Parser {
    Parser::of_text(samples.iter().copied(), |text| {
        text.parse::<T>().inspect(|value| assert_eq!(*value, value.to_string().parse().unwrap())).is_ok()
    })
}

/// Its whole range, written as a serial of its own, must be the same range.
fn serial(text: &str) -> bool {
    let Some(serial) = text.parse().ok().and_then(|name| Serial::read(&name).ok()) else { return false };
    if let Ok(written) = serial.of_part(serial.range).parse() {
        assert_eq!(Serial::read(&written).unwrap().range, serial.range);
    }
    true
}

pub fn values() -> Parser {
    let key = seeded_key("buyer").public_key();
    let address = &Authority::single(key).address().to_string();
    let cid = &DocumentCid::of(b"").to_string();
    let serials = ["77-1-10-VCS-VCU-12-VER-BR-14-10-01012020-31122020-1", "GS1-1-BR-GS1234-16-2020-21000-1-500"];
    Parser::one_of([
        round_trip::<Address>(&[address]),
        round_trip::<Amount>(&["153.330000"]),
        round_trip::<Grams>(&["3125.250"]),
        round_trip::<Ratio>(&["0.029"]),
        round_trip::<Bytes>(&["9f00"]),
        round_trip::<Hash>(&[&Hash::ZERO.to_string()]),
        round_trip::<PublicKey>(&[&key.to_string()]),
        round_trip::<DocumentCid>(&[cid]),
        round_trip::<EvidenceCid>(&[cid, "QmbFMke1KXqnYyBBWxB74N4c5SBnJMVAiMNRcGu6x1AwQH"]),
        round_trip::<Country>(&["BR"]),
        round_trip::<Symbol>(&["C-CARB.CH4"]),
        round_trip::<Name>(&["Padaria São João"]),
        round_trip::<Timestamp>(&["2026-07-01", "2026-07-01T12:30:00.123-03:00"]),
        round_trip::<Asset>(&["USDC", "certificate:1", "shares:P-BIOW"]),
        round_trip::<Holder>(&["vault", "rewards:1", "pool:P-BIOW", address]),
        round_trip::<Place>(&["retired", "link:FAR"]),
        round_trip::<PoolName>(&["P-BIOW"]),
        round_trip::<LinkName>(&["FAR"]),
        round_trip::<MassId>(&["32f5967f-2697-8305-8c25-e6750c6ecf4d"]),
        round_trip::<Payee>(&[address]),
        round_trip::<RewardRole>(&["bin_custodian"]),
        Parser::of_text(serials, serial),
        Parser::of_text(["2026", "2026-Q2", "2026-01-01..2026-06-30"], |text| {
            period::read(text).inspect(|period| assert!(period.from < period.until)).is_ok()
        }),
        Parser::of_text(["America/Sao_Paulo", "-03:00"], |text| text.parse::<Zone>().is_ok()),
        Parser::of_text(["20 01 08", "20103"], |text| waste_code(text).is_ok()),
        Parser::of_text(["11.222.333/0001-81", "Example Market"], |text| SEEDED_PARTICIPANT_KEY.id(text).is_ok()),
        Parser::of_text(["http://127.0.0.1:5001"], |text| text.parse::<IpfsNode>().is_ok()),
    ])
}
