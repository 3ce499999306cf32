import Proofs.Parts

/-! The product of a market's reserves. -/

def Ledger.product (ledger : Ledger) : Nat := ledger.market.shares * ledger.market.usdc

theorem le_divUp_mul (dividend : Nat) {divisor : Nat} (positive : 0 < divisor) :
    dividend ≤ divUp dividend divisor * divisor := by
  have := Nat.lt_div_mul_add (a := dividend + divisor - 1) positive
  unfold divUp
  omega

namespace Market

theorem buying {market : Market} {shares cost : Nat} (quoted : market.costOf shares = .ok cost) :
    market.shares * market.usdc ≤ (market.shares - shares) * (market.usdc + cost) := by
  obtain ⟨x, y, _⟩ := market
  simp only [costOf, checkRoom, inRange, bind_ok, require_ok, pure_ok] at quoted
  obtain ⟨_, ⟨_, ⟨some, _⟩, fits⟩, rfl⟩ := quoted
  by_cases empty : x = 0 ∨ y = 0
  · grind
  have leaves_some : shares < x := Nat.lt_of_le_of_lt fits <| Nat.div_lt_of_lt_mul <|
    Nat.mul_lt_mul_of_pos_right (by omega) (by omega)
  obtain ⟨left, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt leaves_some)
  have := le_divUp_mul (10000 * shares * y) (divisor := 9970 * left) (by omega)
  simp only [Nat.add_sub_cancel_left]
  grind

theorem selling {market : Market} {shares proceeds : Nat} (quoted : market.proceedsOf shares = .ok proceeds) :
    market.shares * market.usdc ≤ (market.shares + shares) * (market.usdc - proceeds) := by
  obtain ⟨x, y, _⟩ := market
  simp only [proceedsOf, bind_ok, pure_ok] at quoted
  obtain ⟨_, _, _, _, rounded⟩ := quoted
  have := Nat.div_mul_le_self (9970 * shares * y) (10000 * x + 9970 * shares)
  rw [rounded] at this
  have : x * y + (x + shares) * proceeds ≤ (x + shares) * y := by grind
  simp only [Nat.mul_sub]
  omega

end Market

theorem Movement.reserve_after {m : Movement} {ledger : Ledger} {done : Unit} (passed : m.check ledger = .ok done)
    (asset : Asset) :
    (ledger.after m).amountAt Holder.market asset + m.takes (· = (.held .market, asset)) =
      ledger.amountAt Holder.market asset + m.gives (· = (.held .market, asset)) :=
  m.tally_after passed _

attribute [local grind] Movement.takes Movement.gives Ledger.market

theorem product_never_falls (least : Nat) (far : Ledger) : PartsKeep (· ≠ .leaving) far (least ≤ ·.product) :=
  have moves (m : Movement) (within : m.source = Holder.market → ∃ id, m.asset = .credits id) :
      Keeps (least ≤ ·.product) m.make := m.keeps fun ledger holds passed => by
    refine Nat.le_trans holds (Nat.mul_le_mul ?_ ?_)
    · grind [m.reserve_after passed .shares]
    · grind [m.reserve_after passed .usdc]
  { move := fun m _ within allowed => moves m (within.market allowed)
    buy := fun account shares limit ledger holds => by
      unfold Market.buy
      run_steps
      intro _ _ cost quoted _ _ _ paid _ handed
      refine Nat.le_trans holds (Nat.le_trans (Market.buying quoted) (Nat.mul_le_mul ?_ ?_))
      · grind [Movement.reserve_after paid .shares, Movement.reserve_after handed .shares]
      · grind [Movement.reserve_after paid .usdc, Movement.reserve_after handed .usdc]
    sell := fun account shares limit ledger holds => by
      unfold Market.sell
      run_steps
      intro _ _ proceeds quoted _ _ _ paid _ handed
      refine Nat.le_trans holds (Nat.le_trans (Market.selling quoted) (Nat.mul_le_mul ?_ ?_))
      · grind [Movement.reserve_after paid .shares, Movement.reserve_after handed .shares]
      · grind [Movement.reserve_after paid .usdc, Movement.reserve_after handed .usdc] }
