//! The options that slow a local network's links down.

use daucus_testnet::Links;

#[derive(clap::Args, Clone, Copy)]
pub struct LinkOptions {
    /// Delay what one node sends another by this long, so that a round trip takes twice as long
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000))]
    delay_ms: Option<u32>,
    /// Let each node send this many megabits a second to its peers, and receive as many
    #[arg(long = "mbit", value_name = "N", value_parser = kilobits)]
    kbit: Option<u32>,
    /// Stall each link about every ten seconds, for up to this long
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=60_000))]
    stall_ms: Option<u32>,
}

impl LinkOptions {
    /// The links that were asked for, if any option was given.
    pub fn links(self) -> Option<Links> {
        self.delay_ms.or(self.kbit).or(self.stall_ms).map(|_| self.over(Links::default()))
    }

    /// `links`, with each option that was given in place of its own figure.
    pub fn over(self, mut links: Links) -> Links {
        links.delay_ms = self.delay_ms.unwrap_or(links.delay_ms);
        links.kbit = self.kbit.or(links.kbit);
        links.stall_ms = self.stall_ms.unwrap_or(links.stall_ms);
        links
    }
}

fn kilobits(megabits: &str) -> Result<u32, &'static str> {
    let millionths = megabits.parse::<daucus_runtime::value::Amount>().ok();
    let kilobits = millionths.and_then(|it| u32::try_from(it.0 / 1_000).ok());
    kilobits.filter(|it| (100..=100_000_000).contains(it)).ok_or("it must be a number from 0.1 to 100000")
}
