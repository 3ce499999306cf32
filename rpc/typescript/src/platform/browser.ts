import type { Platform } from "./platform.js";

/** A browser cannot pause a socket. With this much unread it is closed, and the reader connects again when it is ready. */
const MAX_UNREAD_CHARACTERS = 16 * 1024 * 1024;

export const platform: Platform = {
  readFile: () => Promise.reject(new Error("a browser cannot read a path; pass the file's text to Key.fromJson")),

  async *messages(url, request, signal) {
    const socket = new WebSocket(url);
    const unread: string[] = [];
    let characters = 0;
    let wake = () => {};
    socket.onopen = () => socket.send(request);
    socket.onclose = () => wake();
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      unread.push(data);
      characters += data.length;
      if (characters > MAX_UNREAD_CHARACTERS) socket.close();
      wake();
    };
    signal.addEventListener("abort", () => wake());
    try {
      while (unread.length > 0 || socket.readyState <= WebSocket.OPEN) {
        signal.throwIfAborted();
        const message = unread.shift();
        if (message === undefined) {
          await new Promise<void>((resolve) => (wake = resolve));
        } else {
          characters -= message.length;
          yield message;
        }
      }
    } finally {
      socket.close();
    }
  },
};
