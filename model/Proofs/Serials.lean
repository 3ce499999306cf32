import Proofs.Parts

/-! The receipts' serial numbers count each retired gram once. -/

/-- How many lines of receipts have this gram of this certificate. -/
def Ledger.timesRetired (ledger : Ledger) (id gram : Nat) : Nat :=
  ledger.serials.countP fun line => line.certificate = id ∧ line.first ≤ gram ∧ gram ≤ line.last

def CountedOnce (ledger : Ledger) : Prop :=
  ∀ id gram, ledger.timesRetired id gram = if 1 ≤ gram ∧ gram ≤ ledger.amountAt .retired (.credits id) then 1 else 0

theorem Movement.retired_after {m : Movement} {ledger : Ledger} {done : Unit} (passed : m.check ledger = .ok done)
    (asset : Asset) : (ledger.after m).amountAt .retired asset =
      ledger.amountAt .retired asset + if m.target = .retired ∧ m.asset = asset then m.amount else 0 := by
  have := m.tally_after passed (· = (.retired, asset))
  grind [takes, gives, Ledger.amountAt, Bag.amountOf]

theorem counted_once (far : Ledger) : PartsKeep (fun _ => True) far CountedOnce :=
  have moves (m : Movement) (within : m.target = .retired → ∀ id, m.asset ≠ .credits id) : Keeps CountedOnce m.make :=
    m.keeps fun ledger holds passed id gram => by
      have : (ledger.after m).timesRetired id gram = ledger.timesRetired id gram := rfl
      have := holds id gram
      grind [m.retired_after passed (.credits id)]
  { move := fun m _ within _ => moves m within.retired
    burn := fun holder burnt amount heeds _ ledger holds => by
      unfold Credits.burn
      run_steps
      intro _ passed id gram
      have grown := Movement.retired_after passed (.credits id)
      have := holds id gram
      simp only [Ledger.timesRetired, Ledger.amountAt, Ledger.after, List.countP_cons] at *
      grind }
