import Lean
import Model.World
import Proofs.Steps

/-!
Every action is made of a few kinds of part. So an invariant that each part keeps is kept by every action, and by every
sequence of them.
-/

/-- What an action may do that others may not. -/
inductive Power
  /-- What any may do: move what exists, or cancel credits. -/
  | ordinary
  /-- Bring USDC into the ledger, or take it out. -/
  | treasury
  /-- Make new credits. -/
  | issuing
  /-- Take from the market's reserves, with nothing in return. -/
  | leaving
  | revoking

def Action.power : Action → Power
  | depositUsdc .. | reverseDeposit .. | settleWithdrawal .. => .treasury
  | issue .. | receivePacket .. => .issuing
  | removeLiquidity .. => .leaving
  | revoke .. | showPassport .. => .revoking
  | _ => .ordinary

/-- The power that a movement takes. One that has none is only ever made inside one of the larger parts below. -/
def Movement.power (m : Movement) : Option Power :=
  match m.asset with
  | .credits _ =>
    match m.target with
    | .retired | .unissued => none
    | _ => match m.source with
      | .held .pool => none
      | .issued => some .issuing
      | _ => some .ordinary
  | asset =>
    match m.source, m.target with
    | .held (.rewards _), _ | _, .held (.rewards _) => none
    | .held .market, .held _ => some .leaving
    | .held .market, _ => none
    | .held _, .held _ => some .ordinary
    | _, _ => if asset = .usdc then some .treasury else none

/-- What a movement cannot do without the power for it, or at all. -/
structure Movement.Within (m : Movement) (power : Power) : Prop where
  usdc : power ≠ .treasury → m.asset = .usdc → m.source ≠ .issued ∧ ∃ holder, m.target = .held holder
  credits : power ≠ .issuing → m.source = .issued → ∀ id, m.asset ≠ .credits id
  market : power ≠ .leaving → m.source = Holder.market → ∃ id, m.asset = .credits id
  retired : m.target = .retired → ∀ id, m.asset ≠ .credits id
  rewards : m.asset = .usdc → ∀ id, m.source ≠ Holder.rewards id ∧ m.target ≠ Holder.rewards id
  shares : m.source = .issued → m.asset ≠ .shares
  backing : m.source = Holder.pool → ∀ id, m.asset ≠ .credits id

theorem Movement.within {m : Movement} {power : Power} (has : m.power = some power) : m.Within power := by
  constructor <;> grind [Movement.power]

open Lean Elab Tactic Meta in
/-- Replaces the step in a goal `Keeps invariant step` with its definition. -/
elab "unfold_step" : tactic => liftMetaTactic1 fun goal => do
  let wanted := (← instantiateMVars (← goal.getType)).consumeMData
  unless wanted.isAppOf ``Keeps do throwError "the goal is not about a step"
  let some body ← unfoldDefinition? wanted.appArg! | throwError "the step has no definition"
  goal.replaceTargetDefEq (.app wanted.appFn! body)

