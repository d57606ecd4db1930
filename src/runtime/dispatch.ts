import { Problem } from '../problem.ts';
import type { Answer, CommandSpec, OptionSpec, SubcommandSpec } from './command.ts';
import type { Command, Context } from './define.ts';
import type { Invocation } from './platform.ts';

const MAX_LENGTH = 2000;

/** Runs a command, parsed or typed. One that it does not know is answered with help. */
export async function dispatch(
  commands: readonly Command[],
  input: Invocation | string,
  context: Context,
): Promise<Answer> {
  const [name, subname, ...words] =
    typeof input === 'string' ? input.trim().split(/\s+/) : [input.command, input.subcommand];
  const command = commands.find((command) => command.name === name?.toLowerCase());
  const subcommand = command?.subcommands.find((subcommand) => subcommand.name === subname?.toLowerCase());
  if (!command || !subcommand) return { text: (command ? [command] : commands).map(help).join('\n') };

  const usageIs = `Usage: ${usage(command, subcommand)}`;
  const given = typeof input === 'string' ? readOptions(subcommand.options, words, usageIs) : input.options;
  const values = subcommand.options.map((option) => [
    option.name,
    check(option, given[option.name], usageIs),
  ]);
  return subcommand.run(context, Object.fromEntries(values));
}

/**
 * Reads `name:value`, a flag by its name, and a person as `@id`. Other words fill the options that are
 * left, in order, and the last of those takes the rest of the line.
 */
export function readOptions(
  options: readonly OptionSpec[],
  words: string[],
  usageIs: string,
): Invocation['options'] {
  const values: Invocation['options'] = {};
  const loose: string[] = [];
  const person = options.find(({ type }) => type === 'person');
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    const [, name = word, value] = /^(\w+):(.*)$/.exec(word) ?? [];
    const option = options.find((option) => option.name === name.toLowerCase());
    if (option?.type === 'flag') values[option.name] = value ?? true;
    else if (option && value !== undefined && !isFreeText(option))
      values[option.name] = value || (words[++index] ?? '');
    else if (option && value !== undefined) loose.push(value);
    // In the middle of a sentence, a mention is part of the sentence.
    else if (person && /^@\w+:/.test(word) && (loose.length === 0 || index === words.length - 1))
      values[person.name] = word;
    else loose.push(word);
  }

  let rest = loose.filter(Boolean);
  const unset = options.filter(({ name }) => !(name in values));
  const take = (option: OptionSpec, fits: (word: string) => boolean) => {
    const word = rest.findLast(fits);
    if (word === undefined) return;
    values[option.name] = word;
    rest = rest.toSpliced(rest.lastIndexOf(word), 1);
  };
  for (const option of unset) {
    if (option.choices) take(option, (word) => option.choices?.includes(word) === true);
    if (option.type === 'integer') take(option, (word) => /^\d+$/.test(word));
  }
  const free = unset.filter(isFreeText);
  const targets = free.length > 0 ? free : unset.filter(({ type }) => type === 'character');
  for (const option of targets) {
    const taken = rest.splice(0, option === targets.at(-1) ? rest.length : 1);
    if (taken.length > 0) values[option.name] = taken.join(' ');
  }
  if (rest.length > 0) throw new Problem(`That has more words than the command takes. ${usageIs}`);
  return values;
}

const isFreeText = ({ type, choices }: OptionSpec) => type === 'text' && !choices;

function check(option: OptionSpec, value: string | number | boolean | undefined, usageIs: string) {
  const refuse = (fault: string) => new Problem(`"${option.name}" ${fault}. ${usageIs}`);
  const text = String(value ?? '').trim();
  if (!text && option.required) throw refuse('is missing');
  if (!text && value !== undefined) throw refuse('is empty');
  if (!text) return undefined;
  if (text.length > MAX_LENGTH) throw refuse(`is longer than ${MAX_LENGTH} characters`);
  if (option.choices && !option.choices.includes(text))
    throw refuse(`must be one of ${option.choices.join(', ')}`);

  if (option.type === 'flag') {
    if (!/^(true|yes|false|no)$/i.test(text)) throw refuse('must be true or false');
    return /^(true|yes)$/i.test(text);
  }
  if (option.type === 'integer') {
    if (!/^[1-9]\d*$/.test(text)) throw refuse('must be a whole number from 1');
    return Number(text);
  }
  if (option.type === 'person') {
    if (!/^@?\w+:\S+$/.test(text)) throw refuse('must be a mention of someone');
    return text.replace(/^@/, '');
  }
  return text;
}

export function usage(command: CommandSpec, { name, options }: SubcommandSpec): string {
  const described = options
    .filter(({ hidden }) => !hidden)
    .map((option) => {
      if (option.required) return option.name.toUpperCase();
      if (option.type === 'flag') return `[${option.name}]`;
      if (isFreeText(option)) return `[${option.name.toUpperCase()}]`;
      return option.type === 'person' ? '[@USER]' : `[${option.name}:${option.choices?.join('|') ?? '…'}]`;
    });
  return [`/${command.name}`, name, ...described].join(' ');
}

const help = (command: CommandSpec) =>
  command.subcommands
    .map((subcommand) => `\`${usage(command, subcommand)}\` ${subcommand.description}`)
    .join('\n');
