import type { Json } from "daucus-client";
import { get } from "../../gateway/http";

export interface Methodology {
  id: Json.MethodologyId;
  /** Those that a verifier decides. The chain computes the rest. */
  rules: string[];
}

export interface Evidence {
  cid: string;
  name: string | null;
  is_kept: boolean;
  is_image: boolean;
}

export interface WaitingBatch {
  record: Json.MassIdRecord;
  ticket: string | null;
  evidence: Evidence[];
  /** What its document says that the chain does not get. */
  declared: { about: string; particulars: string[] }[];
  /** Why it failed its latest audits, in the chain's words. */
  failures: string[];
}

export const nameOf = ({ name, version }: Json.MethodologyId) => `${name}@${version}`;

export const getMethodologies = async () => (await get<{ methodologies: Methodology[] }>("verifier/methodologies")).methodologies;

export function getBatches({ id }: Methodology, failed: boolean, cursor: string | null) {
  const query = new URLSearchParams({ methodology: nameOf(id), failed: String(failed), ...(cursor && { cursor }) });
  return get<{ height: number; batches: WaitingBatch[]; next: string | null }>(`verifier/batches?${query}`);
}
