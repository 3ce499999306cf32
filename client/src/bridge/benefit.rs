//! Telling a removal from a reduction: by the source's label or, where it has none, by the kind of project.

use daucus_runtime::bridge::SourceFacts;
use daucus_runtime::credit::Benefit;

const REMOVAL_LABELS: [&str; 2] = ["Carbon Dioxide Removals", "Emission Removal"];
const REDUCTION_LABELS: [&str; 2] = ["GHG Emissions Reductions", "Emission Reduction"];

/// How the names of methodologies start: those of planting trees, of keeping them standing, and of managing forests,
/// which does some of both.
const PLANTING: [&str; 4] = ["AR-", "VM0047", "AFFORESTATION", "A/R"];
const PROTECTING: [&str; 8] = ["VM0004", "VM0006", "VM0007", "VM0009", "VM0010", "VM0011", "VM0015", "VM0048"];
const MANAGING: [&str; 6] = ["VM0003", "VM0005", "VM0012", "VM0034", "VM0035", "VM0045"];

/// Verra's sectoral scope of farms, forests and other uses of land.
const LAND_USE: &str = "14";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    As(Benefit),
    /// A forest's, and it could be either.
    Either,
    /// Some use of land, which may be a forest.
    LandUse,
}

pub fn shown(facts: &SourceFacts, project_type: &str, serial: &str) -> Shown {
    let is_labelled =
        |known: &[&str]| facts.labels.iter().any(|label| known.iter().any(|it| it.eq_ignore_ascii_case(label)));
    let kinds: Vec<_> =
        facts.methodologies.iter().map(|name| &**name).chain([project_type]).map(str::to_uppercase).collect();
    let is_of = |starts: &[&str]| {
        kinds.iter().flat_map(|kind| kind.split(", ")).any(|kind| starts.iter().any(|start| kind.starts_with(start)))
    };
    let is_land_use = serial.contains("VCU") && serial.rsplit('-').nth(4) == Some(LAND_USE);
    match (is_of(&PLANTING), is_of(&PROTECTING)) {
        _ if is_labelled(&REMOVAL_LABELS) => Shown::As(Benefit::Removal),
        _ if is_labelled(&REDUCTION_LABELS) => Shown::As(Benefit::Reduction),
        _ if is_of(&MANAGING) => Shown::Either,
        (true, true) => Shown::Either,
        (true, false) => Shown::As(Benefit::Removal),
        (false, false) if is_land_use => Shown::LandUse,
        (false, false) if project_type.to_lowercase().contains("forest") && !serial.contains("VCU") => Shown::Either,
        (false, _) => Shown::As(Benefit::Reduction),
    }
}
