import { EventEmitter, once } from 'node:events';
import type { Server } from 'node:http';
import { GatewayCloseCodes, GatewayIntentBits as Intent, GatewayOpcodes as Op } from 'discord.js';
import { WebSocket, WebSocketServer } from 'ws';
import { type Json, TOKEN, type World } from './world.ts';

interface Session {
  socket: WebSocket;
  intents: number;
  sequence: number;
  registered: boolean;
}

/** Events go to the bot that identified last. Those that happen while none is connected are lost. */
export class Gateway {
  /** The switch in the Developer Portal. */
  messageContentAllowed = true;
  /** Every socket that was ever opened. */
  connections = 0;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #sockets?: WebSocketServer;
  #session?: Session;

  listen(server: Server, url: string, world: World): void {
    this.#sockets = new WebSocketServer({ server }).on('connection', (socket) => {
      this.connections++;
      socket.on('error', () => socket.terminate());
      socket.on('message', (frame) => {
        const { op, d } = JSON.parse(String(frame));
        if (op === Op.Heartbeat) socket.send(JSON.stringify({ op: Op.HeartbeatAck }));
        if (op === Op.Identify) this.#identify(socket, d, url, world);
        if (op === Op.Resume) this.#resume(socket);
      });
      socket.send(JSON.stringify({ op: Op.Hello, d: { heartbeat_interval: 41_250 } }));
    });
  }

  dispatch(type: string, data: Json): void {
    const session = this.#session;
    if (session?.socket.readyState !== WebSocket.OPEN) return;
    const needed = intentFor(type, data);
    if ((session.intents & needed) !== needed) return;
    session.socket.send(JSON.stringify({ op: Op.Dispatch, t: type, s: ++session.sequence, d: data }));
  }

  /** Registering its commands is the last step of a bot's start. */
  noteRegistration(): void {
    if (this.#session) this.#session.registered = true;
    this.#changes.emit('change');
  }

  async connected(): Promise<void> {
    for (;;) {
      const session = this.#session;
      if (!session?.registered || session.socket.readyState !== WebSocket.OPEN)
        await once(this.#changes, 'change');
      else if (await answersPing(session.socket)) return;
    }
  }

  disconnect(code: number): void {
    this.#session?.socket.close(code);
  }

  close(): void {
    for (const socket of this.#sockets?.clients ?? []) socket.terminate();
    this.#sockets?.close();
  }

  #identify(socket: WebSocket, { token, intents }: Json, url: string, world: World): void {
    if (token !== TOKEN) {
      socket.close(GatewayCloseCodes.AuthenticationFailed);
    } else if (intents & Intent.MessageContent && !this.messageContentAllowed) {
      socket.close(GatewayCloseCodes.DisallowedIntents);
    } else {
      this.#session = { socket, intents, sequence: 0, registered: false };
      this.dispatch('READY', {
        v: 10,
        user: world.users.get(world.bot),
        guilds: world.botIsMember ? [{ id: world.guild, unavailable: true }] : [],
        session_id: world.newId(),
        resume_gateway_url: url,
        application: { id: world.application, flags: 0 },
      });
      if (world.botIsMember) this.dispatch('GUILD_CREATE', world.guildPayload());
    }
  }

  #resume(socket: WebSocket): void {
    if (this.#session) this.#session.socket = socket;
    this.dispatch('RESUMED', {});
    this.#changes.emit('change');
  }
}

function intentFor(type: string, data: Json): number {
  if (type.startsWith('MESSAGE_')) return data.guild_id ? Intent.GuildMessages : Intent.DirectMessages;
  if (type === 'WEBHOOKS_UPDATE') return Intent.GuildWebhooks;
  return /^(GUILD|CHANNEL|THREAD)_/.test(type) ? Intent.Guilds : 0;
}

/** The socket of a bot that was just killed still looks open until something is sent down it. */
function answersPing(socket: WebSocket): Promise<boolean> {
  return new Promise((resolve) => {
    const closed = () => resolve(false);
    socket.once('close', closed).once('pong', () => {
      socket.off('close', closed);
      resolve(true);
    });
    socket.ping();
  });
}
