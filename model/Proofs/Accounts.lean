import Proofs.Parts

/-! What can change an account's own balance. -/

/-- That an action is the account's own, or is one of the two rulings that can take from it. -/
def Action.MayTakeFrom (account : Account) : Action → Prop
  | reverseDeposit .. => True
  | cover _ _ holder _ => holder = some (.account account)
  | transfer sender .. | transferUsdc sender .. | transferShares sender .. | cancel sender .. | donate sender ..
  | retire sender .. | requestWithdrawal sender .. | resell sender .. | buy sender .. | depositToPool sender ..
  | topUpPool sender .. | redeemShares sender .. | buyShares sender .. | sellShares sender .. | addLiquidity sender ..
  | requestLoan sender .. | fundLoan sender .. | repayLoan sender .. | sendOverLink sender .. => sender = account
  | _ => False

theorem Action.spares {action : Action} {account : Account} (other : ¬action.MayTakeFrom account) (far : Ledger)
    (asset : Asset) (least : Nat) : Keeps (least ≤ ·.amountAt (Holder.account account) asset) (action.execute far) := by
  have moves (m : Movement) (within : m.source ≠ Holder.account account) :
      Keeps (least ≤ ·.amountAt (Holder.account account) asset) m.make := m.keeps fun ledger holds passed => by
    have := m.tally_after passed (· = (.held (.account account), asset))
    grind [Movement.takes, Ledger.amountAt, Bag.amountOf]
  cases action <;> simp only [Action.execute, MayTakeFrom, not_true] at other ⊢ <;> take_apart first
    | (with_reducible apply Keeps.modify); exact fun _ holds => holds
    | (with_reducible show Keeps _ (Movement.make _)); apply moves; simp_all

/-- Settling a packet gives no account anything, if it was delivered. -/
theorem Link.settle_delivered (packet : Packet) (account : Account) (asset : Asset) (amount : Nat) :
    Keeps (·.amountAt (Holder.account account) asset = amount) (Link.settle packet .delivered) := by
  have moves (m : Movement) (_ : m.source = Holder.link) (_ : m.target = .withdrawn) :
      Keeps (·.amountAt (Holder.account account) asset = amount) m.make := m.keeps fun ledger holds passed => by
    have := m.tally_after passed (· = (.held (.account account), asset))
    grind [Movement.takes, Movement.gives, Ledger.amountAt, Bag.amountOf]
  simp only [Link.settle, reduceIte]
  by_its_pieces

theorem Link.settle_keeps_fates (packet : Packet) (fate : Fate) (entry : Nat × Fate) :
    Keeps (entry ∈ ·.fates) (Link.settle packet fate) := by
  have moves (m : Movement) : Keeps (entry ∈ ·.fates) m.make := m.keeps fun _ holds _ => holds
  by_its_pieces

/-- The two actions that can refund a packet. -/
def Action.Settles (action : Action) (sequence : Nat) : Prop :=
  action = .acknowledgePacket sequence ∨ action = .timeOutPacket sequence

/-- Each writes a fate, and changes an account's balance only if that fate is not delivery. -/
theorem Action.Settles.refunds {action : Action} {sequence : Nat} (h : action.Settles sequence) (far ledger : Ledger)
    (account : Account) (asset : Asset) :
    Ensures (action.execute far) ledger fun _ next => ∃ fate, (sequence, fate) ∈ next.fates ∧ (fate = .delivered →
      next.amountAt (Holder.account account) asset = ledger.amountAt (Holder.account account) asset) := by
  rcases h with rfl | rfl <;> simp only [Action.execute, Link.learnArrival, Link.learnTimeout] <;> run_steps
  · refine fun packet _ arrival _ _ next ran => ⟨_, Link.settle_keeps_fates _ _ _ _ (.head _) _ _ ran, fun worked => ?_⟩
    rw [worked] at ran
    exact Link.settle_delivered _ _ _ _ _ (by rfl) _ _ ran
  · exact fun _ _ _ _ _ _ _ _ ran => ⟨_, Link.settle_keeps_fates _ _ _ _ (.head _) _ _ ran, nofun⟩
