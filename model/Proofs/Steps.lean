import Model.Movement
import Proofs.Bag

/-! How to reason about a step: what it ensures if it is not refused, and what it keeps true. -/

variable {α β : Type} {ledger : Ledger}

def Ensures (step : Step α) (ledger : Ledger) (after : α → Ledger → Prop) : Prop :=
  ∀ result next, step ledger = .ok (result, next) → after result next

def Keeps (invariant : Ledger → Prop) (step : Step α) : Prop :=
  ∀ ledger, invariant ledger → Ensures step ledger fun _ => invariant

@[simp] theorem require_ok {condition : Prop} [Decidable condition] {refusal : Refusal} {done : Unit} :
    require condition refusal = .ok done ↔ condition := by
  unfold require; split <;> simp [*]

@[simp] theorem orRefuse_ok {option : Option α} {refusal : Refusal} {found : α} :
    option.orRefuse refusal = .ok found ↔ option = some found := by
  cases option <;> simp [Option.orRefuse]

@[simp] theorem bind_ok {first : Checked α} {rest : α → Checked β} {result : β} :
    first >>= rest = .ok result ↔ ∃ found, first = .ok found ∧ rest found = .ok result := by
  cases first <;> simp [bind, Except.bind]

@[simp] theorem map_ok {first : Checked α} {change : α → β} {result : β} :
    change <$> first = .ok result ↔ ∃ found, first = .ok found ∧ change found = result := by
  cases first <;> simp [Functor.map, Except.map]

@[simp] theorem pure_ok {one other : α} : (pure one : Checked α) = .ok other ↔ one = other := by
  simp [pure, Except.pure]

namespace Ensures
variable {after : α → Ledger → Prop}

theorem imp {step : Step α} {before : α → Ledger → Prop} (h : Ensures step ledger before)
    (weaker : ∀ result next, before result next → after result next) : Ensures step ledger after :=
  fun result next ran => weaker _ _ (h result next ran)

theorem pure_iff {result : α} : Ensures (pure result) ledger after ↔ after result ledger := by
  simp [Ensures, pure, StateT.pure, Except.pure]

theorem bind_iff {first : Step β} {rest : β → Step α} :
    Ensures (first >>= rest) ledger after ↔ Ensures first ledger fun found next => Ensures (rest found) next after := by
  have : (first >>= rest) ledger = first ledger >>= fun made => rest made.1 made.2 := rfl
  simp only [Ensures, this, bind_ok, Prod.exists]
  grind

theorem get_iff {after : Ledger → Ledger → Prop} : Ensures get ledger after ↔ after ledger ledger := by
  have : (get : Step Ledger) ledger = .ok (ledger, ledger) := rfl
  simp [Ensures, this]

theorem modify_iff {change : Ledger → Ledger} {after : Unit → Ledger → Prop} :
    Ensures (modify change) ledger after ↔ after () (change ledger) := by
  have : (modify change : Step Unit) ledger = .ok ((), change ledger) := rfl
  simp only [Ensures, this]
  grind

theorem check_iff {check : Checked α} :
    Ensures (liftM check) ledger after ↔ ∀ found, check = .ok found → after found ledger := by
  have : (liftM check : Step α) ledger = check >>= fun found => pure (found, ledger) := rfl
  simp only [Ensures, this, bind_ok, pure_ok]
  grind

end Ensures

/-- Turns a goal about a step into one about the ledger that it leaves, with each check that it passed as a premise. -/
macro "run_steps" : tactic => `(tactic|
  simp only [Ensures.pure_iff, Ensures.bind_iff, Ensures.get_iff, Ensures.modify_iff, Ensures.check_iff, require_ok,
    orRefuse_ok, move, Movement.make, records])

namespace Keeps
variable {invariant : Ledger → Prop}

theorem pure {result : α} : Keeps invariant (pure result) := fun _ h => Ensures.pure_iff.2 h

theorem get : Keeps invariant get := fun _ h => Ensures.get_iff.2 h

theorem check {check : Checked α} : Keeps invariant (liftM check) := fun _ h => Ensures.check_iff.2 fun _ _ => h

theorem modify {change : Ledger → Ledger} (h : ∀ ledger, invariant ledger → invariant (change ledger)) :
    Keeps invariant (modify change) := fun ledger holds => Ensures.modify_iff.2 (h ledger holds)

theorem bind {first : Step α} {rest : α → Step β} (one : Keeps invariant first)
    (other : ∀ found, Keeps invariant (rest found)) : Keeps invariant (first >>= rest) :=
  fun ledger holds => Ensures.bind_iff.2 ((one ledger holds).imp other)

theorem each {items : List α} {step : α → Step Unit} (h : ∀ item, Keeps invariant (step item)) :
    Keeps invariant (each items step) := by
  induction items with
  | nil => exact pure
  | cons item _ rest => exact bind (h item) fun _ => rest

end Keeps

namespace Movement

/-- What it adds to the total of the balances that `counts`. -/
def gives (m : Movement) (counts : Place × Asset → Bool) : Nat := if counts (m.target, m.asset) then m.amount else 0

/-- What it takes from that total. -/
def takes (m : Movement) (counts : Place × Asset → Bool) : Nat :=
  match m.source with
  | .held holder => if counts (holder, m.asset) then m.amount else 0
  | .issued => 0

theorem tally_after {m : Movement} {done : Unit} (passed : m.check ledger = .ok done) (counts : Place × Asset → Bool) :
    (ledger.after m).balances.tally counts + m.takes counts = ledger.balances.tally counts + m.gives counts := by
  obtain ⟨source, target, asset, amount, heeds⟩ := m
  cases source with
  | issued => simp [Ledger.after, takes, gives, Bag.tally_add]
  | held holder =>
    have covered : amount ≤ ledger.amountAt holder asset := by
      simp only [check] at passed
      split at passed <;> simp_all
    have := Bag.tally_sub counts covered
    simp only [Ledger.after, takes, gives, Bag.tally_add]
    omega

/-- A movement keeps an invariant if the ledger after it does. -/
theorem keeps {invariant : Ledger → Prop} {m : Movement}
    (h : ∀ ledger, invariant ledger → m.check ledger = .ok () → invariant (ledger.after m)) : Keeps invariant m.make := by
  intro ledger holds
  run_steps
  exact fun _ => h ledger holds

end Movement
