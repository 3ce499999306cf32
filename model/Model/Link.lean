import Model.Revocation

/-!
Moving credits between two ledgers. `far` is a state that the other ledger has had, and may be long out of date. Reading
it stands for a state proof under a certified header.
-/

namespace Records

def mirrorOf (records : Records) (home : Nat) : Option Nat :=
  (records.certificates.findIdx? (·.home = some home)).map (· + 1)

def faultOfReceiver (records : Records) (receiver : Account) (symbol : Symbol) : Option Bounce :=
  if receiver ∉ records.accounts then some .unknownReceiver
  else if receiver ∈ records.frozen then some .frozenReceiver
  else if symbol = .own ∧ receiver ∈ records.barred then some .barredReceiver
  else none

end Records

namespace Ledger

def escrowed (ledger : Ledger) : Nat := (ledger.contents .link (·.symbol = .own)).total

def mirrored (ledger : Ledger) : Nat :=
  (((ledger.records.certificates.zipIdx 1).filter (·.1.symbol = .mirror)).map (ledger.held <| .credits ·.2)).sum

def arrival (ledger : Ledger) (sequence : Nat) : Option Arrival := ledger.arrivals.find? (·.sequence = sequence)

def pending (ledger : Ledger) (sequence : Nat) : Checked Packet := do
  let packet ← ledger.packets.load sequence
  require (ledger.fates.lookup sequence).isNone .closed
  return packet

/-- Why a packet that has come in time can do nothing, if that is so. -/
def bounce (ledger : Ledger) (packet : Packet) : Checked (Option Bounce) := do
  let records := ledger.records
  if packet.errand = .send then
    let passports ← packet.lines.mapM fun (home, _) => (records.passports.lookup home).orRefuse .notFound
    let isRevokedHere := packet.lines.any fun (home, _) => (records.mirrorOf home).any (· ∈ ledger.revoked)
    if passports.any (·.isRevoked) || isRevokedHere then return some .revoked
    if records.linkCap - ledger.mirrored < packet.lines.total then return some .overCap
    return records.faultOfReceiver packet.receiver .mirror
  if packet.lines.any fun (id, amount) => ledger.amountAt Holder.link (.credits id) < amount then
    return some .overEscrow
  return if packet.errand = .return then records.faultOfReceiver packet.receiver .own else none

end Ledger

namespace Link

/-- Credits go out, and mirrors go home. Either wait in escrow until their packet's fate is known. -/
def send (sender receiver : Account) (portion : Portion) (lifetime : Nat) : Step Unit := do
  let ledger ← get
  require (0 < lifetime ∧ lifetime ≤ 30 * day) .linkPeriod
  let lines ← ledger.select (.account sender) portion
  let deadline := some (ledger.now + lifetime)
  match portion.symbol with
  | .own =>
    moveAll (Holder.account sender) Holder.link lines
    let room := ledger.records.linkCap - ledger.escrowed
    require (portion.amount ≤ room) (.linkFull room)
    each lines fun line => Certificate.change line.1 ({ · with hasPassport := true })
    Packet.post { errand := .send, sender, receiver, lines, deadline }
  | .mirror =>
    each lines fun line => move (Holder.account sender) Holder.link (.credits line.1) line.2 (ledger.evenIfRevoked line.1)
    Packet.post { errand := .return, sender, receiver, lines := ledger.records.atHome lines, deadline }

/-- A revocation at home, once shown, revokes the mirror. -/
def showPassport (far : Ledger) (home : Nat) : Step Unit := do
  let certificate ← ((far.records.certificates.numbered? home).filter (·.hasPassport)).orRefuse .notProved
  let ledger ← get
  let isRevoked := home ∈ far.revoked || (ledger.records.passports.lookup home).any (·.isRevoked)
  note fun it => { it with passports := (home, { vintage := certificate.vintage, isRevoked }) :: it.passports }
  if let some mirror := ledger.records.mirrorOf home then
    if isRevoked ∧ mirror ∉ ledger.revoked then Revocation.revoke mirror

/-- Writes a packet's arrival, which can be done once, and only before its deadline. -/
def admit (far : Ledger) (sequence : Nat) : Step (Packet × Option Bounce) := do
  let ledger ← get
  let packet ← (far.packets.numbered? sequence).orRefuse .notProved
  require (ledger.arrival sequence).isNone .alreadyExists
  require (packet.deadline.all (ledger.now < ·)) .packetExpired
  require (far.fates.lookup sequence).isNone .closed
  let bounce ← ledger.bounce packet
  modify fun it => { it with arrivals := { sequence, time := it.now, bounce } :: it.arrivals }
  return (packet, bounce)

/-- A far certificate has one mirror, which grows with each arrival. -/
def mirror (receiver : Account) (home amount : Nat) : Step Unit := do
  let known ← records
  match known.mirrorOf home with
  | some id => move .issued (Holder.account receiver) (.credits id) amount
  | none =>
    let passport ← (known.passports.lookup home).orRefuse .notFound
    Credits.issue { vintage := passport.vintage, home } (.account receiver) amount

def receive (far : Ledger) (sequence : Nat) : Step Unit := do
  let (packet, none) ← admit far sequence | return
  let ledger ← get
  each packet.lines fun (id, amount) =>
    match packet.errand with
    | .send => mirror packet.receiver id amount
    | .return => move Holder.link (Holder.account packet.receiver) (.credits id) amount (ledger.evenIfRevoked id)
    | .retire => Credits.burn .link id amount .none

/-- Writes the fate that an arrival shows. -/
def learnArrival (far : Ledger) (sequence : Nat) : Step (Packet × Fate) := do
  let packet ← (← get).pending sequence
  let arrival ← (far.arrival sequence).orRefuse .notProved
  let fate := (arrival.bounce.map Fate.bounced).getD .delivered
  modify fun it => { it with fates := (sequence, fate) :: it.fates }
  return (packet, fate)

/-- Writes that a packet had not come when the far ledger's time had reached its deadline. -/
def learnTimeout (far : Ledger) (sequence : Nat) : Step (Packet × Fate) := do
  let packet ← (← get).pending sequence
  require (far.arrival sequence).isNone .notProved
  require (packet.deadline.any (· ≤ far.now)) .packetStillDue
  modify fun it => { it with fates := (sequence, .timedOut) :: it.fates }
  return (packet, .timedOut)

/-- Refunds a packet that was not delivered, and destroys the mirrors that one has taken home. -/
def settle (packet : Packet) (fate : Fate) : Step Unit :=
  each packet.lines fun (home, amount) => do
    let ledger ← get
    match packet.errand with
    | .retire => pure ()
    | .send =>
      unless fate = .delivered do
        let left := ledger.amountAt Holder.link (.credits home)
        move Holder.link (Holder.account packet.sender) (.credits home) (min amount left) .none
    | .return =>
      let id ← (ledger.records.mirrorOf home).orRefuse .notFound
      if fate = .delivered then
        move Holder.link .withdrawn (.credits id) amount .none
        Certificate.change id fun it => { it with shortfall := it.shortfall - amount }
      else move Holder.link (Holder.account packet.sender) (.credits id) amount .none

end Link
