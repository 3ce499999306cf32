import Traces.Draw
import Traces.Json

/-!
`traces SEED STEPS` prints a run of the model, one JSON line for each transaction, with its refusal or the figures that it
changed. The runtime's tests make the same transactions, and must get the same.
-/

open Lean

/-- The far side's cap is the lower, so that some packets pass it. -/
def linkCap : Side → Nat
  | .home => 6000000
  | .far => 1000000

def genesis : World :=
  let records side : Records := { accounts := traders ++ payees, linkCap := linkCap side }
  .genesis (records .home) (records .far)

def World.attempt (world : World) (transaction : Transaction) : Checked Ledger :=
  (·.2) <$> (world.chain transaction.side).attempt (world.chain transaction.side.other) transaction

/-- A kind of action, with what came of it. -/
def caseOf (world : World) (transaction : Transaction) : String :=
  (toJson transaction.action).kind ++ match world.attempt transaction with
    | .error .frozen =>
      let sender := ((toJson transaction.action).getObjValD (toJson transaction.action).kind).getObjValD "sender"
      s!"frozen {(world.ledger transaction.side).records.frozen.any (sender == toJson ·)}"
    | .error refusal => (toJson refusal).kind
    | .ok ledger =>
      match transaction.action with
      | .receivePacket _ => (toJson (ledger.arrivals.head?.bind (·.bounce))).compress
      | .acknowledgePacket _ => ledger.fates.head?.elim "" (·.2.name)
      | .repayLoan _ id => toString ((ledger.records.loans.numbered? id).any (·.isUncollected))
      | .cover _ _ holder price => s!"{holder.map (·.name.takeWhile Char.isAlpha |>.toString)} {price.map (min · 1)}"
      | .forfeit .. => toString (ledger.records.forfeits.length - (world.ledger transaction.side).records.forfeits.length)
      | _ => ""

/-- An action of twice the weight is taken half as often. Stock and trade must outpace what destroys them. -/
def weight : Action → Nat
  | .buy .. | .receivePacket .. | .sendOverLink .. | .requestLoan .. | .fundLoan .. => 1
  | .requestWithdrawal .. => 2
  | .revoke .. | .setBarred .. | .cancel .. | .cancelLoan .. | .repayLoan .. => 6
  | .settleWithdrawal .. | .returnWithdrawal .. => 8
  | _ => 3

/-- Of many draws, it takes the one whose case has been met least. Three times in five that must be a success. -/
def chooseTransaction (world : World) (met : Std.HashMap String Nat) : Draw Transaction := do
  let mustSucceed := (← below 5) < 3
  let mut best ← drawTransaction world
  let mut least := none
  for _ in [:150] do
    let drawn ← drawTransaction world
    if (world.attempt drawn).isOk = mustSucceed then
      let times := met.getD (caseOf world drawn) 0 * weight drawn.action
      if least.all (times < ·) then (best, least) := (drawn, some times)
  return best

def line (world : World) (transaction : Transaction) : Json :=
  let ledger := world.ledger transaction.side
  let outcome := match world.attempt transaction with
    | .ok next => ("changes", changesBetween ledger next)
    | .error refusal => ("refusal", toJson refusal)
  Json.mkObj [
    ("side", toJson transaction.side), ("time", toJson (ledger.now + transaction.wait)), ("lag", toJson transaction.lag),
    ("action", toJson transaction.action), outcome]

def main (arguments : List String) : IO UInt32 := do
  let [some seed, some steps] := arguments.map String.toNat? | IO.eprintln "usage: traces SEED STEPS"; return 2
  IO.println <| Json.compress <| Json.mkObj [
    ("caps", toJson [linkCap .home, linkCap .far]),
    ("actions", toJson (constructors% Action)), ("refusals", toJson (constructors% Refusal))]
  let mut (world, met, generator) := (genesis, (∅ : Std.HashMap String Nat), mkStdGen seed)
  for _ in [:steps] do
    let (transaction, next) := (chooseTransaction world met).run generator
    IO.println (line world transaction).compress
    met := met.alter (caseOf world transaction) fun times => some (times.getD 0 + 1)
    (world, generator) := (world.step transaction, next)
  return 0
