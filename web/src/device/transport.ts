/** Sends the page's requests and sockets to the worker that answers the API. */

import type { Transport } from "../api/transport";
import type { About } from "../api/types";
import { askToPersistOnce } from "./persistence";
import { type Reply, tellServer } from "./workers";

const WITHOUT_BODY = [204, 205, 304];
/** A post to one of these stores something that the player would miss. */
const STORES = /^\/api\/(?!analysis\/)/;

const waiting = new Map<number, (reply: Reply) => void>();
let lastId = 0;

export const receive = (reply: Reply) => waiting.get(reply.id)?.(reply);

/** Answers from a file, so that the page can draw before Python has loaded. */
async function about() {
  const { origin, pathname, hostname, protocol } = location;
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
  const share: About["share"] = {
    url: origin + pathname.replace(/\/$/, ""),
    reach: isLocal ? "computer" : protocol === "https:" ? "public" : "network",
  };
  const stored = (await (await fetch("about.json")).json()) as About;
  return new Response(JSON.stringify({ ...stored, share }));
}

export const deviceTransport: Transport = {
  losesAnswers: false,

  async fetch(request) {
    const { pathname, search } = new URL(request.url);
    if (pathname === "/api/about") return about();
    const { method, headers } = request;
    const body = await request.arrayBuffer();
    const id = ++lastId;
    return new Promise((resolve) => {
      waiting.set(id, (reply) => {
        if (reply.type !== "response") return;
        waiting.delete(id);
        const { status, headers, body } = reply;
        if (status < 300 && method === "POST" && STORES.test(pathname)) askToPersistOnce();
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
