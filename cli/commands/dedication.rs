//! The options of every command that retires: for whom, and for what.

use daucus_client::plan::RetirementDefaults;
use daucus_runtime::retirement::{Dedication, Purpose};
use daucus_runtime::value::{Country, Name, Note, Period};

#[derive(clap::Args)]
#[command(next_help_heading = "On the receipt")]
pub struct DedicationOptions {
    /// The beneficiary's tax number, LEI or the like
    #[arg(long, requires = "beneficiary")]
    identifier: Option<Name>,
    /// voluntary, compliance or contribution
    #[arg(long, default_value = "voluntary")]
    purpose: Purpose,
    /// Where the consumption took place
    #[arg(long)]
    country: Option<Country>,
    /// When it took place: a year, or 2026-01-01..2026-06-30
    #[arg(long, value_parser = crate::arguments::period)]
    period: Option<Period>,
    #[arg(long)]
    note: Option<Note>,
}

/// A dedication that must name its beneficiary.
#[derive(clap::Args)]
pub struct Dedicated {
    /// Whom they are retired for
    #[arg(long, value_name = "NAME")]
    beneficiary: Name,
    #[command(flatten)]
    options: DedicationOptions,
}

impl Dedicated {
    pub fn dedication(self) -> Dedication {
        self.options.to(self.beneficiary)
    }
}

impl DedicationOptions {
    /// What they say of each row of a table.
    pub fn for_each_row(&self) -> RetirementDefaults {
        let mut defaults = RetirementDefaults::default();
        defaults.purpose = self.purpose;
        defaults.country = self.country;
        defaults.period = self.period;
        defaults.note = self.note.clone();
        defaults
    }

    /// `None` if nothing is to be retired, and then none of these may have been given.
    pub fn if_for(&self, beneficiary: Option<Name>) -> anyhow::Result<Option<Dedication>> {
        let is_given = self.purpose != Purpose::default()
            || self.country.is_some()
            || self.period.is_some()
            || self.note.is_some();
        if beneficiary.is_none() && is_given {
            return Err(crate::exit::Usage("those options are for a receipt, so give --beneficiary too".into()).into());
        }
        Ok(beneficiary.map(|name| self.to(name)))
    }

    pub fn to(&self, beneficiary: Name) -> Dedication {
        let &Self { purpose, country, period, .. } = self;
        Dedication {
            beneficiary,
            identifier: self.identifier.clone(),
            purpose,
            country,
            period,
            note: self.note.clone(),
        }
    }
}
