// The nodes that a client may ask, and which of them to ask first.

import { base64, utf8 } from "@scure/base";

/** One node, a list of them, or several in one string with commas between, as in `DAUCUS_RPC`. */
export type Nodes = string | URL | readonly (string | URL)[] | NodeRing;

/** Remembers the node that last answered, so that one that is down costs its time limit only once. */
export class NodeRing {
  readonly #urls: readonly URL[];
  #first = 0;

  private constructor(urls: readonly (string | URL)[]) {
    if (urls.length === 0) throw new TypeError("name at least one node");
    this.#urls = urls.map((url) => new URL(url));
  }

  static of(nodes: Nodes): NodeRing {
    if (nodes instanceof NodeRing) return nodes;
    if (nodes instanceof URL) return new NodeRing([nodes]);
    return new NodeRing(typeof nodes === "string" ? nodes.split(/,\s*(?=\w+:\/\/)/) : nodes);
  }

  get size(): number {
    return this.#urls.length;
  }

  /** Every node once, the preferred one first. */
  inTurn(): URL[] {
    return [...this.#urls.slice(this.#first), ...this.#urls.slice(0, this.#first)];
  }

  prefer(node: URL): void {
    this.#first = this.#urls.indexOf(node);
  }
}

/** A URL keeps a `%` that starts no escape, and `decodeURIComponent` would throw on it. */
const unescaped = (text: string) => text.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);

/** Moves a URL's user name and password, which `fetch` refuses, to a header. */
export function withoutCredentials(node: URL): { url: URL; headers: Record<string, string> } {
  if (!node.username && !node.password) return { url: node, headers: {} };
  const credentials = utf8.decode(unescaped(`${node.username}:${node.password}`));
  const url = Object.assign(new URL(node), { username: "", password: "" });
  return { url, headers: { authorization: `Basic ${base64.encode(credentials)}` } };
}
