import { PassThrough } from 'node:stream';
import { expect, it, vi } from 'vitest';
import { messagesFrom } from '../../src/platforms/terminal/typing.ts';

const tty = () => Object.assign(new PassThrough(), { isTTY: true });

it('takes a paste as one message, and drops what is queued on Ctrl-C', async () => {
  const input = tty();
  const onInterrupt = vi.fn();
  const messages = messagesFrom(input, tty().resume(), '> ', onInterrupt);
  const first = messages.next();
  input.write('one\rtwo\r/memory show\rthree\r');
  expect((await first).value).toBe('one\ntwo');
  expect((await messages.next()).value).toBe('/memory show');
  input.write('\u0003');
  await vi.waitFor(() => expect(onInterrupt).toHaveBeenCalled());
  expect((await messages.next()).done).toBe(true);
});
