import Model.Action

/-! Two linked chains, each with a clock of its own, and the transactions that they take in any order. -/

structure Chain where
  ledger : Ledger
  /-- The states that it had before, the latest first. -/
  past : List Ledger := []

inductive Side
  | home | far
  deriving DecidableEq

def Side.other : Side → Side
  | home => far
  | far => home

structure Transaction where
  side : Side
  /-- How far that side's clock moves on first. -/
  wait : Nat
  /-- How many of the other side's transactions have come since the state that a proof is about. -/
  lag : Nat
  action : Action

namespace Chain

def states (chain : Chain) : List Ledger := chain.ledger :: chain.past

def seen (chain : Chain) (lag : Nat) : Ledger := chain.states[lag]?.getD chain.ledger

def atTimeOf (chain : Chain) (transaction : Transaction) : Ledger :=
  { chain.ledger with now := chain.ledger.now + transaction.wait }

def attempt (chain other : Chain) (transaction : Transaction) : Checked (Unit × Ledger) :=
  transaction.action.execute (other.seen transaction.lag) (chain.atTimeOf transaction)

/-- A refusal changes nothing but the clock. -/
def step (chain other : Chain) (transaction : Transaction) : Chain where
  ledger := match chain.attempt other transaction with
    | .ok (_, ledger) => ledger
    | .error _ => chain.atTimeOf transaction
  past := chain.states

end Chain

structure World where
  home : Chain
  far : Chain

namespace World

/-- Two ledgers with nothing in them. -/
def genesis (home far : Records) : World := ⟨{ ledger.records := home }, { ledger.records := far }⟩

def chain (world : World) : Side → Chain
  | .home => world.home
  | .far => world.far

def ledger (world : World) (side : Side) : Ledger := (world.chain side).ledger

def step (world : World) (transaction : Transaction) : World :=
  match transaction.side with
  | .home => { world with home := world.home.step world.far transaction }
  | .far => { world with far := world.far.step world.home transaction }

def run (world : World) (transactions : List Transaction) : World := transactions.foldl step world

end World
