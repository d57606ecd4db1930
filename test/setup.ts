import { Socket } from 'node:net';
import fc from 'fast-check';

fc.configureGlobal({ seed: 20270102 });

// A client whose base URL was forgotten must fail here, not reach the real service.
const connect = Socket.prototype.connect;
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = (typeof first === 'object' ? first.host : second) ?? 'localhost';
  if (typeof host === 'string' && !['127.0.0.1', 'localhost', '::1'].includes(host)) {
    throw new Error(`Tests stay on loopback, but something connected to ${host}`);
  }
  return connect.apply(this, args);
};
