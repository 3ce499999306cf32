import Proofs.Parts

/-!
A packet is delivered or refunded, and never both.

Each fate rests on a state that the receiver once had, and each arrival on a state that the sender once had. What makes
that safe is how a ledger grows: it keeps its packets and arrivals, and its clock never goes back.
-/

/-- That `late` can come after `early`, in one chain. -/
def Precedes (early late : Ledger) : Prop :=
  early.now ≤ late.now ∧
    (∀ sequence packet, early.packets.numbered? sequence = some packet → late.packets.numbered? sequence = some packet) ∧
    (∀ arrival ∈ early.arrivals, arrival ∈ late.arrivals) ∧
    ∀ arrival ∈ late.arrivals, arrival ∈ early.arrivals ∨ early.now ≤ arrival.time

/-- Each arrival is of a packet that one of `far` held, came before its deadline, and is the only one of its number. -/
def ArrivalsRestOn (far : List Ledger) (ledger : Ledger) : Prop :=
  (ledger.arrivals.map (·.sequence)).Nodup ∧ ∀ arrival ∈ ledger.arrivals, ∃ sender ∈ far, ∃ packet,
    sender.packets.numbered? arrival.sequence = some packet ∧ ∀ deadline ∈ packet.deadline, arrival.time < deadline

/-- What a state of the receiver must show for a packet to have this fate. -/
def Ledger.Shows (receiver : Ledger) (sequence : Nat) (packet : Packet) : Fate → Prop
  | .delivered => ∃ arrival ∈ receiver.arrivals, arrival.sequence = sequence ∧ arrival.bounce = none
  | .bounced why => ∃ arrival ∈ receiver.arrivals, arrival.sequence = sequence ∧ arrival.bounce = some why
  | .timedOut => (∀ arrival ∈ receiver.arrivals, arrival.sequence ≠ sequence) ∧ ∃ due ∈ packet.deadline, due ≤ receiver.now

/-- Each fate is one that one of `far` shows, and is the only one of its packet. -/
def FatesRestOn (far : List Ledger) (ledger : Ledger) : Prop :=
  (ledger.fates.map (·.1)).Nodup ∧ ∀ entry ∈ ledger.fates, ∃ receiver ∈ far, ∃ packet,
    ledger.packets.numbered? entry.1 = some packet ∧ receiver.Shows entry.1 packet entry.2

theorem numbered_append {α : Type} {records : List α} {id : Nat} {found : α} (more : List α)
    (h : records.numbered? id = some found) : (records ++ more).numbered? id = some found := by
  grind [List.numbered?]

theorem keeps_following (early far : Ledger) : PartsKeep (fun _ => True) far (Precedes early) :=
  have moves (m : Movement) : Keeps (Precedes early) m.make := m.keeps fun _ holds _ => holds
  { move := fun m _ _ _ => moves m
    post := fun packet => Keeps.modify fun ledger holds => by grind [Precedes, numbered_append]
    admit := fun sequence ledger holds => by
      unfold Link.admit
      run_steps
      grind [Precedes] }

theorem keeps_arrivals {states : List Ledger} {far : Ledger} (had : far ∈ states) :
    PartsKeep (fun _ => True) far (ArrivalsRestOn states) :=
  have moves (m : Movement) : Keeps (ArrivalsRestOn states) m.make := m.keeps fun _ holds _ => holds
  { move := fun m _ _ _ => moves m
    admit := fun sequence ledger holds => by
      unfold Link.admit
      run_steps
      intro packet sent _ isNew _ inTime _ _ _ _
      refine ⟨List.nodup_cons.2 ⟨?_, holds.1⟩, List.forall_mem_cons.2 ⟨⟨far, had, packet, sent, ?_⟩, holds.2⟩⟩
      · simpa [Ledger.arrival] using isNew
      · simpa [Option.all_eq_true] using inTime }

theorem FatesRestOn.learn {states : List Ledger} {far ledger : Ledger} {sequence : Nat} {packet : Packet} {fate : Fate}
    (holds : FatesRestOn states ledger) (had : far ∈ states) (pending : ledger.pending sequence = .ok packet)
    (shown : far.Shows sequence packet fate) :
    FatesRestOn states { ledger with fates := (sequence, fate) :: ledger.fates } := by
  simp only [Ledger.pending, List.load, bind_ok, orRefuse_ok, require_ok, pure_ok] at pending
  obtain ⟨_, sent, _, isNew, rfl⟩ := pending
  refine ⟨List.nodup_cons.2 ⟨?_, holds.1⟩, List.forall_mem_cons.2 ⟨⟨far, had, _, sent, shown⟩, holds.2⟩⟩
  simp at isNew
  grind

