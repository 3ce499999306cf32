import assert from "node:assert/strict";
import { daysAgo, type Network } from "./network";

const attributes = (values: Record<string, unknown>) => ({ attributes: Object.entries(values).map(([name, value]) => ({ name, value, isPublic: true })) });

const EVENTS = [
  ...Object.entries({ generator: "Waste Generator", hauler: "Hauler", processor: "Processor", recycler: "Recycler" }).map(([name, label]) => ({
    name: "ACTOR",
    label,
    participant: { name },
  })),
  { name: "Pick-up", externalCreatedAt: `${daysAgo(95)}T08:00:00Z`, metadata: attributes({ "Vehicle Type": "Truck", "Vehicle License Plate": "XYZ9A87", "Local Waste Classification ID": "20 01 38" }) },
  { name: "Weighing", externalCreatedAt: `${daysAgo(95)}T09:00:00Z`, metadata: attributes({ "Gross Weight": 6111, Tare: 3111 }) },
  { name: "Drop-off", externalCreatedAt: `${daysAgo(95)}T10:00:00Z` },
  { name: "Recycled", externalCreatedAt: `${daysAgo(5)}T10:00:00Z` },
];

/** Sends a whole batch with its files, as an integrator's software does. It reaches the chain a little later. */
export async function sendDocument({ testnet }: Network, ticket: string, files: Record<string, Buffer>): Promise<void> {
  async function call<T>(url: string, init: RequestInit): Promise<T> {
    const response = await fetch(new URL(url, testnet.gateway), init);
    assert.ok(response.ok, await response.clone().text());
    return (await response.json()) as T;
  }

  const { id: client, secret } = testnet.gateway_client;
  const grant = { method: "POST", headers: { authorization: `Basic ${btoa(`${client}:${secret}`)}` }, body: new URLSearchParams({ grant_type: "client_credentials" }) };
  const { access_token } = await call<{ access_token: string }>("/oauth2/token", grant);
  const headers = { authorization: `Bearer ${access_token}`, "content-type": "application/json" };

  const document = { category: "MassID", type: "Organic", subtype: "Wood and Wood Products", externalId: ticket, address: { countryCode: "BR", countryState: "DF" } };
  const { id } = await call<{ id: string }>("/documents", { method: "POST", headers, body: JSON.stringify(document) });
  for (const [name, bytes] of Object.entries(files)) {
    const { url } = await call<{ url: string }>(`/documents/${id}/attachments/${encodeURIComponent(name)}`, { method: "PUT", headers });
    await call(url, { method: "PUT", body: Uint8Array.from(bytes) });
  }
  await call("/documents/events", { method: "POST", headers, body: JSON.stringify({ documentId: id, events: EVENTS }) });
}
