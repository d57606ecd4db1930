import { EventEmitter, once } from 'node:events';
import type { Server } from 'node:http';
import { WebSocket, WebSocketServer } from 'ws';

/** Slack's end of Socket Mode. An envelope that was not acknowledged is sent again on the next connection. */
export class SocketMode {
  readonly unacknowledged = new Map<string, object>();
  readonly #server: WebSocketServer;
  readonly #events = new EventEmitter();
  #socket?: WebSocket;
  #envelopes = 0;

  constructor(server: Server) {
    this.#server = new WebSocketServer({ server });
    this.#server.on('connection', (socket: WebSocket) => {
      this.#socket = socket;
      socket.on('error', () => socket.terminate());
      socket.on('message', (ack: Buffer) => this.unacknowledged.delete(JSON.parse(String(ack)).envelope_id));
      this.#send({ type: 'hello' });
      for (const envelope of this.unacknowledged.values()) this.#send({ ...envelope, retry_attempt: 1 });
      this.#events.emit('connected');
    });
  }

  get isOpen(): boolean {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  async connected(): Promise<void> {
    if (!this.isOpen) await once(this.#events, 'connected');
  }

  push(type: 'events_api' | 'slash_commands' | 'interactive', payload: object): void {
    const envelope = { envelope_id: `envelope-${++this.#envelopes}`, type, payload };
    this.unacknowledged.set(envelope.envelope_id, envelope);
    this.#send(envelope);
  }

  /** Asks the bot to reconnect, as Slack does every few hours. */
  refresh(): void {
    this.#send({ type: 'disconnect', reason: 'refresh_requested' });
    this.#socket = undefined;
  }

  /** Cuts the connection without a word. */
  drop(): void {
    for (const socket of this.#server.clients) socket.terminate();
  }

  #send(frame: object): void {
    if (this.isOpen) this.#socket?.send(JSON.stringify(frame));
  }
}
