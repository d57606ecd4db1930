import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** Lines that arrive this close together were pasted. */
const PASTE_MS = 20;

/**
 * What a person types, a message at a time. Piped lines are a message each. At a terminal, lines that were
 * pasted or typed during a reply make one, and Ctrl-C drops them. `onInterrupt` hears a Ctrl-C during a reply.
 */
export async function* messagesFrom(
  input: NodeJS.ReadableStream & { isTTY?: boolean },
  output: NodeJS.WritableStream,
  prompt: string,
  onInterrupt: () => void,
): AsyncGenerator<string> {
  if (!input.isTTY) {
    for await (const line of createInterface({ input })) if (line.trim()) yield line.trim();
    return;
  }

  const typed: string[] = [];
  let open = true;
  let wake: (() => void) | undefined;
  const lines = createInterface({ input, output, prompt });
  lines.on('line', (line) => {
    if (line.trim()) typed.push(line.trim());
    wake?.();
  });
  lines.on('close', () => {
    open = false;
    wake?.();
  });
  // Closing gives the terminal back, so that a second Ctrl-C stops the process.
  lines.on('SIGINT', () => {
    if (!wake) onInterrupt();
    typed.length = 0;
    lines.close();
  });

  try {
    while (open || typed.length > 0) {
      if (typed.length === 0) {
        output.write('\n');
        lines.prompt(true);
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        wake = undefined;
        await sleep(PASTE_MS);
      }
      const command = typed.findIndex((line) => line.startsWith('/'));
      const message = typed.splice(0, command < 0 ? typed.length : Math.max(command, 1)).join('\n');
      if (message) yield message;
    }
  } finally {
    lines.close();
  }
}
