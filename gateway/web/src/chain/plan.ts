// Actions that the gateway planned. Each job names the types that it can need, and none of those spends, so a gateway
// that was broken into cannot slip a transfer in among them.

import type { Input } from "daucus-client";
import { RefusedError } from "./node";
import { send } from "./send";

const ALLOWED = {
  claims: ["claim_reward"],
  acceptances: ["follow_standing_order", "accept_withdrawal"],
  settlements: ["settle_withdrawal"],
  import: ["submit_ticket", "submit_mass_id", "extend_mass_id", "note_ticket"],
} satisfies Record<string, Input.Action["type"][]>;

type Job = keyof typeof ALLOWED;

const ACTIONS_AT_ONCE = 100;

/** The gateway's plan holds an action that the job has no use for. */
export class ForeignActionError extends Error {}

/** Signs a plan, in as many transactions as it takes, and tells `onProgress` how many actions are done. */
export async function sendPlan(job: Job, actions: readonly Input.Action[], onProgress?: (done: number) => void): Promise<void> {
  const allowed: string[] = ALLOWED[job];
  const foreign = actions.find(({ type }) => !allowed.includes(type));
  if (foreign) throw new ForeignActionError(foreign.type);

  let size = ACTIONS_AT_ONCE;
  for (let done = 0; done < actions.length; ) {
    const part = actions.slice(done, done + size);
    try {
      await send(part);
      done += part.length;
      onProgress?.(done);
    } catch (error) {
      const isTooMuch = error instanceof RefusedError && error.refusal?.type === "too_much_work";
      if (!isTooMuch || part.length === 1) throw error;
      size = Math.ceil(part.length / 2);
    }
  }
}

/** For a plan that comes in instalments: asks for the next until there is none, or no new one. */
export async function sendPlans(job: Job, next: () => Promise<readonly Input.Action[]>): Promise<void> {
  let last = "[]";
  for (;;) {
    const actions = await next();
    const plan = JSON.stringify(actions);
    if (actions.length === 0 || plan === last) return;
    await sendPlan(job, actions);
    last = plan;
  }
}
