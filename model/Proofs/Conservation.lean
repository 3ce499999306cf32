import Proofs.Parts

/-! Nothing is made or lost on the way. -/

def Conserved (ledger : Ledger) : Prop := ∀ asset, ledger.balances.tally (·.2 = asset) = ledger.issued.amountOf asset

theorem conserved (far : Ledger) : PartsKeep (fun _ => True) far Conserved :=
  have moves (m : Movement) : Keeps Conserved m.make := m.keeps fun ledger holds passed asset => by
    have := m.tally_after passed (·.2 = asset)
    have := holds asset
    obtain ⟨_ | _, _⟩ := m <;>
      grind [Movement.takes, Movement.gives, Ledger.after, Bag.amountOf, Bag.tally_add]
  { move := fun m _ _ _ => moves m }

theorem Ledger.places_add_up (ledger : Ledger) (asset : Asset) :
    ledger.balances.tally (·.2 = asset) =
      ledger.held asset + ledger.amountAt .retired asset + ledger.amountAt .cancelled asset +
        ledger.amountAt .withdrawn asset + ledger.amountAt .unissued asset := by
  simp only [held, amountAt, Bag.amountOf]
  induction ledger.balances with
  | nil => rfl
  | cons entry rest induction =>
    obtain ⟨⟨place, other⟩, amount⟩ := entry
    cases place <;> simp [Bag.tally, Place.isHeld, induction] <;> omega

theorem usdc_stays (amount : Nat) (far : Ledger) : PartsKeep (· ≠ .treasury) far (·.held .usdc = amount) :=
  have moves (m : Movement) (within : m.asset = .usdc → m.source ≠ .issued ∧ ∃ holder, m.target = .held holder) :
      Keeps (·.held .usdc = amount) m.make := m.keeps fun ledger holds passed => by
    have := m.tally_after passed fun key => key.1.isHeld && key.2 = .usdc
    grind [Movement.takes, Movement.gives, Ledger.held, Place.isHeld]
  { move := fun m _ within allowed => moves m (within.usdc allowed) }

theorem credits_never_grow (id most : Nat) (far : Ledger) :
    PartsKeep (· ≠ .issuing) far (·.held (.credits id) ≤ most) :=
  have moves (m : Movement) (within : m.source = .issued → m.asset ≠ .credits id) :
      Keeps (·.held (.credits id) ≤ most) m.make := m.keeps fun ledger holds passed => by
    have := m.tally_after passed fun key => key.1.isHeld && key.2 = .credits id
    grind [Movement.takes, Movement.gives, Ledger.held, Place.isHeld]
  { move := fun m _ within allowed => moves m (within.credits allowed · id) }