/-- Takes a step apart, until `known` closes the goal of each piece. -/
macro "take_apart" known:tactic : tactic => `(tactic| repeat' first
  | with_reducible first
    | exact Keeps.pure | exact Keeps.get | exact Keeps.check | apply Keeps.bind | apply Keeps.each | intro _
  | $known:tactic
  | dsimp only
  | split
  | unfold_step)

/-- For a part that writes nothing that the invariant reads, and whose movements a premise `moves` sees to. -/
macro "by_its_pieces" : tactic => `(tactic| take_apart first
  | (with_reducible apply Keeps.modify); exact fun _ holds => holds
  | (with_reducible show Keeps _ (Movement.make _)); apply $(Lean.mkIdent `moves) <;> simp [*])

/-- That every part keeps `invariant`, so long as it takes only the powers that are `allowed`. -/
structure PartsKeep (allowed : Power → Prop) (far : Ledger) (invariant : Ledger → Prop) : Prop where
  move : ∀ (m : Movement) power, m.Within power → allowed power → Keeps invariant m.make
  mark : allowed .revoking → ∀ id, Keeps invariant (Revocation.mark id) := by by_its_pieces
  note : ∀ change, Keeps invariant (note change) := by by_its_pieces
  burn : ∀ holder id amount heeds, holder ≠ .pool → Keeps invariant (Credits.burn holder id amount heeds) := by
    by_its_pieces
  cancel : ∀ holder id amount, Keeps invariant (Revocation.cancel holder id amount) := by by_its_pieces
  fix : ∀ id payer lines price, Keeps invariant (Rewards.fix id payer lines price) := by by_its_pieces
  pay : ∀ id payee most isForfeit, Keeps invariant (Rewards.pay id payee most isForfeit) := by by_its_pieces
  deposit : ∀ account amount named, Keeps invariant (Pool.deposit account amount named) := by by_its_pieces
  exchange : ∀ account shares least heeds, Keeps invariant (Pool.exchange account shares least heeds) := by by_its_pieces
  buy : ∀ account shares limit, Keeps invariant (Market.buy account shares limit) := by by_its_pieces
  sell : ∀ account shares limit, Keeps invariant (Market.sell account shares limit) := by by_its_pieces
  post : ∀ packet, Keeps invariant (Packet.post packet) := by by_its_pieces
  admit : ∀ sequence, Keeps invariant (Link.admit far sequence) := by by_its_pieces
  learnArrival : ∀ sequence, Keeps invariant (Link.learnArrival far sequence) := by by_its_pieces
  learnTimeout : ∀ sequence, Keeps invariant (Link.learnTimeout far sequence) := by by_its_pieces

theorem Keeps.step {invariant : Ledger → Prop} {chain other : Chain} {transaction : Transaction}
    (keeps : Keeps invariant (transaction.action.execute (other.seen transaction.lag)))
    (holds : invariant (chain.atTimeOf transaction)) : invariant (chain.step other transaction).ledger := by
  simp only [Chain.step]
  split
  next ran => exact keeps _ holds _ _ ran
  next => exact holds

/-- The induction over a sequence of transactions, for an invariant of one ledger that the clock cannot undo. -/
theorem Keeps.run {invariant : Ledger → Prop} (timeless : ∀ ledger now, invariant ledger → invariant { ledger with now })
    (side : Side) (transactions : List Transaction)
    (keeps : ∀ it ∈ transactions, it.side = side → ∀ far, Keeps invariant (it.action.execute far))
    (world : World) (holds : invariant (world.ledger side)) : invariant ((world.run transactions).ledger side) := by
  induction transactions generalizing world with
  | nil => exact holds
  | cons transaction rest induction =>
    refine induction (fun it later => keeps it (.tail _ later)) _ ?_
    have own := keeps transaction (.head _)
    unfold World.step
    cases side <;> split <;> first
      | exact holds
      | exact (own ‹_› _).step (timeless _ _ holds)

namespace PartsKeep
variable {allowed : Power → Prop} {invariant : Ledger → Prop} {far : Ledger}

theorem action (parts : PartsKeep allowed far invariant) (ordinary : allowed .ordinary) (action : Action)
    (own : allowed action.power) : Keeps invariant (action.execute far) := by
  cases action <;> simp only [Action.execute, Action.power] at own ⊢ <;> take_apart first
    | with_reducible first
      | apply parts.note | apply parts.cancel | apply parts.fix | apply parts.pay | apply parts.deposit
      | apply parts.exchange | apply parts.buy | apply parts.sell | apply parts.post | apply parts.admit
      | apply parts.learnArrival | apply parts.learnTimeout | exact parts.mark own _
    | (with_reducible apply parts.burn); exact nofun
    | (with_reducible show Keeps _ (Movement.make _)); first
      | exact parts.move _ _ (Movement.within rfl) ordinary
      | exact parts.move _ _ (Movement.within rfl) own

theorem step {chain other : Chain} {transaction : Transaction}
    (parts : PartsKeep allowed (other.seen transaction.lag) invariant) (ordinary : allowed .ordinary)
    (own : allowed transaction.action.power) (holds : invariant (chain.atTimeOf transaction)) :
    invariant (chain.step other transaction).ledger :=
  (parts.action ordinary _ own).step holds

theorem run (parts : ∀ far, PartsKeep allowed far invariant) (ordinary : allowed .ordinary)
    (timeless : ∀ ledger now, invariant ledger → invariant { ledger with now })
    (side : Side) (transactions : List Transaction)
    (within : ∀ transaction ∈ transactions, transaction.side = side → allowed transaction.action.power)
    (world : World) (holds : invariant (world.ledger side)) : invariant ((world.run transactions).ledger side) :=
  Keeps.run timeless side transactions (fun it has own far => (parts far).action ordinary _ (within it has own)) world holds

/-- The same from genesis, with nothing held back. -/
theorem always (parts : ∀ far, PartsKeep (fun _ => True) far invariant)
    (timeless : ∀ ledger now, invariant ledger → invariant { ledger with now }) (first : ∀ records, invariant { records })
    (home far : Records) (transactions : List Transaction) (side : Side) :
    invariant (((World.genesis home far).run transactions).ledger side) :=
  run parts trivial timeless side transactions (fun _ _ _ => trivial) _ (by cases side <;> exact first _)

end PartsKeep
