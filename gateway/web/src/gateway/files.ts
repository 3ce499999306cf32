// Files that go between the user's disk and the gateway.

import { base64 } from "@scure/base";
import { getFile } from "./http";

export const MOST_UPLOAD_BYTES = 10 << 20;
/** Some browsers read the blob only once the user has chosen where to put it. */
const BLOB_LIFETIME_MS = 60_000;

export function save(contents: Blob, name: string): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFETIME_MS);
}

/** Unlike a link, this throws a refusal for the page to explain, instead of saving it as the file. */
export async function download(path: string, name: string, body?: object): Promise<void> {
  save(await getFile(path, body), name);
}

export async function asUpload(file: File): Promise<{ name: string; file: string }> {
  return { name: file.name, file: base64.encode(new Uint8Array(await file.arrayBuffer())) };
}
