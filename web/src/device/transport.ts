/** Sends the page's requests and sockets to the worker that answers the API. */

import type { Transport } from "../api/transport";
import { type Reply, tellServer } from "./workers";

const WITHOUT_BODY = [204, 205, 304];

const waiting = new Map<number, (reply: Reply) => void>();
let lastId = 0;

export const receive = (reply: Reply) => waiting.get(reply.id)?.(reply);

export const deviceTransport: Transport = {
  losesAnswers: false,

  async fetch(request) {
    const { pathname, search } = new URL(request.url);
    if (pathname === "/api/about") return fetch("about.json"); // The page can draw without Python.
    const { method, headers } = request;
    const body = await request.arrayBuffer();
    const id = ++lastId;
    return new Promise((resolve) => {
      waiting.set(id, (reply) => {
        if (reply.type !== "response") return;
        waiting.delete(id);
        const { status, headers, body } = reply;
        resolve(new Response(WITHOUT_BODY.includes(status) ? null : body, { status, headers }));
      });
      const path = pathname + search;
      tellServer({ type: "request", id, method, path, headers: [...headers], body });
    });
  },

  openSocket(path, { onOpen, onMessage, onClose }) {
    const id = ++lastId;
    let isOpen = false;
    waiting.set(id, (reply) => {
      isOpen = reply.type !== "closed";
      if (reply.type === "opened") onOpen();
      else if (reply.type === "message") onMessage(reply.text);
      else if (waiting.delete(id)) onClose();
    });
    tellServer({ type: "open", id, path });
    return {
      send: (text) => isOpen && tellServer({ type: "send", id, text }),
      close() {
        isOpen = false;
        if (waiting.delete(id)) tellServer({ type: "close", id });
      },
    };
  },
};