theorem keeps_fates {states : List Ledger} {far : Ledger} (had : far ∈ states) :
    PartsKeep (fun _ => True) far (FatesRestOn states) :=
  have moves (m : Movement) : Keeps (FatesRestOn states) m.make := m.keeps fun _ holds _ => holds
  { move := fun m _ _ _ => moves m
    post := fun packet => Keeps.modify fun ledger holds => And.intro holds.1 fun entry known =>
      have ⟨receiver, had, packet, sent, shown⟩ := holds.2 entry known
      ⟨receiver, had, packet, numbered_append _ sent, shown⟩
    learnArrival := fun sequence ledger holds => by
      unfold Link.learnArrival
      run_steps
      refine fun packet pending arrival found => holds.learn had pending ?_
      have has := List.mem_of_find?_eq_some found
      have isOurs : arrival.sequence = sequence := by simpa using List.find?_some found
      cases bounce : arrival.bounce <;> exact ⟨arrival, has, isOurs, bounce⟩
    learnTimeout := fun sequence ledger holds => by
      unfold Link.learnTimeout
      run_steps
      refine fun packet pending _ absent _ due => holds.learn had pending ⟨?_, ?_⟩
      · simpa [Ledger.arrival] using absent
      · simpa [Option.any_eq_true] using due }

/-- All that holds of one chain, beside the other. -/
structure Chain.Sound (chain other : Chain) : Prop where
  grows : ∀ early ∈ chain.states, Precedes early chain.ledger
  arrivals : ArrivalsRestOn other.states chain.ledger
  fates : FatesRestOn other.states chain.ledger

namespace Chain.Sound
variable {chain other : Chain}

theorem after_own (sound : chain.Sound other) (transaction : Transaction) : (chain.step other transaction).Sound other :=
  have had : other.seen transaction.lag ∈ other.states := by grind [seen, states]
  { grows := List.forall_mem_cons.2 <| And.intro (by grind [Precedes]) fun early had =>
      have ⟨clock, rest⟩ := sound.grows early had
      (keeps_following early _).step trivial trivial ⟨Nat.le_add_right_of_le clock, rest⟩
    arrivals := (keeps_arrivals had).step trivial trivial sound.arrivals
    fates := (keeps_fates had).step trivial trivial sound.fates }

theorem after_other (sound : chain.Sound other) (transaction : Transaction) :
    chain.Sound (other.step chain transaction) where
  grows := sound.grows
  arrivals := ⟨sound.arrivals.1, fun it has => (sound.arrivals.2 it has).imp fun _ => .imp_left (.tail _)⟩
  fates := ⟨sound.fates.1, fun it has => (sound.fates.2 it has).imp fun _ => .imp_left (.tail _)⟩

theorem eq_of_nodup_map {α β : Type} {key : α → β} {items : List α} (distinct : (items.map key).Nodup) {one other : α}
    (_ : one ∈ items) (_ : other ∈ items) (_ : key one = key other) : one = other := by
  induction items <;> grind

/-- The sender of a packet that was delivered can learn nothing else of it. -/
theorem fate_of_delivered (sender : chain.Sound other) (receiver : other.Sound chain) {arrival : Arrival} {fate : Fate}
    (came : arrival ∈ other.ledger.arrivals) (worked : arrival.bounce = none)
    (learnt : (arrival.sequence, fate) ∈ chain.ledger.fates) : fate = .delivered := by
  obtain ⟨shower, had, packet, sent, shown⟩ := sender.fates.2 _ learnt
  obtain ⟨_, _, keepsArrivals, laterOnes⟩ := receiver.grows shower had
  cases fate with
  | delivered => rfl
  | bounced why =>
    obtain ⟨bounced, has, same, _⟩ := shown
    have := eq_of_nodup_map receiver.arrivals.1 (keepsArrivals _ has) came same
    grind
  | timedOut =>
    obtain ⟨prover, had, proved, wasSent, inTime⟩ := receiver.arrivals.2 _ came
    have := (sender.grows prover had).2.1 _ _ wasSent
    have := laterOnes _ came
    grind [Ledger.Shows]

end Chain.Sound

def World.Sound (world : World) : Prop := ∀ side, (world.chain side).Sound (world.chain side.other)

theorem World.sound (home far : Records) (transactions : List Transaction) :
    ((genesis home far).run transactions).Sound := by
  have first : (genesis home far).Sound := fun side => by
    cases side <;> constructor <;> simp [genesis, chain, Chain.states, Precedes, ArrivalsRestOn, FatesRestOn]
  refine List.foldlRecOn transactions step first fun world sound transaction _ side => ?_
  unfold step
  cases side <;> split
  · exact (sound .home).after_own _
  · exact (sound .home).after_other _
  · exact (sound .far).after_other _
  · exact (sound .far).after_own _
