//! `registry_list*` methods for links, and what has crossed them.

use daucus_runtime::link::{
    Arrival, FarHeader, FarValidators, Link, LinkName, LinkedReceipt, Mirror, Packet, Passport,
};
use daucus_runtime::value::Hash;

listing! {
    /// Links to other networks, by name.
    "registry_listLinks" ListLinks {
        /// The one that leads to this chain.
        chain: Hash,
    } -> Link
}

listing! {
    /// The validators that each link trusts now.
    "registry_listFarValidators" ListFarValidators {} -> FarValidators
}

listing! {
    /// The far headers that have been proved, by link, era and height.
    "registry_listFarHeaders" ListFarHeaders {
        /// Those of this link, in the order that they were proved.
        link: LinkName,
    } -> FarHeader
}

listing! {
    /// The passports of certificates whose credits have been sent over a link, by number.
    "registry_listPassports" ListPassports {
        /// Those whose labels or revocation changed in this block or later, in the order that they last did.
        revised_since: u64,
    } -> Passport
}

listing! {
    /// The far certificates that are known here, by link and by their numbers at home.
    "registry_listMirrors" ListMirrors {
        /// Those that came over this link.
        link: LinkName,
    } -> Mirror
}

listing! {
    /// The packets that this network has sent, by chain and number.
    "registry_listPackets" ListPackets {
        /// Those for this chain.
        chain: Hash,
        /// Those that are pending, or those that are not.
        pending: bool,
    } -> Packet
}

listing! {
    /// What came of the packets that other networks sent, by chain and number.
    "registry_listArrivals" ListArrivals {
        /// Those from this chain.
        chain: Hash,
    } -> Arrival
}

listing! {
    /// For each retirement of mirrors, here or on a linked network, its counterpart there.
    "registry_listLinkedReceipts" ListLinkedReceipts {} -> LinkedReceipt
}
