/** Every request and socket of the page goes through here. The static site replaces both. */

export interface SocketListeners {
  onOpen: () => void;
  onMessage: (text: string) => void;
  onClose: () => void;
}

export interface Socket {
  /** Sends a text if the socket is open. */
  send: (text: string) => void;
  /** No listener is called after this. */
  close: () => void;
}

export interface Transport {
  /** A network can lose an answer, so the page must give up on one after a while. */
  losesAnswers: boolean;
  fetch: (request: Request) => Promise<Response>;
  openSocket: (path: string, listeners: SocketListeners) => Socket;
}

export let transport: Transport = {
  losesAnswers: true,
  fetch: (request) => fetch(request),
  openSocket(path, { onOpen, onMessage, onClose }) {
    const socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onopen = onOpen;
    socket.onclose = onClose;
    socket.onmessage = (event) => onMessage(event.data);
    return {
      send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
      close() {
        socket.onopen = socket.onclose = socket.onmessage = null;
        socket.close();
      },
    };
  },
};

export function setTransport(next: Transport) {
  transport = next;
}
