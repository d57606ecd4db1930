import { type Id, nativeId, qualify } from '../../runtime/platform.ts';

/** A channel, or a thread in it. */
export interface Address {
  channel: string;
  thread?: string;
}

/** Names a channel or, with a `ts`, a message. A thread goes by the message at its head. */
export const idOf = (channel: string, ts?: string): Id => qualify('slack', ts ? `${channel}:${ts}` : channel);

export function addressOf(place: Id): Address {
  const [channel = '', thread] = nativeId(place).split(':');
  return { channel, thread };
}

export function messageAt(message: Id): { channel: string; ts: string } {
  const [channel = '', ts = ''] = nativeId(message).split(':');
  return { channel, ts };
}
