/** All that differs between Node and a browser. `imports` in package.json chooses one as `#platform`. */
export interface Platform {
  readFile(path: string): Promise<string>;
  /** Opens a WebSocket, sends `request`, and yields each message. It closes on the signal, or when the loop is left. */
  messages(url: URL, request: string, signal: AbortSignal): AsyncGenerator<string>;
}
