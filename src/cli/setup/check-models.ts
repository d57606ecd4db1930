import { findNamed } from '../../model/local/named.ts';
import type { ServerOptions } from '../../model/server.ts';
import { type ListedModel, listChatModels, nameModels, reportedContext } from '../../model/server-probe.ts';
import { complete } from '../../model/shared-model.ts';
import { Problem } from '../../problem.ts';
import { counted } from '../../text.ts';
import {
  hasFallback,
  isLocalSource,
  localOptions,
  needsServer,
  openChatModel,
  openEmbedder,
  openModeration,
  settingsOfOther,
} from '../models.ts';
import { contextTokensOf, type Settings, serverOf } from '../settings.ts';
import { type Finding, fault, findingsOf, note, ok } from './findings.ts';

/** A list of models proves neither the key nor the credit, so this asks for a few words. Throws a `Problem`. */
export async function tryChatModel(settings: Settings, server: ServerOptions, models?: ListedModel[]) {
  const model = await openChatModel(settings);
  await complete(model, {
    messages: [
      { role: 'system', content: 'Answer in one word.' },
      { role: 'user', content: 'Ready?' },
    ],
    maxTokens: 16,
  }).catch((error) => {
    const isUnlisted = error instanceof Problem && models?.every(({ id }) => id !== model.name);
    throw isUnlisted && models ? new Problem(`${error.message} It lists ${nameModels(models)}.`) : error;
  });
  return { name: model.name, context: await reportedContext(server, model.name, models) };
}

export async function checkChatModel(settings: Settings): Promise<Finding[]> {
  const server = serverOf(settings);
  if (!server) return checkLocal(settings, 'OFFBOOK_MODEL', settings.OFFBOOK_MODEL);
  const { name, context } = await tryChatModel(settings, server, await listChatModels(server));
  const assumed = contextTokensOf(settings);
  const fills = `Offbook fills up to ${counted(assumed, 'token')}`;
  if (!context)
    return [
      ok(`${name} answers.`),
      note(`${fills}, and the server does not say if they fit. If not, set OFFBOOK_CONTEXT_TOKENS.`),
    ];
  const { tokens, advice = '' } = context;
  const has = `${name} answers, with a context of ${counted(tokens, 'token')}`;
  return tokens >= assumed
    ? [ok(`${has}.`)]
    : [fault(`${has}, but ${fills}. Set OFFBOOK_CONTEXT_TOKENS=${tokens}. ${advice}`.trim())];
}

export async function checkFallback(settings: Settings): Promise<Finding[]> {
  if (!hasFallback(settings)) return [];
  const findings = await findingsOf(() => checkChatModel(settingsOfOther(settings, 'FALLBACK')));
  const hasOwnServer = settings.OFFBOOK_FALLBACK_BASE_URL || settings.OFFBOOK_FALLBACK_API_KEY;
  // The cures name the first model's settings.
  const prefixes = hasOwnServer ? /OFFBOOK_(?=MODEL\b)|OPENAI_/g : /OFFBOOK_(?=MODEL\b)/g;
  return findings.map(({ kind, text }) => ({ kind, text: text.replace(prefixes, 'OFFBOOK_FALLBACK_') }));
}

export async function checkEmbeddings(settings: Settings): Promise<Finding[]> {
  const name = settings.OFFBOOK_EMBEDDINGS;
  if (name === 'off') return [ok('They are off, so recall goes by keywords alone.')];
  if (name === 'local' || isLocalSource(name))
    return checkLocal(settings, 'OFFBOOK_EMBEDDINGS', name === 'local' ? undefined : name);
  const embedder = await openEmbedder(settings);
  await embedder?.embed(['Ready?'], 'query').catch((error) => {
    throw error instanceof Problem ? new Problem(`For OFFBOOK_EMBEDDINGS: ${error.message}`) : error;
  });
  return [ok(`${name} answers.`)];
}

export async function checkModeration(settings: Settings): Promise<Finding[]> {
  const moderator = await openModeration(settings);
  if (!moderator) return [];
  return moderator.flags('Ready?').then(
    () => [ok('It answers.')],
    ({ message }) => [fault(`${message} Check OFFBOOK_MODERATION_URL and OFFBOOK_MODERATION_KEY.`)],
  );
}

/** Neither downloads a model nor loads one. */
async function checkLocal(settings: Settings, setting: string, source?: string): Promise<Finding[]> {
  if (source && !isLocalSource(source)) throw needsServer(setting);
  if (!source || source.startsWith('hf:'))
    return [note(`${source ?? 'The built-in model'} was not tried. A start downloads it if it is missing.`)];
  return [ok(`${await findNamed(source, localOptions(settings, source))} is a GGUF file.`)];
}
