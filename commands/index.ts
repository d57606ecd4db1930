import type { Command } from '../src/runtime/define.ts';
import { character } from './character.ts';
import { memory } from './memory/index.ts';
import { scene } from './scene.ts';

export const commands: readonly Command[] = [memory, character, scene];
