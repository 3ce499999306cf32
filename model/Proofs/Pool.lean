import Proofs.Parts

/-! What a share of the pool is worth. -/

/-- That each share is backed by `tonnes / per` of a tonne, or more. -/
def WorthAtLeast (tonnes per : Nat) (ledger : Ledger) : Prop := tonnes * ledger.shares ≤ per * ledger.backing

theorem gather_total {needed taken : Nat} {holdings : List (Checked (Nat × Nat))} {lines : Lines}
    (found : gather needed taken holdings = .ok lines) (short : taken ≤ needed) : taken + lines.total = needed := by
  fun_induction gather generalizing lines <;> simp at found <;> grind [Bag.total_cons, Bag.total_nil]

theorem Ledger.select_total {ledger : Ledger} {holder : Holder} {portion : Portion} {lines : Lines}
    (found : ledger.select holder portion = .ok lines) : lines.total = portion.amount := by
  simp only [select, bind_ok] at found
  obtain ⟨_, _, _, _, _, _, gathered⟩ := found
  simpa using gather_total gathered (Nat.zero_le _)

namespace Movement
variable {m : Movement} {ledger : Ledger} {done : Unit}

theorem backing_after (passed : m.check ledger = .ok done) :
    (ledger.after m).backing + m.takes (isBacking ledger.revoked) = ledger.backing + m.gives (isBacking ledger.revoked) :=
  m.tally_after passed _

theorem shares_after (passed : m.check ledger = .ok done) :
    (ledger.after m).shares + m.takes (fun key => key.1.isHeld && key.2 = .shares) =
      ledger.shares + m.gives (fun key => key.1.isHeld && key.2 = .shares) :=
  m.tally_after passed _

end Movement

/-- No revoked credits can go in, so all that does is backing. -/
theorem moveAll_into_pool (account : Account) (lines : Lines) (ledger : Ledger) :
    Ensures (moveAll (Holder.account account) Holder.pool lines) ledger fun _ next =>
      next.shares = ledger.shares ∧ next.backing = ledger.backing + lines.total := by
  induction lines generalizing ledger with
  | nil => exact Ensures.pure_iff.2 ⟨rfl, rfl⟩
  | cons line rest induction =>
    simp only [moveAll, each]
    run_steps
    refine fun _ passed => (induction _).imp fun _ next _ => ?_
    have := Movement.backing_after passed
    have := Movement.shares_after passed
    have : line.2 = 0 ∨ line.1 ∉ ledger.revoked := by
      simp only [Movement.check, Movement.checkRules, Movement.checkRevocation] at passed
      split at passed <;> simp_all
    grind [Movement.takes, Movement.gives, isBacking, Bag.total_cons]

theorem moveAll_out_of_pool (account : Account) (heeds : Heeds) (lines : Lines) (ledger : Ledger) :
    Ensures (moveAll Holder.pool (Holder.account account) lines heeds) ledger fun _ next =>
      next.shares = ledger.shares ∧ ledger.backing ≤ next.backing + lines.total := by
  induction lines generalizing ledger with
  | nil => exact Ensures.pure_iff.2 ⟨rfl, Nat.le_refl _⟩
  | cons line rest induction =>
    simp only [moveAll, each]
    run_steps
    refine fun _ passed => (induction _).imp fun _ next _ => ?_
    have := Movement.backing_after passed
    have := Movement.shares_after passed
    grind [Movement.takes, Movement.gives, Bag.total_cons]

/-- The arithmetic of a redemption: `left` shares stay, and `redeemed` take `taken` tonnes. -/
theorem worth_after_redeeming {tonnes per left redeemed backing taken after : Nat}
    (before : tonnes * (left + redeemed) ≤ per * backing) (fair : taken * (left + redeemed) ≤ redeemed * backing)
    (rest : backing ≤ after + taken) : tonnes * left ≤ per * after := by
  by_cases nobody : left = 0
  · simp [nobody]
  have undiluted : backing * left ≤ after * (left + redeemed) := by
    have := Nat.mul_le_mul_right (left + redeemed) rest
    grind
  have := Nat.mul_le_mul_right left before
  have := Nat.mul_le_mul_left per undiluted
  exact Nat.le_of_mul_le_mul_right (c := left + redeemed) (by grind) (by omega)

theorem worth_never_falls {tonnes per : Nat} (atMostOne : tonnes ≤ per) (far : Ledger) :
    PartsKeep (· ≠ .revoking) far (WorthAtLeast tonnes per) :=
  have undiluted {m : Movement} {ledger : Ledger} (holds : WorthAtLeast tonnes per ledger)
      (passed : m.check ledger = .ok ()) (noShares : m.source = .issued → m.asset ≠ .shares)
      (noBacking : m.takes (isBacking ledger.revoked) = 0) : WorthAtLeast tonnes per (ledger.after m) := by
    have := m.backing_after passed
    have := m.shares_after passed
    refine Nat.le_trans (Nat.mul_le_mul_left _ ?_) (Nat.le_trans holds (Nat.mul_le_mul_left _ (by omega)))
    grind [Movement.takes, Movement.gives, Place.isHeld]
  have moves (m : Movement) (noShares : m.source = .issued → m.asset ≠ .shares)
      (noBacking : m.source = Holder.pool → ∀ id, m.asset ≠ .credits id) : Keeps (WorthAtLeast tonnes per) m.make :=
    m.keeps fun ledger holds passed => undiluted holds passed noShares <| by
      cases asset : m.asset <;> grind [Movement.takes, isBacking]
  { move := fun m _ within _ => moves m within.shares within.backing
    mark := fun never => absurd rfl never
    cancel := fun holder id amount ledger holds => by
      unfold Revocation.cancel
      run_steps
      exact fun _ revoked _ passed => undiluted holds passed nofun (by simp [Movement.takes, isBacking, revoked])
    deposit := fun account amount named ledger holds => by
      unfold Pool.deposit
      run_steps
      refine fun _ _ _ _ lines found _ passed => (moveAll_into_pool _ _ _).imp fun _ next ⟨same, grown⟩ => ?_
      have backing := Movement.backing_after passed
      have shares := Movement.shares_after passed
      simp [Movement.takes, Movement.gives, isBacking, Place.isHeld] at backing shares
      simp only [WorthAtLeast, same, grown, backing, shares, Ledger.select_total found, Nat.mul_add]
      exact Nat.add_le_add holds (Nat.mul_le_mul_right amount atMostOne)
    exchange := fun account redeemed least heeds ledger holds => by
      unfold Pool.exchange
      run_steps
      refine fun lines quoted => (moveAll_out_of_pool _ _ _ _).imp fun _ next ⟨same, rest⟩ _ passed => ?_
      simp only [Ledger.quoteRedemption, bind_ok] at quoted
      obtain ⟨_, _, _, _, _, _, _, _, found⟩ := quoted
      have fair : lines.total * ledger.shares ≤ redeemed * ledger.backing :=
        Ledger.select_total found ▸ Nat.div_mul_le_self ..
      have backing := Movement.backing_after passed
      have shares := Movement.shares_after passed
      simp [Movement.takes, Movement.gives, isBacking, Place.isHeld, same] at backing shares
      unfold WorthAtLeast at holds ⊢
      rw [← shares] at holds fair
      exact worth_after_redeeming holds fair (backing ▸ rest) }
