import Proofs.Parts

/-! A purchase's rewards are its whole cost, and its escrow can pay what is still owed. -/

theorem earningsOf_le (shares : Bag Account) (amount price : Nat) :
    (earningsOf shares amount price).total * (10 ^ 6 * whole) ≤ amount * price * shares.total := by
  induction shares with
  | nil => simp [earningsOf]
  | cons entry rest induction =>
    have := Nat.div_mul_le_self (amount * price * entry.2) (10 ^ 6 * whole)
    simp only [earningsOf, List.map_cons, Bag.total_cons, Nat.add_mul, Nat.mul_add] at *
    omega

theorem Records.earnings_le (records : Records) (lines : Lines) (price : Nat) :
    (records.earnings lines price).total * 10 ^ 6 ≤ lines.total * price := by
  induction lines with
  | nil => simp [earnings]
  | cons line rest induction =>
    have := earningsOf_le (records.splitOf line.1).shares line.2 price
    have := Nat.mul_le_mul_left (line.2 * price) (records.splitOf line.1).fits
    simp only [earnings, List.flatMap_cons, Bag.total_append, Bag.total_cons, whole] at *
    grind

theorem Records.allocations_total (records : Records) (lines : Lines) (price : Nat) :
    (records.allocations lines price).total = costOf lines.total price := by
  have := records.earnings_le lines price
  simp only [allocations, Bag.total, Bag.tally_add, costOf, divUp, if_true] at *
  omega

def RewardsAddUp (ledger : Ledger) : Prop :=
  (∀ purchase ∈ ledger.purchases, purchase.allocations.total = purchase.cost) ∧
    ∀ id, ledger.amountAt (Holder.rewards id) .usdc = ledger.owed.tally (·.1 = id)

theorem tally_of_purchase (allocations : Bag Account) (own id : Nat) :
    Bag.tally (·.1 = id) (allocations.map fun (payee, amount) => ((own, payee), amount)) =
      if own = id then allocations.total else 0 := by
  induction allocations <;> grind [Bag.tally, Bag.total]

theorem rewards_add_up (far : Ledger) : PartsKeep (fun _ => True) far RewardsAddUp :=
  have moves (m : Movement)
      (within : m.asset = .usdc → ∀ id, m.source ≠ Holder.rewards id ∧ m.target ≠ Holder.rewards id) :
      Keeps RewardsAddUp m.make := m.keeps fun ledger holds passed => And.intro holds.left fun id => by
    have := m.tally_after passed (· = (.held (.rewards id), .usdc))
    have := holds.right id
    have : (ledger.after m).owed = ledger.owed := rfl
    grind [Movement.takes, Movement.gives, Ledger.amountAt, Bag.amountOf]
  { move := fun m _ within _ => moves m within.rewards
    fix := fun own payer lines price ledger holds => by
      have whole := ledger.records.allocations_total lines price
      cases payer <;> simp only [Rewards.fix] <;> run_steps <;> intro _ passed <;>
        refine ⟨List.forall_mem_cons.2 ⟨whole, holds.left⟩, fun id => ?_⟩ <;>
        have := Movement.tally_after passed (· = (.held (.rewards id), .usdc)) <;>
        have := holds.right id <;>
        simp only [Bag.tally_append, tally_of_purchase] <;>
        grind [Movement.takes, Movement.gives, Ledger.amountAt, Bag.amountOf, Ledger.after]
    pay := fun own payee most isForfeit ledger holds => by
      cases isForfeit <;> simp only [Rewards.pay, Bool.false_eq_true, reduceIte] <;> run_steps <;> intro _ passed <;>
        refine ⟨holds.left, fun id => ?_⟩ <;>
        have := Movement.tally_after passed (· = (.held (.rewards id), .usdc)) <;>
        have := holds.right id <;>
        have := Bag.tally_sub (·.1 = id) (Nat.min_le_right most (ledger.owed.amountOf (own, payee))) <;>
        grind [Movement.takes, Movement.gives, Ledger.amountAt, Bag.amountOf, Ledger.after] }
